"""The exact odds of any dice."""

import pytest

from tests.web.clients import API, ok


def odds(server, roll):
    return server.client.get(f"{API}/dice", query_string={"roll": roll})


def test_each_result_has_its_exact_chance(server):
    assert ok(odds(server, "dav+1")).json == {"odds": {"3": "1/6", "4": "1/3", "5": "1/3", "6": "1/6"}}
    assert ok(odds(server, "D[Hit,Miss,Miss]")).json == {"odds": {"Hit": "1/3", "Miss": "2/3"}}


@pytest.mark.parametrize(
    ("roll", "message"),
    [(None, "is not dice"), ("cat", "is not dice"), ("100D100", "too big"), ("999D6", "100")],
)
def test_what_is_not_dice_or_is_too_big_is_refused(server, roll, message):
    reply = odds(server, roll)
    assert (reply.status_code, reply.json["error"]["field"]) == (422, "roll")
    assert message in reply.json["error"]["message"]


def test_a_missing_die_lists_its_own_faces(referee):
    (need,) = referee.send("roll_dice", {"roll": "dF"}, dice=[]).json["error"]["need"]
    assert [face["number"] for face in need["faces"]] == [-1, 0, 1]
