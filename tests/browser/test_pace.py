"""An ordinary turn takes few taps. Each is counted from its first screen to the next turn's."""

import pytest
from playwright.sync_api import expect

from tests.browser.layout import faults


@pytest.fixture
def phone(new_phone):
    return new_phone(viewport={"width": 390, "height": 720})


def choose_whole_turns(phone):
    """Change the pace as an old hand does once a game, which is not counted."""
    phone.tab("More")
    phone.act("A side's turn on one screen")
    phone.tab("Play")
    phone.taps = 0


def place(game):
    view = game.view()
    return view["turn"], view["step"]["id"]


def test_france_1940_with_six_impulses_and_22_losses(phone, server):
    game = server.new_game("france_1940").play_to("reinforcements", turn=2)
    choose_whole_turns(phone.join(game))

    def key_in(fold, counts):
        phone.tap(phone.find("summary").filter(has_text=fold))
        for tally, number in counts.items():
            phone.act(phone.page.get_by_label(f"{tally}: +{number}"))

    phone.act(phone.page.get_by_role("group", name="First impulse").get_by_text("Allies"))
    phone.press()
    for _ in range(5):
        phone.act("Next impulse")
    expect(phone.find(".outcome")).to_contain_text("Impulse 6")
    losses = {
        "Axis, Land units destroyed": 4,
        "Axis, Air units destroyed": 3,
        "Axis, German or Italian ships damaged": 2,
        "Allies, Land units destroyed": 7,
        "Allies, Air units destroyed": 4,
        "Allies, Commonwealth ships sunk": 2,
    }
    key_in("Losses", losses)
    key_in("Resources and factories", {"Axis, Enemy resources held": 4, "Axis, Enemy factories held": 3})
    # Each side has 25 for its cities. The Axis loses 8 + 3 + 2 and gains 1 + 1.5; the Allies lose 14 + 4 + 4.
    expect(phone.find("main")).to_contain_text("Axis 14.5, Allies 3")
    assert faults(phone) == []
    phone.press()
    assert place(game) == (3, "reinforcements")
    assert phone.taps <= 20


def test_bridgehead_with_a_portal_unit_two_real_dice_two_arrivals_and_three_losses(phone, server):
    game = server.new_game("bridgehead", reserve_roll=6).play_to("defender_start", turn=3)
    game.act("roll_arrivals", dice=[1])
    choose_whole_turns(phone.join(game.play_to("attacker_start", turn=4)))

    phone.press()
    phone.act(phone.find(".stand").filter(has_text="Defender 2"))
    phone.act(phone.find(".stand").filter(has_text="Defender 3"))
    phone.press()
    assert faults(phone) == []
    phone.follow(phone.find("[name=_die][value='6']"))
    phone.act(phone.find("[data-face='6']"))
    phone.press()
    phone.press()
    phone.act(phone.find(".stand").filter(has_text="Attacker 2"))
    expect(phone.find("main")).to_contain_text("1 of 6 destroyed, and 1 still to arrive")
    expect(phone.find("main")).to_contain_text("2 of 6 destroyed, and 1 still to arrive")
    phone.press()
    assert place(game) == (5, "attacker_start")
    assert phone.taps <= 10


def test_a_commando_raids_fight_with_six_germans(phone, server):
    game = server.new_game("commando_raid").play_to("commandos")
    game.act("contact")
    phone.join(game.play_to("commandos", turn=3))
    orders = phone.find(".outcome")

    phone.act("Gun guard")
    phone.press()
    phone.act(phone.page.get_by_role("group", name="in range").get_by_text("Reserve 1"))
    expect(orders).to_contain_text("Reserve 1Shoot")
    phone.act(phone.page.get_by_role("group", name="road is blocked").get_by_text("HQ guard"))
    expect(orders).to_contain_text("HQ guardLeave the road")
    assert faults(phone) == []
    phone.act("All the rest")
    expect(orders).to_contain_text("Radar guard, Rail shed guard and Harbour guardFollow the road")
    for _ in range(3):
        phone.press()
    assert place(game) == (4, "commandos")
    assert phone.taps <= 8
