"""Force cards, labels for the bases, and the tags that they share with the screen."""

import re

import pytest

from companion import scenario_files
from companion.engine.errors import NotYourSeat
from companion.pages import sheets
from companion.printing import PAPERS
from companion.printing.pdf import write_pdf
from companion.printing.seat_codes import JoinKeys, with_codes
from tests.engine.seats.seated_players import play_to
from tests.engine.seats.test_commanders import ANN, BOB, DEE, seated, units
from tests.support.paper import words
from tests.support.playing import html, jump, missing
from tests.support.rulebooks import with_rulebook
from tests.support.table import Table

AMBUSH = """
id = "ambush"
title = "Ambush"
turns = 3
sides = [{ id = "red", name = "“Rangers”" }, { id = "blue", name = "Scouts" }]
phases = [{ id = "move", title = "Move" }]

[[tables]]
id = "traps"
title = "Pit traps"
dice = "D6"
audience = "blue"
rows = [{ range = "1-6", text = "Sprung" }]

[[roster.elements]]
id = "column"
name = "Column"
side = "red"
stands = [{ name = "Wagon", count = 2 }]

[[roster.elements]]
id = "lurkers"
name = "Lurkers"
side = "blue"
reinforcement = true
stands = [{ name = "Archer", count = 2 }]
"""


@pytest.fixture
def table():
    """Return Causeway after the drop, with the US groups dealt to Ann and Bob."""
    table = play_to(seated(Table("causeway")), 1, "us_start")
    table.do("deal_units", side="us")
    return table


def cards(table, seat="referee"):
    return {each.seat: repr(each) for each in table.view(seat).sheet("forces").one_by_one()}


def labels(table, seat="referee"):
    return {each.name: each.tag for block in table.view(seat).sheet("labels").blocks for each in block.labels}


def names(table, seat):
    return {stand["name"] for each in units(table, seat) for stand in each["stands"]}


def on_card(card):
    return set(re.findall(r"'[A-Z]\d+ ([^']+)'", card))


def test_a_commander_prints_their_own_stands_and_the_referee_everyones(table):
    everyone = cards(table)
    # The side's own seat has a card for the reinforcements, which nobody commands. Dee's lists the Germans.
    assert list(everyone) == [ANN, BOB, "us", DEE]
    assert on_card(everyone["us"]) == {"Recon leader", "Recon 1", "Recon 2", "Sherman 1", "Sherman 2"}
    assert "nobody commands yet" in everyone[DEE] and "Sentry 1" in on_card(everyone[DEE])
    for seat in (ANN, BOB):
        assert on_card(everyone[seat]) == set(labels(table, seat)) == names(table, seat) != set()
    for seat, card in everyone.items():
        assert cards(table, seat) == {seat: card}


def test_with_no_commanders_each_of_the_sides_seats_has_a_card():
    assert list(cards(Table("causeway"))) == ["us", "german", "german_352"]
    assert "Pillbox 1" in cards(Table("commando_raid"))["referee"]
    france = Table("france_1940")
    assert "france" in cards(france) and "labels" not in france.view().sheets()


def test_a_card_holds_only_what_its_seat_may_see_whoever_prints_it():
    game = Table(scenario_files.parse(AMBUSH))
    red, blue = cards(game).values()
    assert all(secret in blue and secret not in red for secret in ("Pit traps", "Lurkers", "Archer"))
    assert labels(game, "red") == {"Wagon 1": "R1", "Wagon 2": "R2"}
    assert labels(game, "blue") == {"Archer 1": "S3", "Archer 2": "S4"}
    for name in ("forces", "labels"):
        with pytest.raises(NotYourSeat):
            game.view("table").sheet(name)
    with pytest.raises(NotYourSeat):
        game.view("red").for_seat("blue")


def test_a_private_briefing_is_on_its_commanders_card_and_briefing_alone(table):
    table.do("edit_commander", seat=BOB, name="Bob", briefing="Find the cider.", phone=ANN)
    assert [seat for seat, card in cards(table).items() if "Find the cider." in card] == [BOB]
    briefings = {seat: repr(table.view(seat).sheet("briefing")) for seat in (ANN, BOB, "us", DEE)}
    assert [seat for seat, text in briefings.items() if "Find the cider." in text] == [BOB]
    assert "506th Parachute" in briefings[BOB] and "506th Parachute" in cards(table)[BOB]


def test_a_private_briefing_can_be_printed_where_the_scenario_has_none():
    game = Table(scenario_files.parse(AMBUSH))
    game.do("add_commander", side="red", name="Ann")
    assert "briefing" not in game.view(ANN).sheets()
    game.do("edit_commander", seat=ANN, name="Ann", briefing="Keep moving.", phone="own")
    assert "Keep moving." in repr(game.view(ANN).sheet("briefing"))


def test_a_card_has_the_tables_and_the_casualty_bands(table):
    assert all(each in cards(table)[ANN] for each in ("Calling for reinforcements", "25% or more"))


@pytest.mark.parametrize("paper", PAPERS)
def test_on_our_rulebook_a_card_has_the_units_on_one_page_and_the_charts_on_another(paper):
    table = play_to(seated(Table(with_rulebook("causeway"))), 1, "us_start")
    table.do("deal_units", side="us")
    card = with_codes(table.view(ANN).sheet("forces"), {ANN: JoinKeys("http://club/join/x", "ABCD-EFGH")})
    front, back = words(write_pdf(card, paper))
    assert not missing(front, "Your units", "Moves and ranges") and "D10" not in front
    assert not missing(back, "Maneuver", "Fire", "Close combat", "Rally")


def test_a_loss_is_crossed_off(table):
    stand = units(table, ANN)[0]["stands"][1]
    table.do("lose_stand", stand=stand["id"])
    assert re.findall(r"\('✕', '\w+ ([^']+)'\)", cards(table)[ANN]) == [stand["name"]]


def test_tags_are_unique_and_outlast_the_drop_losses_regrouping_and_playing_again(table):
    before = labels(Table("causeway"))
    assert len(set(before.values())) == len(before) == len(table.state["stands"])
    jump(table, 2, "us_start")
    groups = sorted(units(table, ANN) + units(table, BOB), key=lambda each: len(each["stands"]))
    table.do("combine", elements=[each["id"] for each in groups[:2]])
    table.do("lose_stand", stand=groups[-1]["stands"][1]["id"])
    assert labels(table) == labels(Table("causeway", earlier=table.state)) == before
    shown = dict(
        re.findall(
            r"</span> ([^<]+) <span class=\"unseen\">[^<]*</span> <span class=\"tag\">(\w+)",
            html(table, "forces"),
        )
    )
    assert len(shown) > 50 and shown.items() <= before.items()


@pytest.mark.parametrize("paper", PAPERS)
def test_each_card_starts_a_page_and_says_that_it_has_no_code_with_no_server(table, paper):
    pages = words(write_pdf(sheets.sheet(table.view(), "forces", None), paper))
    firsts = [page for page in pages if "Force card" in page]
    assert [page.split()[2] for page in firsts] == ["Ann", "Bob", "US", "Dee"]
    assert all("no QR code" in page for page in firsts)
