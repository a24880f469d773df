// Real dice, a tap each: the keypad shows the faces of the die that is next.

const MOST_KEYS = 20;
const KEYS_IN_A_ROW = 5;

const dice = () => [...document.querySelectorAll("[name=_die]")];
const hasKeys = (die) => Number(die.max) <= MOST_KEYS;
let current = null;

function markCurrent() {
  for (const each of dice()) each.parentElement.classList.toggle("now", each === current);
}

function pointAt(die) {
  current = die;
  markCurrent();

  const keys = Object.assign(document.createElement("div"), { className: "keys" });
  // As tall as the largest die needs, so that keys never move under a finger.
  const largest = Math.max(0, ...dice().filter(hasKeys).map((each) => Number(each.max)));
  keys.style.setProperty("--rows", Math.ceil(largest / KEYS_IN_A_ROW));
  for (let face = 1; die && hasKeys(die) && face <= Number(die.max); face++) {
    const key = Object.assign(document.createElement("button"), { type: "button", textContent: face });
    key.dataset.face = face;
    key.toggleAttribute("data-sends", dice().length === 1);
    keys.append(key);
  }
  const prompt = document.createElement("b");
  prompt.textContent = die ? die.parentElement.textContent.trim() : "All in. Tap a die to change it.";
  const keypad = document.getElementById("keypad");
  keypad.replaceChildren(prompt, ...(largest ? [keys] : []));
  keypad.setAttribute("aria-live", "polite");
  die?.parentElement.scrollIntoView({ block: "nearest" });
}

const firstEmpty = () => dice().find((die) => !die.value) ?? null;

addEventListener("shown", () => {
  if (!document.getElementById("keypad")) return;
  // The phone's own keyboard would cover ours.
  for (const die of dice().filter(hasKeys)) die.inputMode = "none";
  // Someone else's change must not scroll the page, or swap the keys under a finger.
  if (current?.isConnected) markCurrent();
  else pointAt(firstEmpty());
});

addEventListener("focusin", ({ target }) => target.name === "_die" && pointAt(target));

addEventListener("click", ({ target }) => {
  if (!target.dataset.face || !current) return;
  const { form } = current;
  current.value = target.dataset.face;
  current.dispatchEvent(new Event("input", { bubbles: true }));
  pointAt(firstEmpty());
  if (target.hasAttribute("data-sends")) form.requestSubmit();
});
