"""A scenario can be written, checked, tried and kept with plain forms."""

import threading
from io import BytesIO

import gevent
import pytest

from companion import scenario_files
from companion.editor import drafts
from tests.editor.writing import HOUSE, RAID, Writer

pytestmark = pytest.mark.both_databases

TYPO = RAID.replace('title = "Movement"', 'titel = "Movement"')


def test_the_template_plays_as_it_is_and_can_be_taken_twice(server):
    writer = Writer(server)
    for _ in range(2):
        writer.open("/editor/")
        writer.submit("editor/new")
    writer.open_text()
    writer.tap("check")
    assert writer.status == "Saved. No problems found."
    writer.tap("try")
    assert writer.page.having("data-primary")
    assert len(writer.offered() - set(scenario_files.installed())) == 2


@pytest.mark.parametrize("how", [{}, {"whole": "1"}])
@pytest.mark.parametrize("base", ["commando_raid", "raid"])
def test_a_variant_or_a_copy_is_ready_beside_its_original(writer, base, how):
    writer.open("/editor/")
    writer.submit("editor/new", **{"from": base}, **how)
    writer.open_text()
    assert "is ready to play" in writer.page.text
    assert how or f'extends = "{base}"' in writer.text
    assert len(writer.offered() - {"raid", *scenario_files.installed()}) == 1


def test_a_text_with_faults_is_kept_as_a_draft_and_its_problem_leads_to_the_line(server, writer):
    writer.tap("try", "\n" + TYPO)
    (problem,) = [each for each in writer.page.having("data-line") if each["tag"] == "a"]
    assert "Did you mean “title”?" in writer.page.text
    assert writer.page.all(id=problem["href"][1:])[0]["text"] == 'titel = "Movement"'
    assert "raid" not in writer.offered()
    assert "A draft" in writer.page.text
    writer.start("raid")
    assert writer.status.startswith("No game was started")
    assert writer.texts() == ["\n" + TYPO]


@pytest.mark.parametrize("how", ["try", "home"])
def test_what_fails_in_random_play_never_reaches_a_game(server, writer, how):
    broken = f"{HOUSE}[own]\nrubble = [99]\n# {writer.key}\n"
    editor = writer.address.partition("?")[0]
    if how == "try":
        writer.tap("try", broken)
    else:
        writer.tap("download", broken)  # This saves the text without playing it at random.
        writer.start("long_way")
    assert "found by playing it at random" in writer.page.text
    assert server.sql("SELECT id FROM games") == []
    assert "long_way" not in writer.offered()
    assert "is ready to play" not in writer.open(editor).text


def test_what_fails_in_random_play_never_reaches_an_events_tables(server, writer):
    writer.tap("download", f"{HOUSE}[own]\nrubble = [99]\n# {writer.key}\n")
    writer.open("/events/new")
    writer.submit("plan", name="Club night", **{"g1-source": "new.long_way"})
    assert "played at random" in writer.page.text
    assert server.sql("SELECT id FROM games") == []


def test_a_friends_scenario_with_the_same_id_does_not_replace_ones_own(writer):
    theirs = RAID.replace("Dawn raid", "The ford")
    writer.upload(theirs)
    assert "it has a new one" in writer.uploaded.text
    writer.upload(f"{theirs}# Corrected\n")
    assert writer.texts() == [RAID, theirs.replace('"raid"', '"raid_2"') + "# Corrected\n"]


def test_a_stale_tab_loses_neither_text(writer):
    first, second = (writer.form("check", f"{RAID}# {name}\n") for name in ("first", "second"))
    idle = writer.form("check")
    writer.send(*first)
    writer.send(*first)  # A reload sends the form again.
    writer.send(*idle)
    assert writer.texts() == [f"{RAID}# first\n"]
    writer.send(*second)
    assert "Dawn raid (set aside)" in writer.page.text
    ours, aside = writer.texts()
    assert (ours, aside.endswith("# first\n")) == (f"{RAID}# second\n", True)


def test_a_download_uploads_again_and_what_it_replaced_can_be_brought_back(writer):
    text = RAID.replace("Dawn raid", "Raid à l’aube")
    reply = writer.tap("download", text)
    assert (reply.text, reply.headers["Content-Disposition"]) == (text, "attachment; filename=raid.toml")
    longer = text.replace("turns = 2", "turns = 9")
    writer.upload(longer.replace("\n", "\r\n").encode("utf-16"))
    assert writer.texts() == [longer]
    writer.submit("/restore")
    assert ["turns = 2" in each for each in writer.texts()] == [False, True]


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "empty"), (b"PK\x03\x04", "plain text"), (b'{"format":"companion-game"}', "a saved game"),
     (b"D6,Result\n1-6,Rain", "tap Paste"),
     (RAID.encode() + b"#" * scenario_files.LARGEST_SCENARIO, "256 KB")],
    ids=["empty", "zip", "game", "cells", "big"],
)  # fmt: skip
def test_a_failed_upload_says_why_and_changes_nothing(writer, content, message):
    assert writer.upload(content).status_code == 422
    assert message in writer.error
    assert "Its scenario" not in writer.error
    assert writer.texts() == [RAID]


def test_a_text_that_cannot_be_saved_stays_in_the_box(writer, monkeypatch):
    big = RAID + "# é\n" * 60_000
    assert writer.tap("check", big).status_code == 422
    assert ("the limit is 256 KB" in writer.error, writer.text) == (True, big)
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 1)
    writer.upload(HOUSE)
    assert "which is the limit" in writer.error
    assert writer.texts() == [RAID]


def test_deleting_keeps_the_last_typing_for_thirty_days(server, writer):
    address = writer.address
    writer.tap("delete", TYPO)
    writer.submit("/restore")
    assert writer.texts() == [TYPO]
    writer.open(address)
    writer.tap("delete")
    assert writer.open(address).status_code == 404
    server.sql("UPDATE own_scenarios SET deleted_at = '2020-01-01 00:00:00'")
    assert (writer.texts(), server.sql("SELECT * FROM own_scenarios")) == ([], [])


@pytest.mark.parametrize(
    ("text", "title"), [(RAID, "Dawn raid"), (HOUSE, "The long way")], ids=["own", "variant"]
)
def test_a_game_keeps_its_scenario_through_edits_deletion_and_export(server, text, title):
    writer = Writer(server)
    writer.upload(text)
    editor = writer.address
    writer.tap("try")
    writer.press()
    game = writer.address.partition("?")[0]
    before = writer.client.get(f"{game}export").data
    writer.open(editor)
    writer.tap("delete", text.replace(title, "Changed"))
    assert writer.client.get(f"{game}export").data == before

    stranger = Writer(server)
    stranger.submit("import", file=(BytesIO(before), "game.json"))
    assert title in stranger.page.text
    assert stranger.press().status_code == 200


def test_a_variant_has_its_originals_blank_sheets(writer):
    writer.upload(HOUSE)
    writer.open("/")
    assert writer.page.all(href="/scenarios/long_way/dispersal_blank")
    assert "Movement" in writer.open("/scenarios/raid/reference").text
    assert "The long way" in writer.open("/scenarios/long_way/dispersal_blank").text
    assert writer.client.get("/scenarios/long_way/dispersal_blank.pdf").data.startswith(b"%PDF")


def test_variants_that_extend_each_other_are_drafts(writer):
    writer.upload('id = "a"\ntitle = "A"\nextends = "b"\n')
    writer.upload('id = "b"\ntitle = "B"\nextends = "a"\n')
    assert writer.offered() == {"raid", *scenario_files.installed()}


def test_games_are_answered_during_a_check(server, writer, monkeypatch):
    game, began, answered = server.new_game(), threading.Event(), threading.Event()

    def playtest(scenario):
        began.set()
        return [] if answered.wait(10) else [scenario_files.Problem("", "The game had to wait.")]

    monkeypatch.setattr(scenario_files, "playtest", playtest)
    checking = gevent.spawn(writer.tap, "check", f"{RAID}# Never checked before: {game.id}\n")
    while not began.is_set() and not checking.dead:
        gevent.sleep(0.001)
    assert Writer(server, f"/join/{game.referee.token}").press().status_code == 200
    answered.set()
    checking.get()
    assert (began.is_set(), writer.status) == (True, "Saved. No problems found.")
