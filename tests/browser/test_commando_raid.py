"""The commando raid, from the garrison to the summary, on a small phone."""

from playwright.sync_api import expect

from tests.browser.layout import faults


def test_a_raid_goes_from_the_garrison_to_its_summary(new_phone, server):
    game = server.new_game("commando_raid")
    phone = new_phone(host="table.test", viewport={"width": 320, "height": 640}).join(game)
    order = phone.find(".outcome")
    phone.act(phone.page.get_by_label("Pillboxes: one less"))
    phone.press()
    phone.page.get_by_label("Another objective").fill("The dry dock")
    phone.act("Add it")
    phone.press()

    phone.press()
    phone.act("road blocked")
    expect(order).to_contain_text("Leave the road")
    phone.act("Commandos are in range")
    expect(order).to_contain_text("Radar guardShoot")
    expect(order).to_be_in_viewport()
    assert faults(phone) == []
    for _ in range(3):
        phone.press()
    phone.tap("Pillbox 2")
    phone.press()
    expect(order).to_contain_text("Pillbox 2Shoot")
    expect(order).not_to_contain_text("guard")

    phone.press()
    phone.act("Radar guard")
    phone.act("The dry dock")
    phone.press()
    phone.act("All the rest")
    expect(order).to_contain_text("Gun guardGo straight")
    phone.press()
    phone.tap("Real dice")
    phone.follow(phone.big)
    phone.act(phone.find("[data-face='5']"))
    expect(order).to_contain_text("east road")
    assert game.facts["arrivals"] == [{"turn": 2, "roll": 5, "entry": "east_road"}]

    phone.press()
    phone.act("End the raid")
    phone.press()
    expect(phone.heading).to_have_text("1 of 6 objectives in 3 turns")
