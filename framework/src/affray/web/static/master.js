// The game master's screen. Every control comes down to one table line.

import { $, follow, say } from "./live.js";
import { compose } from "./order.js";

let version = null; // of the table as this page shows it
let awaited = null; // the version that our last request led to, until the page shows it
let busy = false;
const typed = [];
let recalled = 0;

function tell(text, refused = false) {
  const place = refused && $("openings").open ? $("refusal") : $("reply");
  place.textContent = text;
  place.hidden = !text;
  place.classList.toggle("refused", refused);
  if (text) place.scrollIntoView({ block: "nearest" });
}

function settle() {
  document.body.setAttribute("aria-busy", busy || awaited !== null);
}

// Sends one request at a time, and only for the state that is on show.
async function send(path, body) {
  if (busy || awaited !== null || version === null) return false;
  const sentAt = version;
  busy = true;
  settle();
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ ...body, at: version }),
    });
    const json = response.headers.get("content-type").includes("json");
    const answer = json ? await response.json() : { error: await response.text() };
    tell(answer.error ?? answer.notes, !response.ok);
    if (response.ok && answer.version !== version && version === sentAt) awaited = answer.version;
    return response.ok;
  } catch {
    tell(say("noAnswer"), true);
    return false;
  } finally {
    busy = false;
    settle();
  }
}

const line = (text) => send("line", { line: text });
const order = compose(line);

follow((parts) => {
  if ("sides" in parts && version === null && !parts.version) openFights();
  version = parts.version ?? version ?? "";
  if ("version" in parts) awaited = null;
  settle();
  const asking = $("ask").querySelector("form");
  if ("version" in parts) order.refresh("ask" in parts && asking?.dataset.kind === "order" ? asking.dataset.who : null);
  const writing = document.activeElement === $("line") || $("openings").open;
  if ("ask" in parts && !writing) {
    const next = $("answer") ?? (asking?.dataset.kind === "choice" ? asking.querySelector("button") : null);
    (next ?? (document.activeElement === document.body ? $("line") : null))?.focus({ preventScroll: true });
  }
});

// The second click of a double click would otherwise land on the next state, if the first was quick.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest("button:not([data-word])")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.line) line(button.dataset.line);
  else if (button?.id === "new") openFights();
  else if (button?.id === "close") $("openings").close();
  else if (button?.dataset.resume) start({ resume: Number(button.dataset.resume) });
  else if (button?.dataset.example) start({ example: button.dataset.example });
  else if (button?.id === "pasted") {
    const characters = [...document.querySelectorAll("[name=character]:checked")].map((box) => box.value);
    start({ party: $("party").value, foes: $("foes").value, characters });
  }
});

$("ask").addEventListener("submit", async (event) => {
  event.preventDefault();
  if ((await line($("answer").value.trim() || "roll")) && $("answer")) $("answer").value = "";
});

$("bar").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = $("line").value;
  const waitingForDice = $("ask").querySelector("[data-kind=dice]");
  if (!(await line(text.trim() || (waitingForDice ? "roll" : "next")))) return;
  if (text.trim()) typed.push(text);
  recalled = typed.length;
  if ($("line").value === text) $("line").value = "";
  $("offers").replaceChildren();
});

$("line").addEventListener("input", async () => {
  const text = $("line").value;
  const response = text && (await fetch(`complete?${new URLSearchParams({ text })}`).catch(() => null));
  const offers = response?.ok ? await response.json() : [];
  if (text === $("line").value) $("offers").replaceChildren(...offers.map((offer) => new Option(offer)));
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    $("line").focus();
  } else if (event.key === "Escape") {
    $("reply").hidden = true;
  } else if (event.key === "ArrowUp" && event.target === $("line") && !$("offers").children.length && recalled) {
    event.preventDefault();
    $("line").value = typed[--recalled];
  }
});

async function openFights() {
  const response = await fetch("openings");
  if (!response.ok) return tell((await response.json()).error, true);
  $("openings").innerHTML = await response.text();
  if (!$("openings").open) $("openings").showModal();
}

async function start(form) {
  const control = { orders: $("orders").checked, real_dice: $("real-dice").checked };
  if (await send("start", { ...form, ...control })) $("openings").close();
}

$("openings").addEventListener("change", async (event) => {
  const file = event.target.files?.[0];
  if (!file) return;
  // As bytes, since the server reads every encoding that the command line does.
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encounter = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  await start({ encounter, file_name: file.name });
  event.target.value = "";
});
