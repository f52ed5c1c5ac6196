// Keeps what is typed in the browser's own storage, so that neither Escape nor a reload loses it.

import { all, on } from "./dom.js";

export function recall(key) {
  return JSON.parse(localStorage.getItem(key) ?? "null");
}

export function keep(key, value) {
  try {
    if (value === null || value === "") localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch (error) {
    // The storage is full. The page still holds it.
    console.warn(error);
  }
}

/** Puts a value in a field, and keeps it. */
export function write(field, value) {
  field.value = value;
  keep(`field ${field.id}`, value);
}

/** Empties the fields of a form that has been sent. */
export function forget(within) {
  for (const field of all("[data-remember]:not([type=checkbox])", within)) write(field, "");
}

export function restore(within) {
  for (const field of all("[data-remember]", within)) {
    const kept = recall(`field ${field.id}`);
    if (kept !== null && field.type === "checkbox") field.checked = kept;
    else if (kept !== null && !field.value) field.value = kept;
  }
}

on("input", "[data-remember]", (field) => keep(`field ${field.id}`, field.type === "checkbox" ? field.checked : field.value));
restore(document);
