// The log: an entry's working and corrections are fetched when it is opened, and earlier entries when asked for.

import { listeners } from "./commands.js";
import { $, all, on } from "./dom.js";
import { patch } from "./patch.js";
import { ask, busy, onlyTheLatest } from "./server.js";

const latest = onlyTheLatest();
let events = 0;

async function showEarlier() {
  const html = await busy(ask(`log?events=${events}`, undefined, { signal: latest() }));
  if (html !== null) patch($("log"), html);
}

on("click", "[data-earlier]", (button) => {
  events = Number(button.dataset.earlier);
  showEarlier();
});

on("toggle", "[data-entry]", async (entry, event) => {
  if (event.target !== entry || !entry.open) return;
  const html = await busy(ask(`entry?key=${entry.dataset.entry}`));
  if (html === null) entry.open = false;
  else patch(entry.lastElementChild, html);
});

let fight = "";
listeners.push((changed, { version }) => {
  if (fight !== (fight = version.split(":")[0])) {
    events = 0;
    for (const entry of all("[data-entry][open]")) entry.open = false;
  }
  if (events && changed.includes("version")) showEarlier();
});
