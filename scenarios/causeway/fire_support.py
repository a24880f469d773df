"""The modifier for calls to the US battery, and the Germans' registered points."""

from collections.abc import Iterator

from companion.engine.game import Game
from companion.engine.paper import Block, Lines
from companion.engine.rules import Reminder, Rules
from companion.engine.words import count, signed
from companion.mechanics.tables import look_up

rules = Rules()


@rules.fact("artillery_modifier")
def artillery_modifier(game: Game) -> int:
    modifier: int = look_up(game, "artillery", game.turn)["gives"]["modifier"]
    return modifier


@rules.panel("us_support")
def _battery_panel(game: Game) -> dict[str, int] | None:
    battery = {"modifier": artillery_modifier(game), "batteries": game.value("batteries")}
    return battery if game.is_on_side("us") else None


@rules.panel("german_support")
def _registered_points(game: Game) -> list[tuple[str, str]] | None:
    names = {"120mm barrage": "barrage_point", "80mm mortar": "mortar_point", "75mm gun": "gun_point"}
    points = [(name, point) for name, id in names.items() if (point := game.state["values"].get(id))]
    return points if points and game.is_on_side("german") else None


@rules.reminders
def _reminders(game: Game) -> Iterator[Reminder]:
    if game.step.id == "us_start" and (modifier := artillery_modifier(game)):
        yield Reminder("This turn", f"Calls to the 105mm battery are at {signed(modifier)}.")


@rules.on_paper
def _position_sheet(game: Game) -> Iterator[Block]:
    if us := _battery_panel(game):
        batteries = count(us["batteries"], "US 105mm battery", "US 105mm batteries")
        yield Lines("", [f"{batteries}, now called at {signed(us['modifier'])}."])
