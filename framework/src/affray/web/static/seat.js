// A player's seat. The order form and the dice pad are the game master's own.

import { connect, listeners, send } from "./commands.js";
import { $, all, on, say } from "./dom.js";
import "./order.js";
import { ask, busy, tell } from "./server.js";
import { keepUp } from "./story.js";
import "./typing.js";

// The characters that this phone plays or has asked for. One that goes without the player's doing is told of.
const claimed = new Set();
on("click", "[data-claim]", async (button) => {
  const claim = JSON.parse(button.dataset.claim);
  claimed.delete(claim.name);
  if (await busy(ask("claim", claim))) tell("");
});
listeners.push(() => {
  const now = all("[data-claim]").map((button) => JSON.parse(button.dataset.claim));
  for (const { do: verb, name } of now) {
    if (verb === "leave") claimed.add(name);
    else if (claimed.delete(name)) tell(say("seatEnded", { name }));
  }
});
on("click", "button[data-command]", (button) => send(JSON.parse(button.dataset.command)));

on("click", "[data-show]", (button) => {
  for (const each of all("[data-show]")) each.setAttribute("aria-current", String(each === button));
  for (const pane of all("[data-pane]")) pane.hidden = pane.dataset.pane !== button.dataset.show;
  // A tall form leaves no room to read.
  const { show } = button.dataset;
  if (show === "sheet" || all(`[data-pane="${show}"]`)[0].clientHeight < 150) $("ordering").open = false;
});

// The form unfolds when an order is wanted. It folds away once one is given, or for the dice.
let wanted;
let asking = "";
listeners.push((changed) => {
  keepUp(changed);
  $("ordering").hidden = !$("wanted");
  const question = $("ask").querySelector("form")?.id ?? "";
  const now = $("wanted")?.dataset.wanted;
  if (now !== wanted || (question && question !== asking)) $("ordering").open = Boolean(now);
  if (question && question !== asking) $("dock").scrollTo(0, 0);
  if (question && !asking && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  [wanted, asking] = [now, question];
});
document.addEventListener("ordered", () => ($("ordering").open = Boolean($("wanted")?.dataset.wanted)));

connect();
