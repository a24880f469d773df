"""The referee's phone plays on while the server's process is stopped."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.conftest import INSECURE
from tests.browser.offline_profile import Profile, ready, saved_file

FULL = """() => {
  const put = IDBObjectStore.prototype.put;
  self.full = true;
  IDBObjectStore.prototype.put = function (...details) {
    if (self.full) throw new DOMException("", "QuotaExceededError");
    return put.apply(this, details);
  };
}"""


@pytest.fixture
def server(own_server):
    return own_server


@pytest.fixture
def profile(chromium, tmp_path):
    profile = Profile(chromium, tmp_path / "profile")
    yield profile
    profile.close()
    assert [problem for phone in profile.phones for problem in phone.problems] == []


def exported(game):
    return game.server.api(f"games/{game.id}/export", token=game.seats["referee"])


def all_sent(phone):
    expect(phone.find(".in-touch")).to_be_visible()
    expect(phone.find("#phone-state")).not_to_contain_text("On this phone")


def home(phone):
    phone.follow(phone.find(".where"))
    expect(phone.heading).to_have_text("Your games")


def quick_start(phone, title):
    card = phone.find("section").filter(has=phone.page.get_by_role("heading", name=title, exact=True))
    phone.follow(card.locator(".filled"))
    expect(phone.big).to_be_visible()


def test_whole_games_through_a_reload_and_a_restart_then_a_sync(profile, server, network):
    origin, game = f"http://localhost:{network.port}", server.new_game()
    phone = profile.open(origin).join(game)
    expect(phone.find("#phone-state")).to_contain_text("Getting ready to play offline")
    expect(ready(phone).find("#phone-state")).to_have_text("Ready to play offline")
    phone.press()
    server.kill()

    for _ in range(6):
        phone.press()
    expect(phone.find("#phone-state")).to_have_text("On this phone · 6 actions waiting to be sent")
    shown, address = phone.find("main").inner_text(), phone.page.url
    phone.page.reload()
    expect(phone.find("[data-rev]")).to_have_attribute("data-rev", "7")
    assert phone.find("main").inner_text() == shown
    phone.press()
    phone.act("Undo")

    phone = profile.open(origin)
    phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    phone.page.goto(address)
    expect(phone.find("[data-rev]")).to_have_attribute("data-rev", "9")
    while phone.heading.text_content() != "The verdict":
        skip = phone.find("[value=skip]")
        phone.act(skip if skip.count() else phone.big)
    for question in phone.find("[id^=question-]").evaluate_all("all => all.map(each => each.id.slice(9))"):
        phone.act(phone.find(f"[value^='answer?question={question}&']").first)
    phone.press()
    expect(phone.find("[data-over]")).to_be_attached()
    causeway = json.loads(saved_file(phone))

    home(phone)
    quick_start(phone, "Airborne!")
    while not phone.find("#panel-drop .card").count():
        phone.press()
    address, airborne = phone.page.url, json.loads(saved_file(phone))
    assert any(row["action"] == "drop" and row["dice"] for row in airborne["history"])

    phone.allow("status of 404")  # The server has no stream for a game that it has yet to be sent.
    server.start()
    all_sent(phone)
    phone.until(lambda: game.view()["over"], "the other game to be sent")
    assert exported(game) == causeway
    assert phone.context.request.get(address.removesuffix("more") + "export").json() == airborne
    phone.tab("Play")
    phone.press()  # The server takes the forms of a page that the phone made.
    assert len(phone.context.request.get(phone.page.url + "export").json()["history"]) == phone.rev + 1


def test_on_plain_http_an_open_page_outlives_a_lost_reply_and_a_conflict(new_phone, server, network, game):
    phone = ready(new_phone(through=network, host=INSECURE, offline=True).join(game))
    phone.allow("status of 404")
    phone.tab("More")
    expect(phone.find("#offline-help")).to_contain_text("only an open page plays on")

    phone.follow("Dice tray")
    before = game.rev
    network.fault = "lost replies"
    phone.act(phone.page.get_by_role("button", name="D20"))
    seen = json.loads(saved_file(phone))["history"][-1]
    assert game.rev > before
    network.fault = None
    all_sent(phone)
    assert [
        roll["face"] for line in game.log(before) if not line["undone"] for roll in line["rolls"]
    ] == seen["dice"]

    network.fault = "cut"
    phone.tab("Play")
    phone.press()
    game.act("note", text="Said elsewhere")
    network.fault = None
    all_sent(phone)
    assert game.view()["step"]["title"] == "Indirect fire"
    assert [line["undone"] for line in game.log() if line["text"].endswith("Said elsewhere")] == [False]

    # Both sides mend the same note, which is a real clash.
    network.fault = "cut"
    phone.tab("Log")
    phone.follow(phone.find(".log a").filter(has_text="Said elsewhere").first)
    phone.act("Strike this")
    note = next(line["rev"] for line in game.log() if line["text"].endswith("Said elsewhere"))
    game.act("amend", args={"of": note, "args": {"text": "Said again"}})
    network.fault = None
    phone.follow("Compare")
    expect(phone.find("main .log")).to_contain_text(re.compile("Struck: the note.*Said again", re.S))
    assert violations(phone) == []
    phone.act("Keep this phone's")
    all_sent(phone)
    assert not any("Said" in line["text"] and not line["undone"] for line in game.log())
    assert json.loads(saved_file(phone)) == exported(game)

    server.kill()
    phone.follow(phone.find("[href^='print/']").first)
    expect(phone.find(".sheet")).to_be_visible()
    expect(phone.find(".toolbar")).to_have_css("display", "flex")
    phone.follow("Back")
    home(phone)
    quick_start(phone, "Airborne!")
    phone.press()
    phone.page.go_back()
    expect(phone.heading).to_have_text("Your games")


def test_a_metered_phone_is_asked_and_each_trouble_is_told_and_loses_nothing(
    new_phone, server, network, game
):
    player = new_phone(through=network, offline=True)
    fetched = []
    player.context.on("request", lambda request: fetched.append(request.url))
    player.join(game, "us").tab("Play")
    player.until(lambda: player.page.evaluate("!!navigator.serviceWorker.controller"), "the service worker")

    phone = new_phone(through=network, offline=True)
    phone.context.add_init_script("Object.defineProperty(navigator, 'connection', {value: {saveData: true}})")
    phone.join(game)
    expect(phone.find("#notices")).to_contain_text(re.compile(r"Download \d MB, once"))
    assert phone.page.workers == []
    network.fault = "cut"
    phone.tap("Download")
    expect(phone.find("#notices")).to_contain_text(re.compile("Python could not be loaded.*quote “.+”"))
    network.fault = None
    phone.press()
    phone.tap("Try again")
    ready(phone)

    server.kill()
    player.page.reload()
    expect(player.find("main")).to_contain_text(re.compile("Out of date.*Indirect fire", re.S))
    assert not [address for address in fetched if "/runtime/" in address]

    before, [worker] = phone.rev, phone.page.workers
    worker.evaluate(FULL)
    phone.tap(phone.big)
    expect(phone.error).to_contain_text("storage is full")
    assert phone.rev == before
    worker.evaluate("delete self.full")
    phone.press()

    first, phone.page = phone.page, phone.context.new_page()
    phone.page.goto(first.url)
    expect(phone.find("#notices")).to_contain_text("also open in another tab")
    phone.press()
    expect(first.locator("[data-rev]")).to_have_attribute("data-rev", str(before + 2))

    # A reload once the server is back must not show its older game.
    phone.context.route("**/sync", lambda route: route.abort())
    server.start()
    phone.page.reload()
    phone.shows(before + 2)
    assert game.rev == before
    phone.context.unroute("**/sync")
    all_sent(phone)
    assert game.rev == before + 2


def test_a_mend_with_no_server_is_sent_later(profile, server, network):
    game = server.new_game()
    game.act("quick_start")
    sticks = game.play_to("us_maneuver").facts["sticks"]
    point = sticks[0]["d20"] % 20 + 1
    phone = ready(profile.open(f"http://localhost:{network.port}").join(game))
    server.kill()

    phone.tab("Log")
    phone.follow(phone.find(".log a").filter(has_text=f"{sticks[0]['name']} lands"))
    phone.tap(phone.find(".face:visible").last)
    phone.tap(phone.find(f"#keypad [data-face='{point}']"))
    phone.act("Change this")
    expect(phone.find(".log .badge")).to_contain_text(["replaced"])
    phone.tap(phone.find(".empty-steps summary").first)
    phone.follow(phone.find(".empty-steps[open] .link").first)
    phone.follow("Forces then")
    phone.act("Easy para 3")
    expect(phone.find("#said")).to_contain_text("Entered late")

    server.start()
    all_sent(phone)
    assert (game.rev, game.facts["sticks"][0]["d20"]) == (phone.rev, point)
