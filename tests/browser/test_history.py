"""Reload and Back show the game as it is, and never change it."""

from playwright.sync_api import expect


def test_a_reload_at_any_step_shows_the_same(phone, server, plain_http):
    game = server.new_game()
    phone.join(game)
    for rev in range(1, 10):  # This is all of set-up, and the start of turn 1.
        phone.press()
        shown = phone.find("main").inner_text()
        phone.page.reload()
        assert (phone.rev, phone.find("main").inner_text()) == (rev, shown)
    assert game.rev == 9


def test_a_reload_keeps_what_was_typed_but_not_what_was_sent(phone, game, plain_http):
    phone.join(game).tab("Log")
    phone.find("textarea").fill("Half a thought")
    phone.page.reload()
    expect(phone.find("textarea")).to_have_value("Half a thought")
    phone.act("Add the note")
    expect(phone.find("textarea")).to_have_value("")
    phone.page.reload()
    expect(phone.find("textarea")).to_have_value("")


def test_back_and_forward_show_the_present(phone, game, plain_http):
    phone.page.goto("/")
    phone.join(game).press()
    phone.tab("Forces")
    phone.act("Easy para 3")
    now = game.act("next")["rev"]

    phone.page.go_back()
    expect(phone.heading).to_have_text("Offensive fire")
    phone.page.go_forward()
    expect(phone.find("#element-easy .is-lost")).to_have_count(1)
    phone.page.go_back()
    expect(phone.heading).to_have_text("Offensive fire")
    phone.page.go_back()
    expect(phone.find(".game")).to_contain_text("Offensive fire")
    phone.page.go_forward()
    expect(phone.heading).to_have_text("Offensive fire")
    assert phone.rev == game.rev == now


def test_back_from_the_print_page_shows_the_drop_as_rolled(phone, server):
    game = server.new_game().play_to("drop")
    phone.join(game).press()
    phone.follow("Print the record")
    phone.page.go_back()
    expect(phone.find("table.drop tbody tr")).to_have_count(12)
    phone.press()
    expect(phone.heading).to_have_text("Deploy")
