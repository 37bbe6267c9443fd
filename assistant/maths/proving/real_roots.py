"""The real roots of polynomials in one unknown, isolated exactly by Sturm's theorem."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import isqrt, lcm

from assistant.maths.limits import spend
from assistant.maths.proving.polynomial import ONE, Poly, bits, gcd

Span = tuple[Fraction, Fraction]
Coefficients = list[int]


def sign(value: Fraction | int) -> int:
    return (value > 0) - (value < 0)


def _coefficients(poly: Poly) -> Coefficients:
    """Whole numbers in the same proportion, the highest power first."""
    scale = lcm(*(value.denominator for value in poly.terms.values()))
    by_power = {monomial[0][1] if monomial else 0: value for monomial, value in poly.terms.items()}
    return [int(by_power.get(power, 0) * scale) for power in range(poly.degree, -1, -1)]


def _sign_at(coefficients: Coefficients, x: Fraction) -> int:
    spend(1 + len(coefficients) * (8 + len(coefficients) * bits(x) // 64) // 64)
    value, scale = 0, 1
    for coefficient in coefficients:
        value, scale = value * x.numerator + coefficient * scale, scale * x.denominator
    return sign(value)


def _square_free(poly: Poly) -> Poly:
    return poly // gcd(poly, poly.derivative(max(poly.unknowns))) if poly.degree > 1 else poly


def isolate(poly: Poly) -> list[Span]:
    """One open span round each distinct real root, in order. No end of a span is a root."""
    poly = _square_free(poly)
    sturm = [poly, poly.derivative(max(poly.unknowns))]
    while rest := sturm[-2].divide(sturm[-1])[1]:
        sturm.append(rest.scaled(-1 / abs(rest.lead)))
    rows = [_coefficients(each) for each in sturm]

    def changes(x: Fraction) -> int:
        signs = [found for row in rows if (found := _sign_at(row, x))]
        return sum(a != b for a, b in pairwise(signs))

    bound = Fraction(2 + max(map(abs, rows[0])) // abs(rows[0][0]))
    spans, waiting = [], [(-bound, changes(-bound), bound, changes(bound))]
    while waiting:
        low, before, high, after = waiting.pop()
        if before - after == 1:
            spans.append((low, high))
        elif before > after:
            middle = (low + high) / 2
            while not _sign_at(rows[0], middle):
                middle = (middle + high) / 2
            between = changes(middle)
            waiting += [(middle, between, high, after), (low, before, middle, between)]
    return spans


def narrowed(poly: Poly, width: Fraction) -> Iterator[Span]:
    """The spans of `isolate`, each no wider than `width`. A span may close on its root."""
    row = _coefficients(_square_free(poly))
    for low, high in isolate(poly):
        start = _sign_at(row, low)
        while high - low > width:
            spend(3)
            middle = (low + high) / 2
            found = _sign_at(row, middle)
            low, high = (middle, middle) if not found else (middle, high) if found == start else (low, middle)
        yield low, high


def rational_roots(poly: Poly) -> list[Fraction]:
    row = _coefficients(poly)
    if len(row) == 2:
        return [Fraction(-row[1], row[0])]
    if len(row) == 3:
        a, b, c = row
        root = isqrt(max(square := b * b - 4 * a * c, 0))
        return sorted({Fraction(-b + s * root, 2 * a) for s in (-1, 1)}) if root * root == square else []
    # A rational root is a whole number of 1/lead, so a narrow span holds one candidate.
    lead = abs(row[0])
    guesses = {Fraction(round(low * lead), lead) for low, _ in narrowed(poly, Fraction(1, 4 * lead))}
    return sorted(guess for guess in guesses if not _sign_at(row, guess))


def sign_patterns(polys: Sequence[Poly]) -> set[tuple[int, ...]]:
    """Every pattern of signs that the polynomials take together, anywhere on the real line."""
    product = ONE
    for poly in polys:
        product *= poly
    rows = [_coefficients(poly) for poly in polys]
    simple = [_coefficients(_square_free(poly)) for poly in polys]
    patterns = {tuple(_sign_at(row, Fraction(0)) for row in rows)}
    for low, high in isolate(product):
        before, after = (tuple(_sign_at(row, x) for row in rows) for x in (low, high))
        crosses = (_sign_at(row, low) != _sign_at(row, high) for row in simple)
        patterns |= {before, after, tuple(0 if zero else s for zero, s in zip(crosses, before, strict=True))}
    return patterns
