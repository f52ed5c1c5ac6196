// Follows the server's stream of a page's parts. The HTML is the server's own, already escaped.

import { $ } from "./dom.js";
import { patch } from "./patch.js";

// The server says that it is alive every 15 seconds.
const SILENCE = 35000;
const shown = {};

/** The ids of the parts that the page fetches for itself. */
export const fetched = new Set();

/** Fills the elements whose parts have changed, and returns the ids of those. */
export function show(parts) {
  const changed = Object.keys(parts).filter((id) => parts[id] !== shown[id]);
  for (const id of changed) if ($(id) && !fetched.has(id)) patch($(id), parts[id]);
  Object.assign(shown, parts);
  return changed;
}

/** Calls a function with all the parts, each time that any changes. */
export function follow(heard) {
  const reconnecting = $("offline").textContent;
  let source, timer;

  function connectIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  }

  function connect() {
    const parts = {};
    if (source) source.close();
    const mine = (source = new EventSource("events"));
    connectIn(SILENCE);
    mine.addEventListener("alive", () => connectIn(SILENCE));
    mine.onmessage = (message) => {
      connectIn(SILENCE);
      Object.assign($("offline"), { hidden: true, textContent: reconnecting });
      heard(Object.assign(parts, JSON.parse(message.data)));
    };
    mine.onerror = async () => {
      $("offline").hidden = false;
      // The browser tries again by itself, unless the server has answered with a refusal. It does not say which.
      if (mine.readyState !== EventSource.CLOSED) return;
      connectIn(3000);
      const answer = await fetch(".").catch(() => null);
      if (answer && answer.status === 403) $("offline").textContent = await answer.text();
    };
  }

  connect();
  // A phone that has slept is not told that its connection is gone.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  addEventListener("pagehide", () => source.close());
}

addEventListener("pageshow", (event) => event.persisted && location.reload());
