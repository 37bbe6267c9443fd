"""Topics about parts of a whole."""

from decimal import Decimal
from fractions import Fraction
from random import Random

from assistant.decks.generators.topic import Book, Family, Topic

_MOST_SLICES = 12


def _pictures(value: Fraction, random: Random) -> list[str]:
    """One drawing of the value, if it has few enough parts to count."""
    scales = range(1, _MOST_SLICES // value.denominator + 1)
    if not scales or value > 2:
        return []
    scale, kind = random.choice(scales), random.choice(("pie", "bar", "number line"))
    return [f"{kind} {value.numerator * scale}/{value.denominator * scale}"]


def _equivalent(random: Random, level: int) -> Family:
    bottom = random.randint(2, (6, 9, 11)[level])
    top = random.randint(1, bottom + 4 if level == 2 else bottom - 1)
    # Adding one to the top, the bottom or both is what pupils mistake for an equivalent fraction.
    for value in (Fraction(top, bottom), Fraction(top + 1, bottom + 1), Fraction(top, bottom + 1)):
        if value.denominator > 1:
            pictures = _pictures(value, random)
            scales = random.sample(range(2, (5, 7, 10)[level]), 3 - len(pictures))
            scaled = [f"{value.numerator * scale}/{value.denominator * scale}" for scale in scales]
            yield Book(value, [str(value), *scaled, *pictures])


def _percents(random: Random, level: int) -> Family:
    bottom = random.choice(((2, 4, 5, 10), (4, 5, 10, 20, 25), (4, 5, 8, 20, 25))[level])
    start = Fraction(random.randint(1, 2 * bottom if level == 2 else bottom - 1), bottom)
    # The near miss is the same digits with the point moved.
    for value in (start, start / 10):
        if value.denominator > 1 and (value * (100, 1000, 1000)[level]).denominator == 1:
            decimal = Decimal(value.numerator) / value.denominator
            unit = next(unit for unit in (10, 100, 1000) if (value * unit).denominator == 1)
            scale = unit // value.denominator if unit > value.denominator else 2
            other = _pictures(value, random) or [f"{value.numerator * scale}/{value.denominator * scale}"]
            yield Book(value, [str(value), f"{decimal:f}", f"{(decimal * 100).normalize():f}%", *other])


TOPICS = (
    Topic("equivalent-fractions", "Equivalent fractions", "3–5", _equivalent),
    Topic("fractions-decimals-percents", "Fractions, decimals and percents", "5–7", _percents),
)
