"""A commander rolls for their own units, on Causeway with Companion's own rules."""

from playwright.sync_api import expect

from tests.browser.server import Game
from tests.support.rulebooks import OURS

ODDS_ARE_ABOVE_THE_DOCK = """() => {
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  return box(".likely:last-child").bottom <= box(".dock").top;
}"""


def test_a_roll_takes_two_taps_and_three_with_a_real_die_whoever_else_is_rolling(new_phone, server):
    game = Game(server, **server.api("games", {"scenario": "causeway", "rulebook": OURS, "seed": "a"}))
    game.act("quick_start")
    game.play_to("us_offensive_fire", turn=2)
    ann, bob = (game.add_commander("us", name) for name in ("Ann", "Bob"))
    game.act("deal_units", side="us")
    phone = new_phone(viewport={"width": 390, "height": 720}).join(game, ann)
    phone.visit("")
    due, results = phone.find(".unit-rolls a.filled"), phone.find(".rolled")

    phone.follow(due.first)
    assert phone.page.evaluate(ODDS_ARE_ABOVE_THE_DOCK)
    phone.press()
    expect(results).to_have_count(1)
    assert phone.taps == 2

    # What she has picked and typed stays while Bob's rolls change the game.
    phone.follow(due.first)
    for chip in ("Wolfgang patrol", "Hard −2", "Real dice", "From now on"):
        phone.tap(chip)
    phone.shows(game.act("roll_table", seat=bob, table="fire")["rev"])
    expect(phone.find(".working")).to_contain_text("Hard −2")
    phone.follow(phone.big)
    phone.shows(game.act("roll_table", seat=bob, table="fire")["rev"])
    phone.act(phone.find("[data-face='3']"))
    expect(results.last).to_contain_text("against Wolfgang patrol: No effect. Rolled 3, Hard −2 = 1.")

    phone.taps = 0
    phone.follow(due.first)
    phone.follow(phone.big)
    phone.act(phone.find("[data-face='9']"))
    expect(results.last).to_contain_text("A stand is lost. Rolled 9.")
    assert phone.taps == 3


def test_a_units_name_stays_inside_its_chip(new_phone, server):
    game = Game(server, **server.api("games", {"scenario": "commando_raid", "rulebook": OURS, "seed": "a"}))
    phone = new_phone().join(game.play_to("commandos"))
    phone.visit("")
    phone.follow(phone.find("a[href*='table=fire']"))
    expect(phone.control("All of Commandos")).to_be_visible()
    spilling = "(all) => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.textContent)"
    assert phone.find(".chip span").evaluate_all(spilling) == []
