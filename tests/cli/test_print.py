"""`companion print`."""

import re
from pathlib import Path

import pytest

from companion.cli import main
from companion.engine.history import saved
from tests.mechanics.tiny import BARE
from tests.scenarios.causeway.positions import before_the_drop, dropped
from tests.support.paper import words
from tests.support.table import Table


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def printed(*arguments):
    assert main(["print", *arguments, "-o", "out.pdf"]) == 0
    return words(Path("out.pdf").read_bytes())


def code_on(record):
    return re.search(r"Record code: ([\w-]+)", record)[1]


def save(table, name="Zoë's game"):
    Path("game.json").write_bytes(saved.write(saved.Saved(name, table.scenario, table.head, table.rows)))
    return "game.json"


def test_it_lists_the_sheets_and_prints_each(capsys):
    assert main(["print", "causeway"]) == 0
    names = re.findall(r"^  (\w+)", capsys.readouterr().out, re.M)
    assert {"dispersal_blank", "pre_rolled", "reference", "report"} <= {*names}
    for name in names:
        assert main(["print", "causeway", name, "--paper", "Letter"]) == 0
        assert words(Path(f"causeway-{name}.pdf").read_bytes())[0].startswith("Causeway · ")


def test_it_names_the_characters_that_no_font_has(capsys):
    assert "山田" in printed(save(dropped(), "山田"), "report")[0]
    assert capsys.readouterr().err == ""
    assert "山田 □" in printed(save(dropped(), "山田 🪂"), "report")[0]
    assert "no font for 🪂 (U+1FA82), and" in capsys.readouterr().err


def test_a_scenario_file_and_a_seats_briefing():
    Path("scenario.toml").write_text(BARE)
    assert "Each turn: Move; Fire" in printed("scenario.toml", "reference")[0]
    assert "506th" in printed("causeway", "briefing", "--seat", "us")[0]


def test_a_saved_game_is_printed_as_a_seat_may_see_it():
    game = save(dropped((1, 20)))
    assert "Dog 1 lands at point 20" in " ".join(printed(game, "report"))
    assert "lands at" not in " ".join(printed(game, "report", "--seat", "german"))


def test_a_stack_of_records_differs_and_shows_progress(capsys):
    records = printed("causeway", "pre_rolled", "--count", "10")
    assert (
        len({code_on(each) for each in records})
        == len({each.partition("The sticks")[2] for each in records})
        == 10
    )
    assert "Record 5 of 10" in capsys.readouterr().err
    (again,) = printed("causeway", "pre_rolled", "--code", code_on(records[3]))
    assert again.partition("Record code")[2] == records[3].partition("Record code")[2]


def test_a_printed_record_becomes_a_games_drop_even_if_the_companies_differ_in_size():
    (record,) = printed("causeway", "pre_rolled")
    rows = re.findall(r"\b[AB][1-6] (\d) (\d+) ([\d, ]+\d)", record)
    table = before_the_drop()
    table.do("remove_stand", stand=table.view().offer("swap_in_sticks").field("stands").options[3].value)
    table.do("use_record", code=code_on(record))
    table.do("disperse")
    worst_first = ["killed", "disordered", "suppressed", "good"]
    for (d8, d20, order), stick in zip(rows, table.facts["sticks"], strict=True):
        assert (stick["d8"], stick["d20"]) == (int(d8), int(d20))
        places = [place - 1 for place in map(int, order.split(", ")) if place <= len(stick["stands"])]
        hit = [stick["stands"][place]["status"] for place in places]
        assert len(hit) == len(stick["stands"]) and hit == sorted(hit, key=worst_first.index)


def test_the_printed_wind_is_the_wind_that_blows():
    (sheet,) = printed("airborne", "pre_rolled")
    table = Table("airborne")
    table.do("use_record", code=code_on(sheet))
    for turn, toward, strength in re.findall(r"Turn (\d) \d, \d (\d) (\w+)", sheet)[:4]:
        table.go_to(int(turn), "turn_end")
        assert table.facts["wind"] == {
            "direction": int(toward),
            "strength": int(strength.replace("calm", "0")),
        }
    assert table.view().turn == 4


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("nowhere reference", "The scenarios are"),
        ("causeway menu", "dispersal_blank"),
        ("causeway pre_rolled --seat us", "has no sheet"),
        ("bridgehead pre_rolled", "has no sheet"),
        ("causeway reference --seat koni", "german_352"),
        ("causeway reference --count 3", "--count and --code go with"),
        ("causeway pre_rolled --code 2222-2222-2222", "No record has that code"),
        ("causeway reference -o no/such.pdf", "no folder"),
        ("causeway reference -o .", "."),
        ("junk.json report", "not a saved game"),
        ("junk.toml reference", "not ready to play"),
        ("game.json report -o game.json", "overwrite"),
    ],
)
def test_what_cannot_be_printed_is_explained_and_writes_nothing(arguments, said, capsys):
    save(Table("bridgehead"))
    for name in ("junk.json", "junk.toml"):
        Path(name).write_text("{")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert main(["print", *arguments.split()]) == 1
    assert said in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_commanders_card_is_printed_by_their_seat_or_their_name(capsys):
    table = Table("causeway")
    table.do("add_commander", side="us", name="Ann")
    table.do("assign", seat="side1-1", elements=["easy"])
    (card,) = printed(save(table), "forces", "--seat", "side1-1")
    assert "Easy para 7" in card and "Dog para" not in card and "no QR code" in card
    assert printed("game.json", "forces", "--seat", "ann") == [card]
    assert main(["print", "game.json", "labels", "--seat", "side1-2"]) == 1
    assert "side1-1 (Ann)" in capsys.readouterr().err
