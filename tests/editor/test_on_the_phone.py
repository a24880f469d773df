"""The editor works with no server, and the phone's scenarios stay the same as the server's."""

import json

import pytest

from companion.editor import drafts
from tests.editor.writing import HOUSE, RAID, key_in, text_in
from tests.phone.fake_phone import FakePhone
from tests.web.forms import Page


class Alone(FakePhone):
    def tap(self, key, do, text=None, **typed):
        page = Page(self.page(f"editor/{key}/text")["text"])
        edition = page.all(name="edition")[0]["value"]
        return self.page(f"editor/{key}/text", do=do, text=text or text_in(page), edition=edition, **typed)

    def upload(self, text):
        return key_in(self.page("editor/upload", file=text.encode())["address"])

    def texts(self):
        links = Page(self.page("editor/")["text"]).all(tag="a")
        return [self.page(f"{each['href'][1:]}/file")["text"] for each in links if each.get("class") == "row"]

    def ask(self):
        """Send the phone's message and return the server's reply, without giving it to the phone."""
        return self.client.post("/editor/sync", json=json.loads(self.call("scenarios_outgoing")))

    def meet(self, reply=None):
        self.call("scenarios_news", text=(reply or self.ask()).text)

    @property
    def waiting(self):
        return json.loads(self.call("scenarios_outgoing"))["changed"]


@pytest.fixture
def phone(writer):
    phone = Alone(writer.client)
    phone.meet()
    return phone


@pytest.mark.parametrize("text", [RAID, HOUSE], ids=["own", "variant"])
def test_a_scenario_is_written_and_played_alone_and_both_reach_the_server(writer, phone, text):
    key = phone.upload(text)
    page = Page(phone.page(f"editor/{key}/edit?part=tables")["text"])
    form = dict(page.values(*page.all(id="builder"))) | {"tables:new": "Omens", "do": "save"}
    phone.page(f"editor/{key}/edit?part=tables", **form)
    phone.page(f"editor/{key}/paste?kind=table", do="accept", text="Signs\n1-3\tGood\n4-6\tBad")
    assert "No problems found" in phone.tap(key, "check")["text"]
    id = phone.tap(key, "try")["address"].split("/")[1]
    phone.tap(key, "check", "broken")
    phone.restart()
    assert phone.do(id, "next")["status"] == 200
    tables = phone.page(f"games/{id}/referee/tables")["text"]
    assert ("Omens" in tables, "Signs" in tables) == (True, True)
    phone.sync(id)
    phone.meet()
    assert phone.servers_file(id)["scenario"] == phone.file(id)["scenario"]
    assert (writer.texts()[-1], phone.waiting) == ("broken", {})


def test_the_servers_saves_and_deletions_reach_the_phone(writer, phone):
    assert phone.page("games", scenario="raid")["address"].startswith("games/")
    writer.tap("check", f"{RAID}# later\n")
    phone.meet()
    assert phone.texts() == [f"{RAID}# later\n"]
    writer.tap("delete")
    phone.meet()
    assert phone.texts() == []
    assert phone.ask().json["copies"] == {}


def test_a_change_is_undone_on_the_other_side(writer, phone):
    key = writer.key
    for number in (1, 2):
        phone.tap(key, "check", f"{RAID}# {number}\n")
    phone.meet()
    writer.open(f"/editor/{key}")
    writer.submit("builder", do="undo")
    phone.meet()
    assert phone.texts() == [f"{RAID}# 1\n"]
    edition = Page(phone.page(f"editor/{key}")["text"]).all(name="edition")[0]["value"]
    phone.page(f"editor/{key}", do="undo", edition=edition)
    assert phone.texts() == [RAID]


def test_a_deletion_and_its_undoing_reach_the_server(writer, phone):
    key = writer.key
    phone.tap(key, "delete")
    phone.meet()
    assert writer.texts() == []
    assert phone.page(f"editor/{key}/restore", csrf_token="")["address"] == "editor/"
    phone.meet()
    assert writer.texts() == [RAID]


def test_changes_in_both_places_are_both_kept_once(writer, phone):
    phone.tap(writer.key, "check", f"{RAID}# phone\n")
    writer.tap("check", f"{RAID}# server\n")
    phone.ask()  # The reply is lost.
    phone.meet()
    assert [text.split("# ")[1] for text in writer.texts()] == ["phone\n", "server\n"]
    assert (phone.texts(), phone.waiting) == (writer.texts(), {})


def test_typing_while_a_reply_is_on_its_way_is_not_taken_back(writer, phone):
    key = writer.key
    phone.tap(key, "check", f"{RAID}# one\n")
    reply = phone.ask()
    phone.tap(key, "check", f"{RAID}# two\n")
    phone.meet(reply)
    phone.meet()
    assert phone.texts() == writer.texts() == [f"{RAID}# two\n"]


def test_what_the_server_lost_goes_up_again(server, writer, phone):
    server.sql("DELETE FROM own_scenarios")
    phone.meet()
    phone.meet()
    assert writer.texts() == [RAID]


def test_what_the_server_refuses_stays_on_the_phone(writer, phone, monkeypatch):
    phone.upload(HOUSE)
    with monkeypatch.context() as patch:
        patch.setattr(drafts, "MOST_DRAFTS", 1)
        phone.meet(reply := phone.ask())
    assert "the limit" in reply.json["refused"]
    assert (phone.texts(), writer.texts()) == ([RAID, HOUSE], [RAID])
    phone.meet()
    assert writer.texts() == [RAID, HOUSE]


def test_the_host_key_guards_a_phones_saves_too(writer, phone, monkeypatch):
    phone.upload(HOUSE)
    monkeypatch.setattr("companion.web.host.may_create", lambda: False)
    phone.meet(reply := phone.ask())
    assert "host key" in reply.json["refused"]
    assert (phone.texts(), writer.texts()) == ([RAID, HOUSE], [RAID])
