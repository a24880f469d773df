"""What a deleted game's players are told."""

import pytest

from tests.phone.fake_phone import FakePhone
from tests.web.clients import ok
from tests.web.conventions.event_client import new_event
from tests.web.forms import Browser


def post(browser, address, **fields):
    browser.open("/")
    return ok(browser.send(address, browser.filled("games", **fields)[1]))


def from_home(event, referee, id, deleted):
    post(referee, f"/shelf/{id}/{'delete' if deleted else 'restore'}")


def from_a_phone(event, referee, id, deleted):
    ok(FakePhone(referee.client).send(id, {"has": "0", "changed": {"deleted": deleted}}))


def from_the_desk(event, referee, id, deleted):
    referee.open(f"/organise/{event.token}")
    post(referee, f"/events/{event.id}/tables/{id}", removed="yes" if deleted else "no")


def with_its_event(event, referee, id, deleted):
    referee.open(f"/organise/{event.token}")
    post(referee, f"/events/{event.id}/{'delete' if deleted else 'undelete'}")


@pytest.mark.parametrize("seat", ["us", "table"])
@pytest.mark.parametrize("set_deleted", [from_home, from_a_phone, from_the_desk, with_its_event])
def test_they_are_told_however_it_was_deleted(server, set_deleted, seat):
    event = new_event(server)
    id = event.tables[0]["id"]
    referee, player = (Browser(server, f"/join/{event.seat(1, each).token}") for each in ("referee", seat))
    page = f"/games/{id}/{seat}/"
    stream = player.client.get(f"{page}stream").iter_encoded()
    next(stream)

    set_deleted(event, referee, id, True)
    assert next(stream, None) is None
    assert player.client.get(f"{page}stream").text.startswith("event: deleted\n")
    assert player.open(page).status_code == 404
    assert "This game has been deleted. If it is brought back" in player.page.text
    player.open("/")
    assert "Whoever deleted it can bring it back" in player.page.text
    assert "Bring back" not in player.page.text

    set_deleted(event, referee, id, False)
    ok(player.open(page))


def test_its_owner_is_told_how_to_bring_it_back_and_a_stranger_nothing(server, game, phone):
    page = phone.address
    post(phone, f"/shelf/{game.id}/delete")
    phone.open(page)
    assert "You can bring it back" in phone.page.text
    assert "This game is not here" in Browser(server, page).error


def test_a_refused_deletion_ends_no_stream(server, game):
    player = Browser(server, f"/join/{game.us.token}")
    stream = game.us.get("/stream").iter_encoded()
    player.open("/")
    assert player.send(f"/shelf/{game.id}/delete", player.filled("games")[1]).status_code == 403
    assert b'"rev"' in next(stream)
