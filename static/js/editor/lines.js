// The numbered lines behind the text box. They wrap as its text does, so they know where each line is.

const MOST = 5000;

export const box = () => document.getElementById("text");
const list = () => document.getElementById("lines");

/** Changes only the lines that differ, so that a problem's mark moves with its line. */
export function renumber() {
  const [items, typed] = [[...list().children], box().value.split("\n")];
  const lines = typed.length > MOST ? [] : typed;
  let [first, last] = [0, 0];
  const common = Math.min(items.length, lines.length);
  while (first < common && items[first].textContent === lines[first]) first++;
  while (last < common - first && items.at(-1 - last).textContent === lines.at(-1 - last)) last++;
  const [old, fresh] = [items.slice(first, items.length - last), lines.slice(first, lines.length - last)];
  fresh.forEach((line, at) => {
    const item = old[at] ?? list().insertBefore(document.createElement("li"), items[items.length - last] ?? null);
    item.textContent = line;
  });
  for (const item of old.slice(fresh.length)) item.remove();
  box().scrollTop = 0;
}

/** `number` is as it was when the text was last checked. */
export function goTo(number, { focus = true } = {}) {
  const item = document.getElementById(`line-${number}`);
  const at = item ? [...list().children].indexOf(item) : number - 1;
  const lines = box().value.split("\n");
  const end = lines.slice(0, at + 1).join("\n").length;
  box().setSelectionRange(end, end);
  if (focus) box().focus({ preventScroll: !!item });
  list().querySelector(".here")?.classList.remove("here");
  item?.classList.add("here");
  // High on the screen: the keyboard is about to cover the lower half.
  if (item) scrollBy(0, item.getBoundingClientRect().top - innerHeight / 3);
}

/** Makes remarks of the selected lines or, if they all are remarks, takes their # off. */
export function toggleRemarks() {
  const { value, selectionStart, selectionEnd } = box();
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", Math.max(selectionEnd - 1, selectionStart));
  const lines = value.slice(start, end);
  box().setSelectionRange(start, end);
  type(/^[ \t]*[^#\s]/m.test(lines) ? lines.replace(/^(?=.)/gm, "# ") : lines.replace(/^([ \t]*)# ?/gm, "$1"));
}

export function type(text) {
  box().focus({ preventScroll: true });
  // Alone among the ways to insert text, this one can be undone.
  if (document.execCommand("insertText", false, text)) return;
  box().setRangeText(text, box().selectionStart, box().selectionEnd, "end");
  box().dispatchEvent(new Event("input", { bubbles: true }));
}
