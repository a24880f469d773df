"""axe-core finds nothing on any kind of page or panel, in either theme, and each fits the smallest phone.

A kind is a template. One that no tour reaches fails the test: add the way to it in tours.py.
"""

import re
import shutil
from pathlib import Path
from urllib.parse import urljoin

import pytest

from companion.editor.starting import starting_text
from tests.browser.axe import violations
from tests.browser.layout import faults
from tests.browser.server import ROOT, Server
from tests.browser.tours import MORE_TO_WRITE, TOURS

HOST_KEY = "open sesame"
MARK = re.compile("<!--from (.*?)-->")
# This replaces the document in place, since loading a page and axe with it would take three times as long.
REWRITE = """([address, html]) => new Promise((resolve) => {
  history.replaceState(null, "", address);
  document.open();
  addEventListener("load", resolve);
  document.write(html);
  document.close();
})"""
# Unlike Playwright's `content`, this has the comments that stand before the doctype.
WHOLE_PAGE = "new XMLSerializer().serializeToString(document)"
SMALLEST = {"width": 320, "height": 568}

TEMPLATES = {*ROOT.glob("templates/**/*.html"), *ROOT.glob("scenarios/*/panels/*.html")}
# Only a phone that has played offline shows this template, so test_offline.py inspects it.
ELSEWHERE = {ROOT / "templates/game/histories.html"}


def is_only_macros(template):
    unseen = r"{% macro .*?endmacro %}|{% import .*?%}|{#.*?#}"
    return not re.sub(unseen, "", template.read_text(), flags=re.DOTALL).strip()


class Inspector:
    def __init__(self, server, phone):
        self.server, self.phone, self.host_key = server, phone, HOST_KEY
        self.seen, self.found = set(), []
        self.folder = phone.origin
        self.open("/help")

    def start(self, scenario):
        game = self.server.new_game(scenario, host_key=HOST_KEY)
        self.sit(game, "referee")
        return game

    def sit(self, game, seat):
        self.folder = urljoin(self.phone.context.request.get(f"/join/{game.seats[seat]}").url, "./")
        return self

    def fields(self, game, action):
        offer = next(each for each in game.view()["actions"] if each["name"] == action)
        return {field["name"]: field for field in offer["fields"]}

    def look(self, address="", *, always=False):
        """Inspect a page as it is served, without its scripts, unless it uses no new template."""
        address = urljoin(self.folder, address)
        html = self.phone.context.request.get(address).text()
        if always or not self.seen.issuperset(MARK.findall(html)):
            self.phone.page.evaluate(REWRITE, [address, re.sub("<script.*?</script>", "", html)])
            self.inspect()

    def open(self, address=""):
        """Load a page with its scripts, for what they add to it."""
        self.phone.page.goto(urljoin(self.folder, address))
        self.phone.set_hidden(True)  # A visible page would follow every action of the tour.
        return self

    def inspect(self):
        """Check whatever is on the screen, with every fold opened."""
        self.found += faults(self.phone) + violations(self.phone)
        self.seen.update(MARK.findall(self.phone.page.evaluate(WHOLE_PAGE)))


@pytest.fixture
def marking_server(tmp_path):
    (written := tmp_path / "scenarios").mkdir()
    (written / "my_scenario.toml").write_text(starting_text(None) + MORE_TO_WRITE)
    for example in ("hedgerow_lane.toml", "drop_zone.toml"):
        shutil.copy(ROOT / "examples" / example, written)
    server = Server(tmp_path, "--host-key", HOST_KEY, "--scenarios", written, module="tests.browser.marking")
    yield server
    server.kill()


def test_every_kind_of_page_and_panel(new_phone, marking_server):
    inspector = Inspector(
        marking_server, new_phone(through=marking_server, viewport=SMALLEST, real_time=True)
    )
    for tour in TOURS:
        tour(inspector)
    missed = TEMPLATES - ELSEWHERE - set(map(Path, inspector.seen))
    unreached = [f"No tour reaches {each}" for each in sorted(missed) if not is_only_macros(each)]
    wrong = list(dict.fromkeys(inspector.found)) + unreached
    assert not wrong, "\n".join(wrong)


def test_axe_notices_a_fault_in_either_theme(phone):
    phone.page.goto("/help")
    phone.find("h1").evaluate("(heading) => heading.after(document.createElement('button'))")
    phone.find("h1").evaluate("(heading) => { heading.style.color = '#222'; }")
    found = " ".join(violations(phone))
    assert "button-name" in found
    assert "dark, color-contrast" in found
