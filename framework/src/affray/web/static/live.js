// Follows the server's stream of a page's parts. The HTML is the server's own, already escaped.

import { $ } from "./dom.js";
import { patch } from "./patch.js";

const shown = {};

/** Fills the elements whose parts have changed, and returns the ids of those. */
export function show(parts) {
  const changed = Object.keys(parts).filter((id) => parts[id] !== shown[id]);
  for (const id of changed) if ($(id)) patch($(id), parts[id]);
  Object.assign(shown, parts);
  return changed;
}

/** Calls a function with all the parts, each time that any changes. */
export function follow(heard) {
  const source = new EventSource("events");
  const parts = {};
  source.onmessage = (message) => {
    $("offline").hidden = true;
    heard(Object.assign(parts, JSON.parse(message.data)));
  };
  source.onerror = () => {
    $("offline").hidden = false;
    // The browser tries again by itself, unless the server has answered with a refusal.
    if (source.readyState === EventSource.CLOSED) setTimeout(() => follow(heard), 2000);
  };
  addEventListener("pagehide", () => source.close(), { once: true });
}

addEventListener("pageshow", (event) => event.persisted && location.reload());
