"""Tables that are read by a die roll or by the turn."""

from typing import Any

from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.engine.words import span

rules = Rules()


def table(game: Game, id: str) -> dict[str, Any]:
    tables: dict[str, dict[str, Any]] = {each["id"]: each for each in game.data["tables"]}
    return tables[id]


def look_up(game: Game, id: str, number: int) -> dict[str, Any]:
    """The row for a number. Beyond either end of the table, the row at that end applies."""
    rows: list[dict[str, Any]] = table(game, id)["rows"]
    return next((row for row in rows if number <= row["range"][1]), rows[-1])


def printed(game: Game, id: str) -> list[tuple[str, str]]:
    return [(span(*row["range"]), row["text"]) for row in table(game, id)["rows"]]


@rules.panel("tables")
def _tables(game: Game) -> list[dict[str, Any]]:
    def row_in_force(each: dict[str, Any]) -> str | None:
        by_turn = game.turn and not each["die"]
        return span(*look_up(game, each["id"], game.turn)["range"]) if by_turn else None

    return [
        {
            "title": each["title"],
            "text": each["text"],
            "read_by": f"D{each['die']}" if each["die"] else "Turn",
            "rows": printed(game, each["id"]),
            "now": row_in_force(each),
        }
        for each in game.data["tables"]
    ]
