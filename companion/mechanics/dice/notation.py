"""Reads dice as files, pasted tables and the dice tray write them: 2D6+1, D66, DAv, 4D6kh3, 5D6>=4, D6!."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from companion.engine.dice import Die, Face

from .throws import Term, Throw

__all__ = ["AFTER_THE_D", "DICE_TERM", "MOST_DICE", "MOST_SIDES", "Throw", "own_die", "read_throw"]

MOST_DICE, MOST_SIDES, MOST_TERMS, LONGEST, LONGEST_FACE = 100, 100, 8, 2500, 20

AFTER_THE_D = (
    r"(?:10 0[-–]9|100 00?[-–]99|[0-9]+|%|av|f|\[[-+−0-9, ]+\])(?:!(?!=))?"
    r"(?:k[hl][0-9]+|(?:[<>]=?|[≥≤=])[0-9]+)?(?:[x×][0-9]+)?"
)
# This finds one term with numbers on its faces in a longer text. "2D6 >= 7", with spaces, is left as 2D6.
DICE_TERM = re.compile(rf"(?<![\w.])[0-9]*d{AFTER_THE_D}(?!\w)", re.IGNORECASE)
_TERM = re.compile(
    r"(?P<sign>[-+]?)(?:(?:(?P<number>[0-9]{1,9})x?)?d(?P<kind>100?z|[0-9]{1,9}|%|av|f|\[[^\[\]]*\])(?P<again>!)?"
    r"(?:k(?P<end>[hl])(?P<keep>[0-9]{1,9})?|(?P<test>[<>]=?|=)(?P<target>-?[0-9]{1,4}|(?<==)[^-+*]+))?"
    r"(?:[x*](?P<times>[0-9]{1,4}))?|(?P<plus>[0-9]{1,4}))(?=[-+]|$)",
    re.IGNORECASE,
)
_FROM_ZERO = re.compile(r"(?:(?<=d10)[ (]+0 ?- ?9|(?<=d100)[ (]+00? ?- ?99)(?![0-9])[ )]*", re.IGNORECASE)
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "x", "≥": ">=", "≤": "<="})
_WHOLE = re.compile(r"[-+]?[0-9]{1,3}")


@lru_cache(maxsize=256)
def read_throw(written: str) -> Throw:
    """Parse dice such as "2D6+1". Raise ValueError with a message for the author."""
    not_dice = ValueError(f'“{written[:60]}” is not dice. Write them as "D6", "2D6+1", "D66" or "D100".')
    if len(written) > LONGEST:
        raise not_dice
    # The faces of a die keep their spelling, so only what is around them is tidied.
    pieces = re.split(r"(\[[^\[\]]*\])", " ".join(written.split()))
    pieces[::2] = [_FROM_ZERO.sub("z", each.translate(_SIGNS)).replace(" ", "") for each in pieces[::2]]
    text, at, terms, plus = "".join(pieces), 0, list[Term](), 0
    while at < len(text):
        if not (found := _TERM.match(text, at)):
            raise not_dice
        if found["plus"]:
            plus += int(found["sign"] + found["plus"])
        else:
            terms.append(_term(found))
        if len(terms) > MOST_TERMS:
            raise ValueError(f"A roll adds up at most {MOST_TERMS} sets of dice.")
        at = found.end()
    if not terms or abs(plus) > 9999:
        raise not_dice
    _require_limits(sum(term.number for term in terms), 2)
    if any(each.has_words and not each.success for each in terms) and (
        plus or len(terms) > 1 or terms[0].times != 1
    ):
        raise ValueError("A die with words on it cannot be added or multiplied. Roll it by itself.")
    return Throw(tuple(terms), plus)


def own_die(faces: Sequence[object]) -> str:
    """Return the notation for a die with these faces."""
    return f"D[{','.join(map(str, faces))}]"


def with_own_dice(written: str, faces_by_id: Mapping[str, Sequence[object]]) -> str:
    """Return dice such as "3 battle" with the faces of each die that is named, in place of its id."""

    def spelt_out(found: re.Match[str]) -> str:
        faces = faces_by_id.get(found[0].lower())
        return own_die(faces) if faces else found[0]

    # The first two choices pass over a die's faces, and the face that is counted.
    return re.sub(r"\[[^][]*\]|=[^-+]*|[A-Za-z]\w*", spelt_out, written)


def _require_limits(number: int, sides: int) -> None:
    if not (1 <= number <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise ValueError(f"A roll takes 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides each.")


def _term(found: re.Match[str]) -> Term:
    term = _plain_term(int(found["number"] or 1), found["kind"])
    _require_limits(term.number, term.die.sides)
    text = f"{term.number if term.number > 1 else ''}{term.text}"
    if (found["again"] or found["end"]) and term.has_words:
        raise ValueError("A die with words on it has no highest face. Count a face instead, as in =Hit.")
    if found["again"]:
        if term.digits > 1 or found["test"]:
            raise ValueError("Leave out the !. It does not go with a D66, or with counting successes.")
        term, text = replace(term, explodes=True), f"{text}!"
    if found["end"]:
        end, keep = found["end"].lower(), int(found["keep"] or 1)
        if not 1 <= keep <= term.number:
            raise ValueError(f"{text} cannot keep {keep}. Keep from 1 to {term.number} of the dice.")
        term, text = replace(term, keep=keep if end == "h" else -keep), f"{text}k{end}{keep}"
    if found["test"]:
        term = _counting(replace(term, text=text), found["test"], found["target"])
        text = term.text
    if (times := int(found["times"] or 1)) != 1:
        text += f"x{times}"
    return replace(term, text=text, times=-times if found["sign"] == "-" else times)


def _plain_term(number: int, kind: str) -> Term:
    if kind.startswith("["):
        return _term_with_own_faces(number, [face.strip() for face in kind[1:-1].split(",")])
    kind = kind.lower().replace("%", "100")
    if kind == "av":
        return Term("DAv", number, Die(6, "", _numbered([2, 3, 3, 4, 4, 5]), "DAv"))
    if kind == "f":
        return Term("dF", number, Die(3, "", (Face(-1, "−"), Face(0, "0"), Face(1, "+")), "dF"))
    if kind == "10z":
        faces = (*_numbered(range(1, 10)), Face(10, "0"))
        return Term("D10 0-9", number, Die(10, "", faces, "D10"), from_zero=True)
    if kind == "100z":
        return Term("D100 0-99", number, Die(100, ""), from_zero=True)
    if kind in ("66", "666"):
        return Term(f"D{kind}", number, Die(6, ""), digits=len(kind))
    return Term(f"D{int(kind)}", number, Die(int(kind), ""))


def _numbered(numbers: Sequence[int]) -> tuple[Face, ...]:
    return tuple(Face(number, str(number)) for number in numbers)


def _term_with_own_faces(number: int, written: list[str]) -> Term:
    if len(set(written)) < 2 or not all(0 < len(face) <= LONGEST_FACE for face in written):
        raise ValueError(f"A die needs two different faces or more, each of 1 to {LONGEST_FACE} characters.")
    if all(_WHOLE.fullmatch(face.translate(_SIGNS)) for face in written):
        numbers = [int(face.translate(_SIGNS)) for face in written]
        if len(set(numbers)) < 2:
            raise ValueError("A die needs two different faces or more.")
        return Term(own_die(numbers), number, Die(len(numbers), "", _numbered(numbers)))
    places = {word: place for place, word in enumerate(dict.fromkeys(written), 1)}
    die = Die(len(written), "", tuple(Face(places[word], word) for word in written))
    return Term(own_die(written), number, die, has_words=True)


def _counting(term: Term, test: str, target: str) -> Term:
    """Return a term that counts its dice which pass a test, such as >= with 4, or = with a word."""
    if term.has_words:
        faces = {word.translate(_SIGNS).replace(" ", "").lower(): (at, word) for at, word in term.die.faces}
        if test != "=" or target.lower() not in faces:
            raise ValueError(f"Count one of the die's faces, as in ={term.die.faces[0].shown}.")
        number, target = faces[target.lower()]
    elif _WHOLE.fullmatch(target):
        number = int(target)
    else:
        raise ValueError(f"“{target[:20]}” is not a face of {term.text}. Give a number.")
    counting = replace(term, text=f"{term.text}{test}{target}", success=(test, number))
    if counting.ends()[1] == 0:
        raise ValueError(
            f"{counting.text} counts the dice that each show that, and none can. "
            f"To test their total, write {term.text} alone, and give the number as a row or a condition."
        )
    return counting
