"""Name the known mistake, if there is one, that turns one card into another."""

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import islice

from assistant.maths.explaining.mistakes import MISTAKES, slips
from assistant.maths.limits import Exhausted, Undecided, Undefined, Unreadable, allowance, spend
from assistant.maths.proving.numeric import difference, sign_of, value_of
from assistant.maths.proving.pairs import PAIRS_REMEMBERED, computable, decide_afresh, kind_of
from assistant.maths.tree import Node, letters
from assistant.maths.verdicts import Assumptions, Verdict

_MOST_SLIPS_TRIED = 60
_STEPS = 12_000


@lru_cache(PAIRS_REMEMBERED)
def mistake_between(a: Node, b: Node, assumptions: Assumptions) -> str | None:
    if kind_of(a) != kind_of(b):
        return None
    order = list(MISTAKES)
    tries = [
        (mistake, slipped, target)
        for source, target in ((a, b), (b, a))
        for mistake, slipped in islice(slips(source), _MOST_SLIPS_TRIED)
    ]
    point = {name: Fraction(7 + 4 * at, 3) for at, name in enumerate(sorted(letters(a, b)))}
    with suppress(Exhausted), allowance(_STEPS):
        for mistake, slipped, target in sorted(tries, key=lambda each: order.index(each[0])):
            spend(10)
            # 3/5 plus three, top and bottom, equals 3/4, but no pupil who pairs those two has added three.
            if mistake == "add-top-and-bottom" and slipped != target:
                continue
            with suppress(Unreadable):
                if _may_match(slipped, target, point) and _matches(slipped, target, assumptions):
                    return mistake
    return None


def _matches(a: Node, b: Node, assumptions: Assumptions) -> bool:
    return decide_afresh(a, b, assumptions, thorough=False)[0].verdict is Verdict.EQUIVALENT


def _may_match(a: Node, b: Node, point: dict[str, Fraction]) -> bool:
    """A cheap look at one point, which rules out nearly every slip."""
    if kind_of(a) != "amount":
        return True
    try:
        gap = difference(value_of(computable(a), point), value_of(computable(b), point))
    except Undefined:
        return bool(point)
    except Undecided:
        return False
    with suppress(Undecided):
        return not sign_of(gap)
    return True
