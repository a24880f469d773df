"""Reads a table's rolls as rulebooks word them, such as "3, 4 or 5", "less than 1" and "6 and up"."""

import re
import unicodedata
from functools import lru_cache

from companion.mechanics.ranges import HIGHEST, LOWEST, read_range

from . import dates

Span = tuple[int, int]

_NUMBER = r"[-+]?\d{1,4}(?!\d)"
# Each of these wordings is given in the form that `read_range` reads.
_WORDINGS = {
    rf"({_NUMBER}) ?(?:or|and|&) ?(?:(?:less|lower|under|below|fewer|worse|earlier)\b|<)": "<={}",
    rf"({_NUMBER}) ?(?:or|and|&) ?(?:(?:more|higher|over|above|up|greater|better|later)\b|[+>])": ">={}",
    rf"(?:up to|at most|no more than|≤|<=|=<) ?({_NUMBER})": "<={}",
    rf"(?:at least|≥|>=|=>) ?({_NUMBER})": ">={}",
    rf"(?:(?:less|lower|fewer) than|under|below|<) ?({_NUMBER})": "<{}",
    rf"(?:(?:more|higher|greater) than|over|above|>) ?({_NUMBER})": ">{}",
    rf"(?:between|from) ({_NUMBER}) (?:and|to) ({_NUMBER})": "{}-{}",
    rf"({_NUMBER})(?:-|~|\.\.\.?| (?:-|~|to|through|thru) |- (?=\d)| -(?=\d))({_NUMBER})": "{}-{}",
    rf"({_NUMBER})(?: ?\+(?!\d)| plus\b| onwards?\b)": ">={}",
    rf"({_NUMBER})-(?!\S)": "<={}",
    r"(\d\d?(?:(?:, ?|,? (?:or|and|&) )\d\d?(?!\d)){1,20})": "{}",
    rf"({_NUMBER})": "{}",
}
_DASHES = str.maketrans("‐‑‒–—―−", "-------")
_ROLL_AND_RESULT = re.compile(
    rf"(?>(?:[-*•] )?(?:on )?(?:an? )?(?:rolls? )?(?:an? |of )?(?P<roll>{'|'.join(_WORDINGS)}))"
    r"(?:[:.)]? (?:[-=:→] |[-=]> )?|[:=)](?=[^\W\d]))(?P<result>[^|;,].*)",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def span_of(cell: str) -> Span | None:
    """Return the lowest and highest roll that a cell stands for, or None if it is not a roll."""
    # People write '1-3 or ="1-3" to stop a spreadsheet from making a date of it.
    text = re.sub(r"""^['’]|^="(.*)"$""", r"\1", unicodedata.normalize("NFKC", cell[:80]))
    text = re.sub(r"(?<=\d)(?:[.,]0+|[.:)])$", "", text.translate(_DASHES).lower())
    for wording, form in _WORDINGS.items():
        if found := re.fullmatch(wording, text):
            return _span(form.format(*found.groups()))
    return None


def looks_like_roll(cell: str) -> bool:
    return bool(span_of(cell)) or dates.is_date(cell)


def split_off_roll(line: str) -> list[str] | None:
    """Return the roll that a line starts with and the rest of it, or None if it starts with no roll."""
    found = _ROLL_AND_RESULT.fullmatch(line.translate(_DASHES))
    if not found or span_of(line) or not span_of(found["roll"]):
        return None
    return [found["roll"], line[found.start("result") :]]


def written(span: Span) -> str:
    """Return a range as a scenario's file writes it."""
    low, high = span
    if low <= LOWEST or high >= HIGHEST:
        return f"{high} or less" if low <= LOWEST else f"{low}+"
    return str(low) if low == high else f"{low}-{high}" if low >= 0 else f"{low} to {high}"


def _span(text: str) -> Span | None:
    if re.search("[,&a-z]", text):
        faces = [int(each) for each in re.findall(r"\d+", text)]
        faces[-1] = faces[-1] or 10
        return (faces[0], faces[-1]) if faces == list(range(faces[0], faces[-1] + 1)) else None
    try:
        return read_range(re.sub(r"^([1-9])-0$", r"\1-10", text))  # The highest face of a D10 shows 0.
    except ValueError:
        return None
