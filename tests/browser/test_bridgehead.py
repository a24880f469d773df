"""Bridgehead, from the roll-off to a failed morale check, on a small phone."""

from playwright.sync_api import expect

from tests.browser.layout import faults


def test_a_game_goes_from_the_roll_off_to_the_verdict(new_phone, server):
    game = server.new_game("bridgehead")
    phone = new_phone(host="table.test", viewport={"width": 320, "height": 640}).join(game)
    main = phone.find("main")

    def keypad():
        phone.tap("Real dice")
        phone.follow(phone.big)
        return {face: phone.find(f"[data-face='{face}']") for face in range(1, 7)}

    def press_to(place):
        while place not in phone.find("#game").get_attribute("data-place"):
            skip = phone.find("[value=skip]")
            phone.act(skip if skip.count() and "›" in phone.big.text_content() else phone.big)

    keys = keypad()
    phone.tap(keys[2])
    phone.act(keys[5])
    expect(phone.find(".outcome .row").first).to_contain_text("Player 2 attacks")
    phone.press()
    phone.act(phone.page.get_by_label("Defending force: one more"))
    press_to("1 defender_start")
    last_way_in = phone.control("Right short edge").bounding_box()
    assert phone.page.evaluate("scrollY") == 0
    assert last_way_in["y"] + last_way_in["height"] < phone.find(".dock").bounding_box()["y"]
    phone.tap(phone.control("Left short edge"))
    phone.press()
    expect(phone.find("[name=entry] + span")).to_have_text(["Long edge", "Right short edge"])

    press_to("3 defender_start")
    phone.act(keypad()[5])
    phone.tap("Defender 7")
    phone.press()
    assert game.facts["reserves"] == {"dice": 1, "waiting": 3}
    phone.press()
    for unit in (2, 3, 7):
        phone.act(f"Defender {unit}")
    expect(main).to_contain_text("after 1 more loss")
    phone.act("Defender 1")
    expect(main).to_contain_text("no officer")
    assert faults(phone) == []
    phone.act(phone.find("#undo"))
    for unit in (1, 2, 3, 4):
        phone.act(f"Attacker {unit}")
    game.act("edit_stand", stand="s6", marks=["officer"])
    phone.shows(game.rev)

    press_to("4 attacker_start")
    expect(phone.control("It failed")).to_be_in_viewport()
    phone.act("It failed")
    phone.press()
    phone.press()
    expect(phone.heading).to_have_text("Defender victory on morale")
    assert game.view()["result"]["winner"] == "defender"
