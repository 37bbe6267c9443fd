"""The unknowns of one proof: letters, and the roots, logs and angles that polynomials cannot express."""

from collections.abc import Hashable
from fractions import Fraction
from math import gcd as whole_gcd
from typing import Literal, NamedTuple

from assistant.maths.proving.polynomial import ONE, ZERO, Poly, gcd, total
from assistant.maths.proving.real_roots import rational_roots
from assistant.maths.tree import Node, chain, letters, number, op

Kind = Literal["letter", "pi", "root", "exp", "log", "tangent", "arcsin", "parity", "flag"]
_MOST_DEGREE_SEARCHED_FOR_ROOTS = 12


class Quotient(NamedTuple):
    """A value. In the case being studied, `bottom` is never zero."""

    top: Poly
    bottom: Poly = ONE

    @property
    def rational(self) -> Fraction | None:
        return None if self.top.unknowns or self.bottom.unknowns else self.top.lead / self.bottom.lead


class Atom(NamedTuple):
    kind: Kind
    tree: Node
    constant: bool
    positive: bool
    of: Quotient
    """A root is `of` to the power `step`; an exp is e to the `of` times `step`; a log is that of |`of`|."""
    step: Fraction


class Refined(Exception):
    """An atom or a factor was too coarse and has been split, so the proof must start again."""


class Atoms:
    def __init__(self) -> None:
        self.all: list[Atom] = []
        self.basis: list[Poly] = []
        """Every factor met so far. No two have a factor in common."""
        self._numbers: dict[Hashable, int] = {}
        self._steps: dict[Hashable, Fraction] = {}
        self._factored: dict[Poly, dict[Poly, int]] = {}
        self._roots: set[int] = set()

    def __getitem__(self, which: int) -> Atom:
        return self.all[which]

    def get(
        self,
        kind: Kind,
        tree: Node,
        of: Quotient = Quotient(ZERO),  # noqa: B008
        step: Fraction = Fraction(1),
        positive: bool = False,
    ) -> int:
        """The number of an atom. It is higher than that of every atom inside it."""
        if (kind, tree) not in self._numbers:
            self._numbers[kind, tree] = len(self.all)
            if kind == "root":
                self._roots.add(len(self.all))
            self.all.append(
                Atom(kind, tree, not letters(tree), positive or kind in ("root", "exp"), of, step)
            )
        return self._numbers[kind, tree]

    def step(self, kind: Kind, of: Quotient, wanted: Fraction) -> Fraction:
        """A step of which every multiple of `of` met so far is a whole number: x^(1/6) serves √x and ∛x."""
        known = self._steps.setdefault((kind, of), abs(wanted))
        if (wanted / known).denominator > 1:
            top = whole_gcd(known.numerator * wanted.denominator, wanted.numerator * known.denominator)
            self._steps[kind, of] = Fraction(top, known.denominator * wanted.denominator)
            raise Refined
        return known

    def is_constant(self, poly: Poly) -> bool:
        return all(self[which].constant for which in poly.unknowns)

    def of_kind(self, poly: Poly, kind: Kind) -> list[int]:
        return sorted(which for which in poly.unknowns if self[which].kind == kind)

    def single(self, poly: Poly) -> Atom | None:
        """The atom that a polynomial is, if it is no more than that."""
        is_atom = len(poly.terms) == 1 and poly.degree == 1 and poly.lead == 1
        return self[max(poly.unknowns)] if is_atom else None

    def reduced(self, poly: Poly) -> Poly:
        """Replace whole powers of roots, as √x² by x."""
        for which in sorted(self._roots, reverse=True):
            if which in poly.unknowns:
                index, powers = self[which].step.denominator, poly.by_power(which)
                if max(powers) >= index:
                    base = self[which].of.top
                    poly = total(
                        part * Poly.unknown(which, power % index) * base ** (power // index)
                        for power, part in powers.items()
                    )
        return poly

    def tree_of(self, value: Quotient) -> Node:
        top = self._tree(value.top)
        return top if value.bottom == ONE else op("div", top, self._tree(value.bottom))

    def _tree(self, poly: Poly) -> Node:
        terms: list[Node] = []
        for monomial, value in sorted(poly.terms.items(), reverse=True):
            factors = [
                self[which].tree if n == 1 else op("pow", self[which].tree, n) for which, n in monomial
            ]
            terms.append(chain("mul", factors if value == 1 and factors else [number(value), *factors]))
        # Pairing keeps a long sum shallow.
        while len(terms) > 1:
            terms = [chain("add", terms[at : at + 2]) for at in range(0, len(terms), 2)]
        return terms[0] if terms else number(0)

    def factors(self, poly: Poly) -> dict[Poly, int]:
        """Monic factors with their powers. With the leading coefficient, they multiply to `poly`."""
        if poly not in self._factored:
            found: dict[Poly, int] = {}
            for factor in self._split(poly.monic()):
                found[factor] = found.get(factor, 0) + 1
            self._factored[poly] = found
        return self._factored[poly]

    def _split(self, poly: Poly) -> list[Poly]:
        if not poly.unknowns:
            return []
        if poly in self.basis:
            return [poly]
        if (common := poly.common_monomial()) and not self.single(poly):
            lone = [factor for which, n in common for factor in self._split(Poly.unknown(which)) * n]
            return lone + self._split(poly // Poly({common: Fraction(1)}))
        for known in self.basis:
            if poly.degree == 1 == known.degree or (shared := gcd(known, poly)) == ONE:
                continue
            if shared != known:
                self.basis.remove(known)
                self._factored.clear()
                self._split(shared)
                self._split(known // shared)
                raise Refined
            return [known, *self._split(poly // known)]
        if part := _some_factor(poly):
            return self._split(part) + self._split(poly // part)
        self.basis.append(poly)
        return [poly]


def _some_factor(poly: Poly) -> Poly | None:
    """A factor that is cheap to find. Missing one can lose a proof, but never makes a false one."""
    if poly.degree == 1:
        return None
    for which in sorted(poly.unknowns):
        if (content := poly.content(which)) != ONE:
            return content
    if any(max(poly.by_power(which)) == 1 for which in poly.unknowns):
        return None
    which = max(poly.unknowns)
    if (repeated := gcd(poly, poly.derivative(which))) != ONE:
        return repeated
    if len(poly.unknowns) == 1 and poly.degree <= _MOST_DEGREE_SEARCHED_FOR_ROOTS:
        for root in rational_roots(poly):
            return Poly.unknown(which) - Poly.constant(root)
    return None
