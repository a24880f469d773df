// The keypad for entering real dice and real draws, with one tap each. It shows what the next one can be.

import { element } from "../common/dom.js";

const MAX_KEYS = 20;
// Up to this many dice are sent by the last face's tap. So few need no checking, and Undo takes back a slip.
const MAX_SENT_AT_ONCE = 2;

const dice = () => [...document.querySelectorAll(".face > [name]")];
let current = null;
let diceShown = 0;
let tens = null; // This is the first of the two taps for a die with many faces.

const takesTwoTaps = (die) => !die.options && Number(die.max) > MAX_KEYS;
const upTo = (length) => Array.from({ length }, (_, at) => at);

/** Returns a `[value, label]` for each key. A die with many faces has keys for its tens, and then for its units. */
function keysOf(die) {
  if (die.options) return [...die.options].slice(1).map(({ value, text }) => [value, text]);
  const sides = Number(die.max);
  if (!takesTwoTaps(die)) return upTo(sides).map((at) => [at + 1, at + 1]);
  if (tens === null) return upTo(Math.min(10, Math.floor(sides / 10) + 1)).map((at) => [at * 10, `${at}0`]);
  // Percentile dice show 100 as 00 and 0.
  const faces = upTo(10).map((units) => [tens + units || 100, units]);
  return faces.filter(([face]) => face <= sides);
}

function columnsFor(die) {
  const keys = keysOf(die);
  if (keys.some(([, label]) => label.length > 2)) return 2;
  return keys.length <= 6 && !takesTwoTaps(die) ? Math.max(keys.length, 3) : 5;
}

const rowsFor = (die) => (takesTwoTaps(die) ? 2 : Math.ceil(keysOf(die).length / columnsFor(die)));

function markCurrent() {
  for (const each of dice()) each.parentElement.classList.toggle("now", each === current);
}

function selectDie(die, itsTens = null) {
  current = die;
  tens = itsTens;
  markCurrent();

  const keys = element("div", { className: "keys" });
  // The keypad is as tall as the largest die needs, so that keys never move under a finger.
  const rows = Math.max(0, ...dice().map(rowsFor));
  keys.style.setProperty("--rows", rows);
  if (die) keys.style.setProperty("--columns", columnsFor(die));
  const keypad = document.getElementById("keypad");
  const isLast = dice().length <= MAX_SENT_AT_ONCE && dice().every((each) => each === die || each.value);
  const asksTens = die && takesTwoTaps(die) && tens === null;
  const sends = isLast && !asksTens && !keypad.hasAttribute("data-never-sends");
  for (const [face, label] of die ? keysOf(die) : []) {
    const key = element("button", { type: "button", textContent: label });
    key.dataset[asksTens ? "tens" : "face"] = face;
    key.toggleAttribute("data-sends", sends);
    keys.append(key);
  }
  const prompt = element("p", { className: "split" });
  const title = die ? die.previousElementSibling.textContent : "Tap a result to change it.";
  const place = asksTens ? ": tens" : tens === null ? "" : `: ${tens || "00"} +`;
  prompt.append(element("b", { textContent: title + place }));
  if (die && dice().length > 1) {
    prompt.append(element("small", { textContent: `${dice().indexOf(die) + 1} of ${dice().length}` }));
  }
  keypad.replaceChildren(prompt, ...(die && rows ? [keys] : []));
  keypad.setAttribute("aria-live", "polite");
  die?.parentElement.scrollIntoView({ block: "nearest" });
}

const firstEmpty = () => dice().find((die) => !die.value) ?? null;

addEventListener("shown", () => {
  if (!document.getElementById("keypad")) return;
  // The phone's own keyboard would cover the keypad.
  for (const die of dice()) die.inputMode = "none";
  // Someone else's change must not scroll the page, or swap the keys under a finger.
  if (current?.isConnected && diceShown === dice().length) markCurrent();
  else selectDie(firstEmpty());
  diceShown = dice().length;
});

addEventListener("focusin", ({ target }) => dice().includes(target) && selectDie(target));

function enter(die, face) {
  die.value = face;
  die.dispatchEvent(new Event("input", { bubbles: true }));
  selectDie(firstEmpty());
}

addEventListener("click", ({ target }) => {
  if (target.dataset.tens && current) {
    selectDie(current, Number(target.dataset.tens));
  } else if (target.closest("[data-erase]") && tens !== null) {
    selectDie(current);
  } else if (target.closest("[data-erase]")) {
    const last = current?.value ? current : dice().findLast((die) => die.value);
    if (last) enter(last, "");
  } else if (target.dataset.face && current) {
    const { form } = current;
    enter(current, target.dataset.face);
    if (target.hasAttribute("data-sends")) form.requestSubmit();
  }
});
