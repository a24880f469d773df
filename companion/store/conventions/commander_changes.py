"""Works out the referee's actions that give a table's game the commanders whom the organiser has seated."""

from collections.abc import Sequence

from companion.engine import commanders
from companion.engine.errors import Refused, require
from companion.engine.fields import NAME_LENGTH
from companion.engine.game import commanders_in
from companion.engine.history import recording
from companion.engine.history.rows import UNDO, Head, Request, Row, stamp
from companion.engine.scenario import REFEREE

from .. import games
from .events import Table
from .seating import Booking, Seating


class CommanderChange:
    """The actions for one game. Nothing is stored until `write`.

    `to_undo` has the revisions of an earlier change that this one reverses. If they are still the game's last
    actions they are undone, so that a commander who comes back has their units again.
    """

    def __init__(
        self,
        seating: Seating,
        table: Table,
        leaving: Sequence[Booking],
        arriving: Sequence[Booking],
        to_undo: range | None,
    ) -> None:
        self._game = games.as_referee(table.id)
        self._head = self._game.head
        # Each part has rows that are stored together, and the head after them.
        self._parts: list[tuple[Head, list[Row]]] = []
        self.added: dict[Booking, str] = {}  # the seat of each new commander
        try:
            require(not self._head.state["result"], "Its game is over, so its commanders cannot change.")
            present = self._names()
            require(
                all(present.get(each.spot.seat) == each.name for each in leaving),
                "Its commanders have just been changed. Try again.",
            )
            if to_undo and self._head.undo and self._head.undo["rev"] == to_undo[-1]:
                for _ in to_undo:
                    self._play(UNDO)
            else:
                self._change(seating, leaving, arriving)
        except Refused as refusal:
            raise Refused(f"{table.label}: {refusal.message}") from refusal
        self.revs = range(self._game.head.rev + 1, self._head.rev + 1)

    def write(self) -> None:
        """Store the actions, without committing. Raises Stale if the game has moved on meanwhile."""
        for head, rows in self._parts:
            self._game.write(head, rows)
            self._game.head = head

    def _change(self, seating: Seating, leaving: Sequence[Booking], arriving: Sequence[Booking]) -> None:
        for each in arriving:
            require(len(each.name) <= NAME_LENGTH, f"A commander's name can have {NAME_LENGTH} characters.")
        present = self._names()
        renamed = {each.spot.seat: each.name for each in arriving if each.spot.seat in present}
        for each in leaving:
            if each.spot.seat not in renamed:
                self._play("remove_commander", seat=each.spot.seat)
        while renamed := {seat: name for seat, name in renamed.items() if self._names()[seat] != name}:
            # No two commanders may have one name, even for a moment. So in a swap, one seat is freed first.
            held = {name.casefold(): seat for seat, name in self._names().items() if seat in renamed}
            seat = next(
                (seat for seat, name in renamed.items() if held.get(name.casefold(), seat) == seat), None
            )
            self._rename(seat or next(iter(renamed)), renamed[seat] if seat else "A free seat")
        for each in arriving:
            if each.spot.seat not in present:
                self._play(commanders.ADD, side=seating.side_of(each.spot), name=each.name)
                self.added[each] = self._head.state["commanders"][-1]["seat"]

    def _rename(self, seat: str, name: str) -> None:
        (old,) = (each for each in commanders_in(self._head.state) if each["seat"] == seat)
        phone = old["played_by"] or commanders.OWN_PHONE
        self._play("edit_commander", seat=seat, name=name, briefing=old["briefing"], phone=phone)

    def _names(self) -> dict[str, str]:
        return {each["seat"]: each["name"] for each in commanders_in(self._head.state)}

    def _play(self, action: str, **args: object) -> None:
        request, now = Request(REFEREE, action, self._head.rev, args=args), stamp(games.utc_now())
        self._head, row = recording.play(
            self._game.scenario, self._head, request, rows=self._game.rows, chance=games.CHANCE, now=now
        )
        # A commander who was renamed and another added in one write would look like a seat passed on.
        earlier = self._parts[-1][1] if self._parts else []
        if earlier and earlier[-1]["action"] == action != UNDO:
            self._parts[-1] = (self._head, [*earlier, row])
        else:
            self._parts.append((self._head, [row]))
