"""A rulebook is chosen on the home page, through the API and for an event, and is written in the editor."""

import pytest

from tests.editor.writing import Writer
from tests.support.rulebooks import CLUB, OURS


@pytest.fixture
def referee(server):
    return Writer(server)


def charts(referee):
    """Return the text of the open game's Tables page."""
    referee.open("tables")
    return referee.page.text


def choices(referee):
    referee.open("/")
    return [each["value"] for each in referee.page.all(tag="option")]


def test_the_home_page_starts_with_none_unless_one_is_chosen_and_play_again_keeps_it(referee):
    assert choices(referee) == ["", OURS, "", OURS]
    referee.submit("games")
    assert "Companion's own rules" not in charts(referee)
    referee.open("/")
    referee.submit("games", rulebook=OURS)
    id = referee.address.split("/")[2]
    referee.open("/")
    referee.submit(f"{id}/again")
    assert id not in referee.address
    assert "Companion's own rules" in charts(referee)


def test_the_home_page_says_why_one_does_not_fit(referee):
    assert referee.submit("games", scenario="france_1940", rulebook=OURS).status_code == 422
    assert "does not fit France 1940" in referee.error


def test_the_api_lists_them_and_starts_a_game_that_exports_whole(server):
    client = server.app.test_client()
    listed = client.get("/api/v1/rulebooks").json
    assert listed == {"rulebooks": [{"id": OURS, "title": "Companion's own rules"}]}
    made = client.post("/api/v1/games", json={"scenario": "causeway", "rulebook": OURS}).json
    seat = {"Authorization": f"Bearer {made['seats']['referee']}"}
    saved = client.get(f"/api/v1/games/{made['id']}/export", headers=seat).data
    assert b"german_rally" in saved
    assert client.post("/api/v1/games/import", data=saved).status_code == 201
    for scenario, id in (("causeway", "none"), ("airborne", OURS)):
        refused = client.post("/api/v1/games", json={"scenario": scenario, "rulebook": id})
        assert (refused.status_code, refused.json["error"]["field"]) == (422, "rulebook")


def test_an_events_tables_can_have_one(server, referee):
    client = server.app.test_client()
    tables = [{}, {"scenario": "causeway"}]
    plan = {"name": "Show", "scenario": "causeway", "rulebook": OURS, "tables": tables}
    exported = [
        client.get(
            f"/api/v1/games/{each['id']}/export",
            headers={"Authorization": f"Bearer {each['seats']['referee']}"},
        ).text
        for each in client.post("/api/v1/events", json=plan).json["tables"]
    ]
    assert ["german_rally" in each for each in exported] == [True, False]
    referee.open("/events/new")
    assert referee.page.all(value=f"new.causeway.{OURS}")[0]["text"] == "Causeway, with Companion's own rules"


def test_one_that_is_written_in_the_editor_is_checked_and_offered_to_that_browser_alone(server, referee):
    referee.upload(CLUB)
    assert "It fits Causeway." in referee.uploaded.text
    assert "It does not fit Commando raid. It has no step for" in referee.uploaded.text
    editor = referee.address
    assert choices(referee) == ["", "club", OURS, "", OURS]
    assert "A draft" not in referee.page.text
    assert "club" not in choices(Writer(server))
    referee.submit("games", rulebook="club")
    assert "From Tuesday club rules" in charts(referee)

    referee.open(editor)
    referee.tap("try")
    assert "From Tuesday club rules" in charts(referee)
    referee.open(editor)
    referee.tap("check", CLUB.replace('steps = "maneuver"', 'steps = "manuever"'))
    assert "Did you mean “maneuver”?" in referee.page.text
    assert "club" not in choices(referee)


def test_the_editor_copies_ours_and_pastes_a_chart_into_it(referee):
    referee.open("/editor/")
    referee.submit("editor/new", **{"from": OURS})
    referee.open(f"/editor/{referee.key}/paste?kind=table")
    referee.submit("paste", text="1-3\tRuns\n4-6\tHolds")
    referee.submit("paste-preview", do="accept", title="Morale", phase="rally")
    referee.open_text()
    referee.tap("try")
    assert "Runs" in charts(referee)


def test_a_scenario_in_the_editor_can_name_a_rulebook_there(referee):
    referee.upload(CLUB)
    referee.upload('id = "ours"\ntitle = "Ours"\nextends = "causeway"\nrulebook = "club"\n')
    referee.tap("try")
    assert "From Tuesday club rules" in charts(referee)
