"""The rehearsal page, as a browser with no scripts and a phone with no server use it."""

import re
import threading

import gevent
import pytest
from markupsafe import Markup

from companion.rehearsal import in_parts
from companion.rehearsal.runs import Rehearsal
from companion.web import limits
from tests.editor.writing import Writer
from tests.phone.fake_phone import FakePhone
from tests.web.forms import Browser, Page

HOUSE = 'id = "short"\ntitle = "Short <b>way</b>"\nextends = "causeway"\nturns = 6\n'


@pytest.fixture(autouse=True)
def five_games_a_request(monkeypatch):
    monkeypatch.setattr(in_parts, "SLICE_SECONDS", 0)
    in_parts._runs.clear()


@pytest.fixture
def browser(server):
    return Browser(server)


def figure(html, name):
    """Return the words on a figure's card."""
    return Markup(re.search(f'<section id="figure-{name}".*?</section>', html, re.DOTALL)[0]).striptags()


def link(page, label):
    return next(each["href"] for each in page.all(tag="a") if each["text"].startswith(label))


def test_it_reloads_itself_until_done_and_stop_keeps_the_figures_so_far(browser):
    first = browser.open("/rehearse/causeway?games=12")
    assert 'http-equiv="refresh"' in first.text
    assert "5 of 12 games" in browser.page.text
    assert "cannot tell who wins" in browser.page.text
    assert "The US occupies the checkpoint in turn 1" in browser.page.text
    stop, killed = link(browser.page, "Stop"), figure(first.text, "killed_in_drop")
    browser.open("/rehearse/causeway?games=12")
    assert 'http-equiv="refresh"' not in (last := browser.open("/rehearse/causeway?games=12").text)
    assert "From 12 games." in " ".join(browser.page.text.split())
    assert figure(last, "killed_in_drop") != killed
    for _ in ("while it is kept", "and after a restart"):
        assert 'http-equiv="refresh"' not in (stopped := browser.open(stop).text)
        assert figure(stopped, "killed_in_drop") == killed
        in_parts._runs.clear()


def test_a_draft_stands_beside_its_original_in_one_tap_and_only_for_its_writer(server, browser):
    writer = Writer(server)
    writer.upload(HOUSE)
    writer.open("/rehearse/short")
    reply = writer.open(link(writer.page, "Compare with Causeway"))
    assert "<b>way</b>" not in reply.text
    assert figure(reply.text, "turns") == "Turns played A 6 in every game. B 12 in every game."
    assert "A Never. B In turn" in figure(reply.text, "arrival:us_recon")
    assert "The same in both." in figure(reply.text, "killed_in_drop")
    assert browser.open("/rehearse/short").status_code == 404
    assert browser.open("/rehearse/causeway?with=short").status_code == 422


def test_a_draft_with_problems_leads_to_the_editor(server):
    writer = Writer(server)
    writer.upload(HOUSE.replace("turns = 6", "turns = 0"))
    writer.open("/rehearse/short")
    assert writer.address.startswith("/editor/")


def test_an_option_is_compared_by_its_form(browser):
    browser.open("/rehearse/bridgehead")
    fields = {each["name"]: each["value"] for each in browser.page.all(tag="input", type="number")}
    query = "&".join(f"{name}={value}" for name, value in (fields | {"option-attacker_units": 4}).items())
    html = browser.open(f"/rehearse/bridgehead?{query}").text
    assert "The Attacker's units: 4 (was 6)" in browser.page.text
    assert "A In turn 5 of every game. B In turn 3 of every game." in figure(html, "last_from:portal")


def test_bars_are_as_tall_as_their_shares(browser):
    html = browser.open("/rehearse/causeway?lever=more_tanks").text
    chart = re.search(r'id="figure-strength:us".*?</svg>', html, re.DOTALL)[0]
    bars = [[each for each in Page(chart).all(tag="rect") if each["class"] == f"version-{n}"] for n in (1, 2)]
    shares = [int(each) for each in re.findall(r": (\d+)% against", chart) if each != "0"]
    assert sum(shares) == 100
    scales = [float(bar["height"]) / share for bar, share in zip(bars[0], shares, strict=True)]
    assert max(scales) == pytest.approx(min(scales), rel=0.01)
    # The lever adds two stands to every game, so its bars are the same but further right.
    assert [each["height"] for each in bars[1]] == [each["height"] for each in bars[0]]
    assert float(bars[1][0]["x"]) > float(bars[0][0]["x"]) + 2 * float(bars[0][0]["width"])


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("games=10001", "from 1 to 10000"),
        ("lever=luck", "no such balance lever"),
        ("option-first_band=0", "from 1 to 100"),
        ("option-luck=1", "does not take"),
        ("seed[]=1", "give some text"),
    ],
)
def test_a_bad_address_gets_a_reason(browser, query, reason):
    assert browser.open(f"/rehearse/causeway?{query}").status_code == 422
    assert reason in browser.page.text


def test_games_go_on_while_a_rehearsal_is_played(server, referee, monkeypatch):
    played, play = threading.Event(), Rehearsal.play
    monkeypatch.setattr(Rehearsal, "play", lambda *given: played.wait(30) and play(*given))
    rehearsing = gevent.spawn(server.client.get, "/rehearse/causeway")
    gevent.sleep(0.05)
    assert referee.do("next")["rev"] == 1
    assert not rehearsing.ready()
    played.set()
    assert rehearsing.get().status_code == 200


def test_one_address_may_ask_only_so_often(server, monkeypatch):
    monkeypatch.setitem(limits._RATES, "rehearsal.show", limits.REHEARSALS._replace(per_minute=1))
    assert [server.client.get("/rehearse/france_1940").status_code for _ in range(2)] == [200, 429]


def test_the_phone_alone_gives_the_servers_figures(server, browser):
    html = browser.open("/rehearse/causeway?lever=more_tanks&games=5").text
    in_parts._runs.clear()
    answer = FakePhone(server.client).page("rehearse/causeway", lever="more_tanks", games="5")
    assert answer["address"] == "rehearse/causeway?lever=more_tanks&games=5"
    for name in ("killed_in_drop", "arrival:more_tanks"):
        assert figure(answer["text"], name) == figure(html, name)
