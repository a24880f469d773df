"""Causeway, from the home page to a result."""

import re

import pytest
from playwright.sync_api import expect

with_and_without_scripts = pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])


def strengths(game):
    return {element["name"]: len(element["stands"]) for element in game.facts["elements"]}


def answer_no(phone, *questions):
    for question in questions:
        phone.act(phone.find(f"[value^='answer?question={question}&']").first)


def test_a_whole_game_ends_in_a_scored_result(new_phone, server):
    game = server.new_game()
    phone = new_phone(host="table.test").join(game)
    places = []
    while phone.heading.text_content() != "The verdict":
        places.append(phone.find("#game").get_attribute("data-place").split()[:2])
        phone.press()
    assert {turn for turn, step in places if step == "german_close_combat"} == set(map(str, range(1, 13)))

    phone.act("The US, with no German both within")
    phone.act("Medium vehicles")
    phone.tap(phone.big)
    expect(phone.find("#question-landing_zone")).to_be_in_viewport()
    answer_no(phone, "landing_zone", "town")
    expect(phone.find(".scores .figure")).to_have_text(["18", "0"])
    phone.press()
    result = game.view()["result"]
    assert result["winner"] == "us"
    assert "US 18, German 0" in result["text"]
    expect(phone.heading).to_have_text(result["text"])
    phone.follow(phone.find("main").get_by_text("All games"))
    expect(phone.find(".game")).to_contain_text(result["text"])


@with_and_without_scripts
def test_the_home_page_is_4_taps_from_a_printed_record(new_phone, either_origin, scripts):
    phone = new_phone(java_script_enabled=scripts)
    phone.page.goto("/")
    phone.follow(phone.find("form:has([value=causeway]) [name=quick]"))
    phone.press()
    phone.follow("Print the record")
    expect(phone.find(".sheet")).to_contain_text("Fox 6")
    if scripts:
        phone.page.evaluate("addEventListener('beforeprint', () => { window.printed = true; })")
        phone.tap("Print")
        phone.until(lambda: phone.page.evaluate("window.printed"), "the print dialog")
    else:
        with phone.page.expect_response(re.compile(r"dispersal\.pdf")) as asked:
            phone.tap("PDF A4")
        assert asked.value.headers["content-type"] == "application/pdf"
    assert phone.taps <= 4


@with_and_without_scripts
def test_a_casualty_takes_2_taps(new_phone, game, scripts):
    phone = new_phone(java_script_enabled=scripts).join(game)
    phone.tab("Forces")
    phone.act("Easy para 3")
    assert phone.taps == 2
    assert strengths(game)["Easy Company"] == 12
    expect(phone.find("#undo")).to_contain_text("Easy para 3")
    phone.act(
        phone.find(
            ".stand.is-lost",
        ).filter(has_text="Easy para 3")
    )
    assert strengths(game)["Easy Company"] == 13


@with_and_without_scripts
def test_a_lost_stand_stays_lost_when_it_is_tapped_with_another_mark(new_phone, game, scripts):
    phone = new_phone(java_script_enabled=scripts).join(game)
    phone.allow("status of 422")
    phone.tab("Forces")
    phone.act("Easy para 3")
    for mark in ("Suppressed", "In command"):
        phone.tap(phone.find(".modes label").filter(has_text=mark))
        phone.tap(phone.find(".stand.is-lost").filter(has_text="Easy para 3"))
        expect(phone.error).to_have_text("Easy para 3 is lost.")
    assert strengths(game)["Easy Company"] == 12


@with_and_without_scripts
def test_stopping_leads_to_the_verdict(new_phone, game, scripts):
    phone = new_phone(java_script_enabled=scripts).join(game)
    phone.tab("More")
    phone.act("Stop here")
    expect(phone.heading).to_have_text("The verdict")


def test_the_chosen_mark_lasts_from_stand_to_stand_but_not_past_a_reload(phone, game):
    phone.join(game).tab("Forces")
    phone.tap(phone.find(".modes label").filter(has_text="Suppressed"))
    phone.act("Easy para 3")
    phone.act("Easy para 4")
    expect(phone.find("#element-easy .is-warn")).to_have_count(2)
    phone.page.reload()
    expect(phone.find("[value=lose_stand]")).to_be_checked()


@with_and_without_scripts
def test_two_taps_swap_two_stands(new_phone, server, scripts):
    phone = new_phone(java_script_enabled=scripts).join(server.new_game().play_to("sticks"))
    phone.allow("status of 422")
    before = phone.rev

    def swap(one, other):
        phone.tap(one)
        phone.tap(other)
        if not scripts:
            phone.tap(phone.control("Swap the two").first)

    swap("Dog para 3", "Dog para 4")
    expect(phone.error).to_have_text("Those two are in the same stick.")
    swap("Dog para 3", "Mortar team")
    phone.shows(before + 1)
    expect(phone.find("#swap-dog .row").nth(1)).to_contain_text("Mortar team")
    expect(phone.find("#swap-dog :checked")).to_have_count(0)


def test_combining_is_previewed_and_refused_over_the_limit(phone, game):
    phone.allow("status of 422")
    phone.join(game.play_to("us_start", turn=2))
    preview, combine = phone.find("[data-preview]"), phone.control("Combine")
    phone.tap("Easy Company")
    phone.tap("Point 14")
    expect(preview).to_have_text("19 stands, no losses")
    phone.tap("Point 8")
    expect(preview).to_have_text("That would make 21 stands; the limit is 20.")
    phone.tap(combine)
    expect(phone.error).to_have_text("That would make 21 stands; the limit is 20.")
    expect(phone.find(".pick :checked")).to_have_count(3)

    phone.tap("Point 8")
    phone.act(combine)
    assert strengths(game)["Easy Company"] == 19
    expect(phone.find(".pick :checked")).to_have_count(0)
    expect(preview).to_be_empty()


def test_a_refused_pick_is_gone_after_a_combine_that_works(phone, game):
    phone.allow("status of 422")
    phone.join(game.play_to("us_start", turn=2))
    phone.tap("Point 14")
    phone.tap("Combine")
    expect(phone.error).not_to_be_empty()
    phone.tap("Point 8")
    phone.act("Combine")
    expect(phone.find(".pick :checked")).to_have_count(0)
    expect(phone.error).to_be_empty()


def test_a_split_is_proposed_previewed_and_made(phone, game):
    phone.join(game.play_to("us_start", turn=2))
    phone.follow(phone.find("#group-easy a"))
    preview = phone.find("[data-preview]")
    expect(preview).to_have_text("7 stands, no losses; and in the new group 6 stands, no losses")
    phone.tap("Battalion HQ")
    expect(preview).to_contain_text("halves of 8 and 5")
    phone.tap("Battalion HQ")
    phone.press()
    expect(phone.heading).to_have_text("Start of turn")
    assert strengths(game).items() >= {"Easy Company": 7, "Easy Company B": 6}.items()


def test_without_scripts_a_game_goes_from_real_dice_to_a_result(new_phone, server):
    game = server.new_game()
    phone = new_phone(host="table.test", java_script_enabled=False).join(game)
    while phone.heading.text_content() != "The drop":
        phone.press()
    phone.tap("Real dice")
    phone.follow(phone.big)
    for die in phone.find("[name=_die]").all():
        die.fill("7")
    phone.press()
    assert {(stick["d8"], stick["d20"]) for stick in game.facts["sticks"]} == {(7, 7)}

    phone.press()
    phone.press()
    phone.page.reload()
    phone.act("↶ Undo")
    expect(phone.heading).to_have_text("Deploy")
    phone.act("Redo")
    phone.act("Skip to")

    game.play_to("verdict", turn=12)
    phone.page.reload()
    phone.act("The Germans, with Panzerfausts at best")
    answer_no(phone, "landing_zone", "town", "wrecks")
    phone.press()
    assert game.view()["result"]["winner"] == "german"
    expect(phone.heading).to_contain_text("(German 10, US 0)")


def test_the_drop_shows_at_once_on_the_smallest_phone(new_phone, server):
    phone = new_phone(host="table.test", viewport={"width": 320, "height": 568})
    phone.join(server.new_game().play_to("drop"))
    phone.press()
    second_stick = phone.find("table.drop tbody tr").nth(1).bounding_box()
    assert second_stick["y"] + second_stick["height"] < phone.find(".dock").bounding_box()["y"]


def test_the_us_player_reorganizes_calls_for_help_and_fires_smoke(phone, game):
    game.act("occupy_checkpoint")
    phone.join(game.play_to("us_start", turn=7), "us").follow("To the game")
    phone.tap("Easy Company")
    phone.tap("Point 14")
    expect(phone.find("[data-preview]")).to_have_text("19 stands, no losses")
    phone.act("Combine")
    phone.follow(phone.find("#group-easy a"))
    phone.press()
    assert strengths(game).items() >= {"Easy Company": 10, "Easy Company B": 9}.items()

    phone.tap("Real dice")
    phone.follow("Call for reinforcements")
    phone.act(phone.find("[data-face='2']"))
    expect(phone.find(".outcome")).to_contain_text("4th Infantry recon")

    # The call's result gives way to the new step, which only a screen reader needs to be told.
    phone.shows(game.act("next")["rev"])
    expect(phone.find("#said.unseen")).to_have_text("Indirect fire")
    phone.act("Fire smoke")
    expect(phone.find("#panel-assets")).to_contain_text("0 smoke rounds left")
