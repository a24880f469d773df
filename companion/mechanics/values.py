"""Options, flags, counters and secrets: who may see each one, and how a secret is plotted and revealed."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import filterfalse
from typing import Any, cast

from companion.engine import sequence
from companion.engine.errors import require
from companion.engine.fields import Choice, Field, Option, changes, declared
from companion.engine.game import Game
from companion.engine.offers import has_big_button
from companion.engine.paper import Block, Lines
from companion.engine.referee import declarations
from companion.engine.rules import ANY_SIDE, WHOSE_STEP, Correction, Rules
from companion.engine.scenario_data import (
    AnyValueData,
    Audience,
    ConditionData,
    CounterData,
    FlagData,
    SecretData,
)

from . import formulas

rules = Rules()
rules.let(WHOSE_STEP, "plot")
rules.let(ANY_SIDE, "reveal")
rules.keeps("revealed", list[str], [])


def _field(game: Game, value: AnyValueData) -> Field:
    return declared(value, game.value(value["id"]))


def current_audience(game: Game, value: AnyValueData) -> list[str] | None:
    """Return who may see a value now. Everyone sees a secret that has been revealed.

    A counter with a formula is as secret as all that the formula depends on.
    """
    if value.get("formula"):
        return formulas.who_knows(game, formulas.value_named(value["id"]))
    return None if value["id"] in game.state["revealed"] else audience_of(value)


def audience_of(value: AnyValueData) -> Audience:
    """Return who may see a value until it is revealed. An option has no audience, so everyone sees it."""
    return cast(Audience, value.get("audience"))


def counter(game: Game, id: str) -> CounterData:
    return next(each for each in game.data["counters"] if each["id"] == id)


def declaration(game: Game, id: str) -> AnyValueData:
    """Return the option, flag, counter or secret with this id."""
    return next(each for each in declarations(game) if each["id"] == id)


def tracked(game: Game) -> list[FlagData | CounterData]:
    """Return the scenario's flags, then its counters."""
    return [*game.data["flags"], *game.data["counters"]]


def counts_by_itself(value: AnyValueData) -> bool:
    """Return whether a value is a counter that follows a formula, or a side's losses or points."""
    return bool(value.get("formula") or value.get("losses_of") or value.get("points_of"))


def named_in(condition: ConditionData | None, other: str | None = None) -> list[str]:
    """Return the names in a condition, and the value `other` if it is given."""
    return [*formulas.names_in(condition), *filter(None, [other])]


def who_knows(game: Game, condition: ConditionData | None, other: str | None = None) -> list[str] | None:
    """Return the seats that see all that a condition and the formula `other` depend on. None is everyone."""
    return formulas.who_knows(game, condition, _by_id(game, other))


def _by_id(game: Game, formula: str | None) -> formulas.Formula:
    """Return a value's id as a formula. An id such as "d6" would otherwise be read as something else."""
    return formulas.value_named(formula) if formula and formula in game.state["values"] else formula


def knows(game: Game, condition: ConditionData | None, other: str | None = None) -> bool:
    """Return whether this seat sees every value in a condition, and the value `other`."""
    return game.sees(who_knows(game, condition, other))


def counts_openly(game: Game, condition: ConditionData | None, other: str | None = None) -> bool:
    """Return whether points or an ending with this condition count in what this seat is shown.

    If they depend on a secret that the seat does not know, they are left out until the verdict.
    """
    return game.step is game.scenario.verdict or knows(game, condition, other)


def _plotted_here(game: Game) -> list[SecretData]:
    return [
        secret
        for secret in game.data["secrets"]
        if secret["step"] == game.step.id and game.sees(secret["audience"])
    ]


def _something_to_plot(game: Game) -> None:
    require(_plotted_here(game), "Nothing is plotted in this step. A correction changes an earlier plot.")


def _plot_fields(game: Game) -> list[Field]:
    # Choices come before texts, which would push them off a phone's screen while their defaults are taken.
    secrets = sorted(_plotted_here(game), key=lambda secret: secret["kind"] == "text")
    return [_field(game, secret) for secret in secrets]


def _plot_label(game: Game) -> str:
    return sequence.next_label(game) if has_big_button(game) else "Save the plans"


@rules.action(
    _plot_label,
    fields=_plot_fields,
    when=[_something_to_plot, sequence.nothing_comes_before("plot")],
    moves_on=True,
)
def plot(game: Game, /, **plots: Any) -> str:
    """Save this step's secrets and move on. One action does both, so the big button never drops typing."""
    for secret in _plotted_here(game):
        for change in changes([_field(game, secret)], plots):
            game.log(f"Plotted. {change}.", audience=current_audience(game, secret))
    game.state["values"] |= plots
    if has_big_button(game):
        return sequence.next_step(game)
    # This is logged even if nothing changed. Otherwise an undo's audience would show which plans had changed.
    game.log("The plans are saved.", audience=[game.seat])
    return "the plans"


def _reveal_fields(game: Game) -> list[Field]:
    options = [
        Option(
            each["id"],
            each["label"],
            None if current_audience(game, each) is not None else "Everyone knows that.",
        )
        for each in game.data["secrets"]
        if game.sees(each["audience"])
    ]
    return [Choice("secret", "Secret", options=options)]


@rules.action("Reveal", fields=_reveal_fields)
def reveal(game: Game, secret: str) -> str:
    field = next(_field(game, each) for each in game.data["secrets"] if each["id"] == secret)
    game.state["revealed"].append(secret)
    game.has_revealed = True
    game.log(f"Revealed. {field.label.rstrip('?')}: {field.show(field.default)}.")
    return "the reveal"


@rules.panel("secrets")
def _secrets(game: Game) -> list[dict[str, Any]]:
    return [
        {
            "id": secret["id"],
            "label": field.label,
            "value": field.show(field.default) if field.default not in ("", []) else None,
            "readers": readers and [game.scenario.seats[seat].name for seat in readers],
            "revealed": readers is None,
        }
        for secret in game.data["secrets"]
        if game.sees(readers := current_audience(game, secret))
        for field in [_field(game, secret)]
    ]


@rules.on_paper
def _secrets_on_paper(game: Game) -> Iterator[Block]:
    shown = [
        f"{each['label'].rstrip('?')}: {each['value']}"
        for each in _secrets(game)
        if game.value(each["id"]) and not each["revealed"]
    ]
    if shown:
        yield Lines("Secret: keep this sheet from the players", shown)


@rules.corrections
def _corrections(game: Game) -> Iterator[Correction]:
    def overrule(**value: Any) -> None:
        game.state["values"] |= value

    def fields(value: AnyValueData) -> list[Field]:
        return [_field(game, value)]

    groups: dict[str, Sequence[AnyValueData]] = {"The game": tracked(game), "Secrets": game.data["secrets"]}
    for group, members in groups.items():
        for each in filterfalse(counts_by_itself, members):
            label, audience = each["label"].rstrip("?"), current_audience(game, each)
            yield Correction(f"value:{each['id']}", group, label, partial(fields, each), overrule, audience)
