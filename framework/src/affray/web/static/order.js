// The order form. The server draws it from what is chosen so far.

import { listeners, seen, send } from "./commands.js";
import { $, all, focus, gathered, on, say } from "./dom.js";
import { markCards, preview } from "./preview.js";
import { patch } from "./patch.js";
import { write } from "./remember.js";
import { ask, busy, onlyTheLatest, tell } from "./server.js";

const latest = onlyTheLatest();
const chosen = (submitter) => gathered(new FormData($("order"), submitter));
let touched = false; // Until the game master chooses something, the form follows the fight.
let following = ""; // The fight, and whose order it waits for.
let drawn = Promise.resolve(true);
let previous = "";

/** Draws the form for some choices. Whatever is left out of them gets its default. */
function draw(choices) {
  const signal = latest();
  drawn = busy(
    ask("order", { ...choices, previous }, { signal }).then((html) => {
      if (signal.aborted) return drawn;
      if (html === null) {
        setTimeout(() => signal.aborted || draw(choices), 1000);
        return false;
      }
      patch($("order"), html);
      preview();
      markWords();
      return true;
    }),
  );
}

function choose(choices) {
  touched = true;
  draw(choices);
}

function startAfresh(choices = {}) {
  touched = "actor" in choices;
  for (const id of ["free", "real"]) if ($(id)) write($(id), "");
  if ($("several")) $("several").open = false;
  draw(choices);
}

listeners.push((changed) => {
  markCards();
  if (!changed.includes("version")) return;
  const [fight, waited] = [seen.version.split(":")[0], $("asking-order")?.dataset.who];
  const now = `${fight} ${waited}`;
  const sameFight = following.startsWith(`${fight} `);
  const newTurn = now !== following && (!sameFight || $("asking-order"));
  // What is half chosen for somebody is kept when their turn comes.
  const kept = touched && sameFight && waited === $("actor")?.value && !$("free");
  if (newTurn && following && !kept) startAfresh();
  else draw(touched ? chosen() : {});
  following = now;
});

on("change", "#order", (_, { target: field }) => {
  if (field.id === "real" || field.id === "free") return;
  if (field.id === "actor") return startAfresh({ actor: field.value });
  if (field.name !== "action") return choose(chosen());
  const { actor, target, anyway, secretly } = chosen();
  if (field.id !== "rare" && $("rare")) $("rare").value = "";
  else for (const radio of all("#actions input")) radio.checked = false;
  choose({ actor, action: field.value, target, anyway, secretly });
});
on("input", "#order", () => (touched = true));

function type(word) {
  touched = true;
  write($("free"), `${$("free").value}${word === "," ? "" : " "}${word}`.trim());
  markWords();
}

/** Marks the words that the text has, such as the dice that are spent. Of two that are alike, the first goes first. */
function markWords() {
  const buttons = all("[data-word]").sort((one, other) => other.dataset.word.length - one.dataset.word.length);
  let text = ` ${$("free")?.value.replaceAll(",", " ")} `;
  for (const button of buttons) {
    const word = ` ${button.dataset.word} `;
    button.classList.toggle("used", text.includes(word));
    text = text.replace(word, " ");
  }
}
on("click", "[data-word]", (button) => type(button.dataset.word));
on("click", "[data-erase]", () => {
  const text = $("free").value.trim();
  const whole = all("[data-word]").map((button) => button.dataset.word).filter((word) => ` ${text}`.endsWith(` ${word}`));
  const length = Math.max(...whole.map((word) => word.length), text.match(/(,|[^\s,]*)$/)[0].length);
  write($("free"), text.slice(0, text.length - length).trim());
  markWords();
});

// A click on somebody picks the target. It changes the actor only for a friend whom the action cannot be aimed at.
on("click", "[data-name]", async (element, event) => {
  if (event.target.closest("[data-open]") || !(await drawn) || !$("facts")) return;
  const { name } = element.dataset;
  const card = all(".card").find((each) => each.dataset.name === name);
  const canAct = [...$("actor").options].some((option) => option.value === name);
  if (!event.target.closest("[data-act]") && JSON.parse($("facts").dataset.targets).includes(name)) aimAt(name, event);
  else if (canAct && (event.target.closest("[data-act]") || card?.dataset.side === $("facts").dataset.side)) {
    $("actor").value = name;
    startAfresh({ actor: name });
    if (!event.detail) focus($("actor"));
  } else return tell(say("noTarget", { name }));
  markCards();
});

function aimAt(name, event) {
  if ($("free")) return type(name);
  const further = all("[name=others]").find((box) => box.value === name);
  if (further && $("target").value && (event.shiftKey || ($("several").open && !$("several").closest("#more:not([open])")))) further.checked = !further.checked;
  else $("target").value = event.target.closest("[aria-pressed=true]") ? "" : name;
  choose(chosen());
  focus($("give") ?? $("now"));
}

on("submit", "#order", async (_, event) => {
  event.preventDefault();
  const how = event.submitter?.value ?? "order";
  // A form that could not be drawn may still hold another actor's choices.
  if (!(await drawn)) return;
  const order = chosen();
  if (!(await send({ ...order, do: how }))) return;
  previous = order.actor;
  startAfresh(how === "now" && !$("asking-order") ? { actor: order.actor } : {});
  document.dispatchEvent(new Event("ordered"));
});
