"""Makes a drop: draws from its cup, rolls its sticks, and gathers the survivors into groups."""

from collections.abc import Sequence

from companion.engine import preroll
from companion.engine.dice import Roll
from companion.engine.errors import Refused, require
from companion.engine.game import Game, shared_by
from companion.engine.rules import Rules
from companion.engine.scenario_data import DropData
from companion.engine.words import listed, lowered

from ... import effects
from ...cups import contents
from ...tables import lookup
from ...weather.wind import wind
from ..roster import Element, Roster, Stand
from . import rolling, scatter
from .losses import summary
from .records import (
    KILLED,
    LandedStick,
    audience,
    declared,
    has_hidden_stands,
    is_due,
    is_in_setup,
    made,
    point_name,
    record_of,
    sticks_by_place,
    to_come,
)
from .sticks import Plan, Stick, cut, plans

rules = Rules()


def _due_plan(game: Game, roster: Roster) -> Plan | None:
    """Return the plan of the first drop that is due and has anyone in it."""
    due = (each for each in plans(game, roster) if is_due(game, each.drop))
    return next((each for each in due if each.sticks or each.intact), None)


def _require_a_drop_due(game: Game) -> None:
    coming = to_come(game)
    if any(is_due(game, each) for each in coming):
        require(_due_plan(game, Roster(game)), "Nobody is left to jump.")
        return
    require(coming, "The drop is rolled already. Undo it to roll again.")
    where = "of set-up" if is_in_setup(game.data, coming[0]) else "of the turn in which it is due"
    raise Refused(f"{coming[0]['label']} is rolled in its own step {where}.")


def _next_drop(game: Game) -> DropData:
    due = [each for each in to_come(game) if is_due(game, each)]
    plan = _due_plan(game, Roster(game)) if len(due) > 1 else None
    return plan.drop if plan else (due or to_come(game) or declared(game.data))[0]


def _label(game: Game) -> str:
    return f"{'Reveal' if preroll.is_fixed(game) else 'Roll'} {lowered(_next_drop(game)['label'])}"


rules.let_without_referee(lambda game: _next_drop(game)["side"], "disperse")


@rules.action(_label, when=[_require_a_drop_due], rolls=lambda game: not preroll.is_fixed(game))
def disperse(game: Game) -> str:
    roster = Roster(game)
    plan = _due_plan(game, roster)
    assert plan, "The action's condition has found one."
    drop, record = plan.drop, record_of(game, plan.drop)
    record["turn"] = game.turn
    record["intact"] = [each.id for each in plan.intact]
    record["intact_sizes"] = [len(each.stands) for each in plan.intact]
    record["wind"] = _wind_for(game, drop)
    for element in plan.elements:
        if not element.on_table:
            element.record["arrived"], game.has_revealed = max(game.turn, 1), True

    sticks = _draw(game, roster, plan, drop["cup"]) if drop["cup"] else plan.sticks
    if preroll.is_fixed(game):
        rolled = rolling.pre_roll_sticks(game, drop, sticks, preroll.dice)
    else:
        rolled = rolling.roll_sticks(game, drop, sticks)
    record["sticks"] = [stick for stick, _ in rolled]
    for number, (stick, rolls) in enumerate(rolled):
        assign_statuses(game, drop, number)
        _log_landing(game, drop, stick, rolls)
    for place, here in sticks_by_place(drop, record["sticks"]).items():
        for stick in here:
            _gather(game, roster, drop, stick, place)
    if drop["cup"]:
        roster.tidy()
    game.log(summary(game, drop), audience=audience(game, drop))
    _apply_effects(game, drop)
    return lowered(drop["label"])


def _wind_for(game: Game, drop: DropData) -> list[int]:
    return list(wind(game)) if drop["scatter"] and game.data["wind"] else []


def jump(game: Game, drop: DropData, stands: Sequence[Stand], names: Sequence[str]) -> list[Roll]:
    """Make a drop that has no step, with each stand as a stick of the given name. Return the dice, to log.

    It can be made again and again. Its record then keeps only those earlier sticks that are still hidden.
    """
    roster, record = Roster(game), record_of(game, drop)
    sticks = [
        Stick(roster[stand["element"] or ""], name, 1, [stand])
        for stand, name in zip(stands, names, strict=True)
    ]
    rolled = rolling.roll_sticks(game, drop, sticks)
    if rolled:
        earlier = [each for each in record["sticks"] if has_hidden_stands(game, [each])]
        record["turn"], record["wind"] = game.turn, _wind_for(game, drop)
        record["sticks"] = earlier + [stick for stick, _ in rolled]
    return [roll for _, rolls in rolled for roll in rolls]


def _draw(game: Game, roster: Roster, plan: Plan, cup: str) -> list[Stick]:
    """Draw a counter for each place in the planned sticks, and return the sticks of the new stands."""
    drop = plan.drop
    places = [
        f"{stick.name}, place {place}" if stick.size > 1 else stick.name
        for stick in plan.sticks
        for place in range(1, stick.size + 1)
    ]
    kinds = contents.draw(game, cup, places)
    traits = [drop["trait"]] if drop["trait"] else []
    element = roster.muster({"name": drop["label"], "side": drop["side"], "traits": traits})
    drawn = [{"name": kind["name"], "count": 1, "marks": [], "numbered": kind["count"] > 1} for kind in kinds]
    roster.recruit(element, drawn, for_good=False)
    return cut(game, drop, element)


def assign_statuses(game: Game, drop: DropData, number: int) -> None:
    """Decide which stand of a stick gets which result. They are drawn blind until the rest fare alike.

    If the landing is corrected during play, the stands that fared worst before are hit first.
    """
    sticks = record_of(game, drop)["sticks"]
    stick = sticks[number]
    if not drop["table"] or stick["landing"] is None:
        return
    row = rolling.landing_row(game, drop["table"], stick["landing"], stick["modifier"])
    statuses = rolling.statuses_in(game, row, len(stick["stands"]))
    if preroll.is_fixed(game):
        its_number = rolling.stick_numbers([each["element"] for each in sticks])[number]
        places = rolling.order_of_hits(game, drop, its_number, len(statuses))
        for place, status in zip(places, statuses, strict=True):
            stick["stands"][place]["status"] = status
        return
    worst_first = [KILLED, *(each["id"] for each in reversed(game.roster_data["statuses"]))]
    waiting = {stand["id"]: stand for stand in stick["stands"]}
    for at, status in enumerate(statuses):
        if len(set(statuses[at:])) == 1:
            id = next(iter(waiting))
        else:
            worst = min((each["status"] for each in waiting.values()), key=worst_first.index)
            among = [id for id, each in waiting.items() if each["status"] == worst or not game.turn]
            id = game.dice.draw(among, f"who is {status} in {stick['name']}")
        waiting.pop(id)["status"] = status


def _gather(game: Game, roster: Roster, drop: DropData, stick: LandedStick, place: str) -> None:
    """Give a stick's stands their results, and move those that stay in the game into their group."""
    status_of, parent = {each["id"]: each["status"] for each in stick["stands"]}, roster[stick["element"]]
    for stand in [stand for stand in roster.stands if stand["id"] in status_of]:
        if status_of[stand["id"]] == KILLED:
            kill(roster, drop, stand)
        else:
            stand["status"] = status_of[stand["id"]]
        if stand["element"] and (group := group_at(game, roster, drop, stick, place)) is not parent:
            # A group is only what all of its stands were.
            record = group.record
            record["traits"] = [each for each in record["traits"] if parent.has(each)]
            record["note"] = record["note"] if record["note"] == parent.record["note"] else ""
            group.inherit_command(parent)
            roster.move([stand], group)


def kill(roster: Roster, drop: DropData, stand: Stand) -> None:
    """Make a stand a loss, or else take it out of the game, where it counts not even as starting strength."""
    if drop["killed_are_losses"]:
        stand["lost"] = True
    else:
        roster.move([stand], None)


def group_at(game: Game, roster: Roster, drop: DropData, stick: LandedStick, place: str) -> Element:
    """Return the element at a stick's gathering place, creating it for the first stands that land there."""
    record = record_of(game, drop)
    if group := roster.find(record["groups"].get(place, "")):
        return group
    # An element that was drawn from a cup leaves the roster with its last stand.
    gone = {"name": drop["label"], "side": drop["side"], "traits": [drop["trait"]] if drop["trait"] else []}
    parent = next((each for each in game.state["elements"] if each["id"] == stick["element"]), gone)
    if drop["groups"] == "none":
        return roster.ensure(gone | {"id": stick["element"]})
    name = stick["name"]
    if drop["groups"] == "by point":
        name = place if isinstance(drop["points"], list) else f"Point {place}"
    earlier = [
        id for each in made(game) if each is not drop for id in record_of(game, each)["groups"].values()
    ]
    if any(each.name == name and each.id in earlier for each in roster.elements):
        name = f"{name} ({lowered(drop['label'])})"
    group = roster.muster(
        {key: parent[key] for key in ("side", "traits", "note") if key in parent} | {"name": name}
    )
    record["groups"][place] = group.id
    return group


def where(game: Game, drop: DropData, stick: LandedStick) -> str:
    """Return the words that follow "lands", such as "at point 7" or "3″ toward NE from Farm"."""
    point = stick["point"] and point_name(drop, stick["point"])
    if point and not isinstance(drop["points"], list):
        point = f"point {point}"
    if not drop["scatter"] or (point and not stick["distance"]):
        return f"at {point}" if point else ""
    drift = scatter.in_words(game, drop["scatter"], stick["direction"] or 1, stick["distance"] or 0)
    return f"{drift} from {point}" if point else drift


def status_words(game: Game) -> dict[str, str]:
    return {each["id"]: each["label"].lower() for each in game.roster_data["statuses"]} | {KILLED: KILLED}


def describe_landing(game: Game, drop: DropData, stick: LandedStick) -> str:
    words = status_words(game)
    results = [f"{each['name']} {words[each['status']]}" for each in stick["stands"]]
    who = ", ".join(results) if drop["table"] else listed(each["name"] for each in stick["stands"])
    lands = f"{stick['name']} lands {where(game, drop, stick)}".strip()
    return f"{lands}." if who == stick["name"] else f"{lands}: {who}."


def _log_landing(game: Game, drop: DropData, stick: LandedStick, rolls: list[Roll]) -> None:
    text, readers, table = describe_landing(game, drop, stick), audience(game, drop), drop["table"]
    if not (table and lookup.table(game, table)["modifiers"]):
        game.log(text, *rolls, audience=readers)
        return
    working = f"{lookup.reading_of(game, table, stick['landing'] or 0).working}."
    if (knowing := lookup.who_knows_the_modifiers(game, table)) is None:
        game.log(f"{text} {working}", *rolls, audience=readers)
    else:
        game.log(text, *rolls, audience=readers)
        game.log(working, audience=shared_by([readers, knowing]))


def _apply_effects(game: Game, drop: DropData) -> None:
    for stick in record_of(game, drop)["sticks"]:
        if drop["table"] and stick["landing"] is not None:
            row = rolling.landing_row(game, drop["table"], stick["landing"], stick["modifier"])
            effects.Chain(game).apply(row["then"], audience(game, drop))


def _require_dropped(game: Game) -> None:
    """Refuse in a set-up whose drop is still to come, which would otherwise leave out the lost stands."""
    for plan in [] if game.turn else plans(game, Roster(game)):
        is_coming = plan.elements and is_in_setup(game.data, plan.drop) and game.holds(plan.drop["when"])
        require(not is_coming, "The fighting starts after the drop.")


rules.guard(_require_dropped, "lose_stand", "set_status", "take_command")
rules.guard(lambda game: None if made(game) else _require_dropped(game), "tick_element")
