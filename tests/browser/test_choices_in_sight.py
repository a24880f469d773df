"""No choice lies under the dock while the big button would take its default."""

import re

import pytest

from companion import scenario_files
from tests.browser.server import ROOT
from tests.scenarios.airborne.positions import airlift, dropped, on_the_way, units
from tests.scenarios.bridgehead.positions import at
from tests.support.playing import html, lose
from tests.support.table import Table

# The pages are laid out without a server, since most of these positions take many actions to reach.
_UNDER_THE_DOCK = """(page) => {
  document.body.innerHTML = new DOMParser().parseFromString(page, "text/html").body.innerHTML;
  const dock = document.querySelector(".dock").getBoundingClientRect().top;
  const isChoice = (each) => each.matches("main :is(input:not([type=text]), select, button[name])");
  return [...document.querySelector("[data-primary]").form.elements]
    .filter((each) => isChoice(each) && each.checkVisibility() && each.getBoundingClientRect().bottom > dock)
    .map((each) => each.name);
}"""


def airborne():
    table = airlift(*[{"lgop:rifle": 2}] * 4)
    for airstrip in ("capital", "south"):
        table.do("capture_airstrip", airstrip=airstrip)
    yield table
    table = on_the_way({"engineers": 1}, {"lgop": 2})
    table.do("attack", column=">5", dice=[6])
    yield table
    table = dropped({"lgop": 5})
    first, *others = units(table, "lgop")
    for unit, ground in zip(others, ("jungle", "water", "water", "boat"), strict=True):
        table.do("come_down", unit=unit, ground=ground)
    table.do("come_down", unit=first, koni="next")
    yield table
    table = dropped({"lgop": 3})
    for unit in units(table, "lgop"):
        table.do("come_down", unit=unit, koni="on")
    table.do("next")
    table.do("commit_attack", targets=[unit])
    yield table


def bridgehead():
    yield lose(at(4, "defender_close_combat"), "Attacker 2", "Attacker 3", "Attacker 4", "Attacker 5")
    # Twelve units are the most that are shown as chips.
    yield at(2, "defender_close_combat", attacker_units=13, defender_units=24, reserve_roll=2)


def causeway():
    table = Table("causeway")
    table.go_to(6, "german_close_combat")
    table.do("occupy_checkpoint")
    yield table


def commando_raid():
    table = Table("commando_raid", options={"action_dice": True})
    table.go_to(1, "commandos")
    table.do("contact")
    yield table


# These lead to the tasks that the big button alone does not reach.
RARE_POSITIONS = {each.__name__: each for each in (airborne, bridgehead, causeway, commando_raid)}


def pressing(table, turns=3):
    """Press the big button for some turns, and yield each Play page that has a choice, with its task."""
    last_turn = table.view().turn + turns
    while (view := table.view()).turn <= last_turn and not view.over:
        if view.primary.fields or view.primary.rolls:
            yield view.primary.name, html(table, f"?_said={view.rev}")
        table.press()


def under_the_dock(phone, screens):
    """Return each task of these screens with the name of each of its choices that the dock covers."""
    sheets = re.findall(r"css/\w+\.css", screens[0][1])
    phone.page.set_content('<!DOCTYPE html><meta name="viewport" content="width=device-width">')
    phone.page.add_style_tag(content="".join((ROOT / "static" / each).read_text() for each in sheets))
    return {(task, name) for task, shown in screens for name in phone.page.evaluate(_UNDER_THE_DOCK, shown)}


# In France 1940 the big button has no choice before the verdict.
@pytest.mark.parametrize("scenario", sorted({*scenario_files.installed()} - {"france_1940"}))
def test_the_big_buttons_choices_are_above_the_dock(new_phone, scenario):
    table = Table(scenario)
    tables = [table, *RARE_POSITIONS.get(scenario, tuple)()]
    screens = [screen for each in tables for screen in pressing(each)]
    assert under_the_dock(new_phone(viewport={"width": 390, "height": 720}), screens) == set()
    tasks = {task for step in table.scenario.steps.values() for task in step.tasks}
    assert tasks - {task for task, _ in screens} == {"end_game"}


def test_an_arrivals_choices_are_above_the_dock_on_the_smallest_phone(new_phone):
    table = Table("bridgehead", options={"reserve_roll": 2})
    screens = [(task, shown) for task, shown in pressing(table) if task == "bring_on"]
    assert any("Where it enters" in shown and "Defender 6" in shown for _, shown in screens)
    assert under_the_dock(new_phone(viewport={"width": 320, "height": 568}), screens) == set()
