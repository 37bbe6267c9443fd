"""Look for values of the letters at which two lowered trees certainly differ."""

import random
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import islice, pairwise, product
from math import ceil, floor
from typing import NamedTuple

from assistant.maths.limits import DividedByZero, Exhausted, Undecided, Undefined, allowance, unless_unknown
from assistant.maths.proving.atoms import Atoms, Quotient
from assistant.maths.proving.exact import settled
from assistant.maths.proving.numeric import Value, between, difference, middle, sign_of, truth_of, value_of
from assistant.maths.proving.polynomial import ZERO, Poly
from assistant.maths.proving.proof import prove
from assistant.maths.proving.real_roots import narrowed
from assistant.maths.tree import (
    PI,
    TRUE_SIGNS,
    Node,
    Num,
    Op,
    Var,
    fraction_tree,
    holds,
    is_statement,
    letters,
    op,
    substitute,
    walk,
)  # fmt: skip
from assistant.maths.verdicts import Assumptions

Point = Mapping[str, Node]
FRIENDLY = tuple(map(Fraction, ("2", "3", "1", "0", "-1", "1/2", "4", "5", "-2", "10", "-3", "-1/2")))
_FURTHER = tuple(
    map(Fraction, ("6", "7", "8", "9", "-4", "-5", "-10", "1/3", "1/4", "3/2", "1/7", "100", "-100", "1/101"))
)
_ANGLES = tuple(
    map(Fraction, ("1/2", "1", "1/4", "1/6", "1/3", "-1/2", "3/2", "2", "3/4", "5/6", "2/3", "-1/4"))
)
_MORE_ANGLES = tuple(map(Fraction, ("7/6", "5/4", "4/3", "5/3", "-1/3", "-1/6", "-1", "1/8", "1/12", "13/6")))
_GRID_POINTS = 216
_RANDOM_POINTS = 120
_SLICES = 7
_STEPS_A_SLICE = 12_000
_ROOT_WIDTH = Fraction(1, 10**12)


class Witness(NamedTuple):
    point: Point
    values: tuple[Value | bool | None, ...]
    """For each tree: its value, its truth, or None where it has no value."""
    about: str = ""
    """A letter whose value is known to exist, and is given only roughly."""

    @property
    def is_gap(self) -> bool:
        return any(value is None for value in self.values)


def value_at(node: Node, point: Point, *, signed: bool = False) -> Value:
    """A value; with `signed`, one whose sign is certain. Algebra steps in where intervals cannot tell."""
    try:
        value = value_of(node, {name: value_of(tree, {}) for name, tree in point.items()})
        if signed:
            sign_of(value)
    except Exhausted:
        raise
    except Undecided:
        return value_of(settled(substitute(node, point)), {})
    return value


def outcome_at(node: Node, point: Point) -> Value | bool:
    if is_statement(node):
        return truth_of(node, lambda gap: sign_of(value_at(gap, point, signed=True)))
    return value_at(node, point)


class Search:
    """Keeps the first point at which only one tree has a value, while it looks for one where they differ."""

    def __init__(self, a: Node, b: Node, assumptions: Assumptions) -> None:
        self._trees, self._assumptions = (a, b), assumptions
        self._names = sorted(letters(a, b))
        self._tried: set[tuple[Node, ...]] = set()
        self.gap: Witness | None = None
        self.agreed = False
        """Whether both had a value, and no difference showed, at some point."""
        self.exactly_equal = False
        """Whether they have no letters and came to the same fraction, which is a proof."""

    def quickly(self) -> Witness | None:
        return self._try(next(self._friendly_points()))

    def thoroughly(self, *, gap_will_do: bool) -> Witness | None:
        with suppress(Exhausted):
            for point in self._all_points():
                if gap_will_do and self.gap:
                    return None
                if found := self._try(point):
                    return found
            if is_statement(self._trees[0]):
                return next(self._crossings(), None)
            if not self.gap and not self._assumptions.nonzero:
                self.gap = next(self._poles(), None)
        return None

    @property
    def _numbers(self) -> list[Fraction]:
        return list(dict.fromkeys(part.value for part in walk(*self._trees) if isinstance(part, Num)))

    def _allowed(self, values: tuple[Fraction, ...]) -> tuple[Fraction, ...]:
        return tuple(value for value in values if value > 0) if self._assumptions.positive else values

    def _point(self, values: Iterator[Fraction] | tuple[Fraction, ...]) -> Point:
        return {name: Num(value) for name, value in zip(self._names, values, strict=False)}

    def _friendly_points(self) -> Iterator[Point]:
        values = self._allowed(FRIENDLY)
        if len(self._names) > 1:
            yield self._point(Fraction(n) for n in range(2, 2 + len(self._names)))
        for start in range(len(values)):
            yield self._point(values[(start + at) % len(values)] for at in range(len(self._names)))

    def _all_points(self) -> Iterator[Point]:
        yield from self._friendly_points()
        count = len(self._names)
        values = self._allowed(FRIENDLY + _FURTHER)
        side = max(n for n in range(2, len(values) + 1) if n == 2 or n**count <= _GRID_POINTS)
        grid = map(self._point, islice(product(values[:side], repeat=count), _GRID_POINTS))
        # Almost any point tells expressions apart, but equations differ only on their solutions.
        if not is_statement(self._trees[0]) and count == 1:
            yield from grid
        for base in islice(self._slices(), count):
            yield from self._critical_points(*base)
        yield from grid
        for base in islice(self._slices(), count, None):
            yield from self._critical_points(*base)
        # (-2)^(n + 0.1) has a value only where n makes up for the 0.1.
        for value in self._allowed(tuple(n * side for n in self._numbers for side in (1, -1))):
            yield self._point((value,) * count)
        chance = random.Random(0)
        for turn in range(_RANDOM_POINTS):
            yield self._point(tuple(chance.choice(values[:6] if turn % 2 else values) for _ in self._names))

    def _slices(self) -> Iterator[tuple[str, Point]]:
        """Lines along one letter, with the others held still."""
        values = self._allowed(tuple(map(Fraction, (1, 0, -1))))
        level = [self._point((value,) * len(self._names)) for value in values]
        points = [*islice(self._friendly_points(), 1), *level, *islice(self._friendly_points(), 2, None)]
        # A small circle may lie far from the friendly values, but not from the numbers in its equation.
        far = self._allowed(tuple(n / d for n in self._numbers if n > 3 for d in (1, -1, 2, -2)))
        points = [*points[:_SLICES], *(self._point((n,) * len(self._names)) for n in far[: 2 * _SLICES])]
        for point in points if len(self._names) > 1 else points[:1]:
            for name in reversed(self._names):
                yield name, {other: value for other, value in point.items() if other != name}

    def _critical_points(self, name: str, held: Point) -> Iterator[Point]:
        """Along a line: where some factor is zero, and the stretches between such places."""
        a, b = (substitute(tree, held) for tree in self._trees)
        atoms = Atoms()
        with allowance(_STEPS_A_SLICE):
            prove(a, b, self._assumptions, atoms)
        roots, places = landmarks(atoms)
        if holds(a, "sin", "cos") or holds(b, "sin", "cos"):
            roots += [_times_pi(angle) for angle in (*_ANGLES, *_MORE_ANGLES)]
        for value in (*roots, *map(Num, stretches(places))):
            with unless_unknown():
                if not self._assumptions.positive or sign_of(value_of(value, {})) > 0:
                    yield {**held, name: value}

    def _try(self, point: Point) -> Witness | None:
        key = tuple(point[name] for name in self._names)
        if key in self._tried:
            return None
        self._tried.add(key)
        values: list[Value | bool | None] = []
        try:
            for tree in self._trees:
                try:
                    values.append(outcome_at(tree, point))
                except Undefined as why:
                    if self._assumptions.nonzero and isinstance(why, DividedByZero):
                        return None
                    values.append(None)
            return self._judge(Witness(point, tuple(values)))
        except Exhausted:
            raise
        except Undecided:
            return None

    def _judge(self, found: Witness) -> Witness | None:
        a, b = found.values
        if found.is_gap:
            if not self.gap and any(value is not None and value is not False for value in found.values):
                self.gap = found
            return None
        if isinstance(a, bool):
            return found if a != b else None
        self.agreed = True
        if not self._names and isinstance(a, Fraction) and isinstance(b, Fraction):
            self.exactly_equal = a == b
            return None if a == b else found
        gap = difference(a, b) if self._names else value_at(op("sub", *self._trees), {}, signed=True)
        return found if sign_of(gap) else None

    def _roots(self, node: Node) -> Iterator[tuple[Witness, Mapping[str, Value]]]:
        """Zeros with no exact form, each in a narrow span: a continuous value that changes sign has one."""
        grid = sorted({*self._allowed(FRIENDLY + _FURTHER), Fraction(1000)})
        for name, held in self._slices():
            fixed = {other: value_of(tree, {}) for other, tree in held.items()}
            for low, high in pairwise(grid):
                with unless_unknown():
                    span = _bisect(node, fixed, name, low, high)
                    point = {**fixed, name: between(*span)}
                    value_of(node, point)
                    yield Witness({**held, name: Num(span[0])}, (), name), point

    def _crossings(self) -> Iterator[Witness]:
        for link in (part for tree in self._trees for part in walk(tree)):
            if isinstance(link, Op) and link.kind in TRUE_SIGNS:
                for found, point in self._roots(gap := op("sub", *link.args)):
                    with unless_unknown():
                        truths = tuple(self._truth_at_root(tree, gap, point) for tree in self._trees)
                        if truths[0] != truths[1]:
                            yield found._replace(values=truths)

    def _poles(self) -> Iterator[Witness]:
        for tree, other in (self._trees, self._trees[::-1]):
            for part in walk(tree):
                if isinstance(part, Op) and part.kind == "div" and letters(part.args[1]):
                    for found, point in self._roots(part.args[1]):
                        with unless_unknown():
                            values = (None, value_of(other, point))
                            yield found._replace(values=values if tree is self._trees[0] else values[::-1])

    @staticmethod
    def _truth_at_root(tree: Node, root_of: Op, point: Mapping[str, Value]) -> bool:
        zeros = (root_of, op("sub", *root_of.args[::-1]))
        return truth_of(tree, lambda gap: 0 if gap in zeros else sign_of(value_of(gap, point)))


def _bisect(
    gap: Node, fixed: Mapping[str, Value], name: str, low: Fraction, high: Fraction
) -> tuple[Fraction, Fraction]:
    def side(x: Fraction) -> int:
        return sign_of(value_of(gap, {**fixed, name: x}))

    start = side(low)
    if start * side(high) >= 0:
        raise Undecided
    while high - low > _ROOT_WIDTH:
        half = (low + high) / 2
        low, high = (half, high) if side(half) == start else (low, half)
    return low, high


def _times_pi(multiple: Fraction) -> Node:
    top: Node = PI if abs(multiple.numerator) == 1 else op("mul", abs(multiple.numerator), PI)
    size = top if multiple.denominator == 1 else op("div", top, multiple.denominator)
    return size if multiple > 0 else op("neg", size)


def landmarks(atoms: Atoms) -> tuple[list[Node], list[Fraction]]:
    """Zeros of the factors met in a proof with one letter: exact ones, and roughly where they all lie."""
    roots: list[Node] = []
    places: list[Fraction] = []
    for factor in atoms.basis:
        varying = [which for which in factor.unknowns if not atoms[which].constant]
        if len(varying) != 1 or not isinstance(atoms[varying[0]].tree, Var):
            continue
        with unless_unknown():
            found = _solutions(factor.by_power(varying[0]), atoms)
            if not found and len(factor.unknowns) == 1:
                places += [low for low, _ in narrowed(factor, _ROOT_WIDTH)]
            places += [middle(value_of(root, {})) for root in found]
            roots += found
    return roots, sorted(set(places))


def _solutions(powers: dict[int, Poly], atoms: Atoms) -> list[Node]:
    def tree(top: Poly, bottom: Poly) -> Node:
        value = Quotient(top, bottom) if bottom.unknowns else Quotient(top.scaled(1 / bottom.lead))
        return atoms.tree_of(value) if value.rational is None else fraction_tree(value.rational)

    degree, lead = max(powers.items())
    last = powers.get(0, ZERO)
    if degree == 1:
        return [tree(-last, lead)]
    if set(powers) == {0, degree}:
        root = op("pow", tree(-last, lead), Fraction(1, degree))
        return [root] if degree % 2 else [root, op("neg", root)]
    if degree > 2:
        return []
    twice = lead.scaled(2)
    reach = op("pow", tree(powers[1] ** 2 - last * lead.scaled(4), twice**2), Fraction(1, 2))
    return [op(kind, tree(-powers[1], twice), reach) for kind in ("add", "sub")]


def stretches(places: list[Fraction]) -> list[Fraction]:
    """A simple number below the places, one between each two, and one above."""
    if not places:
        return []
    inner = []
    for low, high in pairwise(places):
        scale, room = 1, (high - low) / 4
        while (guess := Fraction(round((low + high) / 2 * scale), scale)) < low + room or guess > high - room:
            scale *= 10
        inner.append(guess)
    return [Fraction(ceil(places[0]) - 2), *inner, Fraction(floor(places[-1]) + 2)]
