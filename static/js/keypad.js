// Real dice and real draws, a tap each: the keypad shows what the next one can be.

const MOST_KEYS = 20;
// So few need no checking over: the last face sends them, and Undo is at hand.
const SENT_AT_ONCE = 2;

const dice = () => [...document.querySelectorAll(".face > [name]")];
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
let current = null;
let asked = 0;

/** A [value, label] for each key. A die with too many faces is typed instead. */
function keysOf(die) {
  if (die.options) return [...die.options].slice(1).map(({ value, text }) => [value, text]);
  return Number(die.max) > MOST_KEYS ? [] : Array.from({ length: die.max }, (_, at) => [at + 1, at + 1]);
}

const columnsFor = (die) => (die.options ? 2 : Number(die.max) === 6 ? 6 : 5);

function markCurrent() {
  for (const each of dice()) each.parentElement.classList.toggle("now", each === current);
}

function pointAt(die) {
  current = die;
  markCurrent();

  const keys = element("div", { className: "keys" });
  // As tall as the largest die needs, so that keys never move under a finger.
  const rows = Math.max(0, ...dice().map((each) => Math.ceil(keysOf(each).length / columnsFor(each))));
  keys.style.setProperty("--rows", rows);
  if (die) keys.style.setProperty("--columns", columnsFor(die));
  for (const [face, label] of die ? keysOf(die) : []) {
    const key = element("button", { type: "button", textContent: label });
    key.dataset.face = face;
    key.toggleAttribute("data-sends", dice().length <= SENT_AT_ONCE && dice().every((each) => each === die || each.value));
    keys.append(key);
  }
  const prompt = element("p", { className: "split" });
  prompt.append(element("b", { textContent: die ? die.previousElementSibling.textContent : "All in. Tap one to change it." }));
  if (die && dice().length > 1) prompt.append(element("small", { textContent: `${dice().indexOf(die) + 1} of ${dice().length}` }));
  const keypad = document.getElementById("keypad");
  keypad.replaceChildren(prompt, ...(die && rows ? [keys] : []));
  keypad.setAttribute("aria-live", "polite");
  die?.parentElement.scrollIntoView({ block: "nearest" });
}

const firstEmpty = () => dice().find((die) => !die.value) ?? null;

addEventListener("shown", () => {
  if (!document.getElementById("keypad")) return;
  // The phone's own keyboard would cover ours.
  for (const die of dice().filter((each) => keysOf(each).length)) die.inputMode = "none";
  // Someone else's change must not scroll the page, or swap the keys under a finger.
  if (current?.isConnected && asked === dice().length) markCurrent();
  else pointAt(firstEmpty());
  asked = dice().length;
});

addEventListener("focusin", ({ target }) => dice().includes(target) && pointAt(target));

function enter(die, face) {
  die.value = face;
  die.dispatchEvent(new Event("input", { bubbles: true }));
  pointAt(firstEmpty());
}

addEventListener("click", ({ target }) => {
  if (target.closest("[data-erase]")) {
    const last = current?.value ? current : dice().findLast((die) => die.value);
    if (last) enter(last, "");
  } else if (target.dataset.face && current) {
    const { form } = current;
    enter(current, target.dataset.face);
    if (target.hasAttribute("data-sends")) form.requestSubmit();
  }
});
