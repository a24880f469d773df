"""Finds cells that a spreadsheet has turned into dates, and guesses what was typed.

A spreadsheet takes "1-3" for a date. The original cannot be recovered for certain, so the referee is asked.
"""

import re
from datetime import date, timedelta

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


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def is_surely_changed(cell: str) -> bool:
    return bool(_SURELY_CHANGED.fullmatch(cell))


def as_typed(cell: str) -> str:
    """Return the likeliest range or ratio behind a date or a time: "1-3" for "01-Mar", "2:1" for "02:01"."""
    numbers = [int(each) for each in re.findall(r"\d+", cell)]
    if re.match(r"\d+:", cell):
        return f"{numbers[0]}:{numbers[1]}"
    month = next((at for at, names in enumerate(_MONTHS, 1) if re.search(names, cell, re.IGNORECASE)), None)
    if month:
        numbers.insert(0, month)
    elif numbers[0] > 9999:
        day = date(1899, 12, 30) + timedelta(days=numbers[0])
        numbers = [day.month, day.day]
    ends = sorted([each for each in numbers if each < 100][:2])
    return "-".join(map(str, ends)) if len(ends) == 2 else cell


def question(cell: str) -> str:
    return f"“{cell}” is a date or a time, which spreadsheets make of such entries. Was it {as_typed(cell)}?"
