"""Starting a game through the API, and who may see and do what."""

import pytest

from tests.web.clients import API, Seat, error, ok, primary, stands

SEATED_READS = ["", "/log", "/stream", "/sheets/dispersal.pdf", "/export", "/actions/note"]


def test_scenarios_are_listed_without_a_seat(server):
    listed = ok(server.client.get(f"{API}/scenarios")).json["scenarios"]
    assert {each["id"]: each["title"] for each in listed}["causeway"] == "Causeway"


def test_each_seat_has_its_own_token_and_view(server, game):
    assert len(set(game.tokens.values())) == len(game.tokens)
    for seat, token in game.tokens.items():
        view = Seat(server, game.id, token).view
        assert (view["id"], view["scenario"], view["seat"]) == (game.id, "causeway", seat)
        assert (view["turn"], view["over"], view["result"]) == (0, False, None)
        assert view["step"].keys() >= {"id", "title", "side"}
        assert all(action.keys() >= {"name", "label", "primary", "fields"} for action in view["actions"])


def test_the_last_turn_ends_in_a_result(referee):
    referee.go_to_turn(1)
    referee.do("correct", {"what": "position", "turn": 12})
    view = referee.press_until(lambda view: view["over"])
    assert view["turn"] == 12
    assert view["result"]["winner"] in ("us", "german", None)
    assert view["result"]["text"]
    assert "over" in error(referee.send("next"), 422)["message"]
    assert referee.do("undo")["result"] is None


def test_causeways_facts(referee):
    facts = referee.go_to_turn(1)["facts"]
    assert facts["artillery_modifier"] == -3
    assert facts["score"].keys() == {"us", "german"}
    assert len(facts["sticks"]) == 12
    for stick in facts["sticks"]:
        assert stick.keys() >= {"company", "d8", "d20", "stands"}
        assert {each["status"] for each in stick["stands"]} <= {"killed", "disordered", "suppressed", "good"}
    assert {element["side"] for element in facts["elements"]} == {"us", "german"}
    for element in facts["elements"]:
        assert element.keys() >= {"id", "name", "side", "paratroops", "stands", "losses"}
        assert all(stand.keys() >= {"id", "commander"} for stand in element["stands"])


def test_a_loss_can_be_recorded_at_every_step_of_a_turn(referee):
    view, lost = referee.go_to_turn(1), 0
    while view["turn"] == 1:
        stand = stands(view)[-1]
        view, lost = referee.do("lose_stand", {"stand": stand}, rev=view["rev"]), lost + 1
        assert stand not in stands(view)
        assert sum(element["losses"] for element in view["facts"]["elements"]) == lost
        view = referee.do(primary(view), rev=view["rev"])


def test_paratroops_combine_and_take_command(referee):
    groups = [each for each in referee.go_to_turn(2)["facts"]["elements"] if each["paratroops"]]
    led = next(each for each in groups[1:] if any(stand["commander"] for stand in each["stands"]))
    loose = [each for each in groups if not any(stand["commander"] for stand in each["stands"])]
    after = referee.do("combine", {"elements": [led["id"], loose[0]["id"]]})["facts"]["elements"]
    assert sum(each["paratroops"] for each in after) == len(groups) - 1
    leader = loose[1]["stands"][0]["id"]
    after = referee.do("take_command", {"stand": leader})["facts"]["elements"]
    assert leader in [stand["id"] for each in after for stand in each["stands"] if stand["commander"]]


def test_a_correction_moves_the_game_and_logs_its_reason(referee):
    referee.go_to_turn(1)
    view = referee.do("correct", {"what": "position", "turn": 5, "reason": "we forgot to tap"})
    assert view["turn"] == 5
    assert any("we forgot to tap" in entry["text"] for entry in referee.log)


def test_the_same_seed_rolls_the_same(server):
    def drop(seed):
        referee = server.new_game(seed=seed).referee
        referee.do("quick_start")
        return referee.do("disperse")["facts"]["sticks"]

    assert drop(0) == drop(0) != drop(1)
    assert drop("Utah") == drop("Utah")
    assert drop(None) != drop(None)


def test_options_are_kept_and_the_rest_take_their_defaults(server):
    referee = server.new_game(options={"first_band": 30}).referee
    fields = ok(referee.get("/actions/set_options")).json["fields"]
    values = {field["name"]: field["default"] for field in fields}
    assert (values["first_band"], values["second_band"]) == (30, 50)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"scenario": "waterloo"}, "scenario"),
        ({"options": {"first_band": 101}}, "first_band"),
        ({"options": {"frist_band": 30}}, "frist_band"),
        ({"name": "x" * 61}, "name"),
    ],
)
def test_a_game_that_cannot_be_is_not_made(server, body, field):
    before = server.everything()
    assert error(server.create(**body), 422)["field"] == field
    assert server.everything() == before


def test_without_a_seat_of_this_game_it_is_401(server, game):
    elsewhere = Seat(server, game.id, server.new_game().referee.token)
    before = server.everything()
    for seat in (game.stranger, elsewhere, Seat(server, game.id, "")):
        error(seat.send("next", rev=0), 401)
        for path in SEATED_READS:
            error(seat.get(path), 401)
    for headers in ({}, {"Authorization": f"Basic {game.referee.token}"}):
        reply = server.client.get(game.referee.address, headers=headers)
        error(reply, 401)
        assert reply.headers["WWW-Authenticate"] == "Bearer"
    assert server.everything() == before


def test_a_browsers_cookie_is_no_seat_in_the_api(phone, referee):
    error(phone.client.post(f"{referee.address}/actions", json={"action": "next", "rev": 0, "key": "k"}), 401)


def test_what_is_the_referees_to_do_is_403_for_a_side(server, game):
    game.referee.do("next")
    before = server.everything()
    for side in (game.us, game.german):
        error(side.get("/export"), 403)
        for action in ("next", "undo", "redo", "correct", "end_game"):
            error(side.send(action), 403)
    assert server.everything() == before


def test_what_is_not_there_is_404(server, referee):
    nowhere = Seat(server, "nowhere", referee.token)
    error(nowhere.send("next", rev=0), 404)
    for path in SEATED_READS:
        error(nowhere.get(path), 404)
    error(server.client.get(f"{API}/nothing"), 404)


def test_a_wrong_method_is_told_the_right_ones(server):
    reply = server.client.delete(f"{API}/scenarios")
    error(reply, 405)
    assert "GET" in reply.headers["Allow"]


def test_the_germans_see_nothing_of_the_drop_in_set_up(game):
    game.referee.do("quick_start")
    game.referee.do("disperse")
    assert game.us.view["facts"]["sticks"]
    assert not game.german.view["facts"]["sticks"]
    assert not any(roll["sides"] == 20 for entry in game.german.log for roll in entry["rolls"])
    error(game.german.get("/sheets/dispersal.pdf"), 403)
