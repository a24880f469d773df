"""The roster and the options carry over to the next game. What happened in play does not."""

from tests.scenarios.causeway.positions import (
    bring_on,
    dropped,
    element,
    forces,
    ids,
    jump,
    lose,
    playing,
    stand,
    strength,
)
from tests.support.table import Table


def again(table):
    return Table("causeway", earlier=table.state)


def test_nothing_that_happened_in_play_is_kept():
    table = jump(dropped((1, 20), (3, 19)), 10, "us_start")
    table.do("take_command", stand=stand(table, "Easy para 1"))
    table.do("combine", elements=ids(table, "Easy Company", "Point 19"))
    table.do("split", element="easy")
    table.do("fire_smoke", stand=stand(table, "75mm gun"))
    table.do("call_barrage")
    table.do("answer", question="town", answer="yes")
    table.do("correct", what="value:minefields", minefields="by the barn")
    for lever in ("partisans", "more_tanks", "more_recon", "more_artillery", "call_from_nearby", "halftrack"):
        table.do("pull_lever", lever=lever)
    bring_on(table, "us_recon")
    bring_on(table, "us_tanks")
    table.do("call_us", element="other")
    lose(table, "Schultz patrol")
    jump(table, 10, "german_start").do("combine", elements=["exit_sentry", "schultz"])
    table.do("call_german")
    table.do("end_game")
    # Ids are never given twice, so their counter is the one thing that carries over.
    assert again(table).state | {"last_id": 0} == Table("causeway").state | {"last_id": 0}


def test_the_edited_roster_is_kept():
    table = Table("causeway")
    table.do("edit_element", element="dog", name="Able Company")
    table.do("edit_stand", stand=stand(table, "Support A"), name="Bazooka", marks=["attached", "mortar"])
    table.do("swap_attached", stands=[stand(table, "Battalion HQ"), stand(table, "Support C")])
    table.do("add_stands", element="fox", count=2)
    table.do("remove_stand", stand=stand(table, "Georgian 1"))
    table.do("remove_element", element="wolfgang")
    table.do("add_element", name="Flak", side="german", stands=2)
    edited = forces(table)
    assert forces(again(dropped(*[(1, 20)] * 12, table=table))) == edited
    assert strength(again(table), "Fox Company") == (15, 0)


def test_a_stand_renamed_after_the_drop_returns_to_its_company():
    table = playing()
    table.do("edit_stand", stand=stand(table, "Dog leader"), name="Lt. Berg")
    assert element(again(table), "Dog Company")["stands"][0]["name"] == "Lt. Berg"


def test_the_options_and_the_size_of_the_town_are_kept():
    table = Table("causeway", options={"first_band": 33})
    table.do("pick_rubble", buildings=14)
    view = again(table).view()
    assert view.offer("set_options").field("first_band").default == 33
    assert view.primary.field("buildings").default == 14


def test_every_option_is_on_the_rulings_page_with_its_default():
    rulings = Table("causeway").view().panel("rulings")
    assert {field.name: field.default for ruling in rulings for field in ruling["options"]} == {
        "first_band": 25,
        "first_band_modifier": -1,
        "second_band": 50,
        "second_band_modifier": -2,
        "worst_penalty_over": 75,
        "both_wrecks": True,
    }
