"""Checks the accessibility of the page on a phone's screen, with axe-core."""

from tests.browser.server import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

_RUN = """async (options) => {
  // axe cannot tell the contrast of what lies under the dock.
  const dock = document.querySelector(".dock");
  dock?.style.setProperty("position", "static");
  const quick = { preload: false, resultTypes: ["violations"], selectors: false };
  const { violations } = await axe.run({ ...options, ...quick });
  dock?.style.removeProperty("position");
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`));
}"""


def violations(phone):
    """Return what breaks axe's default rules, best practices included.

    The dark theme changes only colours, so only the rules about colour are run on it.
    """
    page = phone.page
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = page.evaluate(_RUN, {})
    page.emulate_media(color_scheme="dark")
    in_the_dark = page.evaluate(_RUN, {"runOnly": ["color-contrast", "link-in-text-block"]})
    page.emulate_media(color_scheme="light")
    return [f"{page.url}: {each}" for each in found + [f"dark, {each}" for each in in_the_dark]]
