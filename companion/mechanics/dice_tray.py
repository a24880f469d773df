"""The dice tray, for any roll that the scenario does not know."""

from companion.engine.dice import Die
from companion.engine.fields import Field, Text, Toggle, Whole
from companion.engine.game import Game
from companion.engine.rules import ANY_SIDE, Rules

rules = Rules()
rules.let_without_referee(ANY_SIDE, "roll_dice")


def _fields(game: Game) -> list[Field]:
    return [
        Whole("sides", "Sides", 6, 2, 100),
        Whole("count", "How many dice", 1, 1, 30),
        Text("purpose", "What for (optional)", "", may_be_empty=True),
        Toggle("secret", "Keep it secret"),
    ]


@rules.action("Roll", fields=_fields, rolls=lambda game: True, after_the_end=True)
def roll_dice(game: Game, sides: int, count: int, purpose: str, secret: bool) -> str:
    label = purpose or "the dice tray"
    rolls = game.dice.roll_all([Die(sides, label)] * count)
    faces = [roll["face"] for roll in rolls]
    total = f"{' + '.join(map(str, faces))} = {sum(faces)}" if count > 1 else str(faces[0])
    dice = f"{count if count > 1 else ''}D{sides}"
    game.log(
        f"{dice}{f' for {purpose}' if purpose else ''}: {total}",
        *rolls,
        audience=[game.seat] if secret else None,
    )
    return f"the {dice}"
