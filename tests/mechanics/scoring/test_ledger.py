"""Points that are scored turn by turn."""

from tests.mechanics.tiny import tiny
from tests.support.playing import jump
from tests.support.table import Table

HILLS = tiny(
    """
    [ledger]
    step = "fire"
    bands = [{ least = 5, winner = "red", text = "Win" }, { least = -4, text = "Draw" }, { text = "Rout" }]
    holdings = [{ id = "hill", group = "ground", label = "Hill", holder = "blue", points = 1 }]
    tallies = [
      { id = "loot", group = "gains", side = "red", label = "Loot", points = 0.1, most = 50, carries = true },
      { id = "dead", group = "losses", side = "blue", label = "Dead", points = -3 },
    ]
    """
)


def at(turn, step):
    table = Table(HILLS)
    table.go_to(turn, step)
    return table


def test_a_turn_counts_from_its_scoring_step():
    assert [at(2, step).facts["score"]["blue"] for step in ("move", "fire")] == [1, 2]


def test_tenths_are_exact():
    table = at(1, "move")
    table.do("count", tally="loot")
    table.go_to(3, "fire")
    assert table.facts["score"]["red"] == 0.3


def test_a_tally_stays_within_its_bounds_and_a_holding_must_change():
    table = at(1, "move")
    for number in (-1, 0, 51):
        assert "0 to 50" in table.refusal("count", tally="loot", number=number)
    assert "already" in table.refusal("hold", holding="hill", side="blue")


def test_a_change_made_after_going_back_carries_on_up_to_the_next_change():
    table = at(3, "move")
    table.do("hold", holding="hill", side="neutral")
    jump(table, 1, "move").do("hold", holding="hill", side="red")
    table.do("count", tally="loot", number=10)
    table.do("count", tally="dead")
    assert jump(table, 3, "fire").facts["score"] == {"red": 2 + 3, "blue": -3}


def test_a_folded_list_says_how_it_stands():
    table = at(1, "move")
    table.do("count", tally="dead", number=2)
    assert table.view().panel("tallies:losses")["summary"] == "Blue −6"
    assert table.view().panel("holdings:ground")["summary"] == "Blue 1"


def test_the_chart_puts_each_turn_in_its_band_however_far_out():
    table = at(2, "move")
    table.do("count", tally="dead", number=99)
    table.press()
    chart = table.view().panel("ledger")["chart"]
    within = [
        name for _, y, _ in chart["points"] for name, _, top, bottom in chart["bands"] if top < y < bottom
    ]
    assert within == ["Draw", "Draw", "Win"]


def test_a_band_may_have_no_winner():
    table = at(1, "fire")
    table.do("end_game")
    assert table.view().result == {"winner": None, "text": "Draw (Blue 1, Red 0)"}
