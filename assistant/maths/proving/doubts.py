"""Other ways that classrooms read the same text. Cards that match when so read are left to the teacher."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from assistant.maths.proving.binding import measured
from assistant.maths.roman import roman_value
from assistant.maths.tree import (
    CIRCULAR,
    PI,
    Node,
    Num,
    Op,
    Unit,
    Var,
    holds,
    is_statement,
    letters,
    number,
    op,
    rewrite,
    substitute,
    walk,
)  # fmt: skip
from assistant.maths.units import UNITS, dimension

_INVERSES = ("arcsin", "arccos", "arctan", "arcsec", "arccsc")
_FEWEST_LIKELY_DEGREES = 10
_SUFFIXES = {"k": 10**3, "K": 10**3, "M": 10**6}
_BRITISH_FLUID_OUNCE = Fraction(4, 5)
"""Beside an American one, each as a share of its own gallon."""


class _Pair(NamedTuple):
    a: Node
    b: Node
    parts: list[Node]
    kinds: set[str]

    def changed(self, change: Callable[[Node], Node]) -> tuple[Node, Node]:
        return rewrite(self.a, change), rewrite(self.b, change)


_Reread = tuple[Node, Node] | None


def _in_degrees(pair: _Pair) -> _Reread:
    """Before radians are taught, cos(90 - x) is sin x, and an angle of 30° is 30."""
    large = not pair.kinds.isdisjoint(CIRCULAR) and any(
        isinstance(part, Num) and part.value >= _FEWEST_LIKELY_DEGREES for part in pair.parts
    )
    if pair.kinds & {"pi", "radians"} or not (large or pair.kinds & {"degrees", *_INVERSES}):
        return None

    def change(part: Node) -> Node:
        match part:
            case Op("degrees", (angle,)):
                return angle
            case Op(kind, (angle,)) if kind in CIRCULAR:
                return op(kind, op("degrees", angle))
            case Op(kind) if kind in _INVERSES:
                return op("div", op("mul", part, 180), PI)
        return part

    return pair.changed(change)


def _percent_of_what_came_before(pair: _Pair) -> _Reread:
    """In a shop, and on a calculator, 80 - 25% is 60."""

    def change(part: Node) -> Node:
        match part:
            case Op("add" | "sub" as kind, (base, Op("percent") as share)) if not holds(base, "percent"):
                return op(kind, base, op("mul", share, base))
        return part

    return pair.changed(change) if "percent" in pair.kinds else None


def _as_roman_numerals(pair: _Pair) -> _Reread:
    a, b = (number(n) if isinstance(t, Var) and (n := roman_value(t.name)) else t for t in pair[:2])
    return a, b


def _functions_renamed(pair: _Pair) -> _Reread:
    """f(x) = 2x and g(t) = 2t define one function."""
    renamed = []
    for tree in (pair.a, pair.b):
        called = [name for name in letters(tree) if name.endswith(")")] if is_statement(tree) else []
        if len(called) != 1:
            return None
        renamed.append(substitute(tree, {called[0]: Var("f(x)"), called[0][2]: Var("x")}))
    return renamed[0], renamed[1]


def _letters_as_units(pair: _Pair) -> _Reread:
    """2L and 2l, or 3m:4m and 3:4. The claim names no unit in full, so its letters were left as letters."""
    names = letters(pair.a, pair.b)
    if not names or not names <= UNITS.keys():
        return None
    a, b = map(measured, pair[:2])
    return None if letters(a, b) else (a, b)


def _in_british_units(pair: _Pair) -> _Reread:
    def change(part: Node) -> Node:
        if isinstance(part, Unit) and part.name in ("pound", "pounds"):
            return Unit("£")
        if isinstance(part, Unit) and UNITS[part.name] == UNITS["fl oz"]:
            return op("mul", _BRITISH_FLUID_OUNCE, part)
        return part

    alone = sum(isinstance(part, Unit) for part in pair.parts) == 1
    in_gallons = any(isinstance(part, Unit) and UNITS[part.name].kind == "gallons" for part in pair.parts)
    return pair.changed(change) if alone or (in_gallons and not pair.kinds & {"add", "sub", "div"}) else None


def _as_hours_and_minutes(pair: _Pair) -> _Reread:
    for clock, other in (pair[:2], pair[1::-1]):
        match clock:
            case Op("ratio", (Num(hours), Num(minutes))) if dimension(other) == dimension(Unit("min")):
                return op("mul", 60 * hours + minutes, Unit("min")), other
    return None


def _with_thousands(pair: _Pair) -> _Reread:
    """In a headline, 5k is 5,000."""
    for short, other in (pair[:2], pair[1::-1]):
        match short:
            case Op("mul", (amount, Var(name))) if name in _SUFFIXES and not letters(amount, other):
                return op("mul", amount, _SUFFIXES[name]), other
    return None


def _loosely_worded(pair: _Pair) -> _Reread:
    """One teacher takes "half of 8 is 4" to say that 8 ÷ 2 = 4, and another does not."""

    def change(part: Node) -> Node:
        match part:
            case Op("mul", (Op("div", (Num(1), parts)), whole)):
                return op("div", whole, parts)
            case Op("mul", (Op("percent", (Num(share),)), whole)):
                return op("mul", op("div", share, 100), whole)
            case Op("mul", (amount, Unit())):
                return amount
            case Op("root", (base, index)):
                return op("pow", base, op("div", 1, index))
        return part

    units = [{part for part in walk(tree) if isinstance(part, Unit)} for tree in (pair.a, pair.b)]
    if not is_statement(pair.a) or letters(pair.a, pair.b) or all(units):
        return None
    return pair.changed(change)


DOUBTS: dict[str, Callable[[_Pair], _Reread]] = {
    "whether angles are in degrees": _in_degrees,
    "what the percent is a percent of": _percent_of_what_came_before,
    "whether a letter is a Roman numeral": _as_roman_numerals,
    "whether the names of functions matter": _functions_renamed,
    "whether the letters are units": _letters_as_units,
    "whether the letter stands for thousands or millions": _with_thousands,
    "how closely their wording must agree": _loosely_worded,
    "whether the units are British": _in_british_units,
    "whether the colon parts hours from minutes": _as_hours_and_minutes,
}


def other_readings(a: Node, b: Node) -> Iterator[tuple[str, Node, Node]]:
    """Each doubt that touches the pair, and what the cards would then mean."""
    parts = walk(a, b)
    pair = _Pair(a, b, parts, {part.kind for part in parts if type(part) is Op})
    for doubt, reread in DOUBTS.items():
        if (other := reread(pair)) and other != (a, b):
            yield doubt, *other
