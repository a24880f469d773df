"""Airborne!, from loading the planes to the verdict."""

from playwright.sync_api import expect

from tests.browser.layout import faults


def at_loading(server):
    game = server.new_game("airborne")
    game.act("quick_start")
    return game


def fold(phone, title):
    return phone.find("summary").filter(has=phone.page.get_by_text(title, exact=True))


def test_a_game_goes_from_loading_to_the_verdict(new_phone, server):
    game = at_loading(server)
    phone = new_phone(host="table.test").join(game)
    phone.tap(phone.control("Change the load").first)
    phone.act("24 LGOPs")
    for _ in ("to the wind", "the wind", "to turn 1", "the drop"):
        phone.press()
    expect(phone.find(".scatter .row")).to_have_count(24 + 17)
    phone.act(phone.find(".scatter button").first)
    phone.follow(phone.find(".scatter a.grow").nth(1))
    phone.tap("Jungle")
    phone.press()
    expect(phone.find("main")).to_contain_text("39 to place")

    places, rolled_for_trees = [], False
    while phone.heading.text_content() != "The verdict":
        places.append(phone.find("#game").get_attribute("data-place").split()[:2])
        rolled_for_trees |= phone.big.inner_text().startswith("Roll for")
        skip = phone.find("[value=skip]")
        phone.act(skip if places[-1][0] != "1" and skip.count() else phone.big)
    assert rolled_for_trees
    assert {turn for turn, step in places if step == "wind_adjustment"} == set(map(str, range(1, 25)))

    for objective in ("The capital", "One other town", "One airstrip"):
        expect(phone.big).to_contain_text("Koni victory")
        phone.act(objective)
    phone.press()
    expect(phone.heading).to_have_text("US victory")
    assert game.view()["result"]["winner"] == "us"


def test_five_quick_taps_on_the_planner_load_five(new_phone, server):
    game = at_loading(server)
    game.act("ready_load", load="empty")
    phone = new_phone(real_time=True).join(game)
    phone.tap(phone.control("Change the load").first)
    more = phone.find("#plane-1").get_by_label("One LGOP more")
    more.scroll_into_view_if_needed()
    box, before = more.bounding_box(), phone.rev
    for _ in range(5):
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        phone.page.wait_for_timeout(60)
    phone.shows(before + 5)
    expect(phone.find("#plane-1")).to_contain_text("21 of 26 spaces left")
    # A longer list of what is aboard must not move the keys under a finger.
    for unit in ("weapons_team", "engineers", "howitzer_105", "stinger_pallet"):
        game.act("load", unit=unit)
    phone.shows(before + 9)
    assert more.bounding_box() == box


def test_48_draws_from_a_real_cup_and_48_real_dice_take_a_tap_each(phone, server):
    game = at_loading(server)
    for plane in (1, 2):
        game.act("ready_load", plane=plane, load="empty")
    for plane in (1, 2):
        game.act("ready_load", plane=plane, load="infantry")
    game.act("use_real_cup")
    kinds = ["rifle", "at4", "rifle", "javelin", "rifle", "at4", "rifle", "stinger"] * 6
    faces = [1, 2, 3, 3, 4, 5, 6, 6] * 6

    def type_in(keys):
        expect(phone.find(f"[data-face='{keys[0]}']")).to_be_visible()
        boxes = {key: phone.find(f"[data-face='{key}']").bounding_box() for key in set(keys)}
        phone.context.clock.fast_forward(1000)
        for key in keys:
            phone.page.touchscreen.tap(boxes[key]["x"] + 20, boxes[key]["y"] + 20)

    phone.join(game.play_to("us_air")).tap("Real dice")
    phone.follow(phone.big)
    type_in(kinds)
    phone.follow(phone.big)
    type_in(faces)
    phone.press()
    drop = game.facts["drop"]
    assert [each["direction"] for each in drop] == faces
    assert [each["unit"].split()[0].lower().replace("-", "") for each in drop] == kinds


def test_the_calculator_shows_the_odds_as_units_are_picked(new_phone, server):
    game = at_loading(server).play_to("us_combat")
    phone = new_phone(viewport={"width": 320, "height": 640}).join(game)
    preview, chances = phone.find("[data-preview]"), phone.find("[data-preview] .odds > span")
    phone.tap(fold(phone, "Attackers"))
    phone.tap("105mm Howitzer")
    phone.tap(fold(phone, "Target"))
    phone.tap("M48 Tank")
    expect(preview).to_contain_text("cannot attack armored targets")
    phone.tap(phone.find("label").filter(has_text="M48 Tank"))
    phone.tap("Dragon Team")
    expect(preview).to_contain_text("3 against 1")
    expect(preview).to_contain_text("Night +1")
    expect(chances).to_have_text(["none17%", "DR117%", "DR217%", "DX50%"])
    phone.tap(phone.find(".columns label").filter(has_text=">5"))
    expect(chances).to_have_text(["DX100%"])

    phone.tap("Real dice")
    phone.act(phone.find(".by-hand [value='1']"))
    expect(phone.find(".outcome")).to_contain_text("Defender destroyed: Dragon Team 1")
    expect(phone.find(".outcome")).to_be_in_viewport()
    assert phone.find(".outcome").bounding_box()["y"] < phone.find(".dock").bounding_box()["y"]
    expect(phone.find("[type=checkbox]:checked")).to_have_count(0)
    assert faults(phone) == []


def test_a_forgotten_landing_and_a_loss_by_column_are_entered_on_the_play_page(new_phone, server):
    game = at_loading(server).play_to("us_movement")
    phone = new_phone(viewport={"width": 320, "height": 640}).join(game)
    phone.tap("Forgot a landing?")
    phone.follow(phone.find("#late-landing a").first)
    phone.tap("Jungle")
    phone.press()
    expect(phone.big).to_contain_text("Roll for")

    game.play_to("us_combat")
    phone.shows(game.act("attack", column=">5", dice=[6])["rev"])
    phone.tap("Mark the loss")
    phone.act(phone.find("#mark-loss").get_by_text("M48 Tank"))
    expect(phone.find(".outcome")).to_contain_text("Defender destroyed: M48 Tank 1")
    assert faults(phone) == []


def test_the_odds_and_the_roll_come_to_the_thumb_and_leave_the_tapped_column_clear(new_phone, server):
    phone = new_phone(viewport={"width": 320, "height": 568}).join(at_loading(server).play_to("us_combat"))
    column = phone.find(".columns label").filter(has_text=">5")
    phone.tap(column)
    expect(phone.find(".odds")).to_be_visible()
    tapped, roller, dock = (
        each.bounding_box() for each in (column, phone.find(".roller"), phone.find(".dock"))
    )
    assert tapped["y"] + tapped["height"] <= roller["y"]
    assert roller["y"] + roller["height"] <= dock["y"] + 1
    phone.act("Roll the attack")
    expect(phone.find(".outcome")).to_contain_text("Defender destroyed")
    assert phone.find(".outcome").bounding_box()["y"] >= phone.find(".top").bounding_box()["height"]
