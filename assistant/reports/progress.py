"""A pupil, a class or a mistake over time."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from assistant import maths
from assistant.reports.debrief import Muddle, commonest
from assistant.store import Store
from assistant.store.figures import LessonFigures, Scope

MOST_PERIODS = 16

_PERIODS: tuple[Callable[[date], str], ...] = (
    lambda day: f"{day.day} {day:%b %Y}",
    lambda day: f"{day:%b %Y}",
    lambda day: f"{day:%Y}",
)


@dataclass(frozen=True)
class Period:
    label: str
    true_claims: int
    false_claims: int
    mistakes: Counter[str]


@dataclass(frozen=True)
class Report:
    lessons: Sequence[LessonFigures]
    periods: Sequence[Period]
    """Days, months or years: the finest that still fit on a chart."""
    muddles: Sequence[Muddle]

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        """Each named mistake with the times that it was made, commonest first."""
        return sum((period.mistakes for period in self.periods), Counter[str]()).most_common()


def report_on(store: Store, scope: Scope, mistake: str | None = None) -> Report:
    lessons = store.figures.lessons(scope)
    days = {lesson.day for lesson in lessons}
    label = next((way for way in _PERIODS if len(set(map(way, days))) <= MOST_PERIODS), _PERIODS[-1])
    labels = {lesson.lesson_id: label(lesson.day) for lesson in lessons}
    true, false = Counter[str](), Counter[str]()
    for lesson in lessons:
        true[labels[lesson.lesson_id]] += lesson.true_claims
        false[labels[lesson.lesson_id]] += lesson.false_claims
    named = {period: Counter[str]() for period in true}
    lessons_with_it = set()
    for lesson_id, made, times in store.figures.mistakes(scope):
        # A lesson may have begun since its figures were summed.
        if lesson_id in labels and made in maths.MISTAKES:
            named[labels[lesson_id]][made] += times
            if made == mistake:
                lessons_with_it.add(lesson_id)
    relevant = [id_ for id_ in labels if mistake is None or id_ in lessons_with_it]
    periods = [Period(period, true[period], false[period], named[period]) for period in true]
    return Report(lessons, periods, commonest(store, relevant, scope, mistake))
