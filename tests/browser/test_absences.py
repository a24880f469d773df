"""What players and the table's display show when the referee falls silent or deletes the game."""

from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.layout import faults

SMALL = {"viewport": {"width": 320, "height": 568}}
TABLET = {"viewport": {"width": 1024, "height": 768}, "is_mobile": False}


def test_a_referee_who_is_out_of_touch_is_shown_until_they_are_back(new_phone, server, game, network):
    # This referee's game was opened first, so it would be reported first if an idle page did not check in.
    other = server.new_game()
    new_phone().join(other)
    bystander = new_phone().join(other, "table")
    referee = new_phone(through=network).join(game)
    player, display = new_phone(**SMALL).join(game, "us"), new_phone(**TABLET).join(game, "table")
    referee.until(lambda: network.streams, "the referee's stream")
    network.fault = "cut"
    for phone in (player, display):
        expect(phone.find("#notice-referee")).to_contain_text("The referee has been out of touch since")
    expect(bystander.find("#notice-referee")).to_have_count(0)

    player.tab("Play")
    expect(player.page.get_by_text("has been out of touch").filter(visible=True)).to_have_count(1)
    assert faults(player) + violations(player) == []
    assert display.page.evaluate("document.documentElement.scrollHeight") <= 768
    network.fault = None
    for phone in (player, display):
        expect(phone.find("#notice-referee")).to_have_count(0)


def test_a_deleted_game_says_so_and_comes_back_with_what_was_typed(new_phone, game, either_origin):
    referee = new_phone().join(game)
    player, display = new_phone(**SMALL).join(game, "us"), new_phone(**TABLET).join(game, "table")
    player.tab("Log")
    player.find("textarea").fill("Half a thought")
    referee.page.goto("/")
    referee.tap("Rename, play again or delete")
    referee.follow(referee.page.get_by_role("button", name="Delete"))
    for phone in (player, display):
        phone.allow("status of 404")
        expect(phone.heading).to_have_text("This game has been deleted.")

    referee.follow("↶ Undo")
    expect(player.find("textarea")).to_have_value("Half a thought")
    game.act("next")
    display.shows(game.rev)
