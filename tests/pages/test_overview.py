"""What the home page says of a scenario, and which drawing it shows."""

from io import BytesIO

import pytest

from companion import scenario_files
from companion.pages.overview import overview_of
from companion.scenario_files.schema import DRAWINGS
from tests.web.forms import Browser

BARE = """
id = "ford"
title = "The ford"
sides = [{ id = "red", name = "Red" }, { id = "blue", name = "Blue" }]
phases = [{ id = "move", title = "Move" }]
"""
CUP = '[[cups]]\nid = "deck"\nlabel = "Deck"\nsteps = ["move"]\nkinds = [{ id = "ace", name = "Ace" }]'


def overview(text):
    return overview_of(scenario_files.parse(text))


@pytest.mark.parametrize(
    ("id", "players", "length"),
    [
        ("causeway", "2–3 players", "12 turns"),
        ("airborne", "2 players", "24 turns"),
        ("france_1940", "2–4 players", "4 turns"),
        ("commando_raid", "Solo", "Open-ended"),
    ],
)
def test_players_and_length(id, players, length):
    found = overview_of(scenario_files.installed()[id])
    assert (found.players, found.length) == (players, length)


def test_the_app_claims_only_the_parts_that_the_file_uses():
    assert overview(BARE).app_does == "walks you through each turn"
    assert overview(BARE + CUP).app_does == "makes the blind draws and walks you through each turn"


def test_a_scenario_that_names_no_drawing_gets_one_by_its_parts():
    drawings = [overview(BARE + more).drawing for more in ("", CUP, "seats = []")]
    assert drawings == ["flags", "cards", "dice"]


def test_a_variant_keeps_the_drawing_and_another_is_no_change_of_rules():
    variant = 'id = "ours"\ntitle = "Ours"\nextends = "france_1940"\n'
    plain, redrawn = (scenario_files.parse(variant + more) for more in ("", 'drawing = "flags"'))
    assert (overview_of(plain).drawing, overview_of(redrawn).drawing) == ("tank", "flags")
    assert redrawn.data["rulings"] == plain.data["rulings"]


def test_every_drawing_that_a_file_can_name_is_drawn(server):
    browser = Browser(server, "/editor/")
    token = browser.page.all(name="csrf_token")[0]["value"]
    for number, name in enumerate(DRAWINGS):
        text = BARE.replace('"ford"', f'"ford_{number}"') + f'drawing = "{name}"'
        browser.send("/editor/upload", {"csrf_token": token, "file": (BytesIO(text.encode()), "a.toml")})
    browser.open("/")
    tags = browser.page.tags
    first_shapes = {tag["data-drawing"]: tags[at + 1] for at, tag in enumerate(tags) if "data-drawing" in tag}
    assert first_shapes.keys() == set(DRAWINGS)
    assert {shape["tag"] for shape in first_shapes.values()} <= {"path", "circle", "rect", "g"}
