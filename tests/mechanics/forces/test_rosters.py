"""Editing a roster, and keeping it during play."""

import pytest

from tests.engine.skirmish import in_play, setting_up, stand, texts


@pytest.fixture
def table():
    return in_play()


def shown(table, seat=None):
    sides = table.view(seat).panel("forces")["sides"]
    return {card.name: (card, chips) for _, _, elements in sides for card, chips in elements}


def names(table, element):
    return [chip.name for chip in shown(table)[element][1]]


def test_a_stand_is_renamed_and_marked(table):
    table.do("edit_stand", stand=stand(table, "Guard"), name="Sgt. <Ω>", marks=["tank", "leader"])
    (chip,) = shown(table)["Guards"][1]
    assert (chip.name, chip.marks) == ("Sgt. <Ω>", "LT")
    assert table.refusal("edit_stand", stand=chip.id, marks=["tank", "leader"]) == "Nothing was changed."


def test_an_element_is_renamed_and_stops_being_a_placeholder(table):
    table.do("edit_element", element="guards", name="Watch", note="Green", placeholder=False)
    assert shown(table)["Watch"][0].summary == "1 stand · Green"
    assert table.refusal("edit_element", element="guards") == "Nothing was changed."


def test_added_stands_get_names_that_are_free(table):
    table.do("add_stands", element="rifles", name="Rifle", count=2)
    table.do("add_stands", element="rifles", name="Guard")
    assert names(table, "Rifles") == ["Rifle 1", "Rifle 2", "Rifle 3", "Rifle 4", "Guard 1"]


def test_numbering_does_not_make_a_name_too_long_to_edit(table):
    table.do("add_element", name="W" * 60, stands=12)
    assert len(set(names(table, "W" * 60))) == 12
    assert max(map(len, names(table, "W" * 60))) <= 60


def test_a_removed_stand_is_no_loss_and_its_id_is_not_given_again(table):
    gone = stand(table, "Rifle 2")
    table.do("remove_stand", stand=gone)
    table.do("add_stands", element="rifles")
    card, chips = shown(table)["Rifles"]
    assert (card.active, card.losses) == (2, 0)
    assert gone not in [chip.id for chip in chips]


def test_an_element_goes_with_its_last_stand(table):
    table.do("remove_stand", stand=stand(table, "Guard"))
    assert list(shown(table)) == ["Rifles", "Tanks"]


def test_an_empty_roster_can_be_built_up_again(table):
    for id in ("rifles", "guards", "tanks"):
        table.do("remove_element", element=id)
    assert not table.offered() & {"lose_stand", "edit_stand", "add_stands", "remove_element"}
    table.do("add_element", name="Militia", side="blue", stands=2)
    assert list(shown(table)) == ["Militia"]


def test_a_roster_holds_four_hundred_stands(table):
    for count in (*[30] * 13, 6):
        table.do("add_stands", element="rifles", count=count)
    assert (
        table.refusal("add_stands", element="rifles")
        == "That would make 401 stands in all; the limit is 400."
    )


def test_a_roster_holds_eighty_elements(table):
    for number in range(77):
        table.do("add_element", name=f"Squad {number}", stands=1)
    assert "at most 80 elements" in table.refusal("add_element", name="One more")


def test_during_set_up_each_side_sees_only_its_own():
    table = setting_up()
    table.do("add_stands", element="guards")
    assert [list(shown(table, seat)) for seat in ("red", "blue", "table")] == [
        ["Rifles"],
        ["Guards", "Tanks"],
        [],
    ]
    assert (len(texts(table, "red")), len(texts(table, "blue"))) == (0, 1)


def test_a_reinforcement_is_hidden_until_it_arrives(table):
    assert list(shown(table, "red")) == ["Rifles", "Guards"]
    table.do("correct", what="arrival:tanks", turn=1)
    assert "Tanks" in shown(table, "red")


def test_a_stand_is_lost_once_and_only_a_loss_is_taken_back(table):
    guard = stand(table, "Guard")
    assert table.refusal("restore_stand", stand=guard) == "That stand is not lost."
    table.do("lose_stand", stand=guard)
    assert shown(table)["Guards"][0].summary.startswith("Wiped out · 1 of 1 lost")
    assert table.refusal("lose_stand", stand=guard) == "Guard is lost."
    assert table.refusal("set_status", stand=guard, status="pinned") == "Guard is lost."


def test_a_loss_taken_back_returns_in_the_state_that_it_had(table):
    guard = stand(table, "Guard")
    table.do("set_status", stand=guard, status="pinned")
    table.do("lose_stand", stand=guard)
    table.do("restore_stand", stand=guard)
    assert shown(table)["Guards"][1][0].label == "Pinned"


def test_a_correction_takes_a_stand_out_of_the_game_and_back_but_not_to_the_enemy(table):
    what = f"stand:{stand(table, 'Guard')}"
    table.do("correct", what=what, element="out")
    assert "Guards" not in shown(table)
    assert "not one of the choices" in table.refusal("correct", what=what, element="rifles")
    table.do("correct", what=what, element="tanks")
    assert names(table, "Tanks") == ["Guard", "Tank"]


def test_the_next_game_keeps_edits_and_forgets_losses_and_players(table):
    table.do("add_stands", element="rifles", name="Sniper")
    table.do("edit_element", element="rifles", player="Åsa")
    table.do("lose_stand", stand=stand(table, "Sniper"))
    card, _ = shown(setting_up(earlier=table.state))["Rifles"]
    assert (card.active, card.losses, card.player) == (3, 0, "")
