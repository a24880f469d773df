// Edits the text box by line, and numbers its lines. The numbers are on a list behind the box, which wraps as it does.

const MAX_LINES = 5000;

export const textBox = () => document.getElementById("text");
const list = () => document.getElementById("lines");

/** Updates the numbered lines. It changes only those that differ, so that a problem's mark moves with its line. */
export function renumber() {
  const [items, typed] = [[...list().children], textBox().value.split("\n")];
  const lines = typed.length > MAX_LINES ? [] : typed;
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
  textBox().scrollTop = 0;
}

/** Moves the cursor to the line that had this number when the text was last checked. */
export function goToLine(number) {
  const item = document.getElementById(`line-${number}`);
  const at = item ? [...list().children].indexOf(item) : number - 1;
  const lines = textBox().value.split("\n");
  const end = lines.slice(0, at + 1).join("\n").length;
  textBox().setSelectionRange(end, end);
  textBox().focus({ preventScroll: !!item });
  list().querySelector(".here")?.classList.remove("here");
  item?.classList.add("here");
  // The line goes high on the screen, because the keyboard is about to cover the lower half.
  if (item) scrollBy(0, item.getBoundingClientRect().top - innerHeight / 3);
}

/** Comments the selected lines out or, if they all are comments, takes their # off. */
export function toggleComments() {
  const { value, selectionStart, selectionEnd } = textBox();
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", Math.max(selectionEnd - 1, selectionStart));
  const lines = value.slice(start, end);
  textBox().setSelectionRange(start, end);
  insertText(/^[ \t]*[^#\s]/m.test(lines) ? lines.replace(/^(?=.)/gm, "# ") : lines.replace(/^([ \t]*)# ?/gm, "$1"));
}

export function insertText(text) {
  textBox().focus({ preventScroll: true });
  // `execCommand` is the only way to insert text that the user can undo.
  if (document.execCommand("insertText", false, text)) return;
  textBox().setRangeText(text, textBox().selectionStart, textBox().selectionEnd, "end");
  textBox().dispatchEvent(new Event("input", { bubbles: true }));
}
