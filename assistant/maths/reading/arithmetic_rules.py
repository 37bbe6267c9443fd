"""What the phrases of arithmetic lessons mean: measures, sharing, arrays, remainders and rounding."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from assistant.maths.reading import number_names
from assistant.maths.reading.phrase_rules import Reading, Readings, carried_on, symbols
from assistant.maths.reading.words import Part
from assistant.maths.tree import Num, Unit, number, op
from assistant.maths.units import has_units, is_money


def measured(amount: Part, unit: Part) -> Readings:
    """ "1½ hours", "$3 million"."""
    if size := number_names.SCALES.get(" ".join(unit.words)) or number_names.unit_named(unit.words):
        for reading in symbols(amount):
            if reading.kind != "sum":
                yield reading._replace(node=op("mul", reading.node, size))


def per_unit(amount: Reading, word: Part) -> Readings:
    yield from carried_on(amount, "div", op("div", amount.node, Unit(word.meaning)))


def rate(amount: Reading, _: Part, each: Reading) -> Readings:
    """ "$18 for 3 hours"."""
    if has_units(amount.node) and has_units(each.node):
        yield Reading(op("div", amount.node, each.node), amount.cost + each.cost)


def split(whole: Reading, word: Part, count: Reading, _: Part) -> Readings:
    """ "12 split into 3 equal groups"."""
    if word.kind == "SPLIT" or word.meaning == "div":
        yield Reading(op("div", whole.node, count.node), whole.cost)


def shared(_: Part, whole: Reading, __: Part, count: Reading) -> Readings:
    yield Reading(op("div", whole.node, count.node), whole.cost)


def money_together(first: Reading, _: Part, second: Reading) -> Readings:
    """ "$1 and 3 dimes"."""
    if all(part.kind == "number" and is_money(part.node) for part in (first, second)):
        yield Reading(op("add", first.node, second.node))


def array(rows: Reading, _: Part, columns: Reading, __: Part) -> Readings:
    yield Reading(op("mul", rows.node, columns.node))


def together(first: Reading, _: Part, second: Reading, word: Part) -> Readings:
    """ "3 and 4 added together"."""
    if "PAIR" not in (first.first, second.first):
        yield Reading(op(word.meaning, first.node, second.node), first.cost + second.cost)


def _wholes(*readings: Reading) -> Iterator[list[Fraction]]:
    values = [each.node.value for each in readings if isinstance(each.node, Num) and not each.node.value % 1]
    if len(values) == len(readings):
        yield values


def remainder(*parts: Any) -> Readings:
    whole, word, divisor = parts[-3:]
    for top, bottom in _wholes(whole, divisor):
        if bottom and (word.kind == "MOD" or word.meaning == "div"):
            yield Reading(op("remainder", top, bottom), 0, "named", "FUNCTION")


def number_between(_: Part, low: Reading, __: Part, high: Reading) -> Readings:
    """Only where there is just one whole number."""
    for first, last in _wholes(low, high):
        if abs(first - last) == 2:
            yield Reading(number((first + last) / 2), 0, "named", "FUNCTION")


def rounded(*parts: Any) -> Readings:
    """A half rounds up, as schools teach."""
    amount, _, place = parts[-3:]
    if isinstance(amount.node, Num) and (size := number_names.place_named(place.words)):
        yield Reading(op("rounded", amount.node, size))
