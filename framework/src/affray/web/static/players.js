// The shared screen. Nobody scrolls a television, so the combatants and the last round are made small enough to fit.

import { $ } from "./dom.js";
import { follow, show } from "./live.js";
import { keepUp } from "./story.js";

const SMALLEST = 0.5;

function shrink(element, fits) {
  let zoom = 1;
  element.style.zoom = "";
  if (!matchMedia("(min-width: 52rem)").matches) return;
  while (!fits() && zoom > SMALLEST) element.style.zoom = String((zoom -= 0.04));
}

function fit() {
  const [board, story, last] = [$("board"), $("story"), $("log").lastElementChild];
  shrink($("sides"), () => board.scrollHeight <= board.clientHeight);
  // Whoever has scrolled back is reading, and the text must not move.
  if (story.scrollTop > -2) shrink($("log"), () => !last || heightOf(last) <= story.clientHeight);
}

// Browsers differ on whether a zoomed element's size is given zoomed, so it is taken as a share of the whole.
function heightOf(round) {
  const whole = $("story").firstElementChild.offsetHeight;
  return (whole * round.offsetHeight) / $("log").offsetHeight;
}

follow((parts) => {
  keepUp(show(parts));
  fit();
  document.body.setAttribute("aria-busy", "false");
});
addEventListener("resize", fit);
