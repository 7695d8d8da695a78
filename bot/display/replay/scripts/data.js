// The battle, as bot/display/replay/model.py lays it out, and small helpers for every other script.

let replay;

async function unpack() {
  const packed = Uint8Array.from(atob(byId("data").textContent), (letter) => letter.charCodeAt(0));
  const stream = new Response(packed).body.pipeThrough(new DecompressionStream("deflate"));
  replay = await new Response(stream).json();
}

const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const mix = (from, to, share) => from + (to - from) * share;
const mixPoints = (from, to, share) => from.map((value, axis) => mix(value, to[axis], share));
const gap = (one, other) => Math.hypot(other[0] - one[0], other[1] - one[1]);
const eased = (share) => share * share * (3 - 2 * share);
/** How far `value` has got from `start` to `end`, between 0 and 1. */
const progress = (value, start, end) => clamp((value - start) / (end - start), 0, 1);
const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Text among the children stays text: no script here ever sets HTML. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const spans = (text) => text.map(([words, className]) => element("span", { className }, words));
const paragraphs = (lines) => lines.map((line) => element("p", {}, ...spans(line)));
const setPressed = (button, isPressed) => button.setAttribute("aria-pressed", isPressed);

function coloured(tag, colour, ...children) {
  const made = element(tag, {}, ...children);
  made.style.color = colour;
  return made;
}
