"""Lays out a roster that is a list and not a table: an army builder's export, or a typed order of battle."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from . import cells
from .grid import LEFT_OUT, PAGE_MARK, Grid, GridLine, counts_up, normalized, quoted
from .rosters import counted

_BULLET = re.compile(r"^(?:[-–*•◦○▪■‣·>]|\.(?: \.)*+|o(?=\t)|\d{1,3}[.)]|[a-z]\))\s++|^[•◦]")
_COST = re.compile(
    r" ?[(\[][^()\[\]]{0,40}?(\d[\d,]{0,6}) ?(?:pts?|points|PL)\b[^()\[\]]{0,40}[)\]]"
    r"|(?: [-–—]|[,:])? (\d{1,5}) ?(?:pts?|points)\b\.?",
    re.IGNORECASE,
)
_CATEGORY = re.compile(
    r"(?:(?:other|allied|dedicated|heavy|fast) )?(?:characters?|heroes|battleline|troops|elites?|core"
    r"|special|rare|support|attack|transports?|datasheets|units|infantry|cavalry|artillery|armou?r|vehicles"
    r"|reserves?|reinforcements|attackers?|defenders?)"
    r"|(?:created|exported) with .*|.*\b(?:order of battle|army list|roster)"
)
_LABEL = re.compile(r"categories|rules|selections|abilities|enhancements?", re.IGNORECASE)
_FORMATION = re.compile(
    r"\b(?:company|coy|co|platoon|pl|section|squad|troop|squadron|battery|battalion|bn|regiment|regt|brigade"
    r"|division|corps|commando|para|hq|team|group|stick)\b"
)
# German writes "1st" as "1.", which is then part of the name.
_GERMAN_ORDINAL = re.compile(
    r"\d+\. [\w-]*(?:kompanie|kp|zug|batterie|abteilung|bataillon|schwadron|gruppe)\b", re.IGNORECASE
)
_ARMY = re.compile(
    r"(?:the )?(?:allie[sd]|axis|us|(?:americ|germ|russi|itali|canadi)ans?|soviets?|british|french|japanese)"
    r"(?: army| forces)?"
)
_COUNT_WITHOUT_AN_X = re.compile(r"(?i)(^|, | and )(\d\d?) (?![x×\d]|(?:[cm]m|pdr|pounder|inch|cal)\b)")


@dataclass
class _Item:
    """A line of the list, with the lines that are indented under it."""

    number: int
    text: str
    depth: tuple[bool, int]
    bullet: str
    children: list["_Item"] = field(default_factory=list)

    def __post_init__(self) -> None:
        cost = _COST.search(self.text[:300])
        self.cost = int((cost[1] or cost[2]).replace(",", "")) if cost else None
        parts = (self.text[: cost.start()], self.text[cost.end() :]) if cost else self.text.split(": ", 1)
        self.name, self.rest = (*(part.strip(" :,-–") for part in parts), "")[:2]
        if cost:  # This drops a label such as "Char1: ".
            self.name = re.sub(r"^[A-Za-z]+\d*: ", "", self.name)

    @property
    def has_a_dot(self) -> bool:
        """Whether it has the bullet that BattleScribe puts before each kind of model."""
        return self.bullet == "."

    @property
    def is_heading(self) -> bool:
        return self.bullet == "#" or is_heading(self.text) or (self.name.isupper() and is_heading(self.name))

    def with_descendants(self) -> Iterator["_Item"]:
        yield self
        for child in self.children:
            yield from child.with_descendants()


def is_list(text: str) -> bool:
    """Return whether a text has the marks of a list: costs in brackets, bullets, or "Unit: 6x Stand"."""
    lines = [line.strip() for line in cells.plain_text(text).split("\n") if line.strip()]
    if any(re.search(r"[\t|]", _BULLET.sub("", line)) for line in lines):
        return False
    return any(
        _BULLET.match(line)
        or re.search(r"\d ?(?:pts|points)[)\],]|: \d+ ?[x×]|^[^,;]+: \d+ [a-z]", line, re.IGNORECASE)
        for line in lines
    )


def guess(text: str, sides: Container[str]) -> Grid:
    """Return a grid with columns for the unit, its stands, and whatever else a line says."""
    items = _items(text)
    has_costs = any(item.cost is not None for top in items for item in top.with_descendants())
    lines = list(_costed_lines(items, sides) if has_costs else _plain_lines(items, sides))
    if not has_costs:
        _ask_about_units_without_stands(lines)
    grid = Grid.of(cells.even([cells.PastedLine(line.number, line.cells) for line in lines]))
    used = [column for column in range(3) if any(line.cells[column] for line in lines)]
    for laid_out, line in zip(grid.lines, (line for line in lines if line.filled), strict=True):
        laid_out.role, laid_out.remark, laid_out.doubt = line.role, line.remark, line.doubt
    grid.columns = [("unit", "stand", LEFT_OUT)[column] for column in used]
    return grid


def _ask_about_units_without_stands(lines: list[GridLine]) -> None:
    """Ask about each line that is only a name, where as many others have stands."""
    kept = [line for line in lines if line.role != LEFT_OUT]
    units = [
        (line, bool(line.cells[1] or (below and below.role == "stands")))
        for line, below in zip(kept, [*kept[1:], None], strict=False)
        if line.role == "unit" and counted(line.cells[0])[1] is None
    ]
    bare = [line for line, has_stands in units if not has_stands]
    for line in bare if 2 * len(bare) <= len(units) else []:
        line.ask("No stands follow this. Is it a unit of one stand, or a side, a heading or a remark?")


def is_heading(words: str) -> bool:
    """Return whether a line's words can only be a heading, such as "+ Troops +" or "CHARACTERS"."""
    return bool(re.fullmatch(r"[-+=#].*[-+=#]", words) or _CATEGORY.fullmatch(normalized(words)))


def _items(text: str) -> list[_Item]:
    """Return the list's outermost lines. A bullet or an indent puts a line under the one before."""
    outermost: list[_Item] = []
    path: list[_Item] = []
    numbers = {0}  # These have numbered the list's lines.
    for number, line in enumerate(cells.plain_text(text).split("\n"), 1):
        words = line.lstrip()
        found = None if PAGE_MARK.fullmatch(words.strip()) else _BULLET.match(words)
        if found and (digits := re.match(r"(\d+)\.", found[0])):
            if int(digits[1]) - 1 in numbers and not _GERMAN_ORDINAL.match(words):
                numbers.add(int(digits[1]))
            else:
                found = None
        bullet = found[0].strip() if found else ""
        if not (words := cells.tidy(words[found.end() :] if found else words)):
            continue
        # A space or two may be stray, and lines that are numbered stand side by side.
        indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
        indent = indent // 2 + (len(bullet) if bullet.startswith(".") else bullet in ("◦", "○", "o"))
        item = _Item(number, words, (indent > 0 or not re.fullmatch(r"|\d+.", bullet), indent), bullet)
        if line.startswith("##"):  # This is a Markdown heading, whose marks have been tidied away.
            item.bullet = "#"
        if len(path) > 1 and path[-1].bullet == "•" and not bullet and indent == path[-1].depth[1] + 1:
            item.depth, item.bullet = path[-1].depth, "•"  # Some apps give only the first of a list a bullet.
        if path and PAGE_MARK.fullmatch(words):
            item.depth = path[-1].depth  # A unit's stands may go on over the page.
        path = [each for each in path[:4] if each.depth < item.depth]
        (path[-1].children if path else outermost).append(item)
        path.append(item)
    return outermost


def _as_stands(item: _Item) -> GridLine:
    return GridLine(item.number, ["", item.name, item.text.removeprefix(item.name).strip(" :")], "stands")


def _as_equipment(item: _Item) -> Iterator[GridLine]:
    for each in item.with_descendants():
        yield GridLine(each.number, ["", each.text, ""], LEFT_OUT, "It is taken for equipment.")


def _costed_lines(items: list[_Item], sides: Container[str]) -> Iterator[GridLine]:
    """Yield the lines of an army builder's list, in which each unit has a cost."""
    names_equipment = any(child.children for item in items for child in item.children if item.cost)
    first_heading = next((at for at, item in enumerate(items) if item.is_heading or item.text == "HQ"), 0)
    costs = [item.cost for item in items if item.cost is not None and not item.is_heading]
    for at, item in enumerate(items):
        line = GridLine(
            item.number, [item.name, "", item.text.partition(item.name or " ")[2].strip(" :")], "unit"
        )
        is_first = not any(each.cost is not None for each in items[:at])
        is_the_sum = is_first and len(costs) > 1 and sum(costs[1:]) <= (item.cost or 0) < 1.1 * sum(costs[1:])
        if normalized(item.text) in sides:
            line.role = "side"
        elif item.is_heading or line.is_total:
            line.leave_out("It is a heading or a total.")
        elif item.cost is None:
            line.leave_out("It has no cost, so it is taken for a heading.")
            if not (is_first or at < first_heading or item.text.isupper() or item.children or item.rest):
                line.ask("Or is it a unit?")
        elif not item.children and (is_the_sum or (at < first_heading and items[first_heading].cost is None)):
            line.leave_out("It is taken for the name of the army.")
            below = sum(each.cost or 0 for each in items[max(at + 1, first_heading) :] if not each.is_heading)
            if 2 * item.cost < below or not (first_heading or len(costs) > 2):
                line.ask("Or is it a unit?")
        elif is_first and not item.children and len(costs) > 2 and item.cost > 2 * sum(costs[1:]):
            line.ask("Is this a unit, or the name of the army?")
        yield line
        if line.role == "unit":
            yield from _models(item, line, names_equipment=names_equipment)
        else:
            yield from _costed_lines(item.children, sides)


def _models(unit: _Item, line: GridLine, *, names_equipment: bool) -> Iterator[GridLine]:
    """Yield the lines under a unit, each of which is a kind of model or a piece of equipment."""
    models = [
        each
        for each in unit.children
        if each.children or sum(map(bool, (each.has_a_dot, each.rest, counted(each.name)[1]))) > 1
    ]
    models = [each for each in models if not _LABEL.fullmatch(each.name)]
    if not models and not names_equipment:
        most = max((counted(each.name)[1] or 1 for each in unit.children), default=1)
        models = unit.children if most > 2 else []
        if most > 1:
            line.ask(f"Is what stands under {quoted(unit.name)} its stands, or its equipment?")
    for child in unit.children:
        if child in models or (models and child.has_a_dot and not _LABEL.fullmatch(child.name)):
            yield _as_stands(child)
            for each in child.children:
                yield from _as_equipment(each)
        else:
            yield from _as_equipment(child)


def _plain_lines(items: list[_Item], sides: Container[str]) -> Iterator[GridLine]:
    """Yield the lines of a typed list, in which stands are indented or counted."""
    starts = [item.name.partition(" ") for item in items]
    # "1 Platoon" and "2 Platoon" are names, and "1 x Tank" has a count.
    are_numbered = (
        counts_up(["0", *(start[0] for start in starts)])
        and len({start[2] for start in starts}) > 1
        and all(
            rest and not _FORMATION.fullmatch(rest.lower()) and rest[:2] not in ("x ", "× ")
            for *_, rest in starts
        )
    )
    takes_stands = False  # The line above is a formation, whose stands may follow with no indent.
    for at, item in enumerate(items):
        name, below = item.name.removesuffix(":"), items[at + 1] if at + 1 < len(items) else None
        is_counted = counted(name)[1] is not None
        line = GridLine(item.number, [name, "", item.rest], "unit")
        if item.rest and (counted(item.rest.split(",")[0])[1] or re.match(r"\d+ \w", item.rest)):
            line.cells = [name, _COUNT_WITHOUT_AN_X.sub(r"\1\2x ", item.rest), ""]
        elif item.rest.isdigit():
            line.cells = [f"{name} x{item.rest}", "", ""]
        holds_units = any(each.children or each.rest for each in item.children) and not any(
            counted(each.name)[1] for each in item.children
        )
        is_formation = item.text.endswith(":") or bool(_FORMATION.search(normalized(name)))
        opens = is_formation and not is_counted and bool(below and counted(below.name)[1])
        is_an_army = _ARMY.fullmatch(normalized(name)) and (holds_units or not (item.children or item.rest))
        if normalized(name) in sides or is_an_army:
            line.role = "side"
        elif PAGE_MARK.fullmatch(item.text):
            yield _as_a_page_mark(item)
            yield from _plain_lines(item.children, sides)
            continue
        elif line.is_total:
            line.leave_out("It is a total.")
        elif takes_stands and is_counted and not item.children:
            line = _as_stands(item)
        elif holds_units or (item.is_heading and _is_plainly_a_heading(item, below)):
            line.leave_out("It is a heading.")
        elif below and not (item.children or opens or is_counted) and _may_be_heading(item, below):
            line.leave_out("It is taken for a heading.")
            if not item.text.endswith(":"):
                line.ask("Or is it a unit?")
        elif are_numbered:
            line.cells[0] = name.partition(" ")[2]
            if at == 0 and not any(re.match(r"\d+ \d", each.name) for each in items):
                line.ask("Do the numbers only count the lines? If they count stands, write them as 2x.")
        elif not (is_counted or is_formation) and (number := _count_before(name)):
            line.cells[0] = f"{number[1]}x {number[2]}"
            if number[1] != "1" and not name.endswith(("s", "men")):
                line.ask(f"Is {number[1]} the number of stands? If it is part of the name, take the x out.")
        takes_stands = line.role == "stands" or (line.role == "unit" and opens and not any(line.cells[1:]))
        yield line
        if line.role != "unit":
            yield from _plain_lines(item.children, sides)
            continue
        yield from _stands_under(item)


def _count_before(name: str) -> re.Match[str] | None:
    return re.fullmatch(r"(\d\d?) (\D+)", name) if _COUNT_WITHOUT_AN_X.match(name) else None


def _as_a_page_mark(item: _Item) -> GridLine:
    return GridLine(item.number, [item.text, "", ""], LEFT_OUT, "It is no part of the list.")


def _stands_under(unit: _Item) -> Iterator[GridLine]:
    """Yield the lines under a unit of a typed list. Those of its platoons or sections are its stands too."""
    for child in unit.children:
        is_a_part = (
            child.children and _FORMATION.search(normalized(child.text)) and not counted(child.text)[1]
        )
        if PAGE_MARK.fullmatch(child.text):
            yield _as_a_page_mark(child)
        elif is_a_part:
            remark = "It is taken for a heading within the unit above."
            yield GridLine(
                child.number, [child.text, "", ""], LEFT_OUT, remark, "Or is it a unit of its own?"
            )
            yield from _stands_under(child)
        else:
            if _COUNT_WITHOUT_AN_X.match(child.text):
                child.text = child.text.replace(" ", "x ", 1)
            child.name = child.text
            yield _as_stands(child)
            for each in child.children:
                yield from _as_equipment(each)


def _is_plainly_a_heading(item: _Item, below: _Item | None) -> bool:
    """Return whether a word such as "Infantry" is set apart, for it may also be a unit's name."""
    is_marked = item.bullet == "#" or item.text.isupper() or not item.text[-1].isalpha() or " " in item.text
    return bool(item.children or (below and is_marked))


def _may_be_heading(item: _Item, below: _Item) -> bool:
    is_shouted = item.text.isupper() and len(item.text) > 4 and not re.search(r"\d", item.text)
    is_category = is_heading(item.text) and not is_heading(below.text)
    return item.text.endswith(":") or is_category or (is_shouted and not below.text.isupper())
