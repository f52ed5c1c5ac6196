// Sends commands one at a time, in the order that they were given, and shows the fight as it then stands.

import { follow, show } from "./live.js";
import { ask, busy, tell } from "./server.js";

/** The fight as this page shows it. */
export const seen = { version: "", serial: 0 };

/** @type {((changed: string[], parts: Record<string, string>) => void)[]} */
export const listeners = [];

/** @type {string[]} */
const waiting = [];
/** @type {Promise<string | null>} The version that the last command leads to, or null if it fails. */
let last = Promise.resolve(null);

function heard({ chances, ...parts }) {
  if (chances !== undefined) show({ chances });
  // A seat hears only by its stream, and so has no need of a serial number.
  if (!(Number(parts.serial) > seen.serial || (parts.version && !parts.serial))) return;
  Object.assign(seen, { version: parts.version, serial: Number(parts.serial) });
  const changed = show(parts);
  for (const listener of listeners) listener(changed, parts);
}

export const connect = () => follow(heard);

/**
 * Sends a command, and tells whether it was done. It is for the state on show or, if others are still on
 * their way, for the one that they lead to; and it is dropped if one of those fails.
 * The same command is not queued twice, unless it is one that `repeats`.
 */
export async function send(command, repeats = false) {
  const key = JSON.stringify(command);
  if (!repeats && waiting.includes(key)) return false;
  const meantFor = waiting.length ? last : Promise.resolve(seen.version);
  waiting.push(key);
  last = meantFor.then(async (at) => {
    const answer = at === null ? null : await ask("command", { command, at });
    waiting.shift();
    if (!answer) return null;
    tell(answer.notes);
    if (answer.parts) heard(answer.parts);
    else seen.version = answer.version;
    return answer.version;
  });
  return (await busy(last)) !== null;
}
