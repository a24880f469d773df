"""Finds a pasted table's dice, in the words of its heading or from the rolls of its rows."""

import re
from collections.abc import Sequence

from companion.engine.errors import Refused
from companion.mechanics.dice.notation import AFTER_THE_D, read_throw
from companion.mechanics.ranges import HIGHEST, LOWEST

from .rolls import Span

BY_THE_TURN = ""

# A bare "DF" is more likely to be direct fire than a die.
_TERM = rf"(?:[0-9]{{1,2}} ?d|d(?!f)){AFTER_THE_D}"
_DICE = re.compile(rf"(?<![^\W_]){_TERM}(?: ?[-+−] ?(?:{_TERM}|[0-9]+))*(?![^\W_])", re.IGNORECASE)
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")
_SEVERAL = r"\b([0-9]+ ?d[0-9]+)\b"
_COUNTED = rf"{_SEVERAL}(?=.{{0,40}}(?:count|success|hit|each))\D{{1,30}}"
# These turn a rulebook's words into the dice's notation, in this order.
_REWORDINGS = (
    (r"\b(?:table|chart|no|section|turn|page)\.? [0-9.]+ ", " "),  # Table 2 D6 weather
    *((rf"\b{word}\b", str(number)) for number, word in enumerate(_NUMBER_WORDS, 1)),  # Two D6
    (r"\b(?:average|avg?\.?) (?:dice|die|d6)\b|\bd ?(?:avg|ave|average)\b|(?<![a-z])avd\b", "DAv"),  # AvD
    (r"(?:\b(?:d6|die|dice|dav)\W{1,3})?2\W{0,2}3\W{0,2}3\W{0,2}4\W{0,2}4\W{0,2}5\b", "DAv "),  # 2,3,3,4,4,5
    (r"\bpercent(?:ile|age)(?: dice| die)?|% dice|\bd%|\bd00\b", "D100"),  # Percentile dice
    (r"\b([0-9]+)[- ]sided(?: dice| die)?", r"D\1"),  # 8-sided die
    (r"(?<![a-z])w(?=[0-9%])", "D"),  # 2W6, in German
    (r"\b([0-9]{1,2}) ?[x×*] ?(?=d[0-9a])", r"\1"),  # 2 x D6
    (r"\b(1?d100?)\b\D{1,20}0?0 ?(?:[-–]|to) ?(99?)\b\)?", r"\1 0-\2"),  # D10 (0 to 9)
    (r"\b(?:exploding|open[- ]ended) ([0-9]*d[0-9]+)", r"\1! "),  # Exploding D6
    (r"\b([0-9]*d[0-9]+)\b[^!]{1,12}(?:explod|open[- ]ended)", r"\1! "),  # D6 (explodes)
    (r"\b([0-9]*d([0-9]+))\b\D{1,6}(?:re-?roll|roll again)(?=.{0,30}\badd)\D{1,20}\2", r"\1! "),  # …and add
    (rf"{_COUNTED}([0-9]+)s?(?:\+| or (?:more|higher|better))", r"\1>=\2 "),  # 3D6 (count 5+)
    (rf"{_COUNTED}([2-5])s?(?:, ?[3-5]s?)* (?:or|and|&) 6s?\b", r"\1>=\2 "),  # 3D6, 5 or 6 hits
    (rf"{_SEVERAL}\D{{1,8}}count(?:ing)?\D{{1,12}}([0-9]+)['’]?s\b", r"\1=\2 "),  # 4D6, count 6s
    (rf"{_SEVERAL}\D{{1,8}}(?:keep|take|use)\D{{1,6}}(h|l)(?:ighest|owest) ([0-9]+)", r"\1k\2\3 "),
    (
        rf"{_SEVERAL}\D{{1,8}}(?:keep|take|use)\D{{1,6}}(h|l)(?:igh|ow)e(?:st|r)",
        r"\1k\g<2>1 ",
    ),  # keep highest
)
_WAYS_OF_ROLLING = re.compile(
    r"\b(?:count(?:ing)?|successes|again|re-?roll\w*|explod\w+|(?:high|low)e(?:st|r)|best|worst)\b",
    re.IGNORECASE,
)
# A table that names no dice is given the first of these that suits its rows.
_COMMON_DICE = (
    "D6", "2D6", "D10", "D10 0-9", "D8", "D12", "D20", "3D6", "D66", "D100", "D100 0-99", "D4", "D3", "D2",
    "4D6", "2D10", "3D10", "4D10", "2D4", "2D8", "D30", "D666",
)  # fmt: skip


def named_in(words: str) -> str | None:
    """Return the dice that a heading or a title names, as they are written in a scenario's file."""
    words = words[:200]
    for wording, notation in _REWORDINGS:
        words = re.sub(wording, notation, words, flags=re.IGNORECASE)
    found = _DICE.search(words)
    return found[0] if found else None


def typed(words: str) -> str:
    """Return the notation for dice that the user has typed. Raises Refused."""
    try:
        return str(read_throw(words))
    except ValueError as error:
        if (named := named_in(words)) and named != words:
            return typed(named)
        raise Refused(str(error), "dice") from None


def choose(headings: Sequence[str], spans: Sequence[Span], usual: str | None) -> tuple[str, str]:
    """Return a table's likeliest dice, and a question if they are in doubt.

    `headings` has the heading of the rolls, then the table's title and notes. `usual` has the dice of the
    table that this one replaces.
    """
    if re.fullmatch(r"(?:game )?turns?(?: no\.?| #)?", headings[0], re.IGNORECASE):
        return BY_THE_TURN, ""
    words = next(filter(named_in, headings), "")
    if named := named_in(words):
        try:
            dice, question = _as_named(named, spans)
        except ValueError as error:
            return named, str(error)
        # Words such as "drop the lowest" may have gone unread, and a sum of dice is never 0.
        is_unread = _WAYS_OF_ROLLING.search(words) or (dice[0].isdigit() and spans[0] == (0, 0))
        if is_unread and re.fullmatch(r"[0-9]*D[0-9]+", dice):
            question = f"Is it the plain total of {dice}? Other dice are written as 3D6>=5, 2D6kh1 or D6!."
        return dice, question
    spanned = [dice for dice in _COMMON_DICE if _ends(dice) == (spans[0][0], spans[-1][1])]
    if usual is not None and (usual == BY_THE_TURN or not spanned or _suits(usual, spans)):
        return usual, ""
    if spanned:
        return spanned[0], ""
    # An open end means modifiers, which hide how far the dice themselves reach.
    likeliest = next((dice for dice in _COMMON_DICE if _suits(dice, spans)), "D6")
    return likeliest, f"The table names no dice. Is it rolled on {likeliest}?"


def needs_modifier(dice: str, spans: Sequence[Span]) -> bool:
    """Return whether the rows name rolls that the dice can reach only with a modifier."""
    low, high = _ends(dice)
    return any(not low <= end <= high for span in spans for end in span if LOWEST < end < HIGHEST)


def _as_named(named: str, spans: Sequence[Span]) -> tuple[str, str]:
    # "Roll a D6!" is an exclamation, unless the table goes on past the die's highest face.
    if spans[-1][1] < HIGHEST and not needs_modifier(named.removesuffix("!"), spans):
        named = named.removesuffix("!")
    dice = str(read_throw(named))
    if dice in ("D10", "D100") and spans[0][0] == 0 and spans[-1][0] < _ends(dice)[1]:
        from_zero = f"{dice} 0-{_ends(dice)[1] - 1}"
        if spans[-1][1] >= HIGHEST:
            return (
                from_zero,
                f"Is the {dice} read from 0? If its 0 is the highest roll, give {dice} as the dice.",
            )
        if spans[-1][1] < _ends(dice)[1]:
            return from_zero, ""
    # In "Scenario 2 D6 weather", the 2 may be no number of dice.
    if spaced := re.fullmatch(r"[0-9]+ (d.*)", named, re.IGNORECASE):
        single = str(read_throw(spaced[1]))
        if _suits(single, spans):
            chosen, other = (dice, single) if _suits(dice, spans) else (single, dice)
            return chosen, f"Is it rolled on {chosen}, and not on {other}?"
    return dice, ""


def _suits(dice: str, spans: Sequence[Span]) -> bool:
    """Return whether the rows reach both ends of the dice, and no further."""
    low, high = _ends(dice)
    return spans[0][0] <= low and high <= spans[-1][1] and not needs_modifier(dice, spans)


def _ends(dice: str) -> Span:
    try:
        throw = read_throw(dice)
    except ValueError:
        return LOWEST, HIGHEST  # A scenario may name a die of its own, whose faces are not known here.
    return throw.lowest, throw.highest
