"""The briefings that a seat may read, and the pictures that the referee puts on them."""

from collections.abc import Iterator
from typing import TypedDict

from . import pictures
from .commanders import private_briefings
from .errors import require
from .fields import Choice, Field, Option
from .game import Game
from .pictures import Picture
from .rules import NOBODY, Rules
from .scenario_data import BriefingData, SectionData

PICTURES = "briefing_pictures"
ADD_PICTURE = "add_briefing_picture"

rules = Rules()
rules.keeps(PICTURES, dict[str, Picture], {})  # by the briefing's key
rules.let_without_referee(NOBODY, ADD_PICTURE, "remove_briefing_picture")


class Briefing(TypedDict):
    key: str  # its number among the scenario's briefings, from 1, or the seat of the commander whose it is
    title: str
    audience: list[str] | None
    sections: list[SectionData]
    is_private: bool
    picture: Picture | None


def readable(game: Game) -> Iterator[Briefing]:
    """Yield the briefings that this seat may read, with their braces unfilled. The scenario's come first."""

    def briefing(key: str, data: BriefingData, is_private: bool) -> Briefing:
        return Briefing(
            key=key,
            title=data["title"],
            audience=data["audience"],
            sections=data["sections"],
            is_private=is_private,
            picture=game.state[PICTURES].get(key),
        )

    for number, each in enumerate(game.data["briefings"], 1):
        if game.sees(each["audience"]):
            yield briefing(str(number), each, False)
    for seat, each in private_briefings(game):
        yield briefing(seat, each, True)


@rules.panel("briefings_as_written")
def _as_written(game: Game) -> list[Briefing]:
    return list(readable(game))


@rules.panel("briefings")
def _filled_in(game: Game) -> list[Briefing]:
    def filled(briefing: Briefing) -> Briefing:
        sections = [each | {"lines": [*map(game.filled, each["lines"])]} for each in briefing["sections"]]
        return briefing | {"sections": sections}

    return [each if each["is_private"] else filled(each) for each in readable(game)]


@rules.on_begin
def _keep_the_pictures(game: Game, earlier: Game | None) -> None:
    """Give a game that is played again the earlier one's pictures. Its commanders do not come along."""
    if earlier:
        game.state[PICTURES] = {key: each for key, each in earlier.state[PICTURES].items() if key.isdigit()}


def _choice(game: Game, *, with_a_picture: bool = False) -> Choice:
    offered = (each for each in readable(game) if each["picture"] or not with_a_picture)
    return Choice("briefing", "Briefing", options=[Option(each["key"], each["title"]) for each in offered])


def _find(game: Game, key: str) -> Briefing:
    return next(each for each in readable(game) if each["key"] == key)


def _picture_fields(game: Game) -> list[Field]:
    return [_choice(game), pictures.Upload(), pictures.WORDS]


@rules.action("Add the picture", fields=_picture_fields, after_the_end=True)
def add_briefing_picture(game: Game, briefing: str, picture: str, words: str) -> str:
    require(picture, "Choose a picture first.", "picture")
    found = _find(game, briefing)
    words = words or f"The picture for “{found['title']}”"
    game.state[PICTURES][briefing] = Picture(id=picture, words=words)
    game.log(f"The briefing “{found['title']}” has a new picture.", audience=found["audience"])
    return "the briefing's picture"


@rules.action(
    "Remove the picture", fields=lambda game: [_choice(game, with_a_picture=True)], after_the_end=True
)
def remove_briefing_picture(game: Game, briefing: str) -> str:
    found = _find(game, briefing)
    del game.state[PICTURES][briefing]
    game.log(f"The briefing “{found['title']}” no longer has a picture.", audience=found["audience"])
    return "removing the picture"
