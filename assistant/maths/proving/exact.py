"""Evaluate lowered trees exactly, case by case, into quotients of polynomials in atoms."""

from collections.abc import Callable
from fractions import Fraction
from math import asin, pi
from typing import TypeVar

from assistant.maths.limits import DividedByZero, Undecided, Undefined, spend
from assistant.maths.proving.atoms import Atoms, Quotient, Refined
from assistant.maths.proving.case import UNITY, Case, Facts, Impossible, constant, negated, scaled
from assistant.maths.proving.feasible import Feasibility
from assistant.maths.proving.numeric import middle, sign_of, value_of
from assistant.maths.proving.polynomial import ONE, Poly
from assistant.maths.tree import PI, Node, Num, Op, Var, letters, op

T = TypeVar("T")
Turn = tuple[Quotient, Quotient]
"""The sine and cosine of an angle."""
_HALF = Fraction(1, 2)
_NO_TURN = constant(0), UNITY


def in_every_case(question: "Callable[[Exact], T]", atoms: Atoms, *, positive: bool = False) -> list[T]:
    """The answer in each of a set of cases that between them cover all values of the letters."""
    feasibility = Feasibility(atoms)
    answers: list[T] = []
    waiting: list[Facts] = [{}]
    while waiting:
        try:
            answers.append(question(Exact(Case(atoms, feasibility, waiting.pop(), waiting), positive)))
        except Impossible:
            continue
        except Refined:
            answers, waiting = [], [{}]
        except RecursionError:
            raise Undecided from None
    return answers


class Exact:
    def __init__(self, case: Case, positive: bool) -> None:
        self.case, self._atoms, self._positive = case, case.atoms, positive

    def sign(self, node: Node) -> int:
        return self.case.sign(self.value(node))

    def value(self, node: Node) -> Quotient:
        """Raises `Undefined` if the tree has no value in this case."""
        spend(3)
        case = self.case
        if isinstance(node, Num):
            return constant(node.value)
        if isinstance(node, Var):
            return Quotient(case.known_value(self._atoms.get("letter", node, positive=self._positive)))
        assert isinstance(node, Op)
        if node.kind == "pow" and isinstance(power := node.args[1], Num):
            times, under = power.value.as_integer_ratio()
            if under == 1 and times > 0:
                return case.whole_power(self.value(node.args[0]), times)
        args = [self.value(arg) for arg in node.args]
        match node.kind:
            case "add":
                return case.add(*args)
            case "sub":
                return case.subtract(*args)
            case "mul":
                return case.multiply(*args)
            case "div":
                return case.divide(*args)
            case "neg":
                return negated(args[0])
            case "abs":
                return negated(args[0]) if case.sign(args[0]) < 0 else args[0]
            case "pow":
                return self._power(*args)
            case "pi":
                return self._pi
            case "e":
                return case.exp(UNITY)
            case "ln":
                if case.sign(args[0]) <= 0:
                    raise Undefined
                return case.log(args[0])
            case "sin" | "cos":
                return self._turn(args[0])[node.kind == "cos"]
            case "arcsin":
                return self._arcsin(args[0])
            case "arctan":
                secant = self._power(case.add(UNITY, case.whole_power(args[0], 2)), constant(_HALF))
                return self._arcsin(case.divide(args[0], secant))
        if (count := case.lowest_terms(args[0]).rational) is None:
            raise Undecided
        return constant(value_of(op("factorial", count), {}))

    @property
    def _pi(self) -> Quotient:
        return Quotient(Poly.unknown(self._atoms.get("pi", PI, positive=True)))

    def _power(self, base: Quotient, exponent: Quotient) -> Quotient:
        case = self.case
        power = (exponent if exponent.bottom == ONE else case.lowest_terms(exponent)).rational
        if power is not None and power.denominator == 1:
            if power <= 0 and case.vanishes(base.top):
                raise DividedByZero
            return case.whole_power(base, int(power))
        if not (side := case.sign(base)):
            if case.sign(exponent) <= 0:
                raise DividedByZero
            return constant(0)
        if side < 0 and power is not None and power.denominator % 2 == 0:
            raise Undefined
        size = case.exp(case.multiply(exponent, case.log(base)))
        return negated(size) if side < 0 and self._is_odd(exponent) else size

    def _is_odd(self, exponent: Quotient) -> bool:
        """For a negative base: the exponent must be a fraction with an odd bottom, and is its top odd too?"""
        case = self.case
        odd, varying, irregular = False, constant(0), []
        for multiple, part in case.parts(exponent):
            if part == UNITY and multiple.denominator % 2:
                odd ^= multiple.numerator % 2 == 1
                continue
            varying = case.add(varying, scaled(part, multiple))
            tree, _, count = case.stepped("parity", part, multiple)
            # A constant such as 1/2 or pi is noted with an even count, which rules nothing out.
            if not letters(tree):
                irregular.append(0)
            elif case.either_way(op("has no odd bottom", tree)):
                irregular.append(count)
            elif count % 2:
                odd ^= case.either_way(op("has an odd top", tree))
        if not irregular:
            return odd
        whole = self._atoms.tree_of(negated(varying) if varying.top.lead < 0 else varying)
        if not letters(whole):
            raise Undecided
        if (len(irregular) == 1 and irregular[0] % 2) or case.either_way(op("has no odd bottom", whole)):
            raise Undefined
        return case.either_way(op("has an odd top", self._atoms.tree_of(exponent)))

    def _turn(self, angle: Quotient) -> Turn:
        turn = _NO_TURN
        for multiple, part in self.case.parts(angle):
            atom = self._atoms.single(part.top) if part.bottom == ONE else None
            if atom and atom.kind == "pi":
                more = self._turn_by_pi(multiple % 2)
            elif atom and atom.kind == "arcsin" and multiple.denominator == 1:
                more = self._repeated((atom.of, self._other_side(atom.of)), int(multiple))
            else:
                more = self._turn_by_part(part, multiple)
            turn = self._both(turn, more)
        return turn

    def _other_side(self, sine: Quotient) -> Quotient:
        return self._power(self.case.subtract(UNITY, self.case.whole_power(sine, 2)), constant(_HALF))

    def _turn_by_part(self, part: Quotient, multiple: Fraction) -> Turn:
        """With t the tangent of half an angle, its sine and cosine are rational in t, and t is free."""
        tree, step, count = self.case.stepped("tangent", part, multiple)
        sine, cosine = (op(kind, op("div", tree, 2)) for kind in ("sin", "cos"))
        if self._atoms.is_constant(part.top) and self._atoms.is_constant(part.bottom):
            sign_of(value_of(cosine, {}))
        elif self.case.either_way(op("=", cosine, 0)):
            return constant(0), constant(-1 if count % 2 else 1)
        t = Poly.unknown(self._atoms.get("tangent", op("div", sine, cosine), part, step))
        return self._repeated((Quotient(t.scaled(2), ONE + t * t), Quotient(ONE - t * t, ONE + t * t)), count)

    def _turn_by_pi(self, multiple: Fraction) -> Turn:
        if multiple >= _HALF:
            sine, cosine = self._turn_by_pi(multiple - _HALF)
            return cosine, negated(sine)
        if multiple > _HALF / 2:
            return self._turn_by_pi(_HALF - multiple)[::-1]
        if not multiple:
            return _NO_TURN
        if multiple == Fraction(1, 12):
            return self._both(self._turn_by_pi(Fraction(1, 4)), self._turn_by_pi(Fraction(11, 6)))
        if multiple in (Fraction(1, 4), Fraction(1, 6), Fraction(1, 8)):
            cosine = self._turn_by_pi(2 * multiple)[1] if multiple.denominator != 6 else constant(_HALF)
            sine = self._power(scaled(self.case.subtract(UNITY, cosine), _HALF), constant(_HALF))
            return sine, self._other_side(sine)
        if multiple.denominator in (5, 10):
            # The sine of 18 degrees and the cosine of 36 are (√5 ∓ 1)/4.
            way = 1 if multiple.denominator == 5 else -1
            known = self.case.add(self._power(constant(5), constant(_HALF)), constant(way))
            known = scaled(known, Fraction(1, 4))
            return (self._other_side(known), known) if way > 0 else (known, self._other_side(known))
        return self._turn_by_part(self._pi, multiple)

    def _both(self, a: Turn, b: Turn) -> Turn:
        if a is _NO_TURN:
            return b
        times = self.case.multiply
        sine = self.case.add(times(a[0], b[1]), times(a[1], b[0]))
        return sine, self.case.subtract(times(a[1], b[1]), times(a[0], b[0]))

    def _repeated(self, turn: Turn, count: int) -> Turn:
        result = _NO_TURN
        for _ in range(abs(count)):
            result = self._both(result, turn)
        return result if count > 0 else (negated(result[0]), result[1])

    def _arcsin(self, value: Quotient) -> Quotient:
        case = self.case
        if case.sign(case.subtract(UNITY, case.whole_power(value, 2))) < 0:
            raise Undefined
        value = case.lowest_terms(value)
        if self._atoms.is_constant(value.top) and self._atoms.is_constant(value.bottom):
            size = float(middle(value_of(self._atoms.tree_of(value), {})))
            guess = Fraction(round(asin(max(-1.0, min(1.0, size))) / pi * 12), 12)
            if case.vanishes(case.subtract(self._turn_by_pi(guess % 2)[0], value).top):
                return scaled(self._pi, guess)
        side = -1 if value.top.lead < 0 else 1
        value = scaled(value, side)
        which = self._atoms.get("arcsin", op("arcsin", self._atoms.tree_of(value)), value)
        return Quotient(Poly.unknown(which).scaled(side))


def settled(node: Node) -> Node:
    """A tree with no letters in its normal form, where a rational, and zero above all, shows as such."""

    def normal(exact: Exact) -> Node:
        value = exact.value(node)
        if exact.case.vanishes(value.top):
            return Num(Fraction(0))
        return exact.case.atoms.tree_of(exact.case.lowest_terms(value))

    answers = in_every_case(normal, Atoms())
    if len(answers) != 1:
        raise Undecided
    return answers[0]
