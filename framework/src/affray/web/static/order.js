// The order form: an actor, an action and a target, with the odds shown first.

import { $, say } from "./live.js";

const cards = () => [...document.querySelectorAll("#sides .card")];
const cardOf = (name) => cards().find((card) => card.dataset.name === name);

function offer(select, options) {
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, text]) => new Option(text ?? value, value)));
  if (options.some(([value]) => value === chosen)) select.value = chosen;
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function compose(send) {
  let menu = { actor: "", actions: [] };
  let shown = "";
  let asking = new AbortController();
  const action = () => menu.actions.find((each) => each.name === $("action").value);

  function text() {
    const options = [...$("options").querySelectorAll("select, input")].filter((field) => field.value);
    const words = options.map((field) => (field.type === "number" ? `${field.name} ${field.value}` : field.value));
    return [$("actor").value, $("action").value, $("target").value, ...words].filter(Boolean).join(" ");
  }

  async function showOdds() {
    // A browser has few connections to a server, and old questions must not take those that lines need.
    asking.abort();
    const { signal } = (asking = new AbortController());
    const from = Number(cardOf(menu.actor)?.dataset.position);
    for (const card of cards()) {
      card.classList.toggle("actor", card.dataset.name === $("actor").value);
      card.classList.toggle("target", card.dataset.name === $("target").value);
      const range = card.querySelector(".range");
      const metres = Math.round(Math.abs(card.dataset.position - from) * 10) / 10;
      if (range.textContent && !Number.isNaN(metres)) range.textContent = metres ? say("away", { metres: metres.toLocaleString(document.documentElement.lang) }) : say("here");
    }
    const none = !action() || action().text || action().aim === "nobody";
    $("odds").hidden = Boolean(none);
    if (none) return;
    // The old odds stay, dimmed, so that the buttons under them do not move during a click.
    $("odds").classList.add("stale");
    const line = text().replace($("actor").value, () => menu.actor);
    const response = await fetch(`odds?${new URLSearchParams({ line })}`, { signal }).catch(() => null);
    const html = response?.ok ? await response.text().catch(() => "") : "";
    if (signal.aborted) return;
    $("odds").innerHTML = html;
    $("odds").classList.remove("stale");
  }

  function showAction() {
    const chosen = action();
    $("help").textContent = chosen?.help ?? "";
    const targets = (chosen?.targets ?? []).map((name) => [name]);
    offer($("target"), [["", say(chosen?.aim === "foe" ? "anyTarget" : "noTarget")], ...targets]);
    $("target").disabled = !targets.length || Boolean(chosen.text);
    // Fields are left alone while they are for the same thing, so that a half-made order survives news.
    const about = JSON.stringify([menu.actor, chosen?.name, chosen?.choices, chosen?.words]);
    if (about !== shown) {
      shown = about;
      $("options").replaceChildren(...(chosen ? fields(chosen) : []));
      const count = $("options").children.length;
      Object.assign($("more"), { hidden: !count, open: count <= 3 || Boolean(chosen.text) });
      $("words").replaceChildren(...(chosen?.words ?? []).map(wordButtons));
    }
    showOdds();
  }

  function fields(chosen) {
    const option = ([word, label]) => new Option(label, word);
    const choices = chosen.choices.map(([[name, label], words]) =>
      element("label", {}, label, element("select", { name }, new Option("", ""), ...words.map(option))),
    );
    const numbers = chosen.numbers.map(([name, label]) => element("label", {}, label, element("input", { name, type: "number", min: 0 })));
    const free = chosen.text ? [element("label", { className: "wide" }, chosen.text, element("input", { id: "free" }))] : [];
    return [...choices, ...numbers, ...free];
  }

  function wordButtons([heading, words]) {
    const buttons = words.map(([word, label]) => {
      const button = element("button", { type: "button" }, label);
      button.dataset.word = word;
      return button;
    });
    return element("div", { className: "words", role: "group", ariaLabel: heading }, element("small", {}, heading), ...buttons);
  }

  async function showActor() {
    const actor = $("actor").value;
    const response = actor && (await fetch(`menu?${new URLSearchParams({ actor })}`).catch(() => null));
    const found = response?.ok ? await response.json() : { actor: "", actions: [] };
    if (actor !== $("actor").value) return;
    menu = found;
    offer($("action"), menu.actions.map((each) => [each.name, each.label]));
    const offering = menu.actions.find((each) => each.words.length);
    if (offering) $("action").value = offering.name;
    showAction();
  }

  $("actor").addEventListener("change", showActor);
  $("action").addEventListener("change", showAction);
  $("target").addEventListener("change", showOdds);
  $("options").addEventListener("input", showOdds);
  $("words").addEventListener("click", (event) => {
    const word = event.target.dataset.word;
    if (word) $("free").value = `${$("free").value}${word === "," ? "" : " "}${word}`.trim();
  });

  // A click on somebody whom the action can be aimed at picks them. Any other click picks the actor.
  $("sides").addEventListener("click", (event) => {
    const card = event.target.closest(".card");
    if (!card) return;
    const name = card.dataset.name;
    const otherSide = card.dataset.side !== cardOf(menu.actor)?.dataset.side;
    const aimable = action()?.targets.includes(name) && (otherSide || action().aim === "ally");
    if (aimable && $("target").value !== name && !$("target").disabled) {
      $("target").value = name;
      showOdds();
    } else if (card.dataset.standing === "1") {
      $("actor").value = name;
      $("target").value = "";
      showActor();
    }
  });

  $("order").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (event.target.contains(document.activeElement) && document.activeElement === $("real")) return $("now").click();
    if ((await send(text())) && $("free")) $("free").value = "";
  });
  $("now").addEventListener("click", async () => {
    const dice = $("real").value.trim();
    if (await send(`now ${text()}${dice ? ` = ${dice}` : ""}`)) $("real").value = "";
  });

  return {
    refresh(waitedFor) {
      const standing = cards().filter((card) => card.dataset.standing === "1");
      const groups = [...document.querySelectorAll("[data-group]")].map((each) => each.dataset.group);
      offer($("actor"), [...standing.map((card) => [card.dataset.name]), ...groups.map((name) => [name, say("every", { name })])]);
      if (waitedFor) $("actor").value = waitedFor;
      showActor();
    },
  };
}
