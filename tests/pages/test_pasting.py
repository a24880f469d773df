"""A table or a roster is pasted, previewed, corrected and accepted, with no JavaScript."""

import tomllib
from io import BytesIO

import pytest

from companion import scenario_files
from tests.editor.writing import HOUSE, RAID, Writer


class Paster(Writer):
    def __init__(self, server, scenario=RAID):
        super().__init__(server)
        self.upload(scenario)
        self.editor = f"/editor/{self.key}"

    def paste(self, text, query="kind=table", **typed):
        self.open(f"{self.editor}/paste?{query}")
        return self.submit("paste", text=text.replace("\n", "\r\n"), **typed)

    def check(self, **typed):
        return self.submit_with_lists("paste-preview", do="check", **typed)

    def accept(self, **typed):
        return self.submit_with_lists("paste-preview", do="accept", **typed)

    def value(self, name):
        return self.page.all(name=name)[0]["value"]

    @property
    def saved(self):
        return self.client.get(f"{self.editor}/file").text

    @property
    def checked(self):
        """The scenario's data, which must pass the check."""
        return scenario_files.parse(self.saved).data

    def table(self, id):
        return next(each for each in self.checked["tables"] if each["id"] == id)


@pytest.fixture
def paster(server):
    return Paster(server)


def test_nothing_is_saved_until_the_preview_is_accepted(paster):
    paster.paste("Weather\n01-Mar\tRain\n4-6\tDry")
    assert "Check line 2. “01-Mar” is a date" in paster.page.text
    assert (paster.value("cell-2-0"), paster.value("dice"), paster.saved) == ("1-3", "D6", RAID)
    paster.accept()
    assert (paster.address, paster.saved.startswith(RAID)) == (f"{paster.editor}/edit?at=tables.0", True)
    assert "the paste" in paster.page.text  # Undo names it.
    assert tomllib.loads(paster.saved)["tables"] == [
        {
            "id": "weather",
            "title": "Weather",
            "dice": "D6",
            "steps": ["move"],
            "rows": [{"range": "1-3", "text": "Rain"}, {"range": "4-6", "text": "Dry"}],
        }
    ]


def test_the_user_overrules_a_line_a_column_and_a_cell(paster):
    paster.paste("Fire\nD6 Result\n1-2 The unit falls back\n3 inches and is pinned.\n4-6 No effect.")
    paster.check(**{"line-4": "row", "cell-4-1": "Pinned"})
    assert "No line is in doubt" in paster.page.text
    paster.accept(phase="-")
    assert [row["text"] for row in paster.table("fire")["rows"]] == [
        "The unit falls back",
        "Pinned",
        "No effect.",
    ]
    assert paster.table("fire")["steps"] == []

    paster.paste("1-3\tAttacker\tretreats\n4-6\tDefender\tholds")
    paster.check(title="Combat", **{"column-2": "more"})
    paster.accept()
    assert [row["text"] for row in paster.table("combat")["rows"]] == ["Attacker retreats", "Defender holds"]


def test_what_is_refused_keeps_all_that_was_typed(paster):
    paster.paste("1-3\tRain\nfour up\tDry")
    assert paster.accept(title="Sky", **{"cell-1-1": "Hail"}).status_code == 422
    assert "Mend line 2. “four up” is not a roll" in paster.page.text
    paster.accept(dice="a handful", **{"cell-2-0": "4+"})
    assert "not dice" in paster.error
    paster.accept(dice="two D6", **{"column-0": "left_out"})
    assert "Mark the column that holds the rolls" in paster.error
    paster.check(**{"column-0": "roll"})
    paster.accept()
    table = paster.table("sky")
    assert (table["dice"], [row["text"] for row in table["rows"]]) == ("2D6", ["Hail", "Dry"])


@pytest.mark.parametrize(
    ("text", "typed", "dice"),
    [
        ("Wind\n0\tStorm\n1-9\tCalm\n", {"dice": "d10 (0-9)"}, "D10 0-9"),
        ("Wind\nD100\tResult\n00-49\tCalm\n50-99\tGale\n", {}, "D100 0-99"),
        ("Wind\n3d6 (count 5+)\tEffect\n0\tMiss\n1-2\tPinned\n3+\tKilled\n", {}, "3D6>=5"),
        ("Wind\nd6!\tResult\n1-3\tHalt\n4-6\tWalk\n7+\tRun\n", {}, "D6!"),
        ("Wind\n1-3\tCalm\n4+\tGale\n", {"dice": ""}, None),
    ],
)
def test_tables_on_unusual_dice_pass_the_check_with_no_modifier(paster, text, typed, dice):
    paster.paste(text)
    paster.accept(**typed)
    assert (paster.table("wind")["dice"], paster.table("wind")["modifiers"]) == (dice, [])


def test_a_file_takes_the_place_of_the_table_with_its_title(paster):
    paster.paste("Weather\nD6\tDay\tNight\n1-6\tRain\tSnow")
    paster.accept()
    paster.paste("", file=(BytesIO("weather;\r\n1-3;Grêle\r\n4+;Sleet".encode("cp1252")), "weather.csv"))
    assert "It takes the place of “Weather”" in paster.page.text
    paster.accept()
    (table,) = paster.checked["tables"]
    assert (table["dice"], table["columns"], table["rows"][0]["text"]) == ("D6", [], "Grêle")


def test_a_roster_asks_whose_it_is(paster):
    paster.paste("Side,Unit,Count\n,Scouts,3\nBlue,Guards,4\nPrussia,Jäger,2", "kind=roster")
    paster.accept(side="red")
    assert "Choose a side" in paster.error
    paster.accept(**{"side-Prussia": "blue"})
    assert [(each["name"], each["side"]) for each in paster.checked["roster"]["elements"]] == [
        ("Scouts", "red"), ("Guards", "blue"), ("Jäger", "blue")
    ]  # fmt: skip


def test_what_is_pasted_into_house_rules_keeps_what_the_rules_read(server):
    paster = Paster(server, HOUSE)
    paster.paste("1-3\tNo call\n4+\tAlways", "kind=table&table=reinforcements")
    assert "set what happens on “Always”" in paster.page.text
    paster.accept(**{"cell-2-1": "succeeds on 1-4"})
    table = paster.table("reinforcements")
    assert (table["dice"], [row["gives"]["succeeds_up_to"] for row in table["rows"]]) == (None, [0, 4])
    paster.paste("Dog Company\n  1x Dog leader\n  8x Dog para\nScouts\nMedics", "kind=roster&side=us")
    paster.accept()
    dog = paster.checked["roster"]["elements"][0]["id"]
    assert paster.address == f"{paster.editor}/forces?new=scouts,medics&updated={dog}"
    stands = paster.checked["roster"]["elements"][0]["stands"]
    assert [(each["count"], each["marks"]) for each in stands] == [(1, ["commander"]), (8, [])]


def test_a_stranger_has_no_page_to_paste_into(server, paster):
    assert Writer(server).open(f"{paster.editor}/paste?kind=table").status_code == 404
