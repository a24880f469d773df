"""Refuses cells that a spreadsheet has turned into dates.

A spreadsheet takes "1-3" for a date. The original cannot be recovered for certain, so the referee is asked.
"""

import re
from datetime import date, timedelta

from companion.engine.errors import Refused

# These are the starts of the months' names in English, German, French, Spanish, Italian and Dutch.
_MONTHS = (
    "jan|jän|ene|gen", "feb|fév|fev", "mar|mär|mrz|mrt|maa", "apr|avr|abr", "may|mai|mag|mei", "jun|juin|giu",
    "jul|juil|lug", "aug|aoû|ago", "sep|set", "oct|okt|ott", "nov", "dec|dez|déc|dic",
)  # fmt: skip
_MONTH = rf"(?:{'|'.join(_MONTHS)})[^\W\d]{{0,6}}\.?"
_YEAR = r"(?:[-/., ]+\d{2,4})?"
_DATE = re.compile(
    rf"(?:\d\d?[-/. ]*{_MONTH}{_YEAR}|{_MONTH}[-/. ]*\d\d?{_YEAR}"
    r"|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?/\d\d?|\d\d?\.\d\d?\.|[3-5]\d{4}(?:\.0+)?)"
    r"(?:[ T]\d\d?:\d\d[\d:.]*Z?(?: ?[ap]m)?)?",
    re.IGNORECASE,
)
# A heading or a result may well be "1/2" or "6 June". These forms come only from a spreadsheet.
_SURELY_CHANGED = re.compile(
    rf"\d\d?-{_MONTH}(?<![a-z]{{5}})|\d{{4}}-\d\d-\d\d(?: 00:00:00)?|\d\d?[/.]\d\d?[/.]\d{{4}}"
    r"|\d\d?:0\d(?::00)?(?: AM)?",
    re.IGNORECASE,
)
_FIX = "In the spreadsheet, format that column as Text and type it again. Or correct it here, in the box."


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def refuse_as_range(cell: str, line: int) -> None:
    if is_date(cell):
        what = "a date’s serial number" if re.match(r"\d{5}", cell) else "a date"
        raise Refused(
            f"Line {line}: “{cell}” is {what}, not a range. Spreadsheets turn ranges into dates, "
            f"{_guess(cell)}. {_FIX}"
        )


def refuse_as_text(cell: str, line: int) -> None:
    if _SURELY_CHANGED.fullmatch(cell):
        raise Refused(
            f"Line {line}: “{cell}” looks like a date or a time, which spreadsheets make of entries such as "
            f"1-2, 1/2 and 2:1. {_FIX} If it is meant, put an apostrophe (') in front."
        )


def _guess(cell: str) -> str:
    """Return the end of a sentence that suggests which range the date was."""
    numbers = [int(each) for each in re.findall(r"\d+", cell)]
    month = next((at for at, names in enumerate(_MONTHS, 1) if re.search(names, cell, re.IGNORECASE)), None)
    if month:
        numbers.insert(0, month)
    elif numbers[0] > 9999:
        day = date(1899, 12, 30) + timedelta(days=numbers[0])
        numbers = [day.month, day.day]
    low, high, *_ = [*sorted([each for each in numbers if each <= 31][:2]), 0, 0]
    return f"and this may have been {low}-{high}" if low < high else "as they do 1-3"
