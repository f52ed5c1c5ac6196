// Keeps a page's parts in step with the server. The HTML is the server's own, already escaped.

export const $ = (id) => document.getElementById(id);

// A text that the server has translated and put on the body, with its {fields} filled in.
export const say = (name, values = {}) => document.body.dataset[name].replace(/\{(\w+)\}/g, (_, field) => values[field]);

$("language").addEventListener("change", (event) => {
  document.cookie = `affray-language=${event.target.value}; path=/; max-age=31536000; samesite=strict`;
  location.reload();
});

// Which groups the viewer has opened or closed, against the server's default.
const opened = new Map();
document.addEventListener("click", (event) => {
  const details = event.target.closest("summary")?.parentElement;
  if (details?.dataset.key) opened.set(details.dataset.key, !details.open);
});

function fill(element, html) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.closest("summary")?.parentElement.dataset.key;
  element.innerHTML = html;
  for (const details of element.querySelectorAll("details[data-key]")) {
    details.open = opened.get(details.dataset.key) ?? details.open;
    if (details.dataset.key === key) details.firstElementChild.focus({ preventScroll: true });
  }
  if (focused?.id) $(focused.id)?.focus({ preventScroll: true });
}

export function follow(changed = () => {}) {
  const source = new EventSource("events");
  source.onmessage = (message) => {
    const parts = JSON.parse(message.data);
    $("offline").hidden = true;
    for (const [id, html] of Object.entries(parts)) if ($(id)) fill($(id), html);
    changed(parts);
  };
  source.onerror = () => {
    $("offline").hidden = false;
    // The browser tries again by itself, unless the server has answered with a refusal.
    if (source.readyState === EventSource.CLOSED) setTimeout(() => follow(changed), 2000);
  };
}
