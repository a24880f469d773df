"""Causeway and the commando raid can be played by Companion's own rules."""

import pytest

from companion import scenario_files
from tests.support.rulebooks import OURS, element, with_rulebook
from tests.support.table import Table


@pytest.fixture
def causeway():
    table = Table(with_rulebook("causeway"))
    table.do("quick_start")
    return table


@pytest.fixture
def raid():
    table = Table(with_rulebook("commando_raid"))
    table.go_to(1, "commandos")
    return table


def roll(table, chart, actor, face, **more):
    row = table.do("roll_table", table=chart, elements=[actor], dice=[face], **more)
    return " ".join(each["text"] for each in row["entries"])


def states(table, id):
    return sorted("lost" if each["lost"] else each["status"] for each in element(table, id).stands)


def stand(table, name):
    return next(each for each in table.state["stands"] if each["name"] == name)


def test_it_is_offered_for_the_two_scenarios_and_is_off_by_default():
    books, installed = scenario_files.installed_rulebooks(), scenario_files.installed()
    fitting = [id for id, each in installed.items() if books[OURS] in scenario_files.offered_for(each, books)]
    assert fitting == ["causeway", "commando_raid"]
    assert not any(each.data["rulebook"] for each in installed.values())


@pytest.mark.parametrize("id", ["causeway", "commando_raid"])
def test_it_plays_at_random_and_is_labelled_as_ours(id):
    base, merged = scenario_files.installed()[id], with_rulebook(id)
    assert scenario_files.playtest(merged) == []
    charts = merged.data["tables"][len(base.data["tables"]) :]
    assert [each["id"] for each in charts][:4] == ["maneuver", "fire", "close_combat", "rally"]
    assert all("Companion's own rules" in each["text"] for each in charts)
    sheet = str(Table(merged).view().sheet("reference"))
    assert all(each in sheet for each in ("We invented them", "A full move is 8″", "A move and a half"))


@pytest.mark.parametrize(
    ("face", "after"),
    [
        (3, ["good", "good", "good"]),
        (4, ["good", "good", "suppressed"]),
        (6, ["disordered", "good", "good"]),
        (8, ["good", "good", "lost"]),
    ],
)
def test_fire_is_applied_to_the_target(causeway, face, after):
    """Easy lands intact with 13 stands, for +2, and the target is in soft cover, for −1."""
    causeway.go_to(1, "us_offensive_fire")
    roll(causeway, "fire", "easy", face, against="schultz", modifiers_cover="soft")
    assert states(causeway, "schultz") == after


@pytest.mark.parametrize(
    ("losses", "face", "result"), [(0, 8, "A move and a half"), (2, 4, "Half a move"), (3, 3, "Hold")]
)
def test_maneuver_reads_causeways_bands_and_commanders(causeway, losses, face, result):
    """The commander gives +1. Of five stands, no loss gives +1, two give −1 and three give −2."""
    causeway.go_to(1, "german_maneuver")
    for each in element(causeway, "exit_sentry").active[5 - losses :]:
        causeway.do("lose_stand", stand=each["id"])
    assert result in roll(causeway, "maneuver", "exit_sentry", face)


def test_no_reason_for_a_modifier_could_be_read_as_a_die(causeway):
    charts = [each for each in causeway.scenario.data["tables"] if each["actor"]]
    assert charts and not [
        e["reason"] for each in charts for e in each["modifiers"] if e["reason"][0].isdigit()
    ]


def test_a_side_rallies_only_if_it_needs_to_and_recovers_one_step(causeway):
    causeway.go_to(1, "german_close_combat")
    causeway.do("next")
    assert causeway.state["step"] == "us_start"
    causeway.go_to(2, "us_offensive_fire")
    roll(causeway, "fire", "easy", 5, against="schultz")
    causeway.go_to(2, "german_close_combat")
    roll(causeway, "close_combat", "schultz", 4, against="easy")
    assert states(causeway, "schultz") == ["disordered", "good", "suppressed"]
    causeway.do("next")
    assert causeway.state["step"] == "german_rally"
    roll(causeway, "rally", "schultz", 3)
    assert states(causeway, "schultz") == ["good", "good", "suppressed"]


def test_the_battery_is_harder_to_call_in_the_first_turn(causeway):
    causeway.go_to(1, "us_indirect_fire")
    assert "No answer" in roll(causeway, "call_for_fire", "easy", 6, against="schultz", modifiers=["battery"])


def test_in_the_raid_one_unit_fires_at_one_and_that_is_contact(raid):
    troop, guard = stand(raid, "Troop 1")["id"], stand(raid, "Gun guard")["id"]
    roll(raid, "maneuver", troop, 5)
    assert raid.state["contact"] is None
    roll(raid, "fire", troop, 4, against=guard)  # Commandos get +1, and surprise gives +2.
    assert raid.state["contact"] == 1
    assert states(raid, "infantry") == ["disordered", *["good"] * 4]
    roll(raid, "fire", stand(raid, "Troop 2")["id"], 5, against=guard)
    assert states(raid, "infantry") == ["disordered", *["good"] * 4]
    roll(raid, "fire", stand(raid, "Troop 3")["id"], 6, against=guard)
    assert stand(raid, "Gun guard")["lost"]
    assert states(raid, "infantry") == [*["good"] * 4, "lost"]


def test_contact_by_a_roll_can_be_corrected(raid):
    roll(raid, "fire", stand(raid, "Troop 1")["id"], 1, against=stand(raid, "Gun guard")["id"])
    raid.do("correct", what="contact", turn=0)
    raid.do("next")
    assert raid.state["contact"] is None


@pytest.mark.parametrize(
    ("face", "commandos", "infantry"),
    [(1, "suppressed", "good"), (3, "suppressed", "good"), (4, "good", "lost")],
)
def test_a_melee_in_the_raid_falls_on_the_two_units_alone(raid, face, commandos, infantry):
    """Commandos get +2."""
    roll(raid, "close_combat", stand(raid, "Troop 1")["id"], face, against=stand(raid, "Gun guard")["id"])
    assert states(raid, "raiders") == [*["good"] * 5, commandos]
    assert states(raid, "infantry") == [*["good"] * 4, infantry]
