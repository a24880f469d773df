"""The parts of the builder that need a browser: saving while typing, the live preview, and no server."""

from playwright.sync_api import expect

from tests.browser.offline_profile import Profile, ready


def begin(phone, kind):
    phone.page.goto("/editor/")
    phone.follow(kind)
    return phone.page.get_by_label


def test_typing_is_saved_and_previewed_as_it_goes_and_is_undone_as_one(new_phone, plain_http):
    phone = new_phone(real_time=True)
    box = begin(phone, "A meeting")
    phone.page.goto(f"{phone.page.url}/edit?at=setup.0")
    preview = phone.page.frame_locator("iframe").locator("h1")
    box("New thing to do").fill("Roll for edges")
    box("Title", exact=True).fill("Lay ")
    expect(preview).to_have_text("Lay")
    phone.page.keyboard.type("out")
    expect(preview).to_have_text("Lay out")
    expect(box("Title", exact=True)).to_be_focused()
    expect(box("New thing to do")).to_have_value("Roll for edges")
    box("New thing to do").fill("")
    phone.tap("Undo")
    expect(box("Title", exact=True)).to_have_value("Deploy")
    box("Condition").select_option(label="The turn")
    box("Condition 1: value").fill("[Nobody]")
    expect(phone.find(".clauses .problem")).to_contain_text("Nothing has the name")


def test_a_change_that_cannot_be_sent_is_kept_and_sent_again(new_phone, network):
    phone = new_phone(through=network)
    box = begin(phone, "Solo")
    phone.follow("Title and length")
    network.fault = "cut"
    box("Credit").fill("By the club")
    expect(phone.find("#notices")).to_contain_text("Not saved")
    network.fault = None
    phone.context.clock.fast_forward(5000)
    expect(phone.find("#state")).to_have_text("Saved")
    phone.page.reload()
    expect(box("Credit")).to_have_value("By the club")


def test_the_builder_works_with_no_server(chromium, tmp_path, network):
    profile = Profile(chromium, tmp_path)
    try:
        phone = profile.open(f"http://localhost:{network.port}")
        box = begin(phone, "An air landing")
        ready(phone)
        network.fault = "cut"
        phone.follow("Turn sequence")
        box("New phase").fill("Rally")
        phone.tap(box("Add a phase"))
        phone.follow(phone.find("button.row").filter(has_text="Rally"))
        box("Text", exact=True).fill("Pinned stands recover.")
        preview = phone.page.frame_locator("iframe")
        expect(preview.locator(".lead")).to_have_text("Pinned stands recover.")
        expect(preview.locator(".top")).to_have_css("background-color", "rgb(40, 51, 31)")
        phone.tap("Undo")
        expect(box("Text", exact=True)).to_have_value("")
        assert phone.problems == []
    finally:
        profile.close()


def test_what_was_typed_and_saved_is_not_typed_again_on_the_next_visit(new_phone, plain_http):
    phone = new_phone(real_time=True)
    box = begin(phone, "A meeting")
    phone.follow("Briefings and secrets")
    phone.page.wait_for_load_state("networkidle")  # The scripts of a game's pages arrive last.
    box("New secret").fill("Minefield")
    phone.follow(box("Add a secret"))
    phone.follow(phone.find(".big"))
    phone.page.wait_for_load_state("networkidle")
    expect(box("New secret")).to_have_value("")


def test_a_row_that_is_emptied_and_typed_again_leaves_the_next_row_alone(new_phone, plain_http):
    phone = new_phone(real_time=True)
    box = begin(phone, "Attack and defence")
    phone.page.goto(f"{phone.page.url}/edit?at=tables.0")
    box("Row 1: roll").fill("")
    box("Row 1: result 1").fill("")
    expect(phone.find("#state")).to_have_text("Not saved yet")
    phone.page.keyboard.type("Flees")
    box("Row 1: roll").fill("2-4")
    expect(phone.find("#state")).to_have_text("Saved")
    expect(box("Row 2: result 1")).to_have_value("Falls back")
    box("Row 1: roll").fill("")
    box("Row 1: result 1").fill("")
    box("Title", exact=True).focus()
    expect(box("Row 1: result 1")).to_have_value("Falls back")
