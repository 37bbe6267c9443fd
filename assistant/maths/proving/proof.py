"""Prove that two lowered trees agree, and that they are defined in the same places."""

from dataclasses import replace
from typing import NamedTuple

from assistant.maths.limits import DividedByZero, Exhausted, Undecided, Undefined
from assistant.maths.proving.atoms import Atoms, Quotient
from assistant.maths.proving.exact import Exact, in_every_case
from assistant.maths.proving.feasible import NOUGHT
from assistant.maths.proving.numeric import truth_of
from assistant.maths.tree import TRUE_SIGNS, Node, is_op, is_statement
from assistant.maths.verdicts import Assumptions


class Proof(NamedTuple):
    """Each field is true only if it has been proved."""

    agree: bool = False
    """Wherever both have a value, it is the same."""
    same_domain: bool = False
    """Wherever one has a value, so has the other. For statements: wherever one is true."""


def prove(a: Node, b: Node, assumptions: Assumptions, atoms: Atoms) -> Proof:
    def study(exact: Exact) -> str:
        values: list[Quotient | bool | None] = []
        for node in (a, b):
            try:
                values.append(truth_of(node, exact.sign) if is_statement(node) else exact.value(node))
            except Undefined as why:
                if assumptions.nonzero and isinstance(why, DividedByZero):
                    return "neither"
                values.append(None)
        first, second = values
        if first is None or second is None:
            return "neither" if {first, second} <= {None, False} else "one"
        if isinstance(first, bool) or isinstance(second, bool):
            return "unlike" if first != second else "same" if first else "both false"
        return "same" if _equal(exact, first, second) else "unlike"

    try:
        outcomes = set(in_every_case(study, atoms, positive=assumptions.positive))
    except Undecided:
        return Proof()
    if is_statement(a) and (fewer := _without_what_settles(a, outcomes, assumptions)):
        return prove(a, b, fewer, Atoms())
    # Two cards that never have a value are not a book.
    somewhere = bool(outcomes & {"same", "both false", "unlike"})
    return Proof("unlike" not in outcomes, "one" not in outcomes and somewhere)


def _without_what_settles(
    statement: Node, outcomes: set[str], assumptions: Assumptions
) -> Assumptions | None:
    """Where letters are positive, x = -3 and x = -5 are never true and x > -3 and x > -5 always are.

    That makes no book, so statements that an assumption settles must match without it.
    """
    never, always = outcomes <= {"both false", "neither"}, outcomes == {"same"}
    if assumptions.positive and (never or (always and is_op(statement, *TRUE_SIGNS))):
        return replace(assumptions, positive=False)
    return replace(assumptions, nonzero=False) if assumptions.nonzero and never else None


def _equal(exact: Exact, a: Quotient, b: Quotient) -> bool:
    case = exact.case
    gap = case.subtract(a, b).top
    # Unless something ties the atoms together, a polynomial that is not zero is not zero throughout a case.
    if gap and not (
        NOUGHT in case.facts.values() or any(case.atoms.of_kind(gap, k) for k in ("root", "log"))
    ):
        return False
    try:
        return case.vanishes(gap)
    except Exhausted:
        raise
    except Undecided:
        return False
