// Real dice and the line bar. Both can be typed ahead of a slow answer, and get back whatever was not used.

import { listeners, send } from "./commands.js";
import { $, on, say } from "./dom.js";
import { write } from "./remember.js";
import { ask, onlyTheLatest, tell } from "./server.js";

/** @type {{faces: string}[]} Dice that are on their way. */
const sent = [];
const lines = [];
let recalled = 0;
let onItsWay = Promise.resolve(true);

function showSent() {
  for (const each of $("so-far")?.querySelectorAll("i") ?? []) each.remove();
  $("so-far")?.append(...sent.map(({ faces }) => Object.assign(document.createElement("i"), { textContent: faces })));
}

async function sendDice(faces, repeats) {
  const mine = { faces };
  const done = (onItsWay = send({ do: "dice", roller: $("asking-dice").dataset.who, faces }, repeats));
  if (faces) sent.push(mine);
  showSent();
  const used = await done;
  if (faces) sent.splice(sent.indexOf(mine), 1);
  showSent();
  return used;
}

listeners.push(showSent);
on("click", "[data-face]", async ({ dataset }) => {
  // Where one die is asked for, a double click gives only one.
  const again = !("repeats" in dataset) && dataset.face && sent.some(({ faces }) => faces === dataset.face);
  if (!again) return sendDice(dataset.face, "repeats" in dataset);
  await onItsWay;
  tell(say("tappedTwice", { face: dataset.face }));
});

on("submit", "#asking-dice", async (_, event) => {
  event.preventDefault();
  const [faces, roller] = [$("answer").value.trim(), $("asking-dice").dataset.who];
  write($("answer"), "");
  if (!(await sendDice(faces, Boolean(faces))) && $("asking-dice")?.dataset.who === roller) {
    write($("answer"), `${$("answer").value} ${faces}`.trim());
  }
});

on("submit", "#bar", async (_, event) => {
  event.preventDefault();
  const text = $("line").value.trim();
  if (text) recalled = lines.push(text);
  write($("line"), "");
  $("offers").replaceChildren();
  const done = await send({ do: "line", text: text || ($("asking-dice") ? "roll" : "next") }, Boolean(text));
  // If another line has been begun meanwhile, the up arrow still has this one.
  if (!done && !$("line").value) write($("line"), text);
});

const latest = onlyTheLatest();
on("input", "#line", async ({ value: text }) => {
  const offers = text && (await ask(`complete?${new URLSearchParams({ text })}`, undefined, { quiet: true, signal: latest() }));
  if (text === $("line").value) $("offers").replaceChildren(...(offers || []).map((offer) => new Option(offer)));
});

on("keydown", "#line", (field, event) => {
  if (event.key !== "ArrowUp" || $("offers").children.length || !recalled) return;
  event.preventDefault();
  field.value = lines[--recalled];
});
