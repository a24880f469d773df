"""The actions that use and end each asset, the word that one has ended, and their corrections."""

from collections.abc import Iterator
from functools import partial

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Toggle, Whole
from companion.engine.game import Game, shared_by
from companion.engine.rules import ANY_SIDE, OWN_UNITS, Action, Correction, Reminder, Rules
from companion.engine.scenario import Position
from companion.engine.scenario_data import AssetData, ScenarioData
from companion.engine.sequence import in_play
from companion.engine.words import sentence

from .. import formulas
from ..effects import Chain, rolls_or_draws
from ..forces.roster import Unit
from .stock import (
    MOST_TURNS,
    MOST_USES,
    Spell,
    Stock,
    carries,
    declaration,
    is_over,
    possible_stocks,
    stock_of,
    stocks,
)

rules = Rules()


def _condition(game: Game, asset: AssetData) -> str:
    """Return an asset's `when` in brackets, if this seat may know it."""
    when = asset["when"]
    return f" (it takes: {formulas.in_words(game, when)})" if when and formulas.knows(game, when) else ""


def _may_use(asset: AssetData, game: Game) -> None:
    if game.step.id not in asset["steps"]:
        in_play(game)
    require(game.sees(asset["audience"]), "That is not for this seat.")
    require(game.holds(asset["when"]), f"{asset['label']} cannot be used now{_condition(game, asset)}.")
    if not asset["each"]:
        stock = Stock(game, asset)
        is_once = stock.carried == 1 and asset["refill"] == "never"
        spent = "It comes once a game, and has been used" if is_once else stock.left_in_words
        require(stock.left, f"{asset['label']}: {spent[:1].lower()}{spent[1:]}.")


def _why_not_use(stock: Stock) -> str | None:
    if not carries(stock):
        return f"{stock.unit_name} carries no {stock.asset['label'].lower()}."
    if not stock.left:
        return f"{stock.unit_name} has no {stock.asset['label'].lower()} left."
    return stock.why_not_in_action


def _use_fields(asset: AssetData, game: Game) -> list[Field]:
    if not asset["each"]:
        return []
    options = [
        Option(each.unit or "", each.unit_name, _why_not_use(each)) for each in possible_stocks(game, asset)
    ]
    return [Choice(asset["per"], "Who", options=options)]


def _use(asset: AssetData, game: Game, stand: str | None = None, element: str | None = None) -> str:
    Chain(game).use(stock_of(game, asset, stand or element))
    return f"the use of “{asset['label']}”"


def _may_end(asset: AssetData, game: Game) -> None:
    require(game.sees(asset["audience"]), "That is not for this seat.")
    held = possible_stocks(game, asset)
    require(any(each.spells for each in held), f"{asset['label']} has not been used.")
    require(any(each.can_end() for each in held), f"{asset['label']} has been ended, or has run its course.")


def _end_fields(asset: AssetData, game: Game) -> list[Field]:
    held = possible_stocks(game, asset)
    options = [Option(each.unit, each.unit_name) for each in held if each.unit and each.can_end()]
    return [Choice(asset["per"], "Whose", options=options)] if asset["each"] else []


def _end(asset: AssetData, game: Game, stand: str | None = None, element: str | None = None) -> str:
    stock = stock_of(game, asset, stand or element)
    stock.end(stock.can_end()[0])
    return f"the end of “{asset['label']}”"


def use_rolls(asset: AssetData) -> bool:
    return formulas.has_dice(asset["lasts"]) or rolls_or_draws(asset["then"])


def actions_for(data: ScenarioData) -> Rules:
    """Return the actions of a scenario's assets. Each has its own, since each has its own side and button."""
    made = Rules()
    for asset in data["assets"]:
        rolls = use_rolls(asset)
        use = Action(
            asset["action"],
            partial(_use, asset),
            asset["button"],
            partial(_use_fields, asset),
            [partial(_may_use, asset)],
            partial(lambda rolls, game: rolls, rolls),
        )
        end = Action(
            asset["end_action"],
            partial(_end, asset),
            asset["end_button"] or "",
            partial(_end_fields, asset),
            [partial(_may_end, asset)],
        )
        for action in [use] * asset["on_request"] + ([end] if asset["end_button"] else []):
            made.actions[action.name] = action
            if whose := OWN_UNITS if asset["each"] else asset["side"]:
                made.let(whose, action.name)
            elif asset["audience"] is None:
                made.let_without_referee(ANY_SIDE, action.name)
    return made


def _ended_here(spell: Spell) -> str:
    return f"ended:{spell['asset']}:{spell['unit'] or ''}"


@rules.on_step
@rules.after_action
def _tell_of_ends(game: Game) -> None:
    for spell in list(game.state["assets_lasting"]):
        if not spell["told"] and is_over(
            game, asset := declaration(game, spell["asset"]), spell, game.position
        ):
            spell["told"], stock = True, stock_of(game, asset, spell["unit"])
            if asset["each"] and not stock.unit:
                continue  # The unit has left the roster, or has joined another.
            if stock.running():
                game.log(f"{stock.name} goes on, but one use of it has ended.", audience=stock.audience)
            else:
                game.state["done"].append(_ended_here(spell))
                game.log(f"{stock.name} has ended.", audience=stock.audience)
            unit = Unit(stock.element, stock.stand) if stock.element else None
            Chain(game, unit).apply(asset["at_end"], stock.audience)


@rules.reminders
def _reminders(game: Game) -> Iterator[Reminder]:
    shown = []
    for spell in game.state["assets_lasting"]:
        asset = declaration(game, spell["asset"])
        if is_over(game, asset, spell, game.position):
            if _ended_here(spell) in game.state["done"]:
                shown.append((stock_of(game, asset, spell["unit"]), "It has ended."))
        elif spell["first"] <= game.turn and game.step.id in (asset["remind_in"] or [game.step.id]):
            stock = stock_of(game, asset, spell["unit"])
            text = f"In effect {stock.lasts_in_words(spell)}. {formulas.text_now(game, asset['reminder'])}"
            if stock.unit or not asset["each"]:
                shown.append((stock, sentence(text.strip())))
    yield from dict.fromkeys(Reminder(stock.name, text) for stock, text in shown if game.sees(stock.audience))


@rules.stops
def _stop_where_one_strikes(game: Game, position: Position) -> bool:
    striking = (each for each in game.data["assets"] if each["strikes_in"] == position.step.id)
    return any(stock.running(position) for each in striking for stock in stocks(game, each))


def _latest_use(stock: Stock) -> tuple[int, bool, int]:
    """Return the turn of a stock's latest use or else 0, whether it was ended early, and its length."""
    latest, lasts = stock.spells[-1] if stock.spells else None, stock.asset["lasts"]
    if latest and not latest["stopped"]:
        turns = latest["last"] - max(latest["first"], 1) + 1
    elif lasts is None or formulas.has_dice(lasts):
        turns = 1
    else:
        turns = formulas.whole(stock.game, lasts, element=stock.element, stand=stock.stand)
    turns = min(max(turns, stock.fewest_turns), MOST_TURNS)
    return (latest["first"], latest["stopped"], turns) if latest else (0, False, turns)


def _correction_fields(stock: Stock) -> list[Field]:
    fields: list[Field] = []
    if stock.asset["lasts"] is not None:
        turn, stopped, turns = _latest_use(stock)
        fields += [
            Whole("turn", "Last used in turn (0 is not yet)", turn, 0, stock.game.last_turn),
            Whole("turns", "Turns that it lasts", turns, stock.fewest_turns, MOST_TURNS),
            Toggle("stopped", "Ended early", stopped),
        ]
    if stock.asset["uses"] is not None:
        fields.append(Whole("left", f"{stock.asset['noun'].capitalize()}s left", stock.left, 0, MOST_USES))
    return fields


def _overrule(
    stock: Stock, left: int | None = None, turn: int | None = None, turns: int = 1, stopped: bool = False
) -> None:
    """Correct a stock. Adding or removing a use also changes the uses left, unless `left` does."""
    spare = stock.left
    if turn is not None and (turn, stopped, turns) != _latest_use(stock):
        if stock.spells:
            stock.game.state["assets_lasting"].remove(stock.spells[-1])
            spare += 1
        if turn:
            spell, spare = stock.begin(turn, 1 if stopped else turns), spare - 1
            spell["stopped"] = stopped
    stock.set_left(spare if left in (None, stock.left) else left or 0)


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    for asset in game.data["assets"]:
        for stock in stocks(game, asset):
            seats = game.scenario.seats_of(stock.side or "") if stock.unit else stock.audience
            audience = shared_by([seats, stock.audience])
            fields, overrule = partial(_correction_fields, stock), partial(_overrule, stock)
            yield Correction(stock.id, "Assets", stock.name, fields, overrule, audience)
