"""Games of 0.1.0 go through changes of shape: in the database, in files and on a phone."""

import hashlib
import json

import pytest

from companion.engine import gate
from companion.engine.history import delta, migrations, timeline
from companion.engine.rules import Kept
from companion.phone import games as phone_games
from companion.store import scenario_copies, worker_thread
from companion.store.conventions import standings
from tests.formats.releases import RELEASES, unzipped, updated_phone
from tests.phone.fake_phone import FakePhone
from tests.web.clients import API, Seat, error, ok
from tests.web.conventions.event_client import Event
from tests.web.forms import Browser

SAVED = ["airborne", "bridgehead", "causeway", "commando_raid", "france_1940", "own", "variant", "finished"]


@pytest.fixture
def release():
    return RELEASES[0]


@pytest.fixture
def forget_scenarios():
    """Return a function that empties the caches of scenarios, as installing an update does."""

    def forget():
        for cache in (scenario_copies.scenario_copy, scenario_copies._from_text, phone_games._scenario):
            cache.cache_clear()
        standings._public.cache_clear()

    yield forget
    forget()


@pytest.fixture
def later_version(monkeypatch, forget_scenarios):
    """Pretend that a later version holds something in the state that follows from the turn."""

    def add_phase(state, scenario):
        state["phase"] = {"of": scenario.id, "turns": list(range(state["turn"]))}

    def retitle(data):
        data["title"] += " II"

    later = migrations.Migration(state=add_phase, scenario=retitle)
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, later])
    monkeypatch.setitem(gate.RULES.kept, "phase", Kept(dict[str, str | list[int]], {}))
    forget_scenarios()


def states(history):
    state, found = {}, []
    for row in history:
        state = delta.apply(state, row["delta"])
        found.append(state)
    return found


def added_to(state):
    """Return the keys that a state of 0.1.0 gains. Each scenario is known by a key that it alone has."""
    by_scenario = {
        "last_attack": {"unnamed_losses": []},
        "roll_off": {"failed_checks": {}},
        "out_since": {"settled_cities": []},
        "scored": {"counted": {}, "score_grounds": {}},
        "drops": {"scored": {}, "scored_through": 0, "awarded": {}, "counted": {}, "score_grounds": {}},
    }
    everywhere = {"stopped_in": None, "whole_turns": False, "commanders": [], "last_actions": {}}
    everywhere["briefing_pictures"] = {}
    everywhere["last_turn"] = None
    everywhere["report_lines"] = {}
    everywhere["player_rolls"] = {"who": "commanders", "real_dice": True}
    return everywhere | next((added for key, added in by_scenario.items() if key in state), {})


def with_assets(state):
    """Return a state with Causeway's smoke and barrage as assets. Each stored barrage still falls."""
    if "smoke_fired" in state:
        first, stopped = state.pop("barrage_called"), state.pop("barrage_stopped")
        assert (first, stopped) in ((None, None), (2, None))
        smoke = {f"smoke:{stand}": fired for stand, fired in state.pop("smoke_fired").items()}
        barrage = {"asset": "barrage", "unit": None, "first": 2, "last": 3, "stopped": False, "told": False}
        state["assets_used"] = smoke | ({"barrage": 1} if first else {})
        state["assets_lasting"] = [barrage] if first else []
    return state


def with_drops(state):
    """Return a state with Causeway's sticks, groups and intact company as the record of a drop."""
    if "intact_size" in state:
        sticks, size = state.pop("sticks"), state.pop("intact_size")
        for stick in sticks or []:
            stick.update(element=stick.pop("company"), landing=stick.pop("d8"), point=stick.pop("d20"))
            stick.update(modifier=0, direction=None, distance=None, placed=False, ground=None, lost_there=[])
            for stand in stick["stands"]:
                del stand["commander"]
        record = {"turn": 0, "intact_sizes": [size]} if sticks else {"turn": None, "intact_sizes": []}
        record.update(sticks=sticks or [], intact=[state.pop("intact")], groups=state.pop("groups"), wind=[])
        state["drops"] = {"drop": record}
    return state


def with_arrivals(state):
    """Return a state with its calls, reinforcements and arrivals in one record. No stored game has called."""
    older = [state.pop(key) for key in ("calls", "on_the_road", "reinforcing") if key in state]
    assert not any(older)
    if older or "arriving" in state:
        ids = {stand["name"]: stand["id"] for stand in state["stands"]}
        for progress in state.setdefault("arriving", {}).values():
            came = [each | {"unit": ids[each["name"]]} for each in progress["came"]]
            progress.update(tried=False, rolled={}, answer="", came=came)
        state.update(on_the_way={}, entered=[])
    return state


def with_landings(state):
    """Return a state with Airborne!'s dropped units as the sticks of a drop."""
    if "swimmers" in state:
        old = state.pop("drop") or {"turn": None, "wind": [], "units": []}
        units, stands = old.pop("units"), {each["id"]: each for each in state["stands"]}
        old.update(intact=[], intact_sizes=[], groups={}, sticks=[])
        for each in units:
            id, ground = each["unit"], each["ground"]
            stick = {"name": each["place"], "direction": each["direction"], "distance": each["hexes"]}
            stick.update(element="face_down", landing=None, modifier=0, point=None, placed=each["placed"])
            stick.update(stands=[{"id": id, "name": stands[id]["name"], "status": "good"}])
            stick.update(ground=None if ground == "clear" else ground)
            is_heavy = stands[id]["home"] not in ("lgop", "weapons_team", "engineers", "mortar_81")
            is_fatal = ground == "off_map" or (is_heavy and ground in ("water", "boat"))
            is_fatal |= ground == "town" and stands[id]["home"].endswith("pallet")
            old["sticks"].append(stick | {"lost_there": [id] if is_fatal else []})
        state["drops"] = {"drop": old}
        state["near_koni"] = {each["unit"]: each["koni"] for each in units if each["koni"] != "no"}
        state["attacked_on_landing"] = sorted(each["unit"] for each in units if each["attacked"])
    return state


def as_of_today(history_of_then):
    """Return the states that the history must lead through now."""
    moved = map(with_landings, map(with_assets, states(history_of_then)))
    renamed = [with_drops(with_arrivals(state)) for state in moved]
    return [{"preroll": state.pop("fate"), **state, **added_to(state)} for state in renamed]


def referee_of(server, expected, name):
    game = expected["games"][name]
    return Seat(server, game["id"], game["seats"]["referee"]["token"])


def imported(server, file):
    reply = server.upload(file)
    assert reply.status_code == 201, reply.text
    return Seat(server, reply.json["id"], reply.json["seats"]["referee"])


def file_of(referee):
    return json.loads(referee.export())


def undo_everything(referee):
    view = referee.view
    while any(action["name"] == "undo" for action in view["actions"]):
        view = referee.do("undo", rev=view["rev"], key=f"back-{view['rev']}")


def sent_by_the_old_phone(phone, id, *, whole):
    """Return the message that 0.1.0 makes from its storage: its new rows, or else its whole file."""
    record = json.loads(phone.disk[f"games/{id}"])
    rows = [json.loads(phone.disk[f"rows/{id}/{rev}"]) for rev in range(record["length"])]
    if not whole:
        return {"has": record["position"], "changed": {}, "rows": rows[record["sent"] :]}
    file = {
        "format": "companion-game",
        "version": 1,
        "name": record["name"],
        "seed": json.loads(phone.disk[f"game/{id}/head"])["seed"],
        "scenario": json.loads(phone.disk[f"game/{id}/scenario"]),
        "history": rows,
    }
    text = json.dumps(file, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    file["checksum"] = hashlib.sha256(text.encode()).hexdigest()
    return {"has": "0", "changed": {}, "file": json.dumps(file)}


@pytest.mark.parametrize("name", SAVED)
def test_every_state_is_migrated_and_undo_reaches_the_start(server_of_then, release, expected, name):
    old_file = unzipped(release / f"{name}.json.gz")
    due = as_of_today(json.loads(old_file)["history"])
    referee = referee_of(server_of_then, expected, name)
    assert states(file_of(referee)["history"]) == due
    assert file_of(imported(server_of_then, old_file))["history"] == file_of(referee)["history"]

    undo_everything(referee)
    assert states(file_of(referee)["history"])[-1] == due[0]
    imported(server_of_then, referee.export())


def test_an_events_tables_keep_their_pre_rolled_drop(server, server_of_then, release, expected):
    Event(
        server,
        server.client.post(f"{API}/events/import", data=(release / "event.companion-event").read_bytes()),
    )
    [(code,)] = server_of_then.sql("SELECT fate FROM event_slots")
    for each in (server, server_of_then):
        history = file_of(referee_of(each, expected, "table 1"))["history"]
        assert {state["preroll"] for state in states(history)} == {code}


def test_a_game_is_migrated_once_when_it_is_first_opened(server_of_then, expected):
    game = expected["games"]["causeway"]
    referee_of(server_of_then, expected, "causeway").get()
    assert server_of_then.sql("SELECT id FROM games WHERE version > 1") == [(game["id"],)]
    before = server_of_then.everything()
    ok(referee_of(server_of_then, expected, "causeway").get())
    assert server_of_then.everything() == before


def test_a_second_request_during_the_migration_loses_nothing(server_of_then, expected, monkeypatch):
    referee, run = referee_of(server_of_then, expected, "causeway"), worker_thread.run
    rev = expected["games"]["causeway"]["seats"]["referee"]["view"]["rev"]

    def with_another_request_meanwhile(work):
        monkeypatch.setattr(worker_thread, "run", run)
        with server_of_then.app.app_context():
            referee.do("redo", rev=rev, key="meanwhile")
        return run(work)

    monkeypatch.setattr(worker_thread, "run", with_another_request_meanwhile)
    assert referee.view["rev"] == rev + 1
    imported(server_of_then, referee.export())


def test_a_migration_that_cannot_be_written_is_not_half_done(server_of_then, expected):
    server_of_then.sql(
        "CREATE TRIGGER broken BEFORE UPDATE ON history BEGIN SELECT abs(-9223372036854775808); END"
    )
    referee, before = referee_of(server_of_then, expected, "causeway"), server_of_then.everything()
    error(referee.get(), 503)
    assert server_of_then.everything() == before
    server_of_then.sql("DROP TRIGGER broken")
    ok(referee.get("/export"))


def test_an_old_game_with_a_damaged_head_is_rebuilt_and_migrated(server_of_then, release, expected):
    server_of_then.sql("UPDATE games SET head = ?", b"rubbish")
    due = as_of_today(json.loads(unzipped(release / "causeway.json.gz"))["history"])
    assert states(file_of(referee_of(server_of_then, expected, "causeway"))["history"]) == due


def test_an_old_game_with_a_damaged_row_plays_on(server_of_then, expected, later_version):
    server_of_then.sql("UPDATE history SET body = '{' WHERE rev = 1")
    referee = referee_of(server_of_then, expected, "causeway")
    while (view := referee.view)["turn"] > 1:
        referee.do("undo", key=f"back-{view['rev']}")
    assert "history is damaged" in error(referee.get("/export"), 422)["message"]


@pytest.mark.parametrize("where", ["database", "file", "phone"])
def test_migrations_follow_one_another_and_cover_the_scenarios_copy(
    server_of_then, release, expected, later_version, where
):
    old_file = unzipped(release / "causeway.json.gz")
    if where == "phone":
        file = updated_phone(server_of_then, release, expected).file(expected["games"]["causeway"]["id"])
    elif where == "file":
        file = file_of(imported(server_of_then, old_file))
    else:
        file_of(referee_of(server_of_then, expected, "causeway"))
        file = file_of(referee_of(server_of_then, expected, "causeway"))
    assert file["version"] == migrations.current_version()
    assert file["scenario"]["title"] == json.loads(old_file)["scenario"]["title"] + " II"
    found = states(file["history"])
    assert [state["phase"]["turns"] for state in found] == [list(range(state["turn"])) for state in found]
    assert found[-1]["turn"] == 3 and "fate" not in found[-1]


def test_a_mend_is_migrated_with_the_actions_that_it_revised(server, request):
    referee = server.new_game().referee
    move = referee.go_to_turn(1)["rev"]
    referee.go_to_turn(2)
    referee.do("strike", {"of": move + 1, "accept": True})
    request.getfixturevalue("later_version")

    state, turns = {}, set()
    for played in timeline.actions(file_of(imported(server, referee.export()))["history"]):
        delta.change(state, played["delta"])
        turns.add(state["turn"])
        assert state["phase"]["turns"] == list(range(state["turn"]))
    assert turns == {0, 1}


@pytest.mark.parametrize("name", SAVED)
def test_a_game_of_then_can_be_mended(server_of_then, release, expected, name):
    referee = referee_of(server_of_then, expected, name)
    facts, history = referee.view["facts"], file_of(referee)["history"]
    first = next(row for row in timeline.not_undone(history) if not timeline.moves_on(row))
    assert referee.do("amend", {"of": first["rev"]}, key="same")["facts"] == facts
    reply = referee.send("strike", {"of": first["rev"], "accept": True}, key="strike")
    assert reply.status_code == 200 or "Correct something" in error(reply, 422)["message"]
    imported(server_of_then, referee.export())


def test_a_newly_kept_key_gets_its_starting_value(server, monkeypatch, forget_scenarios):
    game = server.new_game()
    game.referee.go_to_turn(1)
    phone = referees_phone(server, game)
    phone.do(game.id, "note?text=Offline")
    file = game.referee.export()
    monkeypatch.setitem(gate.RULES.kept, "weather", Kept(list[str], ["fair"]))
    forget_scenarios()

    assert "damaged" not in ok(phone.client.get("/")).text
    phone.sync(game.id)
    assert phone.file(game.id) == phone.servers_file(game.id)
    assert game.referee.log[-1]["text"].endswith("Offline")
    for referee in (game.referee, imported(server, file)):
        undo_everything(referee)
        assert all(state["weather"] == ["fair"] for state in states(file_of(referee)["history"]))


def referees_phone(server, game):
    phone = FakePhone(server.app.test_client())
    phone.client.get(f"/join/{game.referee.token}")
    phone.sync(game.id)
    return phone


def test_a_game_from_a_later_version_is_refused_and_left_alone(server):
    referee = server.new_game().referee
    server.sql("UPDATE games SET version = 99")
    before = server.everything()
    assert "newer Companion" in error(referee.get(), 422)["message"]
    ok(Browser(server).open("/"))
    assert server.everything() == before


def test_a_phone_that_is_not_yet_updated_gets_its_actions_to_the_server(server_of_then, release, expected):
    phone, id = updated_phone(server_of_then, release, expected), expected["games"]["causeway"]["id"]
    assert phone.send(id, sent_by_the_old_phone(phone, id, whole=False)).json == {"unknown": True}
    for _ in range(2):
        reply = ok(phone.send(id, sent_by_the_old_phone(phone, id, whole=True)))
        assert states(phone.servers_file(id)["history"]) == as_of_today(expected["phone"][id])
    # It cannot store rows of a later version, and this is what makes it ask for the update.
    assert reply.json["version"] == migrations.current_version()

    phone.sync(id)
    assert phone.file(id) == phone.servers_file(id)
    assert not (phone.games[id]["ahead"] or phone.games[id]["parted"])


def test_a_game_begun_on_a_phone_that_is_not_yet_updated_arrives(server_of_then, release, expected):
    phone = updated_phone(server_of_then, release, expected)
    [id] = expected["phone"].keys() - {expected["games"]["causeway"]["id"]}
    ok(phone.send(id, sent_by_the_old_phone(phone, id, whole=True)))
    assert states(phone.servers_file(id)["history"]) == as_of_today(expected["phone"][id])


def test_an_old_phones_actions_are_merged_with_the_servers_once_it_is_updated(
    server_of_then, release, expected
):
    phone, id = updated_phone(server_of_then, release, expected), expected["games"]["causeway"]["id"]
    referee_of(server_of_then, expected, "causeway").do("note", {"text": "Meanwhile"}, key="meanwhile")
    before = phone.servers_file(id)
    ok(phone.send(id, sent_by_the_old_phone(phone, id, whole=True)))
    assert phone.servers_file(id) == before

    phone.sync(id)
    phone.sync(id)
    assert phone.file(id) == phone.servers_file(id)
    notes = [row["args"]["text"] for row in phone.file(id)["history"] if row["action"] == "note"]
    assert notes[-2:] == ["Meanwhile", "Written offline"]


def test_a_fork_that_was_open_on_the_phone_is_migrated_on_both_sides(server, request):
    game = server.new_game()
    phone = referees_phone(server, game)
    for action in ("quick_start", "disperse"):
        phone.do(game.id, action)
    game.referee.go_to_turn(1)
    phone.sync(game.id)
    request.getfixturevalue("later_version")

    phone.file(game.id)
    theirs = json.loads(phone.disk[f"games/{game.id}"])["theirs"]
    assert theirs == phone.servers_file(game.id)["history"][1:]
    assert any(path[0] == "phase" for row in theirs for path, _, _ in row["delta"])
