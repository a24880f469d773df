"""The preview that every paste goes through: it lays the user's changes over the guessed grid."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from companion.editor.draft_checks import Runner
from companion.editor.pasting import cells, uploads
from companion.editor.pasting.grid import HEADINGS, Doubt, Grid, GridLine
from companion.engine.errors import Refused, require

Form = Mapping[str, str]

_WIDTHS = {"narrow": 7, "short": 10, "medium": 24}  # Each has room for this many characters.


class Setting(NamedTuple):
    """A field below the grid. It is a list to pick from if it has `options`."""

    name: str
    label: str
    value: str
    guessed: str
    options: Mapping[str, str]
    hint: str


class Destination(Protocol):
    """What a paste is for: a table, a roster or an event's seats."""

    column_roles: Mapping[str, str]
    line_roles: Mapping[str, str]

    def guess(self, text: str, columns: Sequence[str], /) -> Grid: ...

    def review(self, grid: Grid, preview: "Preview", /) -> None:
        """Read the grid, and give the preview its settings, doubts and summary. Raises Refused."""


@dataclass
class Preview:
    destination: Destination
    form: Form = field(default_factory=dict)
    text: str = ""
    remark: str = ""  # This is said of an uploaded file.
    grid: Grid | None = None
    settings: list[Setting] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    summary: list[str] = field(default_factory=list)  # These sentences say what accepting would do.
    refusal: Refused | None = None
    is_accepted: bool = False
    largest_file: int = uploads.LARGEST_FILE

    def setting(
        self, name: str, label: str, guessed: str, options: Mapping[str, str] | None = None, hint: str = ""
    ) -> str:
        """Add a field, and return its value. It follows the guess until the user changes it."""
        value = " ".join(self.form.get(name, guessed).split())
        if value == self.form.get(f"guessed-{name}") or (options and value not in options):
            value = guessed
        self.settings.append(Setting(name, label, value, guessed, options or {}, hint))
        return value

    @property
    def unshown_settings(self) -> dict[str, str]:
        """The posted settings that a refusal has kept off the page. They are posted again, not lost."""
        names = {name.removeprefix("guessed-") for name in self.form if name.startswith("guessed-")}
        names -= {each.name for each in self.settings}
        return {key: self.form.get(key, "") for name in sorted(names) for key in (name, f"guessed-{name}")}

    def lines(self) -> list[tuple[str, GridLine, list[Doubt]]]:
        """Return each line of the grid, with the key of its fields and its doubts."""
        doubts: dict[int, list[Doubt]] = {}
        for doubt in self.doubts:
            doubts.setdefault(id(doubt.line), []).append(doubt)
        return [(key, line, doubts.get(id(line), [])) for key, line in _by_key(self.grid).items()]

    def column_widths(self) -> list[str]:
        """Return the name of the width that suits each column."""
        assert self.grid
        lines = self.grid.having(HEADINGS, *list(self.destination.line_roles)[:2]) or self.grid.lines
        widths = []
        for at, role in enumerate(self.grid.columns):
            length = max(
                len(self.destination.column_roles[role]) + 1, *(len(line.cells[at]) for line in lines)
            )
            widths.append(next((name for name, most in _WIDTHS.items() if length <= most), "wide"))
        return widths


def prepare(destination: Destination, form: Form, file: bytes | None, run: Runner) -> Preview:
    """Return the preview for a posted form. It is accepted if the user asks, and nothing is amiss."""
    preview = Preview(destination, form, form.get("text", ""), form.get("remark", ""))
    try:
        if file:
            preview.text, preview.remark = run(lambda: uploads.read(file))
        grid, is_as_shown = run(lambda: _edited_grid(destination, preview.text, form))
        preview.grid = grid
        try:
            destination.review(grid, preview)
        finally:
            preview.doubts = grid.doubts(preview.doubts)
        if form.get("do") == "accept":
            require(is_as_shown, "With those columns, some lines read differently. Look them over first.")
            require(not any(each.must_be_mended for each in preview.doubts), "Mend the marked lines first.")
            preview.is_accepted = True
    except Refused as refusal:
        preview.refusal = refusal
    return preview


def _edited_grid(destination: Destination, text: str, form: Form) -> tuple[Grid, bool]:
    """Return the grid with the user's changes, and whether every other line has the role that was shown.

    The lines are guessed afresh if the columns' roles have changed.
    """
    require(sum(map(len, form.values())) <= 4 * cells.LONGEST, cells.TOO_MUCH)
    grid = shown = destination.guess(text, _roles(form.get("shown", "").split(), destination))
    columns = _roles([form.get(f"column-{at}", role) for at, role in enumerate(shown.columns)], destination)
    if columns != shown.columns:
        grid = destination.guess(text, columns)
    shown_lines, is_as_shown = _by_key(shown), True
    for key, line in _by_key(grid).items():
        was = shown_lines.get(key, line)
        before = (was.role, list(was.cells))
        role = form.get(f"line-{key}", was.role)
        typed = [cells.as_typed(form.get(f"cell-{key}-{at}", cell)) for at, cell in enumerate(was.cells)]
        if role != was.role and role in destination.line_roles:
            line.role = role
        elif line.role != was.role:
            is_as_shown = False
        line.cells = [
            new if new != old else now for new, old, now in zip(typed, before[1], line.cells, strict=True)
        ]
        if role != before[0]:
            line.remark = ""
        if (role, typed) != before:
            line.doubt = ""  # The user has answered it.
    return grid, is_as_shown


def _roles(posted: list[str], destination: Destination) -> list[str]:
    return posted if all(role in destination.column_roles for role in posted) else []


def _by_key(grid: Grid | None) -> dict[str, GridLine]:
    """Return the lines by keys that stay the same when a line of headings is put in above them."""
    lines = grid.lines if grid else []
    left = Counter(line.number for line in lines)
    keyed = {}
    for line in lines:
        left[line.number] -= 1
        keyed[f"{line.number}{f'.{left[line.number]}' if left[line.number] else ''}"] = line
    return keyed
