"""The actions that use and end each asset, the word that one has ended, and their corrections."""

from collections.abc import Iterator
from functools import partial

from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, Toggle, Whole
from companion.engine.game import Game
from companion.engine.rules import ANY_SIDE, OWN_UNITS, Action, Correction, Reminder, Rules
from companion.engine.scenario import Position
from companion.engine.scenario_data import AssetData, ScenarioData
from companion.engine.sequence import in_play
from companion.engine.words import sentence

from .. import formulas
from ..effects import Chain, rolls_or_draws
from ..forces.roster import Element, Roster, Stand, why_not_in_action
from .stock import MOST_USES, Spell, Stock, declaration, is_over, stock_of, stocks

rules = Rules()


def _stock(game: Game, asset: AssetData, stand: str | None) -> Stock:
    """Return the stock of the side, or of a stand. A stand that has left the roster counts as the side."""
    for element in Roster(game).elements if stand else ():
        for each in element.stands:
            if each["id"] == stand:
                return Stock(game, asset, element, each)
    return Stock(game, asset)


def _may_use(asset: AssetData, game: Game) -> None:
    in_play(game)
    require(game.sees(asset["audience"]), "That is not for this seat.")
    require(game.holds(asset["when"]), f"{asset['label']} cannot be used now.")
    if not asset["each"]:
        stock = Stock(game, asset)
        is_once = stock.carried == 1 and asset["refill"] == "never"
        spent = "It comes once a game, and has been used" if is_once else stock.left_in_words
        require(stock.left, f"{asset['label']}: {spent[:1].lower()}{spent[1:]}.")


def _use_fields(asset: AssetData, game: Game) -> list[Field]:
    def why_not(element: Element, stand: Stand) -> str | None:
        if not (stock := stock_of(game, asset, element, stand)):
            return f"{stand['name']} carries no {asset['label'].lower()}."
        if not stock.left:
            return f"{stand['name']} has no {asset['label'].lower()} left."
        return why_not_in_action(element, stand)

    return [Choice("stand", "Who", options=Roster(game).stand_options(why_not))] if asset["each"] else []


def _use(asset: AssetData, game: Game, stand: str | None = None) -> str:
    stock = _stock(game, asset, stand)
    stock.use()
    Chain(game).apply(asset["then"], stock.audience)
    return f"the use of “{asset['label']}”"


def _may_end(asset: AssetData, game: Game) -> None:
    require(game.sees(asset["audience"]), "That is not for this seat.")
    held = stocks(game, asset)
    require(any(each.spells for each in held), f"{asset['label']} has not been used.")
    require(any(each.can_end() for each in held), f"{asset['label']} has been ended, or has run its course.")


def _end_fields(asset: AssetData, game: Game) -> list[Field]:
    options = [
        Option(each.stand["id"], each.name) for each in stocks(game, asset) if each.stand and each.can_end()
    ]
    return [Choice("stand", "Whose", options=options)] if asset["each"] else []


def _end(asset: AssetData, game: Game, stand: str | None = None) -> str:
    stock = _stock(game, asset, stand)
    spell = stock.can_end()[0]
    stock.end(spell)
    if not is_over(game, asset, spell, game.position):
        game.log(f"{stock.name} is called off, and has no further turn.", audience=stock.audience)
    return f"the end of “{asset['label']}”"


def actions_for(data: ScenarioData) -> Rules:
    """Return the actions of a scenario's assets. Each has its own, since each has its own side and button."""
    made = Rules()
    for asset in data["assets"]:
        rolls = formulas.has_dice(asset["lasts"]) or rolls_or_draws(asset["then"])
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
    return f"ended:{spell['asset']}:{spell['stand'] or ''}"


@rules.on_step
@rules.after_action
def _tell_of_ends(game: Game) -> None:
    for spell in list(game.state["assets_lasting"]):
        if not spell["told"] and is_over(
            game, asset := declaration(game, spell["asset"]), spell, game.position
        ):
            spell["told"], stock = True, _stock(game, asset, spell["stand"])
            game.state["done"].append(_ended_here(spell))
            game.log(f"{stock.name} has ended.", audience=stock.audience)
            Chain(game).apply(asset["at_end"], stock.audience)


@rules.reminders
def _reminders(game: Game) -> Iterator[Reminder]:
    shown = []
    for spell in game.state["assets_lasting"]:
        asset = declaration(game, spell["asset"])
        if is_over(game, asset, spell, game.position):
            if _ended_here(spell) in game.state["done"]:
                shown.append((_stock(game, asset, spell["stand"]), "It has ended."))
        elif spell["first"] <= game.turn and game.step.id in (asset["remind_in"] or [game.step.id]):
            stock = _stock(game, asset, spell["stand"])
            text = f"In effect {stock.lasts_in_words(spell)}. {asset['reminder']}"
            shown.append((stock, sentence(text.strip())))
    yield from dict.fromkeys(Reminder(stock.name, text) for stock, text in shown if game.sees(stock.audience))


@rules.stops
def _stop_where_one_strikes(game: Game, position: Position) -> bool:
    striking = (each for each in game.data["assets"] if each["strikes_in"] == position.step.id)
    return any(stock.running(position) for each in striking for stock in stocks(game, each))


def _correction_fields(stock: Stock) -> list[Field]:
    fields: list[Field] = []
    if stock.asset["lasts"] is not None:
        latest = stock.spells[-1] if stock.spells else None
        fields += [
            Whole(
                "turn",
                "Last used in turn (0 is not yet)",
                latest["first"] if latest else 0,
                0,
                stock.game.scenario.turns,
            ),
            Toggle("stopped", "Ended early", bool(latest and latest["stopped"])),
        ]
    if stock.asset["uses"] is not None:
        fields.append(Whole("left", f"{stock.asset['noun'].capitalize()}s left", stock.left, 0, MOST_USES))
    return fields


def _overrule(stock: Stock, left: int | None = None, turn: int | None = None, stopped: bool = False) -> None:
    """Correct a stock. Adding or removing a use also changes the uses left, unless `left` does."""
    game, latest, spare = stock.game, stock.spells[-1] if stock.spells else None, stock.left
    if turn is not None and (turn, stopped) != (
        (latest["first"], latest["stopped"]) if latest else (0, False)
    ):
        turns = max(1, formulas.whole(game, stock.asset["lasts"], element=stock.element, stand=stock.stand))
        if latest:
            game.state["assets_lasting"].remove(latest)
            turns, spare = turns if latest["stopped"] else latest["last"] - latest["first"] + 1, spare + 1
        if turn:
            spell, spare = stock.begin(turn, 1 if stopped else turns), spare - 1
            spell["stopped"] = stopped
    stock.set_left(spare if left in (None, stock.left) else left or 0)


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    for asset in game.data["assets"]:
        for stock in stocks(game, asset):
            seats = game.scenario.seats_of(stock.side or "") if stock.stand else stock.audience
            audience = seats if asset["audience"] is None else stock.audience
            fields, overrule = partial(_correction_fields, stock), partial(_overrule, stock)
            yield Correction(stock.id, "Assets", stock.name, fields, overrule, audience)
