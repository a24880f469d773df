"""What the report's story tells, and how a referee edits it."""

import pytest

from companion.engine.dice import captions
from companion.engine.errors import NotYourSeat
from companion.mechanics.scoring.report import story
from tests.engine.history.test_merging import Apart
from tests.mechanics.scoring.test_report import both_ways, chart, on_screen
from tests.scenarios.causeway.positions import dropped, element, jump, lose, playing, screen, stand
from tests.support import told_games
from tests.support.table import Table


@pytest.fixture(scope="module")
def france():
    return told_games.france()


def told(view, **details):
    return {
        title: [line.in_full for line in lines] for title, lines in story.report(view, **details).chapters
    }


def everything(view, **details):
    return str(story.report(view, **details))


def show(table, words, shown):
    (line,) = (e for e in story.report(table.view(), with_hidden=True).lines() if words in e.in_full)
    table.do("show_line", line=" ".join(line.keys), shown=shown)


def test_the_fall_of_paris_leads_its_turn_and_the_losses_take_one_line(france):
    # The Axis has 25 − 6 and then 30 − 18. The Allies have 25, and then 20 − 24 − 2 − 1.
    assert told(france.view())["Jul/Aug"] == [
        "Paris falls to the Axis.",
        "Italy declares war.",
        "Losses (Axis): Land units destroyed, 9.",
        "Losses (Allies): Land units destroyed, 12. Air units destroyed, 2.",
        "Convoys (Allies): Cape Verde Basin, down from 9 to 7.",
        "The lead passes to the Axis side: Axis 31, Allies 18.",
    ]
    assert [when for when, _ in story.report(france.view()).turning_points] == ["Jul/Aug", "Sep/Oct"]
    assert "Impulse" not in everything(france.view())


def test_cities_and_countries_are_charted_apart(france):
    assert list(chart(france, "Victory cities")["Axis"].values()) == [5, 5, 6, 6, 6]
    assert list(chart(france, "Minor countries")["Axis"].values()) == [2, 4, 4, 4, 4]


def test_the_verdict_tells_its_aftermath_and_whose_it_is(france):
    for text in (screen(france), on_screen(france)):
        assert "Lueke" in text and "invades the Soviet Union in 1941" in text
    assert Table("france_1940").view().panel("aftermath") is None


def test_a_result_as_the_first_release_worded_it_has_its_aftermath():
    table = Table("france_1940")
    table.do("end_game")
    table.head.state["result"] = {"winner": "axis", "text": "Decisive Axis victory, 91 to 56"}
    assert "invades the Soviet Union in 1941" in table.view().panel("aftermath")


def test_each_commander_has_their_losses_and_the_winners_are_named():
    table = told_games.causeway()
    assert [line for line in told(table.view("table"))["Turn 2"] if "lost from" in line] == [
        "Ann (US): 1 stand lost from Point 2 (wiped out).",
        "Bob (US): 1 stand lost from Point 3.",
        "Kurt (German): 3 stands lost from Schultz patrol (wiped out).",
    ]
    assert "Losses: Ann (US) Unit Lost Of Point 2 2 2 The whole force 2 2" in on_screen(table)
    assert "Won by Ann and Bob." in on_screen(table) and "Won by <b>Ann and Bob</b>" in screen(table)


def test_a_loss_that_is_taken_back_is_not_told():
    table = playing()
    lost = element(table, "Point 2")["stands"][0]["id"]
    table.do("lose_stand", stand=lost)
    table.do("restore_stand", stand=lost)
    assert "Turn 1" not in told(table.view())


def test_a_slip_that_is_tapped_back_is_not_told():
    table = playing()
    chosen = element(table, "Point 2")["stands"][0]["id"]
    before = table.state["stands"][0]["status"]
    table.do("set_status", stand=chosen, status="suppressed")
    assert told(table.view())["Turn 1"] == ["Dog para 3 is suppressed."]
    table.do("set_status", stand=chosen, status=before)
    assert "Turn 1" not in told(table.view())


def test_smoke_and_the_barrage_are_told_without_their_bookkeeping():
    table = playing(step="us_indirect_fire")
    table.do("fire_smoke", stand=stand(table, "Mortar team"))
    table.go_to(1, "german_indirect_fire")
    table.do("call_barrage")
    assert told(table.view())["Turn 1"] == [
        "Mortar team fires smoke.",
        "The Germans call down their 120mm barrage.",
    ]


def test_a_turning_point_says_what_was_revealed():
    table = Table("causeway")
    table.go_to(0, "german_plans")
    table.do("plot", by="german", minefields="By the mill. Also the ford")
    jump(dropped(table=table), 1, "us_start").do("reveal", secret="minefields")
    drop, reveal = story.report(table.view()).turning_points
    assert "0 of 26 stands killed" in drop.text
    assert reveal.text.startswith("Revealed. Minefields") and reveal.text.endswith("Also the ford”.")


def test_losses_name_a_sides_only_player_and_never_pass_a_part_off_as_the_side():
    table = playing()
    for side, name in (("us", "Ann"), ("german", "Kurt")):
        table.do("add_commander", side=side, name=name)
    table.do("assign", seat="side1-1", elements=[element(table, "Point 2")["id"]])
    for name in ("Point 3", "Schultz patrol"):
        lose(table, name)
    assert told(table.view())["Turn 1"][:2] == [
        "Other units (US): 1 stand lost from Point 3.",
        "Kurt (German): 1 stand lost from Schultz patrol.",
    ]


def test_the_roll_off_has_each_name_beside_its_die():
    table = Table("bridgehead")
    row = table.do("roll_off", first="Ann", second="Bob", dice=[2, 5])
    assert told(table.view())["Set-up"] == ["Bob rolls 5 and attacks. Ann rolls 2 and defends."]
    assert captions(row["entries"][0]["rolls"]) == ["Ann, D6", "Bob, D6"]
    assert "<small>Ann, D6</small> 2" in screen(table, "log")


@both_ways
def test_a_paragraph_waits_for_the_end_and_goes_where_it_was_put(read):
    table = playing()
    lose(table, "Point 2")
    for where, text in (("closing", "Last words"), ("1", "The ambush waits"), ("opening", "First words")):
        table.do("add_paragraph", where=where, text=text)
    assert "ambush waits" not in read(table, "us")
    table.do("end_game")
    text = read(table, "us")
    places = [
        text.index(each)
        for each in ("First words", "Buildings", "ambush waits", "stand lost from", "Last words")
    ]
    assert places == sorted(places)


def test_a_hidden_line_is_gone_for_every_reader_until_it_is_undone():
    table = told_games.causeway()
    for words in ("By the mill", "3 stands lost from", "lucky drop", "costliest"):
        show(table, words, False)
        assert not any(words in everything(table.view(seat)) for seat in ("referee", "us", "table"))
        assert words not in on_screen(table, "us", "report-edit")
        assert words in on_screen(table, address="report-edit")
        table.do("undo")
        assert words in everything(table.view("us"))
    with pytest.raises(NotYourSeat):
        table.do("show_line", by="us", line="0123456789", shown=False)
    assert "no such line" in table.refusal("show_line", line="Paris")


def test_edits_survive_a_mend():
    table = playing()
    early, _, rude = (table.do("note", text=text, audience=["table"]) for text in ("Early", "Kind", "Rude"))
    paragraph = table.do("add_paragraph", text="A fine gmae")
    show(table, "Rude", False)
    table.do("strike", of=early["rev"])
    table.do("amend", of=rude["rev"], args={"text": "Ruder"})
    table.do("amend", of=paragraph["rev"], args={"text": "A fine game"})
    chapters = told(table.view())
    assert (chapters["Turn 1"], chapters["Afterwards"]) == (["Kind"], ["A fine game"])


def test_a_line_hidden_offline_stays_hidden_when_a_merge_renumbers_it():
    apart = Apart(playing())
    apart.server.do("note", by="us", text="Kind")
    apart.phone.do("note", text="Rude")
    show(apart.phone, "Rude", False)
    assert told(apart.merged())["Turn 1"] == ["US player: Kind"]


def test_only_the_referees_own_private_note_can_be_shown_to_all():
    table = playing()
    table.do("note", text="Mine")
    table.do("note", by="german", text="Theirs")
    table.do("end_game")
    assert "Turn 1" not in told(table.view(), to_post=True)
    for words in ("Mine", "Theirs"):
        show(table, words, True)
    assert told(table.view(), to_post=True)["Turn 1"] == told(table.view("us"))["Turn 1"] == ["Mine"]


def test_a_players_report_has_a_note_for_the_display_only_at_the_end():
    table = playing()
    table.do("note", by="german", text="For the display", audience=["table"])
    assert "For the display" in everything(table.view("table"))
    assert "For the display" not in everything(table.view("us"))
    table.do("end_game")
    assert "For the display" in everything(table.view("us"))


def test_with_no_referee_an_edit_takes_both_sides():
    table = Table("bridgehead", starter="attacker")
    table.do("add_paragraph", by="attacker", text="We attacked at dawn", where="opening")
    assert not story.report(table.view("attacker")).opening
    table.do("agree", by="defender")
    assert [line.text for line in story.report(table.view("defender")).opening] == ["We attacked at dawn"]
    assert "says yes" not in everything(table.view("defender"))
