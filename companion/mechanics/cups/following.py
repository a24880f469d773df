"""Keeps a cup's counters in step with the roster, or with a formula."""

from companion.engine.game import Game, shared_by
from companion.engine.rules import Rules
from companion.engine.scenario_data import CupData, CupKindData

from .. import formulas, unit_effects
from ..forces.bookkeeping import has_acted
from ..forces.roster import Element, Roster
from . import contents

rules = Rules()
# By cup and by the scenario file's kind, these are the elements that have a counter.
rules.keeps("cup_units", dict[str, dict[str, list[str]]], {})


def is_used(cup: CupData) -> bool:
    return any(map(contents.follows, cup["kinds"]))


def _seen(game: Game, cup: CupData) -> set[str]:
    """Return the ids of the elements that everyone who sees a cup can see. It must not give others away."""
    if not game.data["roster"]:
        return set()
    roster, readers = Roster(game), shared_by([cup["audience"]])
    return {each.id for each in roster.elements if shared_by([readers, roster.audience(each)]) == readers}


def _units(game: Game, cup: CupData, wanted: str) -> list[Element]:
    seen = _seen(game, cup)
    return [each for each, _ in unit_effects.in_play(game, wanted) if each.id in seen]


@rules.after_action
def _follow(game: Game) -> None:
    """Add and remove counters until each cup matches the roster and its formulas."""
    for cup in game.data["cups"]:
        for declared in cup["kinds"]:
            if declared["units"] and declared["named"]:
                _follow_by_name(game, cup, declared, _units(game, cup, declared["units"]))
            elif declared["units"]:
                _follow_units(game, cup, declared, [each.id for each in _units(game, cup, declared["units"])])
            elif contents.follows(declared):
                _set_count(
                    game, cup, declared["id"], formulas.whole_among(game, declared["count"], _seen(game, cup))
                )


def _set_count(game: Game, cup: CupData, id: str, wanted: int, drawn: int = 0) -> None:
    """Bring a kind to its number, plus what effects have added. `drawn` of the change is outside the cup."""
    kind = contents.kinds(game, cup["id"])[id]
    more = min(max(wanted + kind["grown"], 0), contents.MOST_OF_A_KIND) - kind["count"]
    kind["count"] += more
    kind["left"] = min(max(kind["left"] + more - drawn, 0), kind["count"])


def _follow_units(game: Game, cup: CupData, declared: CupKindData, now: list[str]) -> None:
    counted = game.state["cup_units"].setdefault(cup["id"], {})
    before, counted[declared["id"]] = set(counted.get(declared["id"], ())), now
    # A unit that has been ticked off has had its counter drawn.
    changed = filter(None, map(Roster(game).find, before ^ set(now)))
    drawn = sum(1 if each.id in now else -1 for each in changed if has_acted(game, each))
    _set_count(game, cup, declared["id"], len(now), drawn)


def _follow_by_name(game: Game, cup: CupData, declared: CupKindData, units: list[Element]) -> None:
    names = {f"{declared['id']}{contents.FOR_UNIT}{each.id}": each.name for each in units}
    held, known = game.state["cups"][cup["id"]], contents.kinds(game, cup["id"])
    drawn = game.state.get("drawn", {}).get(cup["id"], [])
    for id, name in names.items():
        if id not in known:
            held["kinds"].append(contents.new_kind(cup, declared) | {"id": id, "name": name})
    for kind in held["kinds"]:
        if kind["id"].startswith(declared["id"] + contents.FOR_UNIT):
            kind["name"] = names.get(kind["id"], kind["name"])
            is_back = kind["id"] in names and not kind["count"] and kind["id"] in drawn
            _set_count(game, cup, kind["id"], int(kind["id"] in names), int(is_back))
