"""A draft's two links: one to play or copy it, and one to edit it from another device."""

import re
from urllib.parse import urlsplit

import pytest

from companion.editor import drafts
from companion.store.sharing import editors
from tests.editor.sharing import BOOK, LONG, ON_THE_BOOK, Device
from tests.editor.writing import RAID
from tests.phone.fake_phone import FakePhone
from tests.web.clients import Server
from tests.web.forms import Page

both_databases = pytest.mark.both_databases
THEIRS = RAID.replace("Dawn raid", "Theirs").replace("turns = 2", "turns = 5")


@pytest.fixture
def author(server):
    return Device(server)


@pytest.fixture
def other(server):
    return Device(server)


@pytest.fixture
def key(author):
    return author.add(RAID)


def test_opening_the_pages_changes_nothing(server, author, other, key):
    before = server.everything()
    author.open(f"/editor/{key}/share?link=edit")
    assert server.everything() == before
    links = [author.link(key, kind) for kind in ("play", "edit")]
    other.add(THEIRS)
    before = server.everything()
    for link in links:
        assert "Dawn raid" in other.open(link).text
    assert server.everything() == before


def test_the_link_to_play_starts_a_game_of_the_latest_text_and_gives_no_more(server, author, other, key):
    link = author.link(key)
    author.change(key, "Movement", "Rowing")
    other.open(link)
    other.submit("games")
    assert (other.address.startswith("/games/"), "Rowing" in other.page.text) == (True, True)
    assert other.post(f"{link}/edit").status_code == 403
    assert other.open(f"/editor/{key}/share").status_code == 404
    assert other.post(f"/editor/{key}/share", do="withdraw").status_code == 404
    assert other.texts() == []


def test_a_copy_goes_its_own_way(author, other, key):
    copy = other.take(author.link(key), "copy")
    other.change(copy, "Movement", "Rowing")
    author.change(key, "turns = 2", "turns = 3")
    assert other.texts() == [RAID.replace("Movement", "Rowing")]
    assert author.texts() == [RAID.replace("turns = 2", "turns = 3")]


@pytest.mark.parametrize("how", ["copy", "edit"])
def test_a_variant_brings_its_base_and_each_variant_keeps_its_own(author, other, key, how):
    author.add(THEIRS.replace('"raid"', '"private"'))
    other.add(THEIRS)
    other.add(LONG.replace("Long raid", "Their variant"))
    other.take(author.link(author.add(LONG), "play" if how == "copy" else "edit"), how)
    assert other.playable() == {"Theirs": 5, "Their variant": 5, "Dawn raid": 2, "Long raid": 2}
    assert author.texts()[::2] == [RAID, LONG]


def test_a_rulebook_comes_along_and_still_changes_the_scenario_whose_id_has_changed(author, other):
    author.add(BOOK)
    link = author.link(author.add(ON_THE_BOOK))
    other.add(THEIRS)
    other.add(BOOK.replace("turns = 7", "turns = 4"))
    other.take(link, "copy")
    assert other.playable() == {"Theirs": 5, "By the book": 7}


def test_a_base_that_is_there_already_is_not_copied_again(author, other, key):
    other.take(author.link(key), "copy")
    other.take(author.link(author.add(LONG)), "copy")
    assert other.texts() == [RAID, LONG]


def test_a_rulebook_is_tried_and_copied(author, other):
    link = author.link(author.add(BOOK))
    other.open(link)
    other.submit("games")
    assert other.address.startswith("/games/")
    other.take(link, "copy")
    assert other.texts() == [BOOK]


def test_a_draft_with_problems_is_copied_but_not_played(server, author, other):
    link = author.link(author.add(broken := f"{RAID}oops = \n"))
    assert "It has problems" in author.page.text
    assert other.post(f"{link}/games").status_code == 422
    other.take(link, "copy")
    assert (other.texts(), server.sql("SELECT * FROM games")) == ([broken], [])


@both_databases
def test_both_devices_edit_one_draft_and_so_do_their_phones(author, other, key):
    theirs = other.take(author.link(key, "edit"), "edit")
    other.change(theirs, "Movement", "Rowing")
    author.change(key, "turns = 2", "turns = 3")
    assert author.texts() == other.texts() == [RAID.replace("Movement", "Rowing").replace("= 2", "= 3")]

    phone = FakePhone(author.client)
    phone.call("scenarios_news", text=author.sync().text)
    assert "Rowing" in phone.page(f"editor/{key}/file")["text"]


def test_of_two_changes_at_once_neither_is_lost(author, other, key):
    theirs = other.take(author.link(key, "edit"), "edit")
    author.change(key, "Movement", "Rowing")
    other.save(theirs, RAID.replace("Movement", "Sailing"), made_from=RAID)
    assert ["Sailing" in text for text in author.texts()] == [True]
    assert [("Sailing" in text, "Rowing" in text) for text in other.texts()] == [(True, False), (False, True)]


def test_the_edit_link_opened_twice_or_by_its_author_adds_nothing(author, other, key):
    link = author.link(key, "edit")
    for device in (author, other, other):
        device.post(f"{link}/edit")
        assert device.texts() == [RAID]


@both_databases
@pytest.mark.parametrize("do", ["withdraw", "replace"])
def test_a_device_that_is_shut_out_keeps_a_copy_and_changes_nothing(author, other, key, do):
    variant = author.add(LONG)
    play, edit = author.link(variant), author.link(variant, "edit")
    other.take(edit, "edit")
    base = next(iter(other.drafts()))
    way_back = [other.link(base, "edit"), other.link(other.add(LONG.replace("long", "longer")), "edit")]

    author.post(f"/editor/{variant}/share?link=edit", do=do)
    assert bool(author.page.all(id="link")) == (do == "replace")
    assert [other.open(link).status_code for link in (edit, way_back[0], play)] == [404, 404, 200]
    other.post(f"{way_back[1]}/edit")
    other.change(base, "turns = 2", "turns = 9")
    assert author.texts() == [RAID, LONG]
    assert other.playable() == {"Dawn raid (own copy)": 9, "Long raid (own copy)": 9, "Long raid": 9}


@pytest.mark.parametrize("changed", [False, True])
def test_a_device_that_is_let_back_in_loses_nothing(author, other, key, changed):
    theirs = other.take(author.link(key, "edit"), "edit")
    author.post(f"/editor/{key}/share?link=edit", do="replace")
    if changed:
        other.change(theirs, "turns = 2", "turns = 9")
    assert other.take(author.link(key, "edit"), "edit") == theirs
    assert other.playable() == {"Dawn raid": 2} | ({"Dawn raid (own copy) (set aside)": 9} if changed else {})


def test_replacing_the_link_to_play_leaves_the_editors_in(author, other, key):
    old, theirs = author.link(key), other.take(author.link(key, "edit"), "edit")
    other.post(f"/editor/{theirs}/share", do="replace")
    assert [other.open(link).status_code for link in (old, author.link(key))] == [404, 200]
    assert other.link(theirs) == author.link(key)


def test_a_second_tap_on_make_keeps_the_link(author, key):
    link = author.link(key)
    author.post(f"/editor/{key}/share", do="make")
    assert author.link(key) == link


def test_an_editor_cannot_reach_another_draft_by_naming_it_as_the_base(author, other, key):
    author.add(THEIRS.replace('"raid"', '"private"'))
    play, edit = author.link(key), author.link(key, "edit")
    theirs = other.take(edit, "edit")
    other.save(theirs, LONG.replace('"raid"', '"private"'), made_from=RAID)
    other.post(f"/editor/{theirs}/share", do="include")
    other.take(play, "copy")
    other.post(f"{edit}/edit")
    assert not any("Theirs" in text for text in other.texts())

    assert "It now needs your “Theirs”" in Page(author.open(f"/editor/{key}/share").text).text
    author.post(f"/editor/{key}/share", do="include")
    other.take(edit, "edit")
    assert other.playable()["Long raid"] == 5


def test_a_new_base_takes_its_id_from_the_other_devices_own_draft(author, other, key):
    variant = author.add(THEIRS.replace('"raid"', '"long"'))
    edit = author.link(variant, "edit")
    other.take(edit, "edit")
    other.add(THEIRS)
    author.save(variant, LONG, made_from=author.drafts()[variant])
    author.post(f"/editor/{variant}/share", do="include")
    other.take(edit, "edit")
    assert other.playable() == {"Long raid": 2, "Theirs": 5, "Dawn raid": 2}
    assert author.texts() == [RAID, LONG]


def test_a_third_devices_variant_follows_a_change_of_id(server, author, other, key):
    author.add(LONG)
    other.take(author.link(key, "edit"), "edit")
    third = Device(server)
    other.take(third.link(third.add(THEIRS), "edit"), "edit")
    assert other.playable() == {"Dawn raid": 2, "Theirs": 5}
    assert author.playable() == {"Dawn raid": 2, "Long raid": 2}


@both_databases
def test_deleting_stops_the_links_until_it_is_brought_back(server, author, other, key):
    link, theirs = author.link(key), other.take(author.link(key, "edit"), "edit")
    other.save(theirs, RAID, made_from=RAID, deleted=True)
    assert (author.texts(), other.open(link).status_code) == ([], 404)
    author.post(f"/editor/{key}/restore")
    assert (other.texts(), other.open(link).status_code) == ([RAID], 200)

    server.sql("UPDATE own_scenarios SET deleted_at = '2020-01-01 00:00:00'")
    assert author.texts() == other.texts() == server.sql("SELECT * FROM shares") == []


def test_a_device_that_leaves_takes_nothing_from_the_others(author, other, key):
    link = author.link(key)
    other.take(author.link(key, "edit"), "edit")
    author.post(f"/editor/{key}/share", do="leave")
    assert (author.texts(), other.texts(), other.open(link).status_code) == ([], [RAID], 200)
    author.post(f"/editor/{key}/restore")
    assert (author.playable(), other.texts()) == ({"Dawn raid (own copy)": 2}, [RAID])


@pytest.mark.parametrize("how", ["copy", "edit"])
def test_with_no_room_for_all_of_it_nothing_is_added(author, other, key, monkeypatch, how):
    link = author.link(author.add(LONG), "edit")
    other.add(THEIRS)
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 2)
    other.post(f"{link}/{how}")
    assert ("the limit" in other.error, other.texts()) == (True, [THEIRS])


def test_only_so_many_devices_edit_one_draft(author, other, key, monkeypatch):
    monkeypatch.setattr(editors, "MOST_EDITORS", 1)
    other.post(f"{author.link(key, 'edit')}/edit")
    assert ("the limit" in other.error, other.texts()) == (True, [])


@both_databases
def test_the_code_can_be_typed_and_wrong_ones_are_limited(author, other, key):
    code = author.link(key).rpartition("/")[2]
    assert re.fullmatch(r"(\w{4}-){3}\w{4}", code)
    assert "Dawn raid" in other.post("/join", code=code.lower().replace("-", " ")).text
    assert [other.open(f"/shared/{wrong}").status_code for wrong in ("-", "%00", code[:-1])] == [404] * 3
    assert [other.post("/join", code="2" * 16).status_code for _ in range(11)] == [404] * 10 + [429]
    assert other.open(f"/shared/{code}").status_code == 200


def test_the_link_holds_the_address_that_other_phones_reach(tmp_path):
    server = Server(tmp_path, public_url="http://games.example.org/")
    author = Device(server)
    author.link(author.add(RAID))
    assert urlsplit(author.page.all(id="link")[0]["href"]).netloc == "games.example.org"
    server.stop()


def test_the_host_key_guards_all_but_looking_and_withdrawing(tmp_path):
    server = Server(tmp_path, host_key="open sesame")
    author, other = Device(server), Device(server)
    author.post("/host", key="open sesame")
    key = author.add(RAID)
    link, before = author.link(key, "edit"), server.everything()
    assert [other.post(f"{link}/{do}").status_code for do in ("games", "copy", "edit")] == [403] * 3
    assert server.everything() == before
    other.open(link)
    other.submit("host", key="open sesame")
    other.submit("edit")
    assert other.texts() == [RAID]
    other.post("/host", key="open sesame", back="/elsewhere.example")
    assert other.address == "/"

    with author.client.session_transaction() as session:
        del session["host"]
    done = [author.post(f"/editor/{key}/share?link=edit", do=do).status_code for do in ("make", "withdraw")]
    assert (done, other.open(link).status_code) == ([403, 200], 404)
    server.stop()


def test_with_no_server_the_page_offers_the_file(author, key):
    phone = FakePhone(author.client)
    phone.call("scenarios_news", text=author.sync().text)
    page = Page(phone.page(f"editor/{key}/share")["text"])
    assert "needs the server" in page.text
    assert phone.page(page.having("download")[0]["href"][1:])["text"] == RAID
    assert "needs the server" in phone.page("shared/ABCD")["text"]
