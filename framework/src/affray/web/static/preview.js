// Shows on the cards and on the field who would act, on whom, and whom it would reach; and then the odds.

import { seen } from "./commands.js";
import { $, all, say } from "./dom.js";
import { patch } from "./patch.js";
import { ask, onlyTheLatest } from "./server.js";

const latest = onlyTheLatest();
const { lang } = document.documentElement;
/** @type {Record<string, number>} */
let reached = {};
let shownFor = "";

export function markCards() {
  const actor = $("facts")?.dataset.who;
  const targets = [$("target")?.value, ...all("[name=others]:checked").map((box) => box.value)];
  const from = all(".card").find((card) => card.dataset.name === actor)?.dataset.position;
  for (const each of all("[data-name]")) {
    const { name, position } = each.dataset;
    each.classList.toggle("actor", name === $("actor")?.value);
    each.classList.toggle("target", targets.includes(name));
    each.classList.toggle("reached", reached[name] === 1);
    each.classList.toggle("maybe-reached", reached[name] < 1);
    const range = from && each.querySelector(".range");
    const metres = Math.round(Math.abs(position - from) * 10) / 10;
    if (range) range.textContent = metres ? say("away", { metres: metres.toLocaleString(lang) }) : say("here");
  }
}

function showReach(found) {
  reached = found;
  const names = Object.entries(found).map(([name, share]) => (share < 1 ? `${name} (${share.toLocaleString(lang, { style: "percent" })})` : name));
  if ($("reach")) $("reach").textContent = names.length ? say("reaches", { names: names.join(", ") }) : "";
  markCards();
}

export async function preview() {
  const line = $("facts")?.dataset.line ?? "";
  if (shownFor === `${seen.version} ${line}`) return markCards();
  shownFor = `${seen.version} ${line}`;
  const options = { quiet: true, signal: latest() };
  showReach({});
  if (!$("odds")) return;
  $("odds").classList.add("stale");
  const query = new URLSearchParams({ line });
  const found = line && (await ask(`reach?${query}`, undefined, options));
  if (options.signal.aborted) return;
  // It is news if the order is for an area, or if it is sure to fall on somebody who was not named.
  const shares = Object.values(found || {});
  const news = shares.reduce((sum, share) => sum + share, 0) > 1.5 || (shares.includes(1) && !$("target")?.value);
  showReach(news ? found : {});
  const html = line && (await ask(`odds?${query}`, undefined, options));
  if (options.signal.aborted || !$("odds")) return;
  patch($("odds"), html ?? "");
  $("odds").classList.remove("stale");
}
