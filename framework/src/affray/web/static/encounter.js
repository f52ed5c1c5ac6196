// The encounter builder: adding combatants, reading pasted blocks, and the chances.

import { $, all, on } from "./dom.js";
import { change, draft, listeners, refresh, replace } from "./draft.js";
import { patch } from "./patch.js";
import { search } from "./search.js";
import { ask, busy, obey, onlyTheLatest, upload } from "./server.js";

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

on("click", "[data-enlist]", async ({ dataset }) => {
  const side = "party" in dataset ? "" : $("side").value.trim() || $("side").dataset.default;
  const added = await change({ tables: JSON.parse(dataset.enlist), side });
  if (added && "blank" in dataset) $(`row-${draft.table.combatant.length - 1}-sheet`).open = true;
});
on("click", "[data-keep-tables]", async ({ dataset }) => obey(await busy(ask("prepare/keep", { tables: JSON.parse(dataset.keepTables) }))));
on("toggle", "[data-row]", (row, event) => event.target === row && row.open && refresh());
on("change", "#file", async (input) => {
  const table = await busy(upload("prepare/file", input));
  if (table) replace(table);
});

const latestText = onlyTheLatest();
async function readPasted() {
  const signal = latestText();
  await pause(150);
  const html = await ask("prepare/paste", { text: $("paste").value }, { signal });
  if (html !== null) patch($("pasted"), html);
}
on("input", "#paste", () => busy(readPasted()));

// First a quick figure, and then a closer one. The name has no bearing on either.
const latestChances = onlyTheLatest();
const workingOut = $("chances").innerHTML;
let chancesOf = "";
listeners.push(async () => {
  if (chancesOf === (chancesOf = JSON.stringify({ ...draft.table, name: "" }))) return;
  const signal = latestChances();
  if (!$("chances").querySelector("progress")) patch($("chances"), workingOut);
  $("chances").classList.add("stale");
  await pause(200);
  for (const quick of [true, false]) {
    const html = await ask("prepare/chances", { table: draft.table, quick }, { quiet: true, signal });
    if (html === null && !signal.aborted) chancesOf = "";
    if (html === null) return;
    patch($("chances"), html);
    $("chances").classList.remove("stale");
    await pause(500);
  }
});

// Newcomers join the foes that there are, unless another side has been typed.
let sideTyped = false;
on("input", "#side", () => (sideTyped = true));
listeners.push(() => {
  const foes = all("[data-side]:not([data-players])").at(-1)?.dataset.side;
  // The creatures of the games that are in it are listed first.
  $("search").dataset.search = `creatures?${new URLSearchParams({ rules: draft.table.rules?.join(" ") ?? "" })}`;
  if (!sideTyped) $("side").value = foes || $("side").dataset.default;
});

search($("search"));
if ($("paste")?.value) busy(readPasted());
