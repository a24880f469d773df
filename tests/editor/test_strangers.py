"""On a shared server, a scenario is its writer's alone, and its text is only ever text."""

import re

import pytest

from companion import scenario_files
from tests.editor.writing import RAID, Writer
from tests.web.clients import Server

pytestmark = pytest.mark.both_databases

THEIRS = RAID.replace("Dawn raid", "Theirs")


def test_another_referee_can_neither_read_nor_replace_it(server, writer):
    stranger, address = Writer(server), f"/editor/{writer.key}"
    assert "raid" not in stranger.offered()
    for path in (
        address,
        f"{address}/file",
        f"{address}/text",
        f"{address}/forces",
        "/scenarios/raid/report",
    ):
        assert stranger.open(path).status_code == 404
    assert stranger.start("raid").status_code == 404
    assert stranger.client.post("/editor/sync", json={"has": {}, "changed": {}}).json["keys"] == []
    stranger.upload('id = "spy"\ntitle = "Spy"\nextends = "raid"\n')
    assert "is ready to play" not in stranger.page.text

    stranger.upload(THEIRS)
    stranger.send(address, stranger.form("delete", THEIRS)[1])
    change = {writer.key: {"text": THEIRS, "deleted": True}}
    stranger.client.post("/editor/sync", json={"has": {}, "changed": change})
    assert writer.texts() == [RAID]
    assert "Dawn raid" in writer.start("raid").text
    assert "Theirs" in stranger.start("raid").text


@pytest.mark.parametrize("line", ['id = "causeway"', '"id" = "causeway"'])
def test_an_installed_scenario_cannot_be_shadowed(writer, line):
    writer.upload(THEIRS.replace('id = "raid"', line))
    assert "1 problem" in writer.page.text
    assert "Theirs" not in writer.start("causeway").text


def test_the_host_key_guards_saving(tmp_path):
    server = Server(tmp_path / "data", host_key="open sesame")
    writer = Writer(server, "/editor/")
    token = {"csrf_token": writer.page.all(name="csrf_token")[0]["value"]}
    for address in ("new", "upload", "0123456789ab/restore", "0123456789ab"):
        assert writer.send(f"/editor/{address}", token | {"text": RAID}).status_code == 403
    assert (writer.text, server.sql("SELECT * FROM own_scenarios")) == (RAID, [])
    writer.open("/")
    writer.submit("host", key="open sesame")
    writer.upload(RAID)
    assert writer.texts() == [RAID]
    server.stop()


@pytest.mark.parametrize(
    "body",
    [{"json": []}, {"json": {"has": {}}}, {"data": '{"has": {}, "changed": {}}'},
     {"json": {"has": {}, "changed": {"../x": {"text": "", "deleted": False}}}}],
)  # fmt: skip
def test_sync_takes_only_what_a_phone_sends(writer, body):
    assert writer.client.post("/editor/sync", **body).status_code == 400


WORDS = "{{ 7*7 }}<script>x</script>"
EVERY_TEXT = """id = "words"
title = "@"
summary = "@"
credit = "@"
turns = 1
sides = [{ id = "red", name = "@" }, { id = "blue", name = "Blue" }]
setup = [{ id = "lay", title = "@", text = "@", checklist = ["@"] }]
phases = [{ id = "move", title = "@", text = "@", button = "@", side = "red" }]
reminders = [{ text = "@", steps = ["move"] }]
flags = [{ id = "alarm", label = "@" }]
counters = [{ id = "fuel", label = "@" }]
cups = [{ id = "bag", label = "@", kinds = [{ id = "chit", name = "@" }] }]
roster.elements = [{ id = "coy", name = "@", side = "red", note = "@", stands = [{ name = "@" }] }]
# </textarea>@
[[tables]]
id = "luck"
title = "@"
dice = "D6"
columns = ["@", "B"]
modifiers = [{ amount = 1, reason = "@" }]
rows = [{ range = "1-6", cells = ["@", "@"] }]
""".replace("@", WORDS)


def assert_only_text(reply):
    assert "<script>x" not in reply.text
    assert "49&lt;script" not in reply.text
    assert "{{ 7*7 }}&lt;script" in reply.text


def test_no_text_is_run_as_a_template_or_a_script(server):
    writer = Writer(server)
    assert_only_text(writer.upload(EVERY_TEXT))
    assert (writer.text, "is ready to play" in writer.page.text) == (EVERY_TEXT, True)
    for page in ("", "/forces", "/edit?at=tables.0", "/edit?at=phases.0", "/edit?part=tracked"):
        assert_only_text(writer.open(f"/editor/{writer.key}{page}"))
        assert "<script>x" not in "".join(each["srcdoc"] for each in writer.page.having("srcdoc"))
    writer.open(f"/editor/{writer.key}/paste?kind=table")
    assert_only_text(writer.submit("paste", text=f"{WORDS}\n1-3\t{WORDS}\n{WORDS}\tB\n4-6\tC"))
    writer.open_text()
    assert_only_text(writer.tap("check", f'{EVERY_TEXT}"{WORDS}" = 1\n'))
    writer.tap("try", EVERY_TEXT)
    writer.press()
    game = re.match(r"/games/\w+/referee/", writer.address)[0]
    seen, waiting = set(), ["/", "/editor/", game]
    while waiting:
        seen.add(address := waiting.pop())
        assert_only_text(writer.open(address))
        if address.startswith(game) and "/print/" not in address:
            pages = [
                each["href"] for each in writer.page.all(tag="a") if re.fullmatch(r"[a-z/]+", each["href"])
            ]
            waiting += (
                {game + each for each in pages if each[0] != "/" and each != "export"} - seen - {*waiting}
            )
    assert {game + name for name in ("forces", "log", "more", "tables")} <= seen
    assert "words" not in scenario_files.installed()


def test_an_event_is_offered_only_its_organisers_scenarios(server, writer):
    assert "Dawn raid" not in Writer(server, "/events/new").page.text
    writer.open("/events/new")
    writer.submit("plan", name="Club night", **{"g1-source": "new.raid", "g1-count": "2"})
    assert ("Dawn raid" in writer.page.text, server.sql("SELECT count(*) FROM games")) == (True, [(2,)])
