"""Applies the effects of a table's row, a drawn counter, an event or a lever, and logs each change."""

from collections.abc import Sequence

from companion.engine.dice import Roll
from companion.engine.fields import declared
from companion.engine.game import Game, shared_by
from companion.engine.scenario_data import EffectData
from companion.engine.sums import Sum
from companion.engine.words import listed, sentence

from . import values
from .cups import contents
from .forces.roster import MOST_ELEMENTS, MOST_STANDS, Element, Roster, so_many_stands
from .tables import lookup
from .tables.dice_notation import read_throw

CHANGES = ("flag", "counter", "loses", "arrives", "joins", "element", "roll", "draw", "cup", "refill")
LONGEST_CHAIN = 30  # One tap makes at most this many rolls and draws.

Audience = Sequence[str] | None


def rolls_or_draws(effects: Sequence[EffectData]) -> bool:
    return any(each["roll"] or each["draw"] or isinstance(each["by"], str) for each in effects)


class Chain:
    """Applies all the effects that follow from one tap.

    An effect can roll or draw, which can have further effects. Those that follow from a secret stay secret.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._rolls_and_draws = 0

    def apply(self, effects: Sequence[EffectData], audience: Audience = None) -> None:
        for effect in effects:
            if self._game.holds(effect["when"]):
                self._apply(effect, audience)

    def roll(
        self, id: str, column: str | None = None, added: Sum | None = None, audience: Audience = None
    ) -> lookup.Reading | None:
        """Roll on a table and apply its row's effects. Return None if the chain has grown too long."""
        game, table = self._game, lookup.table(self._game, id)
        audience = shared_by([audience, table["audience"]])
        if not self._may_go_on(audience):
            return None
        reading = lookup.read(
            game, id, game.dice, table["title"], column, added or lookup.modifiers(game, id)
        )
        meaning = table["meanings"].get(reading.result)
        result = f"{reading.result} ({meaning})" if meaning else reading.result or "Nothing"
        is_bare_roll = len(reading.rolls) == 1 and reading.working == f"Rolled {reading.rolls[0]['face']}"
        text = f"{table['title']}: {sentence(result)}"
        modifier_audience = lookup.who_knows_the_modifiers(game, id)
        if modifier_audience is None:
            game.log(
                text if is_bare_roll else f"{text} {reading.working}.", *reading.rolls, audience=audience
            )
        else:
            game.log(text, *reading.rolls, audience=audience)
            game.log(f"{reading.working}.", audience=shared_by([audience, modifier_audience]))
        self.apply(
            [each for each in reading.row["then"] if each["result"] in (None, reading.result)], audience
        )
        return reading

    def draw(self, id: str, audience: Audience = None) -> str | None:
        """Draw a counter from a cup and apply its effects. Return its kind's id, or None if none is drawn."""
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
        if cup["replace"]:
            kind["left"] += 1
        printed = f" ({', '.join(shown)})" if (shown := contents.printed(cup, kind)) else ""
        game.log(f"{cup['label']}: {sentence(kind['name'] + printed)}", audience=audience)
        self.apply(next((each["then"] for each in cup["kinds"] if each["id"] == kind["id"]), []), audience)
        return kind["id"]

    def _may_go_on(self, audience: Audience) -> bool:
        self._rolls_and_draws += 1
        if self._rolls_and_draws == LONGEST_CHAIN + 1:
            self._game.log(
                f"The app stops after {LONGEST_CHAIN} rolls and draws in a row.", audience=audience
            )
        return self._rolls_and_draws <= LONGEST_CHAIN

    def _apply(self, effect: EffectData, audience: Audience) -> None:
        if effect["roll"]:
            self.roll(effect["roll"], effect["column"], audience=audience)
        elif effect["draw"]:
            self.draw(effect["draw"], audience)
        elif effect["refill"]:
            contents.refill(self._game, effect["refill"])
        elif effect["cup"]:
            number, rolls = self._amount(effect, contents.declaration(self._game, effect["cup"])["label"])
            contents.resize(self._game, effect["cup"], effect["kind"] or "", number, rolls)
        elif id := effect["flag"] or effect["counter"]:
            self._set_value(effect, id)
        elif id := effect["loses"] or effect["arrives"]:
            self._lose_or_arrive(effect, id)
        else:
            self._recruit(effect, audience)

    def _amount(self, effect: EffectData, label: str) -> tuple[int, list[Roll]]:
        """Return an effect's `by` as a number, with any dice that were rolled for it."""
        if isinstance(by := effect["by"], int):
            return by, []
        return read_throw(by).roll(self._game.dice, label)

    def _set_value(self, effect: EffectData, id: str) -> None:
        game = self._game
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

    def _lose_or_arrive(self, effect: EffectData, id: str) -> None:
        game, roster = self._game, Roster(self._game)
        # The referee may have taken the element off the roster.
        if not (element := roster.find(id)):
            return
        if effect["arrives"]:
            if not element.on_table:
                arrive(game, element)
            return
        number, rolls = self._amount(effect, f"Losses of {element.name}")
        lost = element.active[::-1][: max(number, 0)]
        for stand in lost:
            stand["lost"] = True
        what = listed(stand["name"] for stand in lost[::-1]) or "nothing more"
        losses = f"{len(element.lost)} of {len(element.stands)} lost"
        game.log(f"{element.name} loses {what}: {losses}.", *rolls, audience=roster.audience(element))

    def _recruit(self, effect: EffectData, audience: Audience) -> None:
        game, roster = self._game, Roster(self._game)
        new, joined = effect["element"], effect["joins"] or ""
        groups = effect["stands"] or (new["stands"] if new else [])
        element = None if new else roster.find(joined)
        in_the_file = next((each for each in game.roster_data["elements"] if each["id"] == joined), None)
        # A full roster is logged and not refused, because a refusal would leave the big button stuck.
        if len(roster.stands) + sum(each["count"] for each in groups) > MOST_STANDS or (
            not element and len(game.state["elements"]) >= MOST_ELEMENTS
        ):
            limits = f"{so_many_stands(game, MOST_STANDS)} in {MOST_ELEMENTS} elements"
            game.log(f"The roster is full at {limits}. Keep the newcomers on paper.", audience=audience)
            return
        if new:
            element = roster.muster(new)
        elif in_the_file and not element:
            element = roster.ensure(in_the_file)
        if element:
            names = [stand["name"] for stand in roster.recruit(element, groups, for_good=False)]
            joins = "joins" if len(names) == 1 else "join"
            game.log(f"{listed(names)} {joins} {element.name}.", audience=roster.audience(element))


def arrive(game: Game, element: Element, *rolls: Roll) -> None:
    """Bring a reinforcement onto the table, and log it with the rolls that brought it."""
    element.record["arrived"] = max(game.turn, 1)
    game.has_revealed = True
    game.log(f"{element.name} comes on.", *rolls)
