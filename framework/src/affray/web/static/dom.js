// Small helpers for every page.

/** @type {(id: string) => any} */
export const $ = (id) => document.getElementById(id);

/** @type {(selector: string, within?: ParentNode) => any[]} */
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** A text that the server has translated and put on the body, with its {fields} filled in. */
export const say = (name, values = {}) => (document.body.dataset[name] ?? "").replace(/\{(\w+)\}/g, (_, field) => values[field]);

/**
 * Handles an event on whatever matches a selector, now or later.
 * @type {(type: string, selector: string, handle: (element: any, event: any) => unknown) => void}
 */
export function on(type, selector, handle) {
  const listen = (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  };
  document.addEventListener(type, listen, type === "toggle");
}

/** Moves the focus, unless that would raise a touch screen's keyboard unasked. */
export function focus(element) {
  if (element && !(element.matches("input") && matchMedia("(pointer: coarse)").matches)) element.focus({ preventScroll: true });
}

/** Gathers [name, value] pairs: "a.b" nests, and a name that comes twice makes a list. */
export function gathered(pairs) {
  /** @type {Record<string, any>} */
  const values = {};
  for (const [name, value] of pairs) {
    const [outer, inner] = name.split(/\.(.*)/);
    if (inner) values[outer] = { ...values[outer], [inner]: value };
    else if (value !== "" || !(name in values)) values[name] = values[name] ? [values[name], value].flat() : value;
  }
  return values;
}

/** The [name, value] pairs of the controls that match a selector, as a form would send them. */
export const pairsOf = (selector, within) =>
  all(selector, within).flatMap((each) => (each.type === "checkbox" && !each.checked ? [] : [[each.name, each.value]]));

on("change", "#language", (menu) => {
  document.cookie = `affray-language=${menu.value}; path=/; max-age=31536000; samesite=strict`;
  location.reload();
});

// The second click of a double click would otherwise land on the next state, if the first was quick.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && /** @type {Element} */ (event.target).closest("button:not([data-repeats], .name, .creature)")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);
