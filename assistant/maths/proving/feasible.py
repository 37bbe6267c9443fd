"""Whether some polynomials can have given signs all at once. "No" is a proof; "yes" only means "perhaps"."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from assistant.maths.limits import spend
from assistant.maths.proving.atoms import Atoms, Quotient
from assistant.maths.proving.numeric import bounds, value_of
from assistant.maths.proving.polynomial import Monomial, Poly
from assistant.maths.proving.real_roots import sign, sign_patterns

Signs = frozenset[int]
Fact = tuple[Poly, Signs]
NEGATIVE, NOUGHT, POSITIVE = frozenset({-1}), frozenset({0}), frozenset({1})
NONZERO, ANY_SIGN = NEGATIVE | POSITIVE, frozenset({-1, 0, 1})
_MOST_INEQUALITIES = 60
_Inequality = tuple[Poly, bool]
"""A polynomial that is at least zero, and whether it is strictly more."""


class Feasibility:
    def __init__(self, atoms: Atoms) -> None:
        self._atoms = atoms
        self._patterns: dict[tuple[Poly, ...], set[tuple[int, ...]]] = {}

    def allows(self, known: Mapping[Poly, Signs], poly: Poly, signs: Signs) -> bool:
        facts = [(poly, signs)]
        reach = set(poly.unknowns)
        others = [fact for fact in known.items() if fact[0] != poly]
        while linked := [fact for fact in others if fact[0].unknowns & reach]:
            facts += linked
            others = [fact for fact in others if not fact[0].unknowns & reach]
            reach.update(*(fact[0].unknowns for fact in linked))
        facts += [(Poly.unknown(which), POSITIVE) for which in sorted(reach) if self._atoms[which].positive]
        facts = self._with_equations_solved(facts)
        if any(not poly.unknowns and sign(poly.lead) not in signs for poly, signs in facts):
            return False
        facts = [fact for fact in facts if fact[0].unknowns]
        if len(facts) == 1 and facts[0][0].degree == 1 and not self._atoms.is_constant(facts[0][0]):
            return True
        if not all(self._on_a_line(facts, which) for which in sorted(reach)):
            return False
        separate = all(len(poly.unknowns) == 1 and not self._atoms.is_constant(poly) for poly, _ in facts)
        return separate or _solvable(list(self._inequalities(facts)))

    def _with_equations_solved(self, facts: list[Fact]) -> list[Fact]:
        for poly, signs in facts:
            for which in sorted(poly.unknowns, reverse=True) if signs == NOUGHT else ():
                powers = poly.by_power(which)
                if max(powers) == 1 and not powers[1].unknowns and not self._atoms[which].constant:
                    value = Poly.unknown(which) - poly.scaled(1 / powers[1].lead)
                    return self._with_equations_solved([(p.with_value(which, value), s) for p, s in facts])
        return facts

    def _on_a_line(self, facts: list[Fact], which: int) -> bool:
        own = [fact for fact in facts if fact[0].unknowns == {which}]
        if not own or (len(own) == 1 and own[0][0].degree % 2):
            return True
        polys = tuple(poly for poly, _ in own)
        if polys not in self._patterns:
            self._patterns[polys] = sign_patterns(polys)
        wanted = [signs for _, signs in own]
        return any(all(map(frozenset.__contains__, wanted, pattern)) for pattern in self._patterns[polys])

    def _inequalities(self, facts: list[Fact]) -> Iterator[_Inequality]:
        """The facts, and what is known of each monomial in them, with monomials taken as unrelated."""
        of_atoms = {max(poly.unknowns): signs for poly, signs in facts if self._atoms.single(poly)}
        monomials = sorted({monomial for poly, _ in facts for monomial in poly.terms if monomial})
        for monomial in monomials:
            term = Poly({monomial: Fraction(1)})
            if self._atoms.is_constant(term):
                low, high = bounds(value_of(self._atoms.tree_of(Quotient(term)), {}))
                yield from ((term - Poly.constant(low), False), (Poly.constant(high) - term, False))
            else:
                yield from _bounds_on(term, self._monomial_signs(monomial, of_atoms))
        for poly, signs in facts:
            yield from _bounds_on(poly, signs)

    def _monomial_signs(self, monomial: Monomial, of_atoms: Mapping[int, Signs]) -> Signs:
        signs = POSITIVE
        for which, power in monomial:
            own = of_atoms.get(which, ANY_SIGN)
            signs = frozenset(a * (b if power % 2 else b * b) for a in signs for b in own)
        return signs


def _bounds_on(poly: Poly, signs: Signs) -> Iterator[_Inequality]:
    if -1 not in signs:
        yield poly, 0 not in signs
    if 1 not in signs:
        yield -poly, 0 not in signs


def _solvable(inequalities: list[_Inequality]) -> bool:
    """Fourier and Motzkin's elimination."""
    while len(inequalities) <= _MOST_INEQUALITIES:
        spend(len(inequalities))
        if any(
            not poly.unknowns and (poly.lead <= 0 if strict else poly.lead < 0)
            for poly, strict in inequalities
        ):
            return False
        inequalities = [each for each in dict.fromkeys(inequalities) if each[0].unknowns]
        if not inequalities:
            break
        top = max(max(poly.terms) for poly, _ in inequalities)
        rising = [each for each in inequalities if each[0].terms.get(top, 0) > 0]
        falling = [each for each in inequalities if each[0].terms.get(top, 0) < 0]
        inequalities = [each for each in inequalities if top not in each[0].terms] + [
            (a.scaled(1 / Fraction(a.terms[top])) - b.scaled(1 / Fraction(b.terms[top])), strict or also)
            for a, strict in rising
            for b, also in falling
        ]
    return True
