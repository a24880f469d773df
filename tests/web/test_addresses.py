"""Every page address of release 0.1.0 still answers. Bookmarks, printed QR codes and open pages hold them."""

from companion.web.host import own_key
from tests.web.conventions.event_client import new_event
from tests.web.forms import Browser

GAME_PAGES = (
    "forces roster tables briefings rulings corrections plots more seats curtain clock event log report tray"
)

# Each rule of 0.1.0's url_map outside the API, with each of its methods and the status that 0.1.0 gave.
# Every POST sends the same few fields, so many are refused, though never with 404 or 405.
REQUESTS = """
GET / 200
GET /away 200
GET /help 200
GET /manifest.webmanifest 200
GET /service-worker.js 200
GET /scenario.schema.json 200
GET /static/any/js/game.js 200
GET /scenarios/causeway/dispersal 200
GET /scenarios/causeway/dispersal.pdf 200
POST /games 303
POST /import 422
GET /join 200
POST /join 303
GET /join/{seat_token} 303
GET /games/{game}/referee/ 200
POST /games/{game}/referee/ 400
GET /games/{game}/referee/form?_do=roll_dice 200
GET /games/{game}/referee/dice?_do=roll_dice&sides=6&count=2 200
GET /games/{game}/referee/page-levers 200
POST /games/{game}/referee/forces 400
POST /games/{game}/referee/preview 200
GET /games/{game}/referee/stream 200
GET /games/{game}/referee/print/dispersal 200
GET /games/{game}/referee/print/dispersal.pdf 200
GET /games/{game}/referee/export 200
POST /games/{game}/referee/sync 400
GET /editor/ 200
POST /editor/new 303
POST /editor/upload 422
POST /editor/sync 400
GET /editor/{draft} 200
POST /editor/{draft} 200
GET /editor/{draft}/file 200
POST /editor/{draft}/restore 303
GET /host 200
POST /host 403
GET /host/{host_key} 303
POST /host/games/{game} 303
POST /host/events/{event} 303
GET /organise/{event_token} 303
GET /events/ 200
GET /events/new 200
POST /events/new 422
POST /events/import 422
GET /events/import/progress 200
GET /events/{event}/ 200
POST /events/{event}/ 422
GET /events/{event}/add 200
POST /events/{event}/add 422
GET /events/{event}/board 200
GET /events/{event}/tables/{table} 200
POST /events/{event}/tables/{table} 303
GET /events/{event}/tables/{table}/report.pdf 200
GET /events/{event}/results 200
GET /events/{event}/results.csv 200
GET /events/{event}/players 200
POST /events/{event}/players 303
GET /events/{event}/more 200
POST /events/{event}/more 422
GET /events/{event}/share/board 200
POST /events/{event}/share/board 303
GET /events/{event}/share/desk 200
POST /events/{event}/share/desk 303
GET /events/{event}/export 200
GET /events/{event}/pack 200
GET /events/{event}/pack/progress 200
GET /events/{event}/pack.pdf 200
GET /events/{event}/codes 200
GET /events/{event}/codes.pdf 200
POST /events/{event}/delete 303
POST /events/{event}/undelete 303
POST /shelf/{game}/again 303
POST /shelf/{game}/rename 422
POST /shelf/{game}/delete 303
POST /shelf/{game}/restore 303
POST /shelf/{game}/leave 303
"""
# Without these, a POST would name something that does not exist, and get a 404 for that reason.
FIELDS = {"scenario": "causeway", "seat": "referee", "text": ""}


def test_every_address_of_0_1_0_answers_as_it_did(server):
    game, event = server.new_game(), new_event(server, scenario="bridgehead", tables=1)
    browser = Browser(server, f"/join/{game.referee.token}")
    (body,) = browser.page.all(tag="body")
    form = {"csrf_token": body["data-csrf"], "code": code_of(server, game), **FIELDS}
    names = {
        "game": game.id,
        "seat_token": game.referee.token,
        "event": event.id,
        "event_token": event.token,
        "table": event.tables[0]["id"],
        "draft": browser.client.post("/editor/new", data=form).location.rpartition("/")[2],
        "host_key": own_key(server.app.secret_key),
    }
    expected = [f"GET /games/{{game}}/referee/{page} 200" for page in GAME_PAGES.split()]
    expected += REQUESTS.strip().splitlines()
    found = []
    for line in expected:
        method, address, _ = line.split()
        data = form if method == "POST" else None
        with browser.client.open(address.format(**names), method=method, data=data) as reply:
            found.append(f"{method} {address} {reply.status_code}")
    assert found == expected


def code_of(server, game):
    ((code,),) = server.sql("SELECT code FROM seats WHERE game_id = ? AND seat = 'referee'", game.id)
    return code


def test_the_python_runtime_keeps_its_address(server):
    # Its files are there only after a download, so this asks the router.
    _, parts = server.app.url_map.bind("localhost").match("/runtime/abc/python.js")
    assert [*parts.values()] == ["abc", "python.js"]
