// Requests to the server, and what is said of their outcome.

import { $, on, say } from "./dom.js";

let pending = 0;

/** Marks the page as busy until some work is done. */
export async function busy(work) {
  document.body.setAttribute("aria-busy", String(++pending > 0));
  try {
    return await work;
  } finally {
    document.body.setAttribute("aria-busy", String(--pending > 0));
  }
}

/** Shows a note or a refusal: a refusal in the open dialog if there is one, and else at the foot of the page. */
export function tell(text, refused = false) {
  const inDialog = /** @type {any} */ (document.querySelector("dialog[open] .refusal"));
  if (inDialog) Object.assign(inDialog, { textContent: refused ? text : "", hidden: !refused });
  if (inDialog && refused) return inDialog.scrollIntoView({ block: "nearest" });
  $("reply").firstChild.textContent = text;
  $("reply").hidden = !text;
  $("reply").classList.toggle("refused", refused);
}

/**
 * Returns the answer, as JSON or as text. With a body, it is a POST.
 * On a refusal or a failure it says why, unless it is to be quiet, and returns null.
 * @type {(path: string, body?: object, options?: {quiet?: boolean, signal?: AbortSignal}) => Promise<any>}
 */
export async function ask(path, body, { quiet = false, signal } = {}) {
  // The page stays in its language, even if another tab picks a new one.
  const headers = { "content-type": "application/json", "affray-language": document.documentElement.lang };
  const post = body && { method: "POST", body: JSON.stringify(body) };
  try {
    // With no referrer at all, some browsers would not say that the request is from this page.
    const request = () => fetch(path, { ...post, headers, signal, referrerPolicy: "same-origin" });
    let response = await request();
    // The server pauses before it refuses one who is too fast, and has then done nothing.
    for (let tries = 0; response.status === 429 && tries < 6; tries++) response = await request();
    const answer = await (response.headers.get("content-type")?.includes("json") ? response.json() : response.text());
    if (response.ok) return answer;
    if (!quiet) tell(answer.error ?? (response.status < 500 ? answer : say("noAnswer")), true);
  } catch {
    if (!quiet && !signal?.aborted) tell(say("noAnswer"), true);
  }
  return null;
}

/** Returns a function that gives a new signal each time, and aborts the last. A browser has few connections. */
export function onlyTheLatest() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    return (controller = new AbortController()).signal;
  };
}

/** Does what an answer asks for: go to a page, save a file, or show a note. */
export function obey(answer) {
  if (answer?.go) location.assign(answer.go);
  else if (answer?.file) {
    const href = URL.createObjectURL(new Blob([answer.text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: answer.file }).click();
  } else if (answer) tell(answer.notes ?? "");
}

/** Sends the file that was picked, as bytes, since the server reads every encoding that the command line does. */
export async function upload(path, input) {
  const [file] = input.files;
  if (!file) return null;
  const bytes = new Uint8Array(await file.arrayBuffer());
  input.value = "";
  return ask(path, { name: file.name, data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) });
}

on("click", "[data-dismiss]", () => tell(""));
on("keydown", "body", (_, event) => event.key === "Escape" && !document.querySelector("dialog[open]") && tell(""));
