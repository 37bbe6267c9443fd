"""Fractions that a spreadsheet turned into dates, as it shows them or writes them to CSV."""

import re
from datetime import date, timedelta

_MONTHS = (
    "jan january janv januar jän ene enero gen janvier",
    "feb february févr februar fév fev febrero février",
    "mar march mars mrz mär märz mrt marzo",
    "apr april avr abr avril abril",
    "may mai mei mag maj mayo",
    "jun june juin juni giu junio",
    "jul july juil juli lug juillet julio",
    "aug august août ago agosto",
    "sep sept september set septembre",
    "oct october okt ott out oktober octobre",
    "nov november novembre",
    "dec december déc dez dic dezember décembre",
)
_MONTH_NUMBERS = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}

_DAY_ZERO = date(1899, 12, 30)
_NAMED = rf"(?P<name>{'|'.join(_MONTH_NUMBERS)})\.?"
_YEAR = r"(?P<year>(?:19|20)?\d\d)"
_CLOCK = r"(?:[ T]\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?)?"
# “Set” and “out” are months in Italian and Portuguese, but “Set 1” is a label.
_SHAPES = tuple(
    re.compile(shape + _CLOCK, re.IGNORECASE)
    for shape in (
        r"(?P<year>(?:19|20)\d\d)-(?P<a>[01]\d)-(?P<b>[0-3]\d)",
        r"(?P<year>(?:19|20)\d\d)/(?P<a>[01]?\d)/(?P<b>[0-3]?\d)",
        rf"(?P<a>[0-3]?\d)(?P<mark>[/.])(?P<b>[0-3]?\d)(?P=mark){_YEAR}",
        r"(?P<a>[0-3]?\d)-(?P<b>[0-3]?\d)-(?P<year>(?:19|20)\d\d)",
        rf"(?P<b>\d\d?)[-./ ]{{1,2}}{_NAMED}(?:[-./, ]{{1,2}}{_YEAR})?",
        rf"(?!set |out ){_NAMED}[-./ ](?P<b>\d\d?|\d{{4}})(?:[-, ]{{1,2}}{_YEAR})?",
    )
)


def day_numbered(text: str) -> str:
    """The date that a number such as 45659 is, which is what shows once a date is formatted as text."""
    if not re.fullmatch("[1-6][0-9]{4}", text):
        return ""
    return (_DAY_ZERO + timedelta(days=int(text))).isoformat()


def typed_as(text: str) -> list[str]:
    """What may have been typed, if the text is a date: 1/2 or 2/1 for 2 January. Otherwise nothing."""
    found = next((match for shape in _SHAPES if (match := shape.fullmatch(text))), None)
    if not found:
        return []
    parts = found.groupdict()
    month = _MONTH_NUMBERS.get(parts["name"].lower(), 0) if "name" in parts else int(parts["a"])
    day = int(parts["b"]) % 100
    pairs = [(month, day), (day, month)]
    # Where the bottom cannot be a day, as in 4/32, it is taken for a year and the day is the first.
    if parts["year"] and 1 in (month, day):
        pairs.append((month * day, int(parts["year"]) % 100))
    return list(dict.fromkeys(f"{a}{mark}{b}" for mark in ("/", " - ") for a, b in pairs if b))
