"""The page that pastes a table or a roster into one of the referee's own scenarios."""

from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from companion.editor.document import Document
from companion.editor.pasting import inserting, roster_guessing, rosters, table_dice, table_guessing, tables
from companion.editor.pasting.grid import Grid, normalized, quoted
from companion.engine.errors import Refused, require
from companion.scenario_files.raw_data import RawData, records

from . import editor, home, paste_preview
from .messages import PageRequest, Reply, redirect
from .paste_preview import Preview
from .rendering import render

_EVERY_PHASE, _NO_PHASE = "*", "-"
_MOST_WORDS_FOR_SIDES = 20


class _IntoTables:
    column_roles: Mapping[str, str] = tables.COLUMN_ROLES
    line_roles: Mapping[str, str] = tables.LINE_ROLES
    inserted: inserting.Inserted

    def __init__(self, document: Document, query: Mapping[str, str]) -> None:
        self._data, self._phases = document.data, _phase_names(document.with_rulebook)
        self._tables = _by_id(self._data, "tables")
        self._asked_for = query.get("table", "") if query.get("table") in self._tables else ""

    def guess(self, text: str, columns: Sequence[str]) -> Grid:
        return table_guessing.guess(text, columns)

    def review(self, grid: Grid, preview: Preview) -> None:
        titles = {id: str(each.get("title", id)) for id, each in self._tables.items()}
        title = preview.setting("title", "Title", titles.get(self._asked_for) or tables.read(grid).title)
        replaces = self._asked_for or next(
            (id for id in titles if titles[id].casefold() == title.casefold()), ""
        )
        if titles:
            places = {"": "As a new table"} | {id: f"In the place of {each}" for id, each in titles.items()}
            replaces = preview.setting("table", "Where it goes", replaces, places)
        usual = str(self._tables[replaces].get("dice", table_dice.BY_THE_TURN)) if replaces else None
        table = tables.read(grid, usual_dice=usual)
        hint = "Such as D6, 2D6 or D10 0-9. With none, the table is read by the turn."
        dice = preview.setting("dice", "Dice", table.dice, hint=hint)
        phase = _NO_PHASE
        if not replaces:
            phases = {_EVERY_PHASE: "In every phase", **self._phases, _NO_PHASE: "Only under More"}
            phase = preview.setting("phase", "In a game it is offered", _EVERY_PHASE, phases)
        notation = dice if dice in ("", usual) else table_dice.typed(dice)
        if notation != table.dice:
            table = tables.read(grid, notation)
        table.title, preview.doubts = title, table.doubts
        steps = [id for id in self._phases if phase in (id, _EVERY_PHASE)]
        self.inserted = inserting.table(self._data, table, replaces, steps)
        preview.summary = self.inserted.summary

    def next_page(self) -> str:
        ids = [each.get("id") for each in records(self.inserted.data, "tables")]
        return f"/edit?at=tables.{ids.index(self.inserted.ids[0])}"


class _IntoRoster:
    column_roles: Mapping[str, str] = rosters.COLUMN_ROLES
    line_roles: Mapping[str, str] = rosters.LINE_ROLES
    inserted: inserting.Inserted

    def __init__(self, document: Document, query: Mapping[str, str]) -> None:
        self._data = document.data
        self._sides = {id: str(side.get("name", id)) for id, side in _by_id(self._data, "sides").items()}
        require(self._sides, "A roster needs the scenario’s sides. Give it those first.")
        self._asked_for = query.get("side", "") if query.get("side") in self._sides else ""
        self._ids_by_word = {
            normalized(word) + ending: id
            for ending in ("s", " army", " forces", "")
            for id, name in self._sides.items()
            for word in (id, name)
        }

    def guess(self, text: str, columns: Sequence[str]) -> Grid:
        return roster_guessing.guess(text, columns, self._ids_by_word)

    def review(self, grid: Grid, preview: Preview) -> None:
        roster = rosters.read(grid)
        preview.doubts = roster.doubts
        words = dict.fromkeys(unit.side for unit in roster.units)
        require(
            len(words) <= _MOST_WORDS_FOR_SIDES, "That is too many sides. Is the right column marked Side?"
        )
        sides = {word: self._side_for(word, preview) for word in words}
        for word, side in sides.items():
            if not side and preview.form.get("do") == "accept":
                raise Refused("Whose units are these? Choose a side.", _side_field(word))
        self.inserted = inserting.roster(self._data, roster.units, sides)
        names = (self._sides.get(sides[unit.side]) for unit in roster.units)
        preview.summary = [
            f"{side} · {sentence}" if side else sentence
            for side, sentence in zip(names, self.inserted.summary, strict=True)
        ]

    def _side_for(self, word: str, preview: Preview) -> str:
        """Return the side that the paste means by a word. The user is asked about one that is not known."""
        if known := self._ids_by_word.get(normalized(word)):
            return known
        label = f"The side that {quoted(word)} means" if word else "Whose units these are"
        guessed = "" if word else self._asked_for
        return preview.setting(_side_field(word), label, guessed, {"": "Choose a side", **self._sides})

    def next_page(self) -> str:
        old = _by_id(self._data.get("roster", {}), "elements")
        ids = {
            "new": ",".join(id for id in self.inserted.ids if id not in old),
            "updated": ",".join(id for id in self.inserted.ids if id in old),
        }
        return f"/forces?{urlencode(ids, safe=',')}"


KINDS: dict[str, type[_IntoTables | _IntoRoster]] = {"table": _IntoTables, "roster": _IntoRoster}


def paste(request: PageRequest, key: str) -> Reply:
    """Show the box to paste into, then the preview, and save the paste once it is accepted."""
    own = editor.find(request.game_list, key)
    document = home.checker(request.game_list).document(own)
    kind = "roster" if request.parameters.get("kind") == "roster" else "table"
    destination = KINDS[kind](document, request.parameters)
    preview = Preview(destination)
    if request.form is not None:
        preview = paste_preview.prepare(destination, request.fields, request.file, request.game_list.run)
    if preview.is_accepted:
        try:
            require(request.context.may_create, editor.LOCKED)
            text = request.game_list.run(lambda: document.with_data(destination.inserted.data))
            request.game_list.scenarios.save(key, text, own.edition, label="the paste")
            return redirect(f"/editor/{key}{destination.next_page()}")
        except Refused as refusal:
            preview.refusal = refusal
    html = render(
        "pasting/page.html",
        context=request.context,
        own=own,
        kind=kind,
        preview=preview,
        address=f"{request.context.root}editor/{key}/paste?{request.query}",
    )
    return Reply(editor.refusal_status(request) if preview.refusal else 200, html)


def _side_field(word: str) -> str:
    return f"side-{word}" if word else "side"


def _by_id(data: RawData, key: str) -> dict[str, RawData]:
    return {each["id"]: each for each in records(data, key) if isinstance(each.get("id"), str)}


def _phase_names(data: RawData) -> dict[str, str]:
    sides = _by_id(data, "sides")
    return {
        id: f"{side.get('name', side['id'])}: {phase.get('title', id)}"
        if (side := sides.get(str(phase.get("side"))))
        else str(phase.get("title", id))
        for id, phase in _by_id(data, "phases").items()
    }
