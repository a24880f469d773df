"""The referee seats commanders, and each plays their own units."""

from playwright.sync_api import expect

from tests.browser import layout


def test_commanders_are_added_dealt_units_and_hand_them_over(new_phone, game):
    referee = new_phone().join(game)
    referee.tab("More")
    referee.follow("Commanders")
    for name in ("Ann", "Bob"):
        box = referee.page.get_by_label("The name of a new US commander")
        expect(box).to_have_value("")
        box.fill(name)
        referee.act(referee.find(".add-commander button").first)
    referee.follow(referee.page.get_by_label("QR code for Ann"))
    ann = new_phone()
    ann.page.goto("/join")
    ann.find("#code").fill(referee.find(".code").inner_text())
    ann.follow(ann.page.get_by_role("button", name="Join", exact=True))
    expect(ann.heading).to_have_text("Briefings")
    ann.follow("To the game")

    referee.tab("Play")
    referee.act("Deal evenly")
    expect(referee.find("#progress")).to_have_text("Still out: Ann Bob", use_inner_text=True)
    ann.shows(referee.rev)
    hers = [each for each in game.facts["elements"] if each["seat"] == "side1-1"]
    expect(ann.find(".element .head b")).to_have_text([each["name"] for each in hers])
    ann.act(ann.find(".stand").first)
    ann.press()
    expect(referee.find("#progress")).not_to_contain_text("Ann")
    expect(referee.find("#undo")).to_contain_text("Ann: “Done”")
    ann.act(ann.find("#undo"))
    expect(referee.find("#progress")).to_contain_text("Ann")

    referee.taps = 0
    referee.follow(referee.find("#progress"))
    referee.follow(referee.find("#commander-side1-2").get_by_text("Hand over"))
    referee.press()
    assert referee.taps == 3
    assert {each["seat"] for each in game.facts["elements"] if each["side"] == "us"} == {"side1-1"}


def test_a_name_stays_whole_beside_its_buttons_on_a_small_screen(new_phone, game):
    for name in ("Bartholomew", "W" * 60):
        game.add_commander("us", name)
    game.act("deal_units", side="us")
    referee = new_phone(viewport={"width": 320, "height": 720}).join(game)
    referee.visit("commanders")
    lines = """(name) => {
      const word = new Range();
      word.setStart(name.firstChild, 0);
      word.setEnd(name.firstChild, "Bartholomew".length);
      return word.getClientRects().length;
    }"""
    assert referee.find(".commander b").first.evaluate(lines) == 1
    assert layout.faults(referee) == []
