"""A row of cells to a book's cards: undoes what a spreadsheet did to them, or says that it cannot."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.decks import decimals
from assistant.decks.dates import day_numbered, typed_as
from assistant.decks.decimals import Mark
from assistant.decks.matching import fitting, readable
from assistant.decks.problems import Mend, Problem, Severity, change, quoted, removal
from assistant.maths import Assumptions
from assistant.sheets.model import Cell, Origin, Row

AS_TEXT = "format the cells as Text, as the template's are, and type them again"

# What a ratio looks like once a spreadsheet has taken it for a time and saved it as CSV.
_CLOCK = re.compile(r"(?=0\d|\d+:0\d|.*:00|.*M)(\d{1,3}):(\d\d)(?::(\d\d))?(?: ?([AP])M)?")
_FRACTION = re.compile(r"-?(?:\d+ )?\d+/\d+")


@dataclass(frozen=True)
class Habits:
    """How a file is written."""

    assumptions: Assumptions
    mark: Mark | None
    """The decimal mark, where the file's numbers show it."""
    semicolons: bool
    exact: bool
    """It declares the deck format, so a card that is odd but possible is meant."""


def read_book(row: Row, book: int, habits: Habits) -> tuple[tuple[str, ...], list[Problem]]:
    """The cards of the book at this place in the deck, and what is doubtful about them."""
    readings = [_readings(cell, habits) for cell in row.cells]
    sure = [first for first, second in readings if first == second]
    texts, problems = [], []
    for card, (cell, pair) in enumerate(zip(row.cells, readings, strict=True)):
        place = _Place(cell, book, card)
        text, problem = _choose(place, pair, sure, habits)
        if not problem:
            text, problem = _restore(place, text, sure, habits)
        texts.append(text)
        problems += [problem] if problem else []
    return tuple(texts), [*problems, *_made_alike(row, texts, habits)]


def reduced_fractions(rows: Sequence[Row], problems: Sequence[Problem]) -> Iterator[Problem]:
    """One warning for the cells that may have been reduced, in rows that give no sign of it."""
    warned = {problem.row for problem in problems if problem.card is None}
    cells = [
        cell
        for row in rows
        if row.number not in warned
        for cell in row.cells
        if cell.origin is Origin.FRACTION
    ]
    if cells:
        others = f" and {len(cells) - 1} more are" if len(cells) > 1 else " is"
        yield Problem(
            Severity.WARNING,
            cells[0].row,
            f"Cell {cells[0].address}{others} formatted as Fraction, which a spreadsheet reduces: "
            f"2/4 becomes 1/2. If they are not as you typed them, {AS_TEXT}.",
        )


def date_mends(
    text: str, book: int, card: int, others: Sequence[str], assumptions: Assumptions
) -> list[Mend]:
    guesses = typed_as(text)
    likely = fitting(guesses, others, assumptions) or [guess for guess in guesses if "/" in guess]
    return [change(book, card, guess) for guess in likely]


@dataclass(frozen=True)
class _Place:
    cell: Cell
    book: int
    card: int

    def problem(self, severity: Severity, rest: str, *mends: str | Mend) -> Problem:
        offers = (change(self.book, self.card, mend) if isinstance(mend, str) else mend for mend in mends)
        return Problem(severity, self.cell.row, f"Cell {self.cell.address} {rest}", self.card, tuple(offers))


def _readings(cell: Cell, habits: Habits) -> decimals.Readings:
    if cell.origin is not Origin.TEXT or typed_as(cell.text):
        return decimals.Readings(cell.text, cell.text)
    return decimals.readings(cell.text, face_too=habits.semicolons)


def _choose(
    place: _Place, pair: decimals.Readings, others: list[str], habits: Habits
) -> tuple[str, Problem | None]:
    """Settle a number such as 1,250 by the file's other numbers, or else by its row."""
    point, comma = pair
    if point == comma or (habits.mark is not Mark.COMMA and not habits.semicolons):
        return point, None
    fits = fitting(pair, others, habits.assumptions)
    expected = comma if habits.mark is Mark.COMMA else point
    settled = habits.mark is not None or "," not in point
    if settled and (expected in fits or not fits):
        return expected, None
    doubt = f"holds {quoted(place.cell.text)}, which may have a decimal mark or a thousands separator."
    if len(fits) == 1:
        return fits[0], place.problem(
            Severity.WARNING, f"{doubt} It was read as {quoted(fits[0])}, which matches its row."
        )
    plain = [re.sub(r"(?<=\d),(?=\d{3})", "", text) for text in pair]
    return point, place.problem(
        Severity.ERROR, f"{doubt} Write it with no thousands separator, in a file saved as XLSX.", *plain
    )


def _restore(place: _Place, text: str, others: list[str], habits: Habits) -> tuple[str, Problem | None]:
    cell, problem = place.cell, None
    day = text if cell.origin is Origin.DATE or typed_as(text) else day_numbered(text)
    if day == text or (
        day
        and fitting(typed_as(day), others, habits.assumptions)
        and not fitting([text], [other for other in others if other != text], habits.assumptions)
    ):
        problem = place.problem(
            Severity.ERROR,
            f"was turned into a date ({text}) by the spreadsheet, which does that to fractions such as 1/2. "
            f"To keep fractions, {AS_TEXT}.",
            *date_mends(day, place.book, place.card, others, habits.assumptions),
        )
    elif cell.origin is Origin.ERROR:
        what = "a formula that was saved with no result" if text.startswith("=") else "a spreadsheet's error"
        bare = [text[1:]] if text.startswith("=") and readable(text[1:], habits.assumptions) else []
        problem = place.problem(
            Severity.ERROR,
            f"holds {quoted(text)}, {what}. A card that starts with -, + or = is taken for a formula: "
            f"{AS_TEXT}.",
            *bare,
            removal(place.book, place.card),
        )
    elif cell.origin is Origin.ROUNDED:
        problem = place.problem(
            Severity.WARNING,
            f"shows {cell.detail} but holds {text}, so the card says {text}. For anything else, {AS_TEXT}.",
        )
    elif cell.origin is Origin.WORKED_OUT:
        problem = place.problem(
            Severity.WARNING,
            f"is the formula ={cell.detail}, so the card shows its result, {text}.",
            cell.detail,
        )
    elif cell.origin is Origin.TEXT and (clock := _CLOCK.fullmatch(text)):
        ratio = _ratio(clock)
        said = f"holds {text}, as if a spreadsheet had made a time of the ratio {ratio}."
        if habits.exact:
            return text, place.problem(Severity.WARNING, said, ratio)
        return ratio, place.problem(Severity.WARNING, f"{said} The card says {ratio}.", text)
    elif "\ufffd" in text or ("?" in text and not readable(text, habits.assumptions)):
        problem = place.problem(
            Severity.ERROR,
            f"holds {quoted(text)}, where a symbol such as √ or π seems to have been lost in saving. "
            "Type it again, and save the file as XLSX or CSV UTF-8.",
        )
    return text, problem


def _ratio(clock: re.Match[str]) -> str:
    hours, minutes, seconds = (int(part or 0) for part in clock.groups()[:3])
    if clock[4]:
        hours = hours % 12 + (12 if clock[4] == "P" else 0)
    return f"{hours}:{minutes}:{seconds}" if seconds else f"{hours}:{minutes}"


def _made_alike(row: Row, texts: list[str], habits: Habits) -> Iterator[Problem]:
    """Twins in a row are the sign that 2/4 and 3/6 were both stored as one number."""
    for text, count in Counter(texts).items():
        twins = (
            [cell for cell, other in zip(row.cells, texts, strict=True) if other == text] if count > 1 else []
        )
        converted = any(cell.origin in (Origin.FRACTION, Origin.NUMBER) for cell in twins)
        fraction = _FRACTION.fullmatch(text)
        if twins and ((converted and not text.isdigit()) or (fraction and not habits.exact)):
            cause = "reduced different fractions" if fraction else "turned different cards"
            yield Problem(
                Severity.WARNING,
                row.number,
                f"Cells {', '.join(cell.address for cell in twins[:8])} each hold {text}. The spreadsheet "
                f"may have {cause} to the same number, as it does 2/4 and 3/6. If so, {AS_TEXT}.",
            )
