// A sheet or an encounter as it is being made. The browser keeps it, with any edits that the server has yet to
// take in, until it is saved or discarded. The server applies each edit and draws the form.

import { $, all, focus, gathered, on, pairsOf } from "./dom.js";
import { patch } from "./patch.js";
import { keep, recall, write } from "./remember.js";
import { ask, busy, obey, tell } from "./server.js";

const { kind, table: original, campaign, replacing } = $("draft").dataset;
// Only a change to what is stored belongs to one campaign: the first is begun while a draft may be open.
const key = `draft ${kind} ${replacing && campaign} ${location.search}`;
/** @type {{table: any, edits: any[]}} */
export const draft = recall(key) ?? { table: JSON.parse(original), edits: [] };
/** @type {(() => void)[]} */
export const listeners = [];
const earlier = [];
let work = Promise.resolve(true);
let [generation, sending] = [0, false];
let unsent = false; // Save or Start has failed. That stays on show until something is changed.

const settings = () => gathered(pairsOf("[data-setting]"));
const store = () => keep(key, draft.edits.length || JSON.stringify(draft.table) !== JSON.stringify(JSON.parse(original)) ? draft : null);

async function exchange() {
  const [edits, from] = [[...draft.edits], generation];
  const opened = all("[data-row][open]").map((each) => Number(each.dataset.row));
  const answer = await ask("prepare/edit", { kind, table: draft.table, edits, opened, ...settings() });
  if (!answer) setTimeout(refresh, 1000);
  if (!answer || from !== generation) return Boolean(answer);
  if (edits.length) earlier.push(draft.table);
  Object.assign(draft, { table: answer.table, edits: draft.edits.slice(edits.length) });
  store();
  if (draft.edits.length) return true;
  for (const [id, html] of Object.entries(answer.parts)) patch($(id), html);
  if (answer.notes || (!unsent && $("reply").matches(".refused"))) tell(answer.notes, true);
  for (const listener of listeners) listener();
  return true;
}

let queued = false;
/** Sends the edits, once those before have been answered, and tells whether that went well. */
export function refresh() {
  if (queued) return work;
  queued = true;
  return (work = busy(work.then(() => ((queued = false), exchange()))));
}

export function change(edit) {
  unsent = false;
  draft.edits.push(edit);
  store();
  return refresh();
}

export function replace(table, undoable = true) {
  if (undoable) earlier.push(draft.table);
  generation += 1;
  Object.assign(draft, { table, edits: [] });
  store();
  /** @type {any} */ (document.activeElement)?.matches("input") && /** @type {any} */ (document.activeElement).blur();
  return refresh();
}

const editOf = (control) => JSON.parse(control.dataset.edit);

on("input", "input[data-edit]:not([type=checkbox], .adder, [data-lazy])", (field) => change({ ...editOf(field), value: field.value }));
on("change", "input[data-lazy]", (field) => change({ ...editOf(field), value: field.value }));
on("change", "select[data-edit]", (menu) => change({ ...editOf(menu), value: JSON.parse(menu.value) }));
on("change", "[type=checkbox][data-edit]", (box) => {
  const edit = editOf(box);
  change({ ...edit, how: box.checked ? edit.how : { tick: "untick", untick: "tick", put: "remove" }[edit.how] });
});
on("click", "button[data-edit]", (button) => {
  // The rows after one that is removed move up, so nothing is removed from a form that is behind.
  if (editOf(button).how === "remove" && draft.edits.some((edit) => edit.how === "remove")) return refresh();
  return change(editOf(button));
});

async function add(field) {
  const [value, edit] = [field.value.trim(), editOf(field)];
  if (!value) return;
  write(field, "");
  if ((await change({ ...edit, value })) && edit.how === "key" && document.activeElement === field) {
    all(".row input", field.parentElement).at(-1)?.focus();
  }
}
on("change", ".adder", add);
on("keydown", ".adder", (field, event) => event.key === "Enter" && add(field));

on("click", "[data-undo]", async () => (await work, earlier.length && replace(earlier.pop(), false)));
on("click", "[data-afresh]", () => replace(JSON.parse(original)));

on("click", "[data-send]", async ({ dataset }) => {
  if (sending) return;
  sending = true;
  tell("");
  for (const field of all(".adder")) add(field);
  const body = (await refresh()) && { kind, replacing, table: draft.table, ...settings() };
  const answer = body && (await busy(ask(`prepare/${dataset.send}`, body)));
  // A fight that is started from a saved encounter leaves the changes there, to be saved or discarded.
  if (answer?.go && (dataset.send === "save" || !replacing)) keep(key, null);
  if (answer?.go) for (const field of all("#paste, #search")) write(field, "");
  [sending, unsent] = [Boolean(answer?.go), !answer];
  obey(answer);
});

addEventListener("pageshow", (event) => event.persisted && location.reload());
refresh().then(() => document.activeElement === document.body && focus(document.querySelector("[data-first]")));
