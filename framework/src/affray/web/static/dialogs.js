// The dialog that shows a sheet, reinforcements or a post, and the forms and buttons that send a command.

import { send } from "./commands.js";
import { $, all, focus, gathered, on, pairsOf, say } from "./dom.js";
import { patch } from "./patch.js";
import { forget } from "./remember.js";
import { search } from "./search.js";
import { ask, busy, obey, onlyTheLatest, tell } from "./server.js";

const dialog = $("dialog");
const latest = onlyTheLatest();

async function open(path, afresh = true) {
  const html = await busy(ask(path, undefined, { signal: latest() }));
  if (html === null) return;
  if (afresh) dialog.replaceChildren();
  patch(dialog, html);
  if (!dialog.open) dialog.showModal();
  if (afresh) focus(dialog.querySelector("[data-first]"));
  for (const field of all("[data-search]", dialog)) search(field);
}

/** Sends a command with what its dialog says of all its commands: whom they are for, and whether in secret. */
async function submit(element, command, repeats = false) {
  const inDialog = dialog.contains(element);
  const shared = inDialog ? gathered(pairsOf("[data-shared]", dialog)) : {};
  if (!(await send({ ...shared, ...command }, repeats))) return;
  if (element.closest("form")) forget(element.closest("form"));
  if (inDialog && !("stays" in element.dataset)) dialog.close();
}

on("click", "[data-open]", (button) => open(button.dataset.open));
on("click", "[data-close]", () => dialog.close());
on("change", "[data-reopens]", (form) => open(`${form.dataset.reopens}?${new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]))}`, false));

on("click", "button[data-line]", (button) => submit(button, { do: "line", text: button.dataset.line }, "repeats" in button.dataset));
on("click", "button[data-command]", (button) => submit(button, JSON.parse(button.dataset.command)));
on("click", "[data-fills]", (button) => submit(button, { ...gathered(new FormData(button.form)), ...JSON.parse(button.dataset.fills), sheet: "" }));
on("submit", "form[data-command]", (form, event) => {
  event.preventDefault();
  submit(form, gathered(new FormData(form, event.submitter)));
});

on("click", "[data-seat]", (button) => busy(ask("seats", JSON.parse(button.dataset.seat))));

on("click", "[data-tick-all]", (button) => {
  const boxes = all(".chip:not(.out) input", button.closest("fieldset"));
  const ticked = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = ticked;
});

on("click", "[data-copy]", async (button) => {
  const text = button.closest(".post").querySelector("pre");
  getSelection()?.selectAllChildren(text);
  try {
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = say("copied");
  } catch (error) {
    tell(String(error), true);
  }
});

on("click", "[data-posted]", async (button) => {
  const answer = await busy(ask("posted", { at: button.dataset.posted }));
  if (answer) dialog.close();
  obey(answer);
});
