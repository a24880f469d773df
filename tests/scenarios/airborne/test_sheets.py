"""What the sheets say, each on one page."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from companion.printing.pdf import write_pdf
from tests.scenarios.airborne.positions import airlift, flying_in, loading, put_aboard

pytestmark = pytest.mark.parametrize("paper", ["a4", "letter"])


def printed(table, sheet, paper):
    (page,) = PdfReader(BytesIO(write_pdf(table.view().sheet(sheet), paper))).pages
    return " ".join(page.extract_text().split())


def missing(text, *expected):
    return [words for words in expected if words not in text]


def test_the_loading_sheet_has_the_loads_and_the_route(paper):
    table = put_aboard(loading(), {"m551": 1, "hmmwv_tow": 1, "lgop": 11}, {"lgop": 25})
    assert not missing(printed(table, "loading", paper), "26 of 26", "25 of 26", "13 hexes", "from Koni")


def test_the_loading_sheet_holds_an_airlift_by_four_planes(paper):
    table = airlift({"oh58": 2}, {"uh60": 1}, {"lgop:javelin": 6}, {"m551": 1})
    assert not missing(printed(table, "loading", paper), "Plane 4", "15 of 16", "Javelin LGOP")


def test_the_largest_drop_fits_the_record_and_the_position_sheet(paper):
    table = flying_in({"lgop": 24, "mortar_81": 2}, {"lgop": 24, "engineers": 1}, wind=(3, 2))
    assert "Turn ____" in printed(table, "drop", paper)
    table.do("drop")
    for each in table.facts["drop"][:9]:
        table.do("come_down", unit=each["id"], ground="jungle")
    names = [each["unit"] for each in table.facts["drop"]]
    assert not missing(printed(table, "drop", paper), "strength 2 toward 3", "Jungle", *names)
    table.go_to(1, "us_movement")
    assert not missing(printed(table, "position", paper), "Turn 1 of 24", "stays in the trees")


def test_the_quick_reference_has_the_tables_and_the_units(paper):
    text = printed(loading(), "reference", paper)
    assert not missing(
        text, "AR2", "Wind adjustment", "Scatter", "Jungle", "Patrol Boat", "C-17", "Mike Fischer"
    )
