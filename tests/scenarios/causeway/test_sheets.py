"""What the dispersal record and the position sheet say."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from companion.engine.paper import Boxes, Grid, Strong
from companion.printing.pdf import write_pdf
from tests.scenarios.causeway.positions import (
    before_the_drop,
    bring_on,
    drop_dice,
    dropped,
    ids,
    jump,
    lose,
    playing,
    stand,
)
from tests.support.table import Table

STICKS, GROUPS = "The sticks", "The groups on the ground"


def plain(cell):
    if isinstance(cell, Boxes):
        return list(cell.marks)
    return " ".join((cell.text if isinstance(cell, Strong) else cell).split())


def rows(table, sheet, title):
    blocks = table.view().sheet(sheet).blocks
    grids = [block for block in blocks if isinstance(block, Grid) and block.title == title]
    return [[plain(cell) for cell in row] for grid in grids for row in grid.rows]


def printed(table, sheet, paper):
    (page,) = PdfReader(BytesIO(write_pdf(table.view().sheet(sheet), paper))).pages
    return " ".join(page.extract_text().split())


def missing(text, *expected):
    return [words for words in expected if words not in text]


@pytest.fixture(params=["a4", "letter"])
def paper(request):
    return request.param


@pytest.fixture
def landed():
    """Return a drop: Dog 1 loses its leader and shares point 20 with Dog 2, and Dog 3 is wiped out."""
    table = before_the_drop()
    table.do("disperse", dice=drop_dice((2, 20), (5, 20), (1, 19)), draws=[stand(table, "Dog leader")])
    return table


def test_the_record_gives_each_sticks_dice_stands_and_fate(landed):
    sticks = rows(landed, "dispersal", STICKS)
    assert [row[0] for row in sticks] == [f"{name} {n}" for name in ("Dog", "Fox") for n in range(1, 7)]
    assert [row[1:] for row in sticks[:4]] == [
        ["2", "20", "Dog leader ★: KILLED", "Dog para 1: disordered", "Dog para 2: disordered"],
        ["5", "20", "Dog para 3: suppressed", "Dog para 4: suppressed", ""],
        ["1", "19", "Dog para 5: KILLED", "Dog para 6: KILLED", ""],
        ["8", "4", "Dog para 7: good order", "Dog para 8: good order", ""],
    ]


def test_the_record_says_who_stands_at_each_point(landed):
    groups = rows(landed, "dispersal", GROUPS)
    assert [row[0] for row in groups] == ["Intact", *map(str, range(4, 13)), "20"]
    assert groups[-1][1:3] == ["Dog para 1 (D), Dog para 2 (D), Dog para 3 (S), Dog para 4 (S)", "4"]
    assert "Easy Company" in groups[0][1]


def test_each_group_has_a_box_for_each_loss_marked_where_a_band_starts(landed):
    boxes = {row[0]: row[3] for row in rows(landed, "dispersal", GROUPS)}
    assert boxes["4"] == ["−2", ""]
    assert boxes["7"] == ["−1", "−2", ""]
    assert boxes["20"] == ["−1", "−2", "", ""]
    assert boxes["Intact"] == ["", "", "", "−1", "", "", "−2", *[""] * 6]


def test_the_boxes_follow_the_options(landed):
    landed.do("set_options", second_band=75, second_band_modifier=-3)
    assert rows(landed, "dispersal", GROUPS)[-1][3] == ["−1", "", "−3", ""]


def test_the_record_stays_as_landed_whatever_happens_after(landed):
    before = landed.view().sheet("dispersal")
    lose(jump(landed, 2, "us_start"), "Point 20")
    landed.do("combine", elements=ids(landed, "Easy Company", "Point 20"))
    landed.do("split", element="easy")
    landed.do("add_stands", element="easy")
    assert landed.view().sheet("dispersal") == before


def test_the_record_counts_a_stand_that_was_moved_into_the_intact_company():
    table = Table("causeway")
    table.do("correct", what=f"stand:{stand(table, 'Dog para 1')}", element="easy")
    assert rows(dropped(table=table), "dispersal", GROUPS)[0][2] == "14"


def test_the_filled_record_prints_on_one_page(landed, paper):
    assert not missing(
        printed(landed, "dispersal", paper),
        *(each["name"] for each in landed.state["stands"] if each["home"] in ("dog", "fox")),
        "3 of 26 stands killed",
        "2 stands killed, a third disordered",
        "7–8 All in good order",
        "Keep this from the German player",
        "Fire and Fury Games",
    )


def test_before_the_roll_the_record_lists_the_sticks_and_leaves_the_dice_empty(paper):
    table = before_the_drop()
    sticks = rows(table, "dispersal", STICKS)
    assert sticks[0][3:] == ["Dog leader ★", "Dog para 1", "Dog para 2"]
    assert [row[1:3] for row in sticks] == [["", ""]] * 12
    assert len(rows(table, "dispersal", GROUPS)) == 13
    assert not missing(printed(table, "dispersal", paper), "Fox 6", "Mortar team", "Easy Company")


def test_the_blank_record_has_room_for_every_stick_and_tells_nothing_of_the_game(landed, paper):
    assert [row[1:] for row in rows(landed, "dispersal_blank", STICKS)] == [[""] * 5] * 12
    assert len(rows(landed, "dispersal_blank", GROUPS)) == 13
    text = printed(landed, "dispersal_blank", paper)
    assert not missing(text, "D8", "D20", "1 suppressed, the others in good order")
    assert missing(text, "Dog", "Easy", "Test game") == ["Dog", "Easy", "Test game"]


def test_a_large_battalion_at_one_point_still_prints_on_one_page(paper):
    table = Table("causeway")
    for company in ("dog", "easy", "fox"):
        table.do("add_stands", element=company, name="Стрелок <b>", count=11)
    text = printed(dropped(*[(8, 20)] * 12, table=table), "dispersal", paper)
    assert text.count("Стрелок") == 2 * 22


@pytest.fixture
def midgame():
    table = playing(10, "german_start")
    table.do("correct", what="rubble", rubble=["2", "5"])
    table.do("correct", what="value:minefields", minefields="by the barn")
    table.do("occupy_checkpoint", earlier=True)
    table.do("call_german", element="motorized")
    table.do("call_barrage")
    table.do("fire_smoke", stand=stand(table, "75mm gun"))
    table.do("answer", question="exit", answer="us_contested")
    table.do("set_status", stand=stand(table, "Schultz 1"), status="disordered")
    lose(table, "Schultz patrol")
    bring_on(table, "us_recon")
    return table


def test_the_position_sheet_has_a_box_for_each_stand_as_it_is(midgame):
    shown = {row[0]: row[1:] for row in rows(midgame, "position", "")}
    boxes, now = shown["Schultz patrol"]
    assert boxes == ["D", "", "✕"]
    assert not missing(now, "1 of 3 lost", "25% band", "no commander")
    assert not missing(shown["352nd motorized group"][1], "Not on the table", "enters in turn 11")
    assert len(shown) == 13 + 2 + 7


def test_the_position_sheet_holds_what_it_takes_to_play_on(midgame, paper):
    assert not missing(
        printed(midgame, "position", paper),
        "Turn 10 of 12. German: Start of turn",
        "US victory points: 10",
        "German victory points: −1",
        "by the barn",
        "buildings 2 and 5",
        "checkpoint by turn 9",
        "120mm barrage: in effect this turn and the next",
        "75mm gun (1)",
        "352nd motorized group comes on by the south road in turn 11",
        "turn 10+: no roll",
    )


def test_the_position_sheet_prints_before_the_drop_and_after_the_verdict(paper):
    table = Table("causeway")
    assert not missing(printed(table, "position", paper), "Set-up", "Dog Company")
    table.do("end_game")
    assert "Over: A draw" in printed(table, "position", paper)
