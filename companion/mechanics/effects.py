"""Applies the effects of a table's row, a drawn counter, an event or a lever, and logs each change."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from companion.engine.dice import Roll
from companion.engine.fields import declared
from companion.engine.game import Game, shared_by
from companion.engine.scenario_data import EffectData, TableData
from companion.engine.sums import Sum
from companion.engine.words import listed, sentence

from . import formulas, stand_choices, unit_effects, values
from .assets import stock
from .cups import contents
from .forces import unit_values
from .forces.roster import MOST_ELEMENTS, MOST_STANDS, Element, Roster, Unit, so_many_stands
from .formulas.rolling import Rolled, values_of
from .formulas.syntax import ACTOR, TARGET
from .scoring import counting
from .tables import actors, lookup

CHANGES: tuple[str, ...] = (
    "flag",
    "counter",
    "loses",
    "arrives",
    "joins",
    "element",
    "roll",
    "draw",
    "cup",
    "refill",
    "score",
)
CHANGES += ("use", "ends", "asset")
LONGEST_CHAIN = 30  # One tap makes at most this many rolls and draws, or this many for each unit.
MOST_STEPS = 2000  # One tap makes at most this many rolls, draws and changes to units in all.

Audience = Sequence[str] | None


def rolls_or_draws(effects: Sequence[EffectData]) -> bool:
    """Return whether any of these effects can roll dice or draw."""
    return any(
        each["roll"]
        or each["draw"]
        or each["one_unit"]
        or each["one_stand"]
        or formulas.text_has_dice(each["text"])
        or formulas.has_dice(*unit_effects.formulas_of(each))
        for each in effects
    )


class Chain:
    """Applies all the effects that follow from one tap.

    An effect can roll or draw, which can have further effects. Those that follow from a secret stay secret,
    and those that follow from a roll or a draw for a `unit` apply to that unit.
    """

    def __init__(self, game: Game, unit: Unit | None = None) -> None:
        self._game, self.unit = game, unit
        self._rolls_and_draws = self._steps = 0

    def apply(self, effects: Sequence[EffectData], audience: Audience = None) -> None:
        for effect in effects:
            if selector := unit_effects.selector_of(effect):
                self._apply_to_units(effect, *selector, audience)
            elif self._passing(effect, [self.unit], audience):
                self._apply(effect, audience)

    def log(
        self, text: str, label: str, *rolls: Roll, around: tuple[str, str] = ("", ""), audience: Audience
    ) -> None:
        """Log a scenario file's text with its values filled in, and its dice rolled under `label`."""
        element, stand = self.unit or (None, None)
        formulas.log_text(
            self._game,
            text,
            label,
            *rolls,
            around=around,
            audience=audience,
            element=element,
            stand=stand,
        )

    def for_the_unit(self, label: str) -> str:
        """Return a roll's label with the name of the unit that it is for, if there is one."""
        return f"{label}, {self.unit.name}" if self.unit else label

    def roll(
        self,
        id: str,
        column: str | None = None,
        added: Sum | None = None,
        audience: Audience = None,
        thrown: Rolled | None = None,
    ) -> lookup.Reading | None:
        """Roll on a table and apply its row's effects. Return None if the chain has grown too long.

        `thrown` holds the table's dice, if they were rolled already along with those of other units.
        """
        table = lookup.table(self._game, id)
        # When an effect rolls such a table for a unit, that unit is the actor, against the same target.
        unit = self.unit if table["actor"] else None
        actor = [unit.id if ACTOR in table["per_stand"] else unit.element.id] if unit else []
        with actors.rolling(self._game, actor, self._game.roles.get(TARGET, ())):
            return self._roll(table, column, added, audience, thrown)

    def title_of(self, table: TableData) -> str:
        """Return a table's title, with the names of those who roll on it and of their targets."""
        title = self.for_the_unit(table["title"])
        if lookup.is_fought_together(table) and not self.unit and (names := actors.names(self._game, ACTOR)):
            title += f", {names}"
        if table["target"] and (names := actors.names(self._game, TARGET)):
            title += f" against {names}"
        return title

    def _roll(
        self,
        table: TableData,
        column: str | None,
        added: Sum | None,
        audience: Audience,
        thrown: Rolled | None,
    ) -> lookup.Reading | None:
        game, id = self._game, table["id"]
        audience = shared_by([audience, table["audience"]])
        if not self._may_go_on(audience):
            return None
        title = self.title_of(table)
        element, stand = self.unit or (None, None)
        column = column or lookup.column_of(game, table, element, stand)
        added = added or lookup.modifiers(game, id, element=element, stand=stand)
        reading = lookup.read(game, id, game.dice, title, column, added, thrown)
        meaning = table["meanings"].get(reading.result)
        result = f"{reading.result} ({meaning})" if meaning else reading.result or "Nothing"
        is_bare_roll = len(reading.rolls) == 1 and reading.working == f"Rolled {reading.rolls[0]['face']}"
        text, label = sentence(result), f"{title}, the result"
        modifier_audience = lookup.who_knows_the_modifiers(game, id, element)
        if modifier_audience is None:
            is_only_a_number = len(table["rows"]) == 1
            working = (
                "" if is_bare_roll and not (table["actor"] or is_only_a_number) else f" {reading.working}."
            )
            self.log(text, label, *reading.rolls, around=(f"{title}: ", working), audience=audience)
        else:
            self.log(text, label, *reading.rolls, around=(f"{title}: ", ""), audience=audience)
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
        if declared_kind := contents.declared_kind(cup, kind["id"]):
            whose = contents.element_of(kind["id"])
            with self._for(Unit(Roster(game)[whose]) if whose and Roster(game).find(whose) else self.unit):
                self.apply(declared_kind["then"], audience)
        return kind["id"]

    def _may_go_on(self, audience: Audience) -> bool:
        self._rolls_and_draws += 1
        if self._rolls_and_draws == LONGEST_CHAIN + 1:
            self._game.log(
                f"The app stops after {LONGEST_CHAIN} rolls and draws in a row.", audience=audience
            )
        return self._rolls_and_draws <= LONGEST_CHAIN and self._has_room_for(1, audience)

    def _has_room_for(self, steps: int, audience: Audience) -> bool:
        if self._steps <= MOST_STEPS < self._steps + steps:
            self._game.log(
                f"The app stops after {MOST_STEPS} rolls and changes in one tap.", audience=audience
            )
        self._steps += steps
        return self._steps <= MOST_STEPS

    @contextmanager
    def _for(self, unit: Unit | None) -> Iterator[None]:
        outer, self.unit = self.unit, unit
        yield
        self.unit = outer

    def _audience_for(self, unit: Unit | None, audience: Audience, *behind: formulas.Formula) -> Audience:
        """Return those of an audience who see a unit, and all that these formulas depend on."""
        element = unit.element if unit else None
        sees_it = Roster(self._game).audience(element) if element else None
        return shared_by([audience, sees_it, formulas.who_knows(self._game, *behind, element=element)])

    def _passing(
        self, effect: EffectData, units: Sequence[Unit | None], audience: Audience
    ) -> list[Unit | None]:
        """Return the units for which an effect's `when` holds, and log any dice that decided it."""
        game, when = self._game, effect["when"]
        if when is None:
            return list(units)
        words = formulas.in_words(game, when, of_unit=any(units)) if formulas.has_dice(when) else ""
        labels = [f"{words}, {unit.name}" if unit else words for unit in units]
        wanted = [
            formulas.Wanted(when, label, *(unit or ())) for unit, label in zip(units, labels, strict=True)
        ]
        passing = []
        for unit, (value, rolls) in zip(units, values_of(game, wanted), strict=True):
            if rolls:
                text = f"{f'{unit.name}: ' if unit else ''}{words}? {'Yes' if value else 'No'}."
                readers = self._audience_for(unit, audience, when, *unit_effects.conditions_of(effect))
                game.log(text, *rolls, audience=readers)
            if value:
                passing.append(unit)
        return passing

    def _apply_to_units(self, effect: EffectData, key: str, wanted: str, audience: Audience) -> None:
        game = self._game
        if not self._has_room_for(1, audience):
            return
        units = unit_effects.in_play(game, wanted, stands=key.endswith("stand"))
        if key == "chosen_stand":
            self._hit_stands(effect, units, audience)
            return
        if units and key.startswith("one"):
            label = f"one of: {formulas.in_words(game, wanted, of_unit=True)}"
            picked = game.dice.draw([each.id for each in units], label)
            units = [each for each in units if each.id == picked]
        if not self._has_room_for(len(units), audience):
            return
        units = list(filter(None, self._passing(effect, units, audience)))
        if unit_effects.changes_a_unit(effect):
            # Changes are made together, so that real dice for all of the units are typed on one screen.
            self._change_units(effect, units, audience)
            return
        before = self._rolls_and_draws
        for unit in units:
            self._rolls_and_draws = before
            with self._for(unit):
                self._apply(effect, self._audience_for(unit, audience, wanted))

    def _hit_stands(self, effect: EffectData, stands: Sequence[Unit], audience: Audience) -> None:
        """Apply an effect in each element that has some of these stands, whose owner may pick among them."""
        elements = list({each.element.id: Unit(each.element) for each in stands}.values())
        for unit in filter(None, self._passing(effect, elements, audience)):
            among = [each.stand for each in stands if each.stand and each.element.id == unit.id]
            with self._for(unit):
                if effect["text"]:
                    self._say(effect, audience)
                if effect["status"]:
                    stand_choices.set_status(self._game, unit.element, among, effect["status"])
                else:
                    stand_choices.lose(
                        self._game, unit.element, among, *self._amount(effect["losses"], "Losses")
                    )

    def _change_units(self, effect: EffectData, units: Sequence[Unit], audience: Audience) -> None:
        for unit in units if effect["text"] else ():
            with self._for(unit):
                self._say(effect, audience)
        unit_effects.change(self._game, effect, units)

    def _say(self, effect: EffectData, audience: Audience) -> None:
        readers = self._audience_for(self.unit, audience, effect["when"], *unit_effects.conditions_of(effect))
        whose = f"{self.unit.name}: " if self.unit else ""
        label = self.for_the_unit(formulas.text_in_words(self._game, effect["text"])[:60])
        self.log(sentence(effect["text"]), label, around=(whose, ""), audience=readers)

    def _apply(self, effect: EffectData, audience: Audience) -> None:
        if effect["text"]:
            self._say(effect, audience)
        if unit_effects.changes_a_unit(effect):
            if self.unit:
                unit_effects.change(self._game, effect, [self.unit])
            else:
                self._game.log("This was for no unit, so change the unit by hand.", audience=audience)
        elif effect["roll"]:
            self.roll(effect["roll"], effect["column"], audience=audience)
        elif effect["draw"]:
            self.draw(effect["draw"], audience)
        elif effect["refill"]:
            contents.refill(self._game, effect["refill"])
        elif effect["score"]:
            counting.earn(self._game, effect["score"], *self._amount(effect["by"], "Victory points"))
        elif effect["cup"]:
            number, rolls = self._amount(
                effect["by"], contents.declaration(self._game, effect["cup"])["label"]
            )
            contents.resize(self._game, effect["cup"], effect["kind"] or "", number, rolls)
        elif id := effect["use"] or effect["ends"] or effect["asset"]:
            self._change_asset(effect, id, audience)
        elif id := effect["flag"] or effect["counter"]:
            self._set_value(effect, id)
        elif id := effect["loses"] or effect["arrives"]:
            self._lose_or_arrive(effect, id)
        elif effect["joins"] or effect["element"]:
            self._recruit(effect, audience)

    def use(self, held: stock.Stock, audience: Audience = None) -> None:
        """Spend one use of an asset, and apply its effects to the unit that has it, if one does."""
        held.use(audience)
        with self._for(Unit(held.element, held.stand) if held.element else self.unit):
            self.apply(held.asset["then"], shared_by([audience, held.audience]))

    def _change_asset(self, effect: EffectData, id: str, audience: Audience) -> None:
        """Use, end or restock an asset: the side's, or else this unit's, or else every unit's."""
        for held in stock.stocks(self._game, stock.declaration(self._game, id), *(self.unit or ())):
            if held.why_not_in_action:
                continue
            if effect["asset"]:
                held.restock(*self._amount(effect["by"], held.name), audience=audience)
            elif effect["ends"]:
                for spell in held.can_end():
                    held.end(spell)
            elif not held.left:
                self._game.log(f"{held.name} has no use left.", audience=shared_by([audience, held.audience]))
            # Only a use that has effects of its own can lead to an endless chain.
            elif self._may_go_on(audience) if held.asset["then"] else self._has_room_for(1, audience):
                self.use(held, audience)

    def _amount(self, amount: int | str, label: str) -> tuple[int, list[Roll]]:
        """Return an amount as a number, with any dice that were rolled for it."""
        wanted = formulas.Wanted(amount, self.for_the_unit(label), *(self.unit or ()))
        return formulas.roll_each(self._game, [wanted])[0]

    def _set_value(self, effect: EffectData, id: str) -> None:
        game = self._game
        declaration, before = values.declaration(game, id), game.value(id)
        after, rolls = True if effect["to"] is None else effect["to"], list[Roll]()
        if effect["counter"]:
            start, amount = (before, effect["by"]) if effect["to"] is None else (0, effect["to"])
            number, rolls = self._amount(amount, declaration["label"])
            counter = values.counter(game, id)
            after = min(max(start + number, counter["least"]), counter["most"])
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
        number, rolls = self._amount(effect["by"], f"Losses of {element.name}")
        unit_effects.lose(game, roster, Unit(element), max(number, 0), rolls)

    def _recruit(self, effect: EffectData, audience: Audience) -> None:
        game, roster = self._game, Roster(self._game)
        new, joined = effect["element"], effect["joins"] or ""
        groups = effect["stands"] or (new["stands"] if new else [])
        times, rolls = self._amount(effect["by"], f"How many: {groups[0]['name'] if groups else 'stands'}")
        if times < 1:
            game.log("Nobody comes.", *rolls, audience=audience)
            return
        groups = [{**each, "count": each["count"] * times} for each in groups]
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
            text = f"{listed(names)} {joins} {element.name}."
            if new:
                unit_values.start_as(game, element, new)
            # A lone figure that comes a second time is told from the first by its stand's number.
            if new and len(names) == 1 and groups[0]["name"] == new["name"]:
                element.record["name"], text = names[0], f"{names[0]} comes on."
            game.log(text, *rolls, audience=roster.audience(element))


def arrive(game: Game, element: Element, *rolls: Roll) -> None:
    """Bring a reinforcement onto the table, and log it with the rolls that brought it."""
    element.record["arrived"] = max(game.turn, 1)
    game.has_revealed = True
    game.log(f"{element.name} comes on.", *rolls)
