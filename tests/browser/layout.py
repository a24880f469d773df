"""Checks the layout of the page on a phone's screen."""

_FAULTS = """(width) => {
  document.querySelectorAll("details").forEach((fold) => {
    fold.removeAttribute("name"); // Of folds that share a name, only one can be open.
    fold.open = true;
  });
  const faults = [];
  const wide = document.documentElement.scrollWidth;
  if (wide > width) faults.push(`scrolls sideways: ${wide} px`);
  for (const control of document.querySelectorAll("a[href], button, input, select, textarea, summary")) {
    if (!control.checkVisibility() || control.ariaHidden === "true") continue;
    if (control.matches(".manual a")) continue; // A link within a sentence is as high as its line.
    const box = control.getBoundingClientRect();
    const name = control.textContent.trim().slice(0, 30) || control.name;
    const least = control.matches(":active") ? 43 : 43.9; // A control shrinks while it is pressed.
    if (Math.min(box.width, box.height) < least) faults.push(`${name}: ${box.width} by ${box.height} px`);
    const isTypedIn = control.matches(
      "select, textarea, input:not([type=radio], [type=checkbox], [type=file])");
    const size = parseFloat(getComputedStyle(control).fontSize);
    if (isTypedIn && size < 16) faults.push(`${name}: iOS would zoom in on its text of ${size} px`);
    if (control.matches(".paste-grid :is(td, th) > *")) continue; // This grid scrolls sideways.
    // A card clips what overflows it, so that would not show as scrolling.
    if (box.left < 0 || box.right > width) faults.push(`${name}: off the screen`);
  }
  return faults;
}"""


def faults(phone):
    """Open every fold, and return any sideways scrolling, and controls that are small or off the screen."""
    found = phone.page.evaluate(_FAULTS, phone.page.viewport_size["width"])
    return [f"{phone.heading.text_content()}: {fault}" for fault in found]
