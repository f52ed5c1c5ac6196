// Brings an element into line with new HTML from the server, and touches only what differs.
// So the focus, the scrolling and whatever is unfolded all stay. An element with data-keep is left alone.

import { restore } from "./remember.js";

export function patch(element, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  patchChildren(element, fresh.content);
  restore(element);
}

const keyOf = (node) => `${node.nodeName}#${node.id ?? ""}`;

function patchChildren(old, fresh) {
  const spare = new Map();
  for (const node of old.childNodes) spare.has(keyOf(node)) ? spare.get(keyOf(node)).push(node) : spare.set(keyOf(node), [node]);
  const pairs = [...fresh.childNodes].map((node) => [spare.get(keyOf(node))?.shift(), node]);
  for (const nodes of spare.values()) for (const node of nodes) node.remove();
  // To move a node is to take its focus, so the others are moved around the one that has it.
  let place = old.firstChild;
  for (const [kept, node] of pairs) {
    if (kept?.contains(document.activeElement)) place = kept;
    if (kept && kept === place) place = place.nextSibling;
    else old.insertBefore(kept ?? node, place);
    if (kept) patchNode(kept, node);
  }
}

function patchNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.hasAttribute("data-keep") || (!old.querySelector("input, select") && !old.form && !old.labels && old.isEqualNode(fresh))) return;
  for (const { name } of [...old.attributes]) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  const { value, checked } = fresh;
  patchChildren(old, fresh);
  if (old.matches("[type=checkbox], [type=radio]")) old.checked = checked;
  else if (old.matches("select") || (old.matches("input") && old !== document.activeElement)) old.value = value;
}
