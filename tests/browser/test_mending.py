"""A referee mends a mistake where it was made."""

from playwright.sync_api import expect


def groups(game):
    return {each["name"]: each["id"] for each in game.facts["elements"] if each["name"].startswith("Point")}


def combine_two(game):
    """Combine the first two groups, and return the names of the first three."""
    before = groups(game.play_to("us_start", turn=2))
    game.act("combine", elements=list(before.values())[:2])
    return list(before)[:3]


def test_a_wrong_combine_is_struck_three_turns_later_in_three_taps(phone, game):
    before = groups(game)
    combine_two(game)
    game.play_to("us_maneuver", turn=5)
    phone.join(game).tab("Log")
    phone.follow(phone.find(".log a").filter(has_text="takes in"))
    phone.act("Strike this")
    expect(phone.find("#said")).to_contain_text("Struck")
    expect(phone.find(".log s")).to_be_in_viewport()
    assert (phone.taps, groups(game), game.view()["turn"]) == (3, before, 5)


def test_a_wrong_combine_is_changed_in_three_taps_and_the_new_value(phone, game):
    _, wrong, meant = combine_two(game)
    game.play_to("us_maneuver", turn=5)
    phone.join(game).tab("Log")
    phone.follow(phone.find(".log a").filter(has_text="takes in"))
    for name in (wrong, meant):
        phone.tap(phone.page.get_by_label(name, exact=True))
    phone.act("Change this")
    expect(phone.heading).to_have_text("Log")
    assert phone.taps == 3 + 2 and wrong in groups(game)


def test_one_die_of_the_drop_is_changed_on_the_keypad(phone, game):
    before = game.facts["sticks"]
    point = before[4]["d20"] % 20 + 1
    phone.join(game).tab("Log")
    phone.follow(phone.find(".log a").filter(has_text=f"{before[4]['name']} lands"))
    expect(phone.find(".face:visible")).to_have_count(2)
    phone.tap(phone.find(".face:visible").last)
    phone.tap(phone.find(f"#keypad [data-face='{point}']"))
    phone.act("Change this")
    assert game.facts["sticks"] == [*before[:4], before[4] | {"d20": point}, *before[5:]]


def test_the_message_leads_to_a_loss_and_later_changes_wait_for_accept(phone, game):
    phone.join(game).tab("Forces")
    phone.act("Easy para 3")
    rev = phone.rev
    phone.follow(phone.find("#said a"))
    lost = phone.find("[name=stand]").input_value()
    game.act("restore_stand", stand=lost)
    phone.shows(rev + 1)
    phone.follow("Strike this")
    expect(phone.heading).to_have_text("1 later result would change")
    phone.follow("Cancel")
    expect(phone.heading).to_have_text("Forces")
    assert game.rev == rev + 1

    phone.visit(f"mend?_of={rev}&_back=forces")
    phone.follow("Strike this")
    phone.act("Accept")
    expect(phone.heading).to_have_text("Forces")
    expect(phone.find("#said")).to_contain_text("Struck")


def test_a_forgotten_combine_is_entered_in_its_own_step(phone, game):
    before = groups(game)
    game.play_to("us_maneuver", turn=2)
    phone.join(game).tab("Log")
    phone.tap(phone.find(".empty-steps summary").first)
    phone.follow(phone.find(".empty-steps[open] .link").last)
    expect(phone.find("#in-the-past")).to_contain_text("Turn 2")
    for id in list(before.values())[:2]:
        phone.tap(phone.find(f"#group-{id} label"))
    expect(phone.find(".floating [data-preview]")).to_contain_text("stands")
    phone.act(phone.find(".floating"))
    expect(phone.find("#said")).to_contain_text("Entered late")
    phone.follow("Back to the present")
    expect(phone.find("#in-the-past")).to_have_count(0)
    assert (len(groups(game)), game.view()["step"]["id"]) == (len(before) - 1, "us_maneuver")
