// Keys. Each group of cards, and the log, is one stop for Tab, and the arrows move within them.

import { listeners } from "./commands.js";
import { $, all, focus, on } from "./dom.js";

const visible = (selector) => all(selector).filter((each) => !each.parentElement.parentElement.closest("details:not([open])"));
const cards = () => visible(".card .name");
const entries = () => all("[data-entry] > summary");
let current = "";

function makeTabStop(card) {
  for (const button of all("button[tabindex='0']", card.parentElement)) button.tabIndex = -1;
  for (const button of all("button", card)) button.tabIndex = 0;
}

function step(among, from, event) {
  const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -Infinity, End: Infinity }[event.key];
  if (!by) return;
  event.preventDefault();
  among[Math.max(0, Math.min(among.length - 1, among.indexOf(from) + by))].focus();
}

on("focusin", "#sides .card", (card) => {
  current = card.id;
  makeTabStop(card);
});
on("keydown", "#sides .card", (card, event) => step(cards(), card.querySelector(".name"), event));
on("keydown", "[data-entry] > summary", (summary, event) => step(entries(), summary, event));

on("keydown", "body", (_, event) => {
  const writing = event.target.matches("input:not([type=radio], [type=checkbox], #answer), select, textarea");
  if (writing || event.ctrlKey || event.metaKey || event.altKey || $("dialog").open) return;
  const key = event.key.toLowerCase();
  const lists = { c: $(current)?.querySelector(".name") ?? cards()[0], l: entries()[0] };
  const control = all("[data-key]").find((each) => each.dataset.key === key);
  if (!(lists[key] || control)) return;
  event.preventDefault();
  if (control?.matches("button")) control.click();
  else (lists[key] ?? control).focus();
});

// The focus goes to what the fight asks for, and never falls back to the top of the page.
listeners.push((changed) => {
  for (const group of all("#sides .cards")) makeTabStop(group.contains($(current)) ? $(current) : group.firstElementChild);
  if (!changed.includes("version")) return;
  if (changed.includes("ask")) document.querySelector(".acting")?.scrollTo(0, 0);
  if ($("dialog").open || document.activeElement === $("line")) return;
  const wanted = changed.includes("ask") && ($("answer") ?? $("ask").querySelector("[data-first]") ?? ($("asking-order") && $("give")));
  if (wanted) focus(wanted);
  else if (document.activeElement === document.body) focus($("next"));
});
