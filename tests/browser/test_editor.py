"""The parts of editing a text that need a browser: the caret, unsaved typing, and having no server."""

from playwright.sync_api import expect

from tests.browser.conftest import INSECURE
from tests.browser.offline_profile import Profile, ready
from tests.editor.writing import RAID

# The text's lines wrap, so that a line's place on the screen is not its number times a height.
LONG = "".join(f"# Remark {number}: {'and so on ' * 9}\n" for number in range(40)) + RAID
CARET_LINE = "box => box.value.slice(0, box.selectionStart).split('\\n').at(-1)"


def begin(phone):
    phone.page.goto("/")
    phone.follow("Build your own")
    phone.follow("Attack and defence")
    phone.follow(phone.find("header").get_by_text("Text"))
    return phone.find("#text")


def save(phone, text):
    phone.find("#text").fill(text)
    phone.tap("Save and check")
    expect(phone.find("#state")).to_have_text("Saved")


def test_a_tap_on_a_problem_goes_to_its_line(new_phone):
    phone = new_phone(host=INSECURE)
    box = begin(phone)
    save(phone, LONG.replace("turns", "turnz").replace('title = "Move', 'titel = "Move'))
    box.fill("# One more.\n" + box.input_value())
    phone.tap("Line 43")
    assert box.evaluate(CARET_LINE) == "turnz = 2"
    expect(box).to_be_focused()
    expect(phone.find("#lines .faulty.here")).to_be_in_viewport()
    expect(phone.find("#status")).to_contain_text("Did you mean “turns”?")
    spot = phone.find("#lines .faulty.here").bounding_box()
    box.evaluate("box => box.setSelectionRange(0, 0)")
    phone.page.mouse.click(spot["x"] + spot["width"] - 20, spot["y"] + spot["height"] / 2)
    assert box.evaluate(CARET_LINE) == "turnz = 2"  # The mark lies under that very line.
    phone.tap(phone.find("[data-types='#']"))
    assert box.evaluate(CARET_LINE) == "turnz = 2#"
    phone.tap("Next problem")
    assert box.evaluate(CARET_LINE) == 'titel = "Movement"'
    box.fill("a = 1\n# b = 2\n#\n# c = 3\n# d = 4")
    box.evaluate("box => box.setSelectionRange(9, 18)")
    phone.tap(phone.find("[data-types='#']"))
    expect(box).to_have_value("a = 1\nb = 2\n\nc = 3\n# d = 4")


def test_typing_outlives_a_reload_a_second_tab_and_a_closed_tab(phone):
    box, first = begin(phone), phone.page
    box.fill(f"{RAID}# first")
    first.reload()
    expect(box).to_have_value(f"{RAID}# first")
    phone.page = phone.context.new_page()
    phone.page.goto(first.url)
    save(phone, f"{RAID}# second")
    first.close()
    phone.page.reload()
    expect(phone.find("#text")).to_have_value(f"{RAID}# first")
    phone.tap("Save and check")
    expect(phone.find("#set-aside")).to_be_visible()


def test_typing_that_the_browser_cannot_keep_brings_a_warning_until_it_is_saved(phone):
    box = begin(phone)
    phone.page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('Full') } }")
    box.fill(RAID)
    expect(phone.find("#notices")).to_contain_text("Save before you leave")
    save(phone, RAID)
    expect(phone.find("#notices")).to_be_empty()


def test_the_keys_are_searched_and_the_forms_show_what_was_typed(phone):
    begin(phone).fill(RAID)
    phone.tap(phone.find("[name=tab][value=keys]"))
    phone.find("#find-key").fill("marked_turns")
    expect(phone.find("#reference summary .grow > code").filter(visible=True)).to_have_text(
        ["At the top of the file", "[[marked_turns]]", "when = { … }"]
    )
    phone.follow("Forms")
    expect(phone.heading).to_have_text("Dawn raid")


def test_a_scenario_goes_from_the_server_to_a_phone_alone_and_back(chromium, tmp_path, network):
    profile = Profile(chromium, tmp_path)
    try:
        phone = profile.open(f"http://localhost:{network.port}")
        begin(phone)
        save(ready(phone), RAID)
        address = phone.page.url
        network.fault = "cut"
        phone.page.reload()
        expect(phone.find("#text")).to_have_value(RAID)
        save(phone, RAID.replace("Movement", "Sneaking"))
        phone.follow("Try it")
        expect(phone.heading).to_have_text("Sneaking")
        network.fault = None
        phone.until(lambda: "Sneaking" in phone.page.evaluate("at => fetch(at).then(r => r.text())", address))
        assert phone.problems == []
    finally:
        profile.close()


def test_a_phone_alone_reads_a_file_that_was_saved_on_windows(chromium, tmp_path, network):
    written = f"# Sainte-Mère-Église\n{RAID}"
    profile = Profile(chromium, tmp_path)
    try:
        phone = profile.open(f"http://localhost:{network.port}")
        begin(phone)
        ready(phone)
        network.fault = "cut"
        phone.page.goto(f"http://localhost:{network.port}/editor")
        file = {"name": "raid.toml", "mimeType": "text/plain", "buffer": written.encode("cp1252")}
        phone.find("[type=file]").set_input_files(file)
        phone.follow("Upload")
        phone.follow(phone.find("header").get_by_text("Text"))
        expect(phone.find("#text")).to_have_value(written)
    finally:
        profile.close()
