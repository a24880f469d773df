"""France 1940, from the seating to the verdict, on a small phone."""

from playwright.sync_api import expect

from tests.browser.layout import faults


def test_a_game_goes_from_the_seating_to_the_verdict(new_phone, server):
    game = server.new_game("france_1940")
    phone = new_phone(host="table.test", viewport={"width": 320, "height": 640}).join(game)
    main = phone.find("main")

    def press_to(heading):
        while phone.heading.text_content() != heading:
            phone.press()

    def pick(what, choice):
        phone.act(phone.page.get_by_role("group", name=what, exact=True).get_by_text(choice))

    def unfold(title):
        fold = phone.find("details").filter(has=phone.page.get_by_text(title, exact=True))
        if fold.get_attribute("open") is None:
            phone.tap(fold.locator("summary"))

    pick("Players", "3")
    expect(main).to_contain_text("Germany and Italy")
    press_to("Impulses")
    phone.act("Italy declares war")
    phone.act("Next impulse: Allies")
    unfold("Losses")
    for _ in range(2):
        phone.act(phone.page.get_by_label("Allies, Land units destroyed: one more"))
    unfold("Convoys")
    phone.act(phone.find(".row").filter(has_text="American East Coast").get_by_text("To 0"))
    assert faults(phone) == []

    phone.press()
    pick("France", "Vichy")
    assert faults(phone) == []
    pick("Who holds Paris?", "Axis")
    phone.press()
    expect(main).to_contain_text("Difference +18 (exactly +17.5)")
    expect(main).to_contain_text("9 of 16, 7 lost")
    phone.press()
    expect(main).to_contain_text("cancelled, at no cost")
    phone.act(phone.control("Swap an INF").last)
    expect(main).to_contain_text("HQ (drawn at random), 3 INF, FTR")

    press_to("The verdict")
    expect(phone.find(".chart .value")).to_have_text(["+17.5", "+31", "+44.5", "+58"])
    phone.press()
    expect(phone.heading).to_have_text("Decisive Axis victory (Axis 120, Allies 62)")
    assert faults(phone) == []
    phone.follow("Print the score sheet")
    expect(phone.find("body")).to_contain_text("Total so far")
