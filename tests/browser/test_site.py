"""The static site works below a path on a plain file server."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from companion import scenario_files
from companion.offline import release, site
from companion.pages import forms
from tests.browser.offline_profile import Profile, ready, saved_file
from tests.browser.static_host import Host
from tests.support.random_player import take_a_turn
from tests.support.table import Table

PATH = "/club/companion/"
ACTIONS = 40
ASK = """async (messages) => {
  const { call } = await import(new URL("phone/engine.js", document.querySelector("script").src));
  const replies = [];
  for (const message of messages) replies.push((await call({ call: "page", ...message })).result);
  return replies;
}"""


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "host" / PATH.strip("/")
    site.write(folder)
    return folder


@pytest.fixture
def host(tmp_path, folder):
    host = Host(tmp_path / "host")
    yield host
    host.stop()


def as_form(row):
    pairs = [("_do", row["action"]), ("_rev", str(row["rev"] - 1)), ("_key", f"k{row['rev']}")]
    pairs += [("_dice", "real"), ("_draws", "app"), *forms.as_pairs(row["args"])]
    return pairs + [("_die", str(face)) for face in row["dice"]] + [("_draw", id) for id in row["draws"]]


def check_same_as_here(phone, scenario):
    """Play at random in this Python, and compare the same actions and dice in the phone's."""
    table, chance = Table(scenario), Random(1)
    while len(table.rows) < ACTIONS and not table.view().over:
        take_a_turn(table, chance)
    [made] = phone.page.evaluate(ASK, [{"address": "games", "form": [["scenario", scenario]]}])
    pages = ["log", "more", "tables", "corrections", *(f"print/{name}" for name in table.view().sheets())]
    messages = [{"address": made["address"], "form": [*map(list, as_form(row))]} for row in table.rows[1:]]
    messages += [{"address": made["address"] + name} for name in (*pages, "export")]
    replies = phone.page.evaluate(ASK, messages)
    assert [reply["status"] for reply in replies] == [200] * len(messages), scenario
    there = json.loads(replies[-1]["text"])["history"]
    assert [(row["delta"], row["entries"]) for row in there] == [
        (row["delta"], row["entries"]) for row in table.rows
    ]


def test_it_installs_updates_and_plays_every_scenario_as_the_server_does(
    chromium, host, folder, server, tmp_path, monkeypatch
):
    profile, origin = Profile(chromium, tmp_path / "profile"), f"http://localhost:{host.server_port}"
    phone = profile.open(origin)
    phone.page.goto(PATH)
    ready(phone)
    assert sum((tmp_path / "host" / path[1:]).stat().st_size for path in set(host.asked)) < 10.5e6
    session = phone.context.new_cdp_session(phone.page)
    assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    phone.follow(phone.find(".filled").first)
    phone.press()
    address, rev = phone.page.url, phone.rev

    monkeypatch.setattr(release, "version", lambda: "newer")
    site.write(folder)
    host.asked.clear()
    phone.page.evaluate("navigator.serviceWorker.ready.then((each) => each.update()).then(() => {})")
    expect(phone.find("#notices")).to_contain_text("A new version")
    assert not [path for path in host.asked if "/runtime/" in path]
    host.stop()

    phone = profile.open(origin)
    phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    phone.page.goto(address)
    assert ready(phone).rev == rev
    expect(phone.find("body")).to_have_attribute("data-version", "newer")
    phone.press()
    file = saved_file(phone)
    assert "referee" in server.api("games/import", json.loads(file))["seats"]
    phone.follow(phone.find(".where"))
    phone.find("[type=file]").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": file})
    phone.follow(phone.page.get_by_role("button", name="Import"))
    assert (phone.rev, phone.page.url == address) == (rev + 1, False)

    phone.follow(phone.find(".where"))
    phone.follow("Licences")
    ready(phone).page.reload()
    phone.tap("reportlab")
    expect(phone.find("details[open]")).to_contain_text("ReportLab Inc.")
    phone.follow("Go to the home page")
    phone.follow("Manual")
    phone.follow("At the table")
    phone.follow("without a referee")
    expect(phone.find("#with-no-referee")).to_be_in_viewport()
    phone.follow(phone.find(".brand"))
    phone.follow("Build your own")
    phone.follow("Add house rules")
    phone.follow("Title and length")
    phone.page.get_by_label("Number of turns").fill("9")
    phone.follow(phone.find(".big"))
    phone.follow("Try it")
    expect(phone.find(".track i")).to_have_count(9)

    phone.follow(phone.find(".where"))
    causeway = phone.find("form:has([value=causeway])")
    causeway.get_by_label("Rulebook").select_option("companion_rules")
    phone.follow(causeway.locator("[name=quick]"))
    phone.visit("tables")
    expect(phone.find("main")).to_contain_text("From Companion's own rules")

    for scenario in scenario_files.installed():
        check_same_as_here(phone, scenario)
    profile.close()
    assert [problem for each in profile.phones for problem in each.problems] == []
