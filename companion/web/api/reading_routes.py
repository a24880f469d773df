"""The API's routes that read a pasted table, roster or sign-up list. They store nothing."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, jsonify

from companion import scenario_files
from companion.editor.pasting import (
    roster_guessing,
    rosters,
    sign_up_guessing,
    sign_ups,
    table_guessing,
    tables,
)
from companion.editor.pasting.grid import LEFT_OUT, Doubt, Grid
from companion.mechanics.ranges import HIGHEST, LOWEST
from companion.store import worker_thread

from ..conventions.seat_wishes import seats_by_word
from ..request_body import body_of
from . import reading_bodies

routes = Blueprint("reading_api", __name__, url_prefix="/api/v1/read")

_PASTED = reading_bodies.Pasted()

Json = dict[str, Any]


@routes.post("/table")
def table() -> Response:
    return _answer(_table_in)


@routes.post("/roster")
def roster() -> Response:
    return _answer(_roster_in)


@routes.post("/sign-up")
def sign_up() -> Response:
    return _answer(_people_in)


def _answer(read: Callable[[str], Json]) -> Response:
    text = body_of(_PASTED)["text"]
    return jsonify(worker_thread.run(lambda: read(text)))


def _table_in(text: str) -> Json:
    grid = table_guessing.guess(text)
    found = tables.read(grid)
    rows = [
        {
            "low": row.span[0] if row.span[0] > LOWEST else None,
            "high": row.span[1] if row.span[1] < HIGHEST else None,
            "cells": row.cells,
        }
        for row in found.rows
    ]
    return {
        "title": found.title,
        "dice": found.dice or None,
        "columns": found.columns,
        "rows": rows,
        "modifiers": found.modifiers,
        "meanings": found.meanings,
        "notes": found.notes,
        **_lines_to_check(grid, found.doubts),
    }


def _roster_in(text: str) -> Json:
    grid = roster_guessing.guess(text)
    found = rosters.read(grid)
    units = [
        {"name": unit.name, "stands": [{"name": name, "count": count} for name, count in unit.stands]}
        | _given(side=unit.side, note=unit.note)
        for unit in found.units
    ]
    return {"units": units, **_lines_to_check(grid, found.doubts)}


def _people_in(text: str) -> Json:
    seats = {word for scenario in scenario_files.installed().values() for word in seats_by_word(scenario)}
    grid = sign_up_guessing.guess(text, seats=seats)
    found = sign_ups.read(grid)
    # Someone who has a line for each slot is listed once, unless the lines differ in more than the slot.
    slots: dict[tuple[object, ...], list[str]] = {}
    people = []
    for person in found.people:
        details = _given(table=person.table, seat=person.seat, scenario=person.scenario)
        key = (person.name, *details.items())
        if slots.get(key) and person.slots and set(slots[key]).isdisjoint(person.slots):
            slots[key] += person.slots
        else:
            slots[key] = list(person.slots)
            people.append(
                {"name": person.name} | details | _given(slots=slots[key], referee=person.is_referee)
            )
    return {"people": people, **_lines_to_check(grid, found.doubts)}


def _given(**values: Any) -> Json:
    return {key: value for key, value in values.items() if value}


def _lines_to_check(grid: Grid, doubts: list[Doubt]) -> Json:
    return {
        "doubts": [
            {"line": line.number, "message": f"{line.remark} {message}".strip()}
            for line, message, _ in grid.doubts(doubts)
        ],
        "left_out": [
            {"line": line.number, "text": line.text, "message": line.remark}
            for line in grid.having(LEFT_OUT, sign_ups.WAITING, sign_ups.CANCELLED)
        ],
    }
