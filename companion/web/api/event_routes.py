"""The API's routes for events. `openapi.py` describes them."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from flask import Blueprint, Response, jsonify

from companion import scenario_files
from companion.engine.errors import Refused, require
from companion.engine.history.rows import stamp
from companion.pages.forms import Unreadable
from companion.store import games
from companion.store.conventions import events, files, plans, restoring, standings
from companion.store.conventions.events import Event, Table
from companion.store.conventions.plans import SlotPlan, TablePlan
from companion.store.conventions.standings import Standing

from .. import host, request_body, wrong_guesses
from ..conventions import access, results
from . import event_bodies

routes = Blueprint("event_api", __name__, url_prefix="/api/v1/events")

_NEW_EVENT = event_bodies.NewEvent()


@routes.post("")
@wrong_guesses.limited
def create() -> tuple[Response, int]:
    host.require_permission_to_create()
    body = request_body.body_of(_NEW_EVENT)
    slots = body.get("slots") or [{"name": "", "starts": None, "ends": None}]
    tables = [slot.get("tables", body.get("tables", [])) for slot in slots]
    plans.check_size(len(slots), sum(map(len, tables)))
    slot_plans = [
        SlotPlan(
            slot["name"], slot["starts"], slot["ends"], [_table_plan(table, body) for table in slot_tables]
        )
        for slot, slot_tables in zip(slots, tables, strict=True)
    ]
    id = plans.create(body["name"], slot_plans, zone=body["zone"], dice=body["dice"])
    return jsonify(_event_json(access.for_anyone(id))), 201


@routes.get("/<id>")
def show(id: str) -> Response:
    return jsonify(_event_json(access.for_organiser(id)))


@routes.get("/<id>/results.csv")
def results_csv(id: str) -> Response:
    return results.as_csv(access.for_organiser(id))


@routes.get("/<id>/export")
def export(id: str) -> Response:
    return results.event_file(access.for_organiser(id))


@routes.post("/import")
@wrong_guesses.limited
def import_event() -> tuple[Response, int]:
    host.require_permission_to_create()
    try:
        restored = restoring.restore(request_body.raw_body())
    except files.NotAnEvent as refusal:
        raise Unreadable(refusal.message) from None
    return jsonify(_event_json(access.for_anyone(restored.id))), 201


def _table_plan(table: Mapping[str, Any], event: Mapping[str, Any]) -> TablePlan:
    """Return the plan for one table of a request, taking from the event what the table leaves out."""
    if "scenario" not in table and "like" not in table:
        table = {**event, **table, "options": event.get("options", {}) | table.get("options", {})}
    options, players = table.get("options", {}), table.get("players", {})
    if "like" not in table:
        known = scenario_files.installed()
        if table.get("scenario") not in known:
            raise Refused(f"Give each table a scenario. There is: {', '.join(known)}.", "scenario")
        books = scenario_files.installed_rulebooks()
        scenario = scenario_files.played_with(known[table["scenario"]], table.get("rulebook"), books)
        return TablePlan(scenario, options, None, players)
    game = games.by_token(events.refereed_with(table["like"]) or "", table["like"])
    if game is None:
        raise Refused("“like” is the referee's token of a game on this server.", "like")
    same = table.get("scenario", game.scenario.id) == game.scenario.id
    require(same, f"The game to copy is one of {game.scenario.title}.", "like")
    same = table.get("rulebook", game.scenario.data["rulebook"]) == game.scenario.data["rulebook"]
    require(same, "A copy has the rulebook of the game that it is like.", "rulebook")
    return TablePlan(game.scenario, options, game.head.state, players)


def _event_json(event: Event) -> dict[str, Any]:
    # A program finds the tables in the order in which it asked for them, whatever their slots' times.
    in_order_made = sorted(standings.of(event, datetime.now(UTC)), key=lambda pair: pair[0].slot.number)
    return {
        **{key: getattr(event, key) for key in ("id", "token", "name", "zone", "dice")},
        "notice": event.notice or None,
        "slots": [
            {
                "number": slot.number,
                "name": slot.name,
                "starts": slot.starts and slot.starts.isoformat(),
                "ends": slot.ends and slot.ends.isoformat(),
            }
            for slot in sorted(event.slots, key=lambda slot: slot.number)
        ],
        "tables": [
            _table_json(event, table) | (_standing_json(standing) if standing else {"damaged": True})
            for table, standing in in_order_made
        ],
    }


def _table_json(event: Event, table: Table) -> dict[str, Any]:
    return {
        "id": table.id,
        "seats": {seat: keys.token for seat, keys in event.keys[table.id].items()},
        "slot": table.slot.number,
        "number": table.number,
        "players": table.players | standings.commanders(table),
        "help": {"at": stamp(table.called_at), "text": table.call} if table.called_at else None,
        "last_activity": stamp(table.played_at),
    }


def _standing_json(standing: Standing) -> dict[str, Any]:
    step, clock = standing.step, standing.clock
    return {
        "damaged": False,
        "scenario": standing.scenario.id,
        "turn": standing.turn,
        "last_turn": clock.last_turn,
        "step": {"id": step.id, "title": step.title, "side": step.side},
        "over": standing.result is not None,
        "result": standing.result,
        "score": standing.score,
        "paused": clock.paused,
        "finish": clock.finish and stamp(clock.finish),
        "in_time": None if clock.spare is None else clock.spare >= 0,
    }
