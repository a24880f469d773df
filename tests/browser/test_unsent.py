"""What is typed or ticked survives the big button and someone else's Next."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.layout import faults

SMALLEST = {"width": 320, "height": 568}


def card(phone):
    return phone.find("#unsent .note")


def answer(phone, words):
    return card(phone).get_by_role("button", name=words)


def names(game):
    return {element["name"] for element in game.facts["elements"]}


@pytest.fixture
def ticked(new_phone, game):
    """Return the referee's phone, with two groups ticked for Combine."""
    phone = new_phone(viewport=SMALLEST).join(game.play_to("us_start", turn=2))
    phone.tap("Point 14")
    phone.tap("Point 8")
    return phone


@pytest.mark.parametrize("button", ["[data-primary]", "[value=skip]"])
def test_moving_on_asks_about_ticked_groups_which_can_then_be_combined(ticked, game, button):
    before = game.rev
    ticked.tap(ticked.find(button))
    expect(card(ticked)).to_contain_text("Point 8, Point 14")
    assert game.rev == before
    assert faults(ticked) + violations(ticked) == []
    ticked.act(answer(ticked, "Combine"))
    assert len(names(game) & {"Point 8", "Point 14"}) == 1
    ticked.press()
    expect(ticked.heading).to_have_text("Indirect fire")
    expect(card(ticked)).to_have_count(0)


def test_discarding_goes_on_with_the_same_tap(ticked, game):
    ticked.tap(ticked.big)
    ticked.act(answer(ticked, "Discard and go on"))
    expect(ticked.heading).to_have_text("Indirect fire")
    expect(card(ticked)).to_have_count(0)
    assert names(game) >= {"Point 8", "Point 14"}


def test_a_second_press_goes_on_and_undo_brings_the_ticks_back(ticked):
    ticked.tap(ticked.big)
    ticked.press()
    expect(card(ticked)).to_contain_text("Point 8, Point 14")
    ticked.act("↶ Undo")
    expect(card(ticked)).to_have_count(0)
    expect(ticked.find(".pick :checked")).to_have_count(2)


def test_ticks_that_were_taken_off_again_cost_no_tap(ticked):
    ticked.tap("Point 14")
    ticked.tap("Point 8")
    ticked.press()
    expect(card(ticked)).to_have_count(0)


def test_ticks_that_were_refused_are_still_asked_about(ticked):
    ticked.allow("status of 422")
    ticked.tap("Easy Company")
    ticked.tap("Combine")
    expect(ticked.error).to_contain_text("limit is 20")
    ticked.tap(ticked.big)
    expect(card(ticked)).to_contain_text("Easy Company, Point 8, Point 14")


def test_a_form_that_is_on_its_way_is_not_asked_about(new_phone, network, server):
    game = server.new_game("commando_raid").play_to("objectives")
    phone = new_phone(through=network).join(game)
    phone.find("[name=name]").fill("The radar")
    network.fault = "cut"
    phone.tap("Add it")
    phone.tap(phone.big)
    network.fault = None
    phone.until(lambda: game.view()["step"]["id"] != "objectives", "the next step")
    expect(card(phone)).to_have_count(0)
    assert "The radar" in str(game.log())


def test_an_objective_outlasts_someone_elses_next_and_a_reload_and_counts_late(phone, server):
    game = server.new_game("commando_raid").play_to("objectives")
    phone.join(game).find("[name=name]").fill("<i>The radar</i>")
    phone.tab("Log")
    expect(card(phone)).to_have_count(0)
    phone.shows(game.act("next")["rev"])
    expect(card(phone)).to_contain_text("<i>The radar</i>")
    phone.page.reload()
    phone.act(answer(phone, "Add it"))
    expect(card(phone)).to_have_count(0)
    assert "<i>The radar</i>" in str(game.log())


def test_a_players_plans_outlast_the_referees_next_and_reach_the_referee(new_phone, server):
    game = server.new_game().play_to("german_plans")
    referee, player = new_phone().join(game), new_phone().join(game, "german")
    player.visit("")
    player.find("[name=wolfgang_route]").fill("By the mill")
    player.tap(player.find("[name='real_markers[]'][value='7']"))
    referee.press()
    expect(card(player)).to_contain_text("By the mill")
    expect(card(player)).to_contain_text("91st Division: 7")
    expect(card(referee)).to_have_count(0)
    player.act(answer(player, "Save the plans"))
    expect(card(player)).to_have_count(0)
    for phone in (player, referee):
        expect(phone.find("#not-counted")).to_contain_text("By the mill")


def test_a_form_page_that_is_withdrawn_leaves_a_card_until_it_is_discarded(phone, game):
    phone.join(game.play_to("us_start", turn=2)).follow(phone.find("#group-easy a"))
    phone.tap("Battalion HQ")
    game.act("next")
    expect(card(phone)).to_contain_text("Battalion HQ")
    phone.tap(answer(phone, "Discard"))
    phone.page.reload()
    phone.tab("Log")
    expect(card(phone)).to_have_count(0)


def test_a_cancelled_form_and_a_note_in_the_log_cost_no_tap(phone, game):
    phone.join(game).visit("form?_do=set_options")
    phone.find("[name=first_band]").fill("31")
    phone.follow("Cancel")
    phone.tab("Log")
    phone.find("textarea").fill("Half a thought")
    phone.tab("Play")
    phone.press()
    expect(card(phone)).to_have_count(0)
    phone.tab("Log")
    expect(phone.find("textarea")).to_have_value("Half a thought")


def test_a_form_that_went_on_to_real_dice_is_done_with(phone, server):
    phone.join(server.new_game("bridgehead")).find("[name=first]").fill("North")
    phone.tap("Real dice")
    phone.follow(phone.big)
    expect(card(phone)).to_have_count(0)
    phone.tap(phone.find("[data-face='2']"))
    phone.act(phone.find("[data-face='5']"))
    expect(phone.find("main")).to_contain_text("North")
    expect(card(phone)).to_have_count(0)
    phone.press()


def test_typing_outlasts_a_closed_tab_until_it_is_sent(phone, server):
    def open_again():
        closed, phone.page = phone.page, phone.context.new_page()
        closed.close()
        phone.join(game)

    game = server.new_game("commando_raid").play_to("objectives")
    phone.join(game).find("[name=name]").fill("The radar")
    open_again()
    expect(phone.find("[name=name]")).to_have_value("The radar")
    phone.shows(game.act("next")["rev"])
    open_again()
    phone.act(answer(phone, "Add it"))
    assert "The radar" in str(game.log())
    open_again()
    phone.press()
    expect(card(phone)).to_have_count(0)


def test_two_tabs_each_keep_their_own_typing(phone, game):
    phone.join(game).tab("Log")
    first, second = phone.page, phone.context.new_page()
    first.locator("textarea").fill("First")
    second.goto(first.url)
    second.locator("textarea").fill("Second")
    phone.shows(game.act("next")["rev"])
    expect(first.locator("textarea")).to_have_value("First")
