"""Stores the scenario data that games began with. A copy is named by its digest, so any damage shows."""

import hashlib
import json
from functools import lru_cache
from typing import Any

from sqlalchemy import bindparam, insert, select, update

from companion import scenario_files
from companion.engine.errors import Damaged
from companion.engine.history import migrations
from companion.engine.scenario import Scenario

from .models import ScenarioCopy, db

_BY_DIGEST = select(ScenarioCopy.data).where(ScenarioCopy.digest == bindparam("digest"))


def keep_copy(scenario: Scenario) -> str:
    """Store a scenario's data, without committing, and return its digest.

    If a damaged copy has that digest it is replaced, which repairs the games that share it.
    """
    text = _text(scenario)
    digest = _digest(text)
    if (kept := _stored_text(digest)) is None:
        db.session.execute(insert(ScenarioCopy).values(digest=digest, data=text))
    elif kept != text:
        db.session.execute(update(ScenarioCopy).where(ScenarioCopy.digest == digest).values(data=text))
    return digest


@lru_cache(maxsize=64)
def scenario_copy(digest: str, version: int) -> Scenario:
    """Return the scenario of a game that is stored in this version. Raises Damaged."""
    kept = _stored_text(digest)
    if isinstance(kept, str) and _digest(kept) == digest:
        return scenario_files.from_data(migrations.migrate_scenario(version, json.loads(kept)))
    for scenario in scenario_files.installed().values():
        if _digest(_text(scenario)) == digest:
            return scenario
    raise Damaged("This game's copy of its scenario is damaged. Import its saved file, or restore a backup.")


def from_a_file(data: dict[str, Any]) -> Scenario:
    """Return an imported game's scenario. It is cached, since an event's file repeats it for each table."""
    return _from_text(json.dumps(data))


@lru_cache(maxsize=16)
def _from_text(text: str) -> Scenario:
    return scenario_files.from_data(json.loads(text))


def _stored_text(digest: str) -> str | None:
    return db.session.connection().scalar(_BY_DIGEST, {"digest": digest})


@lru_cache(maxsize=64)
def _text(scenario: Scenario) -> str:
    return json.dumps(scenario.data, sort_keys=True)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
