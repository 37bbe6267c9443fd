"""Pupils' names from a pasted list or a school system's export. Every other column is left unread."""

import re
from collections.abc import Sequence

from assistant.decks.codes import tidy
from assistant.errors import InputError
from assistant.sheets.delimited import read_text
from assistant.sheets.model import Row, Sheet, TooManyCells
from assistant.sheets.reading import read_sheets

MOST_PUPILS = 200
LONGEST_NAME = 80
MOST_CELLS = 50_000
HEADER_WITHIN_ROWS = 25

_WHOSE = r"(?:(?:student|pupil|child|learner)s?)?(?:legal|display|full|complete)?"
# Headings with their spaces and punctuation taken out, in the order in which each kind is preferred.
_HEADINGS = {
    "preferred": r"(?:preferred|chosen)(?:first|fore|given)?name|nickname|knownas|goesby",
    "first": r"first|given|(?:first|fore|given|christian)names?|fname|vorname|prénom|prenom|nombres?",
    "last": r"(?:preferred)?(?:last|sur|family)(?:names?)?|lname|nachname|nom|apellidos?",
    "whole": r"(?:names?)?(?:lastfirst(?:middle|mi)?|firstlast|surnameforename|forenamesurname)?(?:name)?",
}
# Real people's names too, so below the first row it takes a second heading to make them one.
_ALSO_NAMES = {"child", "childs", "given", "last", "sur"}
_NUMBERING = re.compile(r"^(?:\d+[.):]?\s+|\d+[.)]|[-*•·]\s+)")
_NOT_A_NAME = re.compile(r"@|https?:|^[\W\d_]*$|^\S*\d{3}")
_SUFFIX = re.compile(r"[JS]n?r\.?|I{2,3}|IV")
_FOOTER = re.compile(
    r"(?:total|count|printed|generated|points possible)(?:\W.*\d.*|\W*)|page\W.*\d.*", re.IGNORECASE
)


def names_in_text(text: str) -> list[str]:
    """A name on each line, names with commas between, or rows pasted from a spreadsheet."""
    lines = [line for line in text.splitlines() if line.strip()]
    if 2 * sum("\t" in line.strip() for line in lines) < len(lines):
        # In a list of one column, a tab is only the space within a name.
        lines = [line.replace("\t", " ") for line in lines]
        text = "\n".join(lines)
    sheet = read_text(text, MOST_CELLS)
    has_records = any(
        _NOT_A_NAME.search(cell.text) for row in sheet.rows if row.cells[1:] for cell in row.cells
    )
    if len(lines) > 1 and ("\t" in text or has_records or _header(sheet.rows)):
        return _checked(_names_in(sheet))
    # One comma on a line of a list is "family name, given name". More, or a lone line, is a list itself.
    listed = len(lines) == 1 or any(line.count(",") > 2 or ";" in line for line in lines)
    return _checked(re.split(r"[,;\t\n]", text) if listed else lines)


def names_in_file(data: bytes) -> list[str]:
    try:
        sheets = read_sheets(data, MOST_CELLS)
    except TooManyCells:
        raise InputError("That file is far larger than a class list. Export one class at a time.") from None
    headed = [sheet for sheet in sheets if _header(sheet.rows)] or sheets
    if len(headed) > 1:
        raise InputError(
            f"That workbook has more than one list ({', '.join(sheet.name for sheet in headed)}). "
            "Copy the names of one class, and paste them."
        )
    return _checked(_names_in(headed[0]) if headed else [])


def numbered(count: int) -> list[str]:
    """Stand-ins for a teacher who would rather give no names."""
    if not 1 <= count <= MOST_PUPILS:
        raise InputError(f"Type some names, or a number of pupils from 1 to {MOST_PUPILS}.")
    return [f"Pupil {number}" for number in range(1, count + 1)]


def checked_name(typed: str) -> str:
    name = tidy(
        "".join(character if character.isprintable() or character > "\xa0" else " " for character in typed)
    )
    if len(name) > LONGEST_NAME:
        raise InputError(f"“{name[:30]}…” is too long for a name. Keep each to {LONGEST_NAME} characters.")
    return name


def told_apart(names: Sequence[str]) -> list[str]:
    """Numbers the later holders of a name, as Sam (2), since a name is all that pages and exports show."""
    taken = {name.casefold() for name in names}
    given: dict[str, str] = {}
    for typed in names:
        name, number = typed, 1
        while name.casefold() in (given if number == 1 else taken):
            number += 1
            mark = f" ({number})"
            name = typed[: LONGEST_NAME - len(mark)].rstrip() + mark
        taken.add(name.casefold())
        given[name.casefold()] = name
    return list(given.values())


def _checked(typed: Sequence[str]) -> list[str]:
    names = [name for each in typed if (name := checked_name(_NUMBERING.sub("", each.strip())))]
    if not names:
        raise InputError("No names were found. Put one on each line, or under a heading such as Name.")
    if len(names) > MOST_PUPILS:
        raise InputError(
            f"That is {len(names)} names, and a class holds {MOST_PUPILS}. Add one class at a time."
        )
    return names


def _names_in(sheet: Sheet) -> list[str]:
    header = _header(sheet.rows)
    if header is None:
        return _unheaded(sheet.rows)
    heading, columns = header
    names = []
    for row in sheet.rows:
        if row.number > heading.number and row.texts != heading.texts:
            cells = {cell.column: cell.text for cell in row.cells}
            parts = {kind: cells.get(column, "") for kind, column in columns.items()}
            names.append(_put_together(parts))
    return [name for name in names if not _NOT_A_NAME.search(name) and not _FOOTER.fullmatch(name)]


def _put_together(parts: dict[str, str]) -> str:
    preferred, first, last, whole = (parts.get(kind, "") for kind in _HEADINGS)
    if whole and not (first and last):
        if first or last:
            # Beside a column for one part, "Name" is the other part, unless it already holds both.
            both = f"{first} {whole}" if first else f"{whole} {last}"
            return _given_first(whole) if (first or last) in whole else both
        return _given_first(whole)
    given = preferred or first
    return given if last and given.endswith(f" {last}") else f"{given} {last}".strip()


def _given_first(name: str) -> str:
    family, comma, given = (part.strip() for part in name.rpartition(","))
    return f"{given} {family}" if comma and not _SUFFIX.fullmatch(given) else name


def _header(rows: Sequence[Row]) -> tuple[Row, dict[str, int]] | None:
    """The row that best names the columns of names, with the column for each kind of name."""
    best: tuple[Row, dict[str, int]] | None = None
    for row in rows[:HEADER_WITHIN_ROWS]:
        columns: dict[str, int] = {}
        words = {cell.column: re.sub(r"[\W_]", "", cell.text.casefold()) for cell in row.cells}
        for column, word in words.items():
            for kind, pattern in _HEADINGS.items():
                if word and re.fullmatch(f"{_WHOSE}(?:{pattern})", word):
                    # "Student name" says more than "Student", which may head a column of numbers.
                    if kind not in columns or word.endswith("name"):
                        columns[kind] = column
                    break
        headings = [words[column] for column in columns.values()]
        if row is not rows[0] and len(headings) == 1 and headings[0] in _ALSO_NAMES:
            continue
        # A title block may hold "Students: 28" above the true, wider header.
        if columns and (best is None or len(row.cells) > len(best[0].cells) or len(columns) > len(best[1])):
            best = row, columns
    return best


def _unheaded(rows: Sequence[Row]) -> list[str]:
    """With no heading to go by: the first column of names, with the next if these are single words."""
    if any(len(row.cells) > 1 for row in rows) and len(rows) == 1:
        return list(rows[0].texts)
    wide = [row for row in rows if len(row.cells) > 1]
    start = wide[0].number if 2 * len(wide) > len(rows) else 0
    table = [{cell.column: cell.text for cell in row.cells} for row in rows if row.number >= start]
    columns = []
    for column in sorted({column for cells in table for column in cells}):
        texts = [cells[column] for cells in table if column in cells]
        names = {
            text for text in texts if len(text) > 1 and not _NOT_A_NAME.search(text) and not text[0].isdigit()
        }
        if 2 * len(names) > len(table):
            columns.append((column, 2 * sum(" " in name for name in names) > len(names)))
    if not columns:
        return []
    first, whole = columns[0]
    chosen = [first] if whole or (first + 1, False) not in columns else [first, first + 1]
    return [" ".join(cells.get(column, "") for column in chosen) for cells in table]
