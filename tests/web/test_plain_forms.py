"""A game's pages in a browser without JavaScript."""

from urllib.parse import urljoin

import pytest

from tests.web.clients import ok
from tests.web.forms import Browser


def typed_dice(phone):
    return [tag["value"] for tag in phone.page.all(name="_die")]


def test_a_join_link_seats_the_browser_and_opens_the_game(phone, referee):
    assert referee.token not in phone.address
    assert [tag["data-rev"] for tag in phone.page.having("data-rev")] == ["0"]
    assert len(phone.page.having("data-primary")) == 1


def test_a_browser_has_only_the_seats_that_it_joined(server, game, phone):
    player, before = Browser(server, f"/join/{game.us.token}"), server.everything()
    for browser in (player, Browser(server)):
        for page in ("", "log", "export", "print/dispersal", "print/dispersal.pdf"):
            assert browser.client.get(phone.address + page).status_code == 403
        assert browser.client.get(phone.address + "stream").text.startswith("event: refused\n")
    assert player.send(phone.address, player.filled("act", _do="next")[1]).status_code == 403
    player.open(f"/games/{game.id}/us/")
    assert player.submit("act", _do="next").status_code == 403
    assert player.open("export").status_code == 403
    assert server.everything() == before


def test_the_big_button_posts_and_redirects_into_turn_two(phone, referee):
    for rev in range(1, 40):
        reply = ok(phone.press())
        assert [each.status_code for each in reply.history] == [303]
        assert phone.page.having("data-rev")[0]["data-rev"] == str(rev)
        if "· Turn 2" in phone.page.text:
            break
    assert referee.view["turn"] == 2


def test_a_form_sent_twice_counts_once(phone, referee):
    form = phone.filled(phone.big_form)
    ok(phone.send(*form))
    ok(phone.send(*form))
    assert referee.view["rev"] == 1


def test_two_different_forms_of_one_page_both_count(phone, referee):
    phone.open("log")
    for form in [phone.filled("note", text=text) for text in ("one", "two")]:
        ok(phone.send(*form))
    assert referee.view["rev"] == 2


def test_a_refusal_keeps_what_was_typed(phone, referee):
    phone.open("log")
    text = "</textarea>" + "long " * 500
    assert phone.submit("note", text=text, **{"audience[]": ["", "us"]}).status_code == 422
    assert "2000" in phone.error
    _, kept = phone.filled("note")
    assert (kept["text"], kept.getlist("audience[]")) == (text, ["", "us"])
    assert referee.view["rev"] == 0


def test_a_note_from_an_earlier_step_counts(phone, referee):
    phone.open("log")
    referee.do("next")
    ok(phone.submit("note", text="worth keeping"))
    assert "worth keeping" in referee.log[-1]["text"]


def test_real_dice_are_asked_for_and_a_bad_one_loses_none(phone, referee):
    referee.do("quick_start")
    phone.open("./")
    ok(phone.press(_dice="real"))
    assert [tag["max"] for tag in phone.page.all(name="_die")] == ["8", "20"] * 12
    for bad in ("9", "0", "", "x", "-1", "9" * 5000):
        faces = ["8", "20", bad, *["7"] * 21]
        assert phone.press(_die=faces).status_code == 422
        assert phone.error
        assert typed_dice(phone) == faces
    assert referee.view["rev"] == 1
    ok(phone.press(_die=["8", "20"] * 12))
    assert {(stick["d8"], stick["d20"]) for stick in referee.view["facts"]["sticks"]} == {(8, 20)}


def test_the_choice_of_dice_is_remembered_and_can_be_changed_for_one_roll(phone, referee):
    phone.open("more")
    ok(phone.submit("whose-dice", _dice="real"))
    phone.open("tray")
    phone.submit("tray", sides="6", _dice="app")
    assert referee.view["rev"] == 1
    phone.submit("tray", sides="6")
    assert typed_dice(phone) == [""]
    phone.press(_die="4")
    assert referee.log[-1]["rolls"][0]["face"] == 4


@pytest.mark.parametrize("token", ["none", "wrong", "another browser's"])
def test_a_post_needs_this_browsers_csrf_token(server, game, phone, token):
    tokens = {
        "none": [],
        "wrong": ["é\x00"],
        "another browser's": [Browser(server).filled("games")[1]["csrf_token"]],
    }
    address, data = phone.filled(phone.big_form, csrf_token=tokens[token], scenario="causeway", name="x")
    before = server.everything()
    shelf = [f"/shelf/{game.id}/{change}" for change in ("rename", "delete", "restore", "again", "leave")]
    for target in (address, "/games", "/import", *shelf):
        assert phone.send(target, data).status_code == 400
        assert "Reload" in phone.error
    assert server.everything() == before


def test_a_token_that_has_served_one_browser_does_not_serve_another(server, referee, phone):
    ok(phone.press())
    other = Browser(server, f"/join/{referee.token}")
    ok(other.press())
    assert other.send(*phone.filled(phone.big_form)).status_code == 400
    assert referee.view["rev"] == 2


def test_a_malformed_form_gets_a_page_that_says_so(server, phone):
    root, before = phone.address, server.everything()
    for typed, status in [
        ({"_rev": "soon"}, 400),
        ({"_rev": "9" * 5000}, 400),
        ({"_key": "a\x00"}, 400),
        ({"_do": ""}, 400),
        ({"_do": "teleport"}, 422),
        ({"text": "a\x00b"}, 422),
        ({"text[]": ["a", "b"]}, 422),
        ({"audience[]": "nobody"}, 422),
        ({"text": "x" * 1_000_000}, 413),
    ]:
        phone.open(urljoin(root, "log"))
        assert phone.submit("note", **typed).status_code == status, typed.keys()
        assert phone.error
    assert server.everything() == before


def test_a_mistyped_address_leads_somewhere(phone):
    root = phone.address
    assert phone.open("nothing").status_code == 404
    for page in (
        *("form", "dice", "form?_do=teleport", "form?_do=correct&what=%00", "dice?_do=roll_dice&sides=x"),
        *("log?_before=-1", "log?_before=999999999", "./?_said=999999999", "form?_back=//example.invalid"),
    ):
        ok(phone.open(urljoin(root, page)))
        assert phone.address.startswith(root)
