"""What a table's row, a drawn counter, an event or a lever changes. Each change is told in the log."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.engine.dice import Roll
from companion.engine.fields import declared
from companion.engine.game import Game, shared_by
from companion.engine.sums import Sum
from companion.engine.words import listed, sentence

from . import values
from .cups import contents
from .forces.roster import MOST_ELEMENTS, MOST_STANDS, Element, Roster, so_many_stands
from .tables import lookup
from .tables.dice_notation import read_throw

CHANGES = ("flag", "counter", "loses", "arrives", "joins", "element", "roll", "draw", "cup", "refill")
LONGEST_CHAIN = 30  # rolls and draws from one tap

Effect = Mapping[str, Any]
Audience = Sequence[str] | None


def rolls_or_draws(effects: Sequence[Effect]) -> bool:
    return any(each["roll"] or each["draw"] or isinstance(each["by"], str) for each in effects)


class Chain:
    """All that follows from one tap. What is hidden keeps hidden the rolls and draws that it leads to."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._links = 0

    def apply(self, effects: Sequence[Effect], audience: Audience = None) -> None:
        for effect in effects:
            if self._game.holds(effect["when"]):
                self._apply(effect, audience)

    def roll(
        self, id: str, column: str | None = None, added: Sum | None = None, audience: Audience = None
    ) -> lookup.Reading | None:
        game, table = self._game, lookup.table(self._game, id)
        audience = shared_by([audience, table["audience"]])
        if not self._may_go_on(audience):
            return None
        reading = lookup.read(
            game, id, game.dice, table["title"], column, added or lookup.modifiers(game, id)
        )
        meaning = table["meanings"].get(reading.result)
        result = f"{reading.result} ({meaning})" if meaning else reading.result or "Nothing"
        plain = len(reading.rolls) == 1 and reading.working == f"Rolled {reading.rolls[0]['face']}"
        told, knowers = f"{table['title']}: {sentence(result)}", lookup.who_knows_the_modifiers(game, id)
        if knowers is None:
            game.log(told + f" {reading.working}." * (not plain), *reading.rolls, audience=audience)
        else:
            game.log(told, *reading.rolls, audience=audience)
            game.log(f"{reading.working}.", audience=shared_by([audience, knowers]))
        self.apply(
            [each for each in reading.row["then"] if each["result"] in (None, reading.result)], audience
        )
        return reading

    def draw(self, id: str, audience: Audience = None) -> str | None:
        """The id of the kind that came out."""
        game, cup = self._game, contents.declaration(self._game, id)
        audience = shared_by([audience, cup["audience"]])
        if not self._may_go_on(audience):
            return None
        if cup["refill"] == "when empty" and not contents.left(game, id):
            contents.refill(game, id)
        if not contents.left(game, id):
            game.log(f"{cup['label']} is empty, so nothing is drawn.", audience=audience)
            return None
        (kind,) = contents.draw(game, id, [cup["label"]])
        kind["left"] += cup["replace"]
        printed = f" ({', '.join(shown)})" if (shown := contents.printed(cup, kind)) else ""
        game.log(f"{cup['label']}: {sentence(kind['name'] + printed)}", audience=audience)
        self.apply(next((each["then"] for each in cup["kinds"] if each["id"] == kind["id"]), []), audience)
        return kind["id"]

    def _may_go_on(self, audience: Audience) -> bool:
        self._links += 1
        if self._links == LONGEST_CHAIN + 1:
            self._game.log(
                f"The app stops after {LONGEST_CHAIN} rolls and draws in a row.", audience=audience
            )
        return self._links <= LONGEST_CHAIN

    def _apply(self, effect: Effect, audience: Audience) -> None:
        if effect["roll"]:
            self.roll(effect["roll"], effect["column"], audience=audience)
        elif effect["draw"]:
            self.draw(effect["draw"], audience)
        elif effect["refill"]:
            contents.refill(self._game, effect["refill"])
        elif effect["cup"]:
            number, rolls = self._amount(effect, contents.declaration(self._game, effect["cup"])["label"])
            contents.resize(self._game, effect["cup"], effect["kind"], number, rolls)
        elif effect["flag"] or effect["counter"]:
            self._set(effect)
        elif effect["loses"] or effect["arrives"]:
            self._move(effect)
        else:
            self._recruit(effect, audience)

    def _amount(self, effect: Effect, label: str) -> tuple[int, list[Roll]]:
        if isinstance(by := effect["by"], int):
            return by, []
        total, rolls = read_throw(by.lstrip("-")).roll(self._game.dice, label)
        return -total if by.startswith("-") else total, rolls

    def _set(self, effect: Effect) -> None:
        game, id = self._game, effect["flag"] or effect["counter"]
        declaration, before = values.declaration(game, id), game.value(id)
        after, rolls = True if effect["to"] is None else effect["to"], list[Roll]()
        if effect["counter"] and effect["to"] is None:
            number, rolls = self._amount(effect, declaration["label"])
            counter = values.counter(game, id)
            after = min(max(before + number, counter["least"]), counter["most"])
        game.state["values"][id] = after
        if rolls or after != before:
            field = declared(declaration, None)
            was = f" (was {field.show(before)})" if effect["counter"] else ""
            game.log(
                f"{field.label.rstrip('?')}: {field.show(after)}{was}.",
                *rolls,
                audience=values.audience_of(declaration),
            )

    def _move(self, effect: Effect) -> None:
        game, roster = self._game, Roster(self._game)
        # The referee may have taken it off the roster.
        if not (element := roster.find(effect["loses"] or effect["arrives"])):
            return
        if effect["arrives"]:
            if not element.on_table:
                arrive(game, element)
            return
        number, rolls = self._amount(effect, f"Losses of {element.name}")
        lost = element.active[::-1][:number]
        for stand in lost:
            stand["lost"] = True
        what = listed(stand["name"] for stand in lost[::-1]) or "nothing more"
        toll = f"{len(element.lost)} of {len(element.stands)} lost"
        game.log(f"{element.name} loses {what}: {toll}.", *rolls, audience=roster.audience(element))

    def _recruit(self, effect: Effect, audience: Audience) -> None:
        game, roster = self._game, Roster(self._game)
        groups = effect["stands"] or effect["element"]["stands"]
        listed_at_first = {each["id"]: each for each in game.roster_data["elements"]}
        wanted = effect["element"] or listed_at_first.get(effect["joins"])
        element = None if effect["element"] else roster.find(effect["joins"])
        # A refusal would leave the big button stuck.
        if len(roster.stands) + sum(each["count"] for each in groups) > MOST_STANDS or (
            not element and len(game.state["elements"]) >= MOST_ELEMENTS
        ):
            limits = f"{so_many_stands(game, MOST_STANDS)} in {MOST_ELEMENTS} elements"
            game.log(f"The roster is full at {limits}. Keep the newcomers on paper.", audience=audience)
        elif element or wanted:
            element = element or (roster.muster if effect["element"] else roster.ensure)(wanted or {})
            names = [stand["name"] for stand in roster.recruit(element, groups, for_good=False)]
            joins = "joins" if len(names) == 1 else "join"
            game.log(f"{listed(names)} {joins} {element.name}.", audience=roster.audience(element))


def arrive(game: Game, element: Element, *rolls: Roll) -> None:
    element.record["arrived"] = max(game.turn, 1)
    game.has_revealed = True
    game.log(f"{element.name} comes on.", *rolls)
