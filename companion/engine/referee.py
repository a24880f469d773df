"""What a referee can do in every scenario: set options, write notes and make corrections."""

from collections.abc import Iterator, Mapping
from typing import Any

from . import pictures
from .errors import Refused, require
from .fields import NOTE_LENGTH, Choice, Field, Option, Several, Text, changes, declared, read_all
from .game import Game, shared_by
from .offers import why_not
from .permissions import seats_in
from .rules import Correction, Rules
from .scenario import REFEREE
from .scenario_data import AnyValueData

rules = Rules()
rules.keeps("values", dict[str, Any], {})


def declarations(game: Game) -> Iterator[AnyValueData]:
    """Yield the scenario's options, flags, counters and secrets."""
    for kind in ("options", "flags", "counters", "secrets"):
        yield from game.data[kind]


def first_values(game: Game, earlier: Game | None, options: Mapping[str, Any]) -> None:
    """Give each declared value its default. Options come from `options`, or else from the earlier game."""
    values = game.state["values"]
    values |= {declaration["id"]: declaration["default"] for declaration in declarations(game)}
    if earlier:
        values |= {option["id"]: earlier.value(option["id"]) for option in game.data["options"]}
    values |= read_all([declared(option, values[option["id"]]) for option in game.data["options"]], options)


@rules.invariants
def _values_fit(game: Game) -> bool:
    values = game.state["values"]
    try:
        read = {each["id"]: declared(each, None).read(values.get(each["id"])) for each in declarations(game)}
    except Refused:
        return False
    return bool(read == values)


def _has_options(game: Game) -> None:
    require(_option_fields(game), "This scenario has no option to change.")


def _option_fields(game: Game) -> list[Field]:
    return [
        declared(option, game.value(option["id"]))
        for option in game.data["options"]
        if not option["at_start"]
    ]


@rules.action("Save", when=[_has_options], fields=_option_fields)
def set_options(game: Game, /, **options: Any) -> str:
    changed = changes(_option_fields(game), options)
    require(changed, "Nothing was changed.")
    game.state["values"] |= options
    game.log(f"Option changed. {'; '.join(changed)}.")
    return "the option"


def _note_fields(game: Game) -> list[Field]:
    seats = [Option(id, game.name_of(id)) for id in seats_in(game.scenario, game.state)]
    return [
        Text("text", "Note", longest=NOTE_LENGTH, may_be_empty=True),
        Several("audience", "Who else may read it", [], seats),
        pictures.Upload(),
        pictures.WORDS,
    ]


@rules.action("Add the note", fields=_note_fields, any_seat=True, after_the_end=True)
def note(game: Game, text: str, audience: list[str], picture: str, words: str) -> str:
    require(text or picture, "Note: this cannot be empty.", "text")
    require(picture or not words, "Choose the picture, or clear what it shows.", "words")
    author = "Note" if game.seat == REFEREE else f"Note from {game.name_of(game.seat)}"
    game.log(
        f"{author}: {text or words or 'a picture.'}", audience=sorted({game.seat, *audience}), kind="note"
    )
    if picture:
        words = (
            words or text[: pictures.WORDS.longest] or f"A picture from {game.scenario.turn_name(game.turn)}"
        )
        game.entries[-1]["picture"] = pictures.Picture(id=picture, words=words)
    return "the note"


def corrections(game: Game) -> dict[str, Correction]:
    """Return the corrections that this seat may see, by id."""
    return {
        each.id: each
        for hook in game.scenario.rules.corrections
        for each in hook(game)
        if game.sees(each.audience)
    }


def _correction_fields(game: Game) -> list[Field]:
    known = corrections(game)
    options = [Option(each.id, each.label) for each in known.values()]
    return [
        Choice("what", "What to correct", options=options, then=lambda what: known[what].fields()),
        Text("reason", "Reason, for the log", "", longest=200, may_be_empty=True),
    ]


@rules.action("Correct it", fields=_correction_fields)
def correct(game: Game, what: str, reason: str, **values: Any) -> str:
    correction = corrections(game)[what]
    changed = changes(correction.fields(), values)
    require(changed, "Nothing was changed.")
    why = reason or ("the referee's call" if game.has_referee else "the players agree")
    game.log(
        f"Corrected {correction.label}. {'; '.join(changed)}. Reason: {why}", audience=correction.audience
    )
    entry = game.entries[-1]
    correction.apply(**values)
    # The correction may have moved the thing to a hidden place, and the log entry names that place.
    later = (each for hook in game.scenario.rules.corrections for each in hook(game) if each.id == what)
    entry["audience"] = shared_by([correction.audience, next(later, correction).audience])
    return "the correction"


@rules.panel("corrections")
def _corrections_by_group(game: Game) -> dict[str, list[Option]] | None:
    if why_not(game, "correct"):
        return None
    groups: dict[str, list[Option]] = {}
    for each in corrections(game).values():
        groups.setdefault(each.group, []).append(Option(each.id, each.label))
    return groups


@rules.panel("rulings")
def _rulings(game: Game) -> list[dict[str, Any]]:
    options = {field.name: field for field in _option_fields(game)}
    return [
        ruling | {"options": [options[id] for id in ruling["options"] if id in options]}
        for ruling in game.data["rulings"]
    ]
