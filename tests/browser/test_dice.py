"""Real dice on the keypad, and whose dice are used."""

from playwright.sync_api import expect

# Each stick takes a D8 and a D20. The last two are alike, since quick taps on one key must both count.
FACES = [face for stick in range(11) for face in (stick % 8 + 1, 20 - stick)] + [3, 3]


def key(phone, face):
    return phone.find(f"[data-face='{face}']")


def test_the_drop_is_typed_on_the_keypad_through_a_reload_and_a_bad_die(phone, server, plain_http):
    game = server.new_game().play_to("drop")
    phone.join(game).tap("Real dice")
    phone.follow(phone.big)
    expect(phone.find("[data-face]")).to_have_count(8)
    for face in FACES[:11]:
        phone.tap(key(phone, face))
    phone.page.reload()
    expect(phone.find("#keypad b")).to_contain_text("Dog 6's drop point")
    expect(phone.find("[data-face]")).to_have_count(20)
    for face in FACES[11:]:
        phone.tap(key(phone, face))

    before, die = game.rev, phone.find("#die-3")
    die.fill("9")
    phone.tap(phone.big)
    assert "8" in die.evaluate("(die) => die.validationMessage")
    expect(die).to_be_focused()
    assert game.rev == before

    phone.tap(key(phone, FACES[2]))
    phone.press()
    assert [stick[die] for stick in game.facts["sticks"] for die in ("d8", "d20")] == FACES
    expect(phone.find("table.drop tbody tr")).to_have_count(12)


def test_a_bad_die_that_reaches_the_server_is_explained_and_the_rest_kept(phone, game):
    phone.allow("status of 422")
    phone.join(game).visit("dice?_do=roll_dice&sides=6&count=2")
    phone.tap(key(phone, 5))
    phone.find("#die-2").fill("7")
    phone.find("#asked").evaluate("(form) => { form.noValidate = true; }")
    phone.tap(phone.big)
    expect(phone.error).to_contain_text("A D6 shows 1 to 6, not 7")
    expect(phone.find("#die-1")).to_have_value("5")
    expect(phone.find("#die-2")).to_have_value("7")


def test_real_dice_are_remembered_and_the_app_can_roll_once(phone, server, plain_http):
    phone.join(server.new_game().play_to("drop"))
    phone.tap("Real dice")
    phone.tap("From now on")
    phone.follow(phone.big)
    phone.tap(key(phone, 4))
    phone.act("Let the app roll instead")
    phone.act("↶ Undo")
    phone.follow(phone.big)
    expect(phone.find("#die-1")).to_have_value("")

    phone.join(server.new_game().play_to("drop"))
    expect(phone.find("[name=_dice][value=real]")).to_be_checked()
    phone.tap("The app rolls")
    phone.press()
    phone.visit("tray")
    phone.follow("D12")
    phone.act(key(phone, 11))
    expect(phone.find(".latest li").first).to_contain_text("D12: 11")


def test_real_dice_for_one_roll_are_not_remembered(phone, game):
    game.act("pull_lever", lever="stray_p47")
    phone.join(game).visit("page-levers")
    phone.tap(phone.find("#p47").get_by_text("Real dice").locator(".."))
    phone.follow("Roll to fire at it")
    phone.act(key(phone, 3))
    expect(phone.find("#p47 [name=_dice][value=app]")).to_be_checked()


def test_the_choice_can_be_made_under_more(phone, game):
    phone.join(game).tab("More")
    phone.tap("I type real dice")
    expect(phone.control("I type real dice")).to_have_attribute("aria-pressed", "true")
    phone.follow("Dice tray")
    before = game.rev
    phone.follow(phone.page.get_by_role("button", name="D20"))
    expect(phone.heading).to_have_text("What did you roll?")
    phone.follow("Cancel")
    expect(phone.heading).to_have_text("Dice tray")
    assert game.rev == before


def test_undone_real_dice_come_back_so_that_one_can_be_changed(phone, server):
    game = server.new_game().play_to("drop")
    game.act("disperse", dice=[5, 17] * 12)
    phone.join(game)
    phone.act("↶ Undo")
    phone.tap("Real dice")
    phone.follow(phone.big)
    phone.tap(phone.find("#die-4"))
    phone.tap(key(phone, 3))
    phone.press()
    assert [stick["d20"] for stick in game.facts["sticks"]] == [17, 3, *[17] * 10]


def test_a_wrong_face_is_erased_and_the_second_of_two_dice_sends_them(phone, game):
    phone.join(game).visit("dice?_do=roll_dice&sides=6&count=2")
    phone.tap(key(phone, 5))
    expect(phone.find("#keypad")).to_contain_text("2 of 2")
    phone.tap("Erase")
    phone.tap(key(phone, 3))
    phone.act(key(phone, 3))
    assert [roll["face"] for roll in game.log()[-1]["rolls"]] == [3, 3]


def test_percentile_dice_take_two_taps_and_an_average_die_has_its_own_keys(phone, game):
    phone.join(game).visit("dice?_do=roll_dice&roll=D%25%2BDAv")
    phone.tap(phone.find("[data-tens='0']"))
    phone.tap(key(phone, 100))
    expect(phone.find("[data-face]")).to_have_text(["2", "3", "4", "5"])
    phone.act(key(phone, 5))
    assert game.log()[-1]["text"] == "D100+DAv: 100 + 5 = 105"


def test_typed_dice_stay_in_the_tray_as_a_button_and_a_key_replaces_them(phone, game):
    phone.join(game).visit("tray")
    phone.find("input[name=roll]").fill("d3+3")
    phone.act(phone.find(".typed-dice button"))
    phone.act(phone.control("D66"))
    phone.act(phone.find("#tray .pill"))
    assert [line["text"].split(":")[0] for line in game.log()[-3:]] == ["D3+3", "D66", "D3+3"]
