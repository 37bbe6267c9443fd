"""A class's records as the rows of spreadsheets."""

from collections.abc import Callable, Sequence

from assistant import maths
from assistant.store import Store

Rows = list[Sequence[str | int]]

_COUNTS = ("Rounds", "Rounds won", "True claims", "False claims")


def _pupils(store: Store, class_id: int) -> Rows:
    return [("Pupil", *_COUNTS), *(pupil[1:] for pupil in store.figures.pupils(class_id))]


def _lessons(store: Store, class_id: int) -> Rows:
    return [("Date", "Pupil", *_COUNTS), *store.figures.every_result(class_id)]


def _false_claims(store: Store, class_id: int) -> Rows:
    rows: Rows = [("Date", "Pupil", "Cards", "Why", "Mistake")]
    for day, name, texts, reason, mistake in store.figures.every_slip(class_id):
        known = maths.MISTAKES.get(mistake or "")
        rows.append((day, name, "  |  ".join(texts), reason, known.name if known else ""))
    return rows


SHEETS: dict[str, Callable[[Store, int], Rows]] = {
    "pupils": _pupils,
    "lessons": _lessons,
    "false-claims": _false_claims,
}
