// The search of the bestiary, as it is typed.

import { $, on } from "./dom.js";
import { patch } from "./patch.js";
import { ask, busy, onlyTheLatest } from "./server.js";

const latest = onlyTheLatest();

export async function search(field) {
  const signal = latest();
  $("found").classList.add("stale");
  const html = await busy(ask(`${field.dataset.search}&${new URLSearchParams({ text: field.value })}`, undefined, { signal }));
  if (signal.aborted || !$("found")) return;
  $("found").classList.remove("stale");
  if (html !== null) patch($("found"), html);
}

on("input", "[data-search]", search);
