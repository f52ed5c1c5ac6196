// The players' log. The stream brings its last rounds. Once earlier ones are wanted, the page asks for the whole of it.

import { $, on } from "./dom.js";
import { fetched } from "./live.js";
import { patch } from "./patch.js";
import { ask, onlyTheLatest } from "./server.js";

const latest = onlyTheLatest();
let rounds = 0;

async function showEarlier() {
  const html = await ask(`log?rounds=${rounds}`, undefined, { quiet: true, signal: latest() });
  if (html === null) return fetched.delete("log");
  fetched.add("log");
  patch($("log"), html);
}

on("click", "[data-rounds]", (button) => {
  rounds = Number(button.dataset.rounds);
  showEarlier();
});

/** Call it with the ids of the parts that have changed. */
export const keepUp = (changed) => rounds && changed.includes("log") && showEarlier();
