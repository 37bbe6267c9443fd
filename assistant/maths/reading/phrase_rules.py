"""What each English construction means, and which readings textbook convention sets aside.

A rule yields every reading that a teacher might intend. Convention shows as a cost: only the cheapest
readings of a whole phrase survive, and if they disagree the card is ambiguous.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from assistant.maths.reading import number_names
from assistant.maths.reading.symbols import function_of, share_of
from assistant.maths.reading.words import Part
from assistant.maths.tree import (
    A_NUMBER,
    BLANK,
    OF_NUMERALS,
    Node,
    Num,
    Op,
    Var,
    chain,
    holds,
    is_op,
    letters,
    number,
    op,
    substitute,
)  # fmt: skip
from assistant.maths.units import has_units

ITSELF = Var("itself")


class Reading(NamedTuple):
    node: Node
    cost: int = 0
    kind: str = ""
    first: str = ""
    """What it begins with: a number, a letter, a bracket, "a number", or a PAIR or FUNCTION of something."""
    later: frozenset[str] = frozenset()
    """What its later operands begin with."""
    resists: frozenset[str] = frozenset()
    """Operations that, coming next, would more naturally join its last operand than the whole of it."""
    is_share: bool = False
    """Whether it is "a third" or "half", which often means that much of what is being changed."""


Readings = Iterator[Reading]
Words = tuple[str, ...]
_EVERYTHING = "everything"
_ALIKE = {"sub": "add", "±": "add"}


def carried_on(left: Reading, operation: str, node: Node, right: Reading | None = None) -> Readings:
    """Carry on from `left` with an operation."""
    if _EVERYTHING in left.resists:
        return
    resisted = _ALIKE.get(operation, operation) in left.resists
    if right is None:
        yield Reading(node, left.cost + resisted, "operation", left.first, left.later)
        return
    resisted |= operation == "mul" and "coefficient" in left.resists and right.kind != "number"
    later = left.later | right.later | {right.first, operation}
    # "Itself" may be what stands just before it, or be left to mean the phrase's letter.
    refers = ITSELF.name in letters(right.node) and left.first != "scale"
    for meant in {node, substitute(node, {ITSELF.name: left.node})} if refers else (node,):
        yield Reading(meant, left.cost + right.cost + resisted, "operation", left.first, later, right.resists)


def _to_nearest_term(sum_: Node, side: int, apply: Callable[[Node], Node]) -> Node:
    """In "3 times x + 2" the 3 may multiply the x alone."""
    if isinstance(sum_, Op) and sum_.kind in ("add", "sub"):
        left, right = sum_.args
        return (
            op(sum_.kind, left, apply(right))
            if side
            else op(sum_.kind, _to_nearest_term(left, 0, apply), right)
        )
    return apply(sum_)


def changed(kind: str, base: Node, by: Reading) -> Node:
    """Fifty increased by 10% is 55, but 50% increased by 10% may be 55% or 60%."""
    if kind not in ("add", "sub") or not (by.is_share or is_op(by.node, "percent")):
        return op(kind, base, by.node)
    plain, relative = op(kind, base, by.node), op(kind, base, op("mul", by.node, base))
    is_open = not has_units(base) and (by.is_share or holds(base, "percent"))
    return op("either", plain, relative) if is_open else relative


def _added(word: Part, left: Node, right: Reading) -> Node:
    if word.meaning == "±":
        return op("add", left, op("±", right.node))
    if word.kind == "CHANGED":
        return changed(word.meaning, left, right)
    return op(word.meaning, left, share_of(left, right.node))


def plus(left: Reading, word: Part, right: Reading) -> Readings:
    yield from carried_on(left, word.meaning, _added(word, left.node, right), right)
    if right.kind == "sum" and word.meaning == "sub":
        node = _to_nearest_term(right.node, 0, lambda term: op("sub", left.node, term))
        yield from carried_on(left, "sub", node, right)


def times(left: Reading, word: Part, right: Reading) -> Readings:
    kind = word.meaning
    nodes = [op(kind, left.node, right.node), *_loosely(left, 1, lambda term: op(kind, term, right.node))]
    nodes += _loosely(right, 0, lambda term: op(kind, left.node, term))
    right = right._replace(cost=right.cost + (right.kind == "unlikely than"))
    for node in nodes:
        for reading in carried_on(left, kind, node, right):
            yield reading._replace(later=reading.later | {word.kind})


def _loosely(operand: Reading, side: int, apply: Callable[[Node], Node]) -> list[Any]:
    return [_to_nearest_term(operand.node, side, apply)] if operand.kind == "sum" else []


def divided_by_multiple(left: Reading, by: Part, count: Reading, word: Part, right: Reading) -> Readings:
    if by.meaning == "div" and word.meaning == "mul" and letters(right.node):
        yield from carried_on(left, "div", op("div", left.node, op("mul", count.node, right.node)), right)


def all_over(top: Reading, _: Part, bottom: Reading) -> Readings:
    if "OVER" not in top.later | bottom.later:
        yield from carried_on(top, "div", op("div", top.node, bottom.node), bottom)


def than(change: Reading, word: Part, base: Reading) -> Readings:
    meaning = word.meaning
    nodes = [
        changed(meaning, base.node, change) if word.kind == "THAN" else op(meaning, base.node, change.node)
    ]
    if word.meaning == "off":
        is_share = holds(change.node, "div", "percent")
        nodes = [op("sub", base.node, op("mul", change.node, base.node) if is_share else change.node)]
    # To a young child, 12 divided into 3 is 4.
    if word.meaning == "div" and isinstance(change.node, Num) and isinstance(base.node, Num):
        nodes += [op("div", change.node, base.node)] * (change.node > base.node)
    for node in nodes:
        for reading in carried_on(change, "than", node, base):
            yield reading._replace(resists=frozenset({_EVERYTHING}))


def inner_than(change: Reading, word: Part, base: Reading) -> Readings:
    """The narrow reading of "twice 3 less than x". Nobody reads "twice x less than 3" so."""
    likely = word.kind == "THAN" and change.kind == "number"
    for reading in than(change, word, base):
        yield reading._replace(kind="than" if likely else "unlikely than")


def signed(word: Part, operand: Reading) -> Readings:
    if operand.kind.endswith("than") or operand.kind == "sum":
        return
    if not word.meaning:
        yield operand
        return
    yield operand._replace(node=op("neg", operand.node), first="sign", is_share=False)
    match operand.node:
        case Op("pow", (base, exponent)) if operand.first == "number" and not letters(base):
            yield operand._replace(node=op("pow", op("neg", base), exponent), first="sign")


def scale(word: Part, operand: Reading) -> Readings:
    yield from times(Reading(number(int(word.meaning)), first="scale"), word._replace(meaning="mul"), operand)


def scaled(operand: Reading, word: Part) -> Readings:
    factor = Fraction(word.meaning)
    node = op("mul", factor, operand.node) if factor > 1 else op("div", operand.node, 1 / factor)
    yield from carried_on(operand, "mul", node)


def part_of(part: Reading, word: Part, whole: Reading) -> Readings:
    is_part = holds(part.node, "div", "percent") or (isinstance(part.node, Num) and part.node.value % 1)
    if is_part and part.first not in ("PAIR", "FUNCTION"):
        yield from times(part, word._replace(meaning="mul"), whole)


def what_percent(_: Part, __: Part, whole: Reading) -> Readings:
    """Some books solve for 0.25, and some for 25."""
    for part in (BLANK, op("percent", BLANK)):
        yield Reading(op("mul", part, whole.node), whole.cost, "operation", "unknown")


def side_by_side(left: Reading, right: Reading) -> Readings:
    """ "Three x squared", "half the sum of x and y"."""
    worded = left.kind == "number" and (
        right.first == "FUNCTION" or (right.first in ("PAIR", "unknown") and holds(left.node, "div"))
    )
    if (worded or right.first in ("letter", "bracket")) and left.first in ("number", "letter", "bracket"):
        yield from times(left, Part("", "mul", 0, 0), right)


def _raise(base: Reading, exponent: Reading, closed: bool) -> Readings:
    def power(node: Node) -> Node:
        return op("pow", node, exponent.node)

    def last_factor(node: Node) -> Node:
        if isinstance(node, Op) and node.kind in ("mul", "neg"):
            return Op(node.kind, (*node.args[:-1], last_factor(node.args[-1])))
        return power(node)

    nodes = [power(base.node), *_loosely(base, 1, last_factor)]
    if base.kind in ("product", "signed"):
        nodes = [last_factor(base.node)]
    elif base.kind == "number" and is_op(base.node, "mul") and has_units(base.node):
        # "5 metres squared" is how 5 m² is said.
        nodes = [last_factor(base.node)]
    elif base.kind == "number" and is_op(base.node, "neg"):
        nodes.append(last_factor(base.node))
    for node in nodes:
        for reading in carried_on(base, "pow", node, None if closed else exponent):
            yield reading._replace(cost=reading.cost + closed * exponent.cost)


def raised(base: Reading, exponent: Reading) -> Readings:
    yield from _raise(base, exponent, closed=exponent.kind != "open")


def exponent_word(word: Part) -> Readings:
    yield Reading(number(int(word.meaning)))


def closed_exponent(_: Part, exponent: Reading, __: Part | None = None) -> Readings:
    yield exponent._replace(kind="")


def open_exponent(_: Part, exponent: Reading) -> Readings:
    """ "To the power of n plus 1" may or may not take the 1; "to the power of 3 plus 1" does not."""
    if exponent.kind != "operation" or (exponent.first == "letter" and not holds(exponent.node, "pow")):
        yield exponent._replace(kind="open")


def marked(operand: Reading, word: Part) -> Readings:
    if operand.kind == "named":
        return
    for reading in carried_on(operand, word.meaning, op(word.meaning, operand.node)):
        yield reading._replace(kind="number" if operand.kind == "number" else "")


def _named(family: str, node: Node, slots: tuple[Reading, ...], resists: set[str]) -> Reading:
    last = slots[-1]
    # "The square of x plus the square of y" sets two like things side by side.
    cost = sum(slot.cost for slot in slots) + (family in last.later)
    return Reading(node, cost, "named", family, last.later, last.resists | resists)


def _function(name: str, node: Node) -> Node:
    match name:
        case "square" | "cube":
            return op("pow", node, 2 if name == "square" else 3)
        case "sqrt" | "cbrt":
            return op("root", node, 2 if name == "sqrt" else 3)
        case "next" | "previous":
            return op("add" if name == "next" else "sub", node, 1)
        case "reciprocal":
            return op("div", 1, node)
    return function_of(name, node) if name else node


def function(word: Part, operand: Reading) -> Readings:
    yield _named("FUNCTION", _function(word.meaning, operand.node), (operand,), set())


def nth_of(*parts: Any) -> Readings:
    index, word, operand = parts[-3:]
    yield _named("FUNCTION", op(word.meaning, operand.node, index.node), (operand,), set())


def logarithm(_: Part, base: Reading, __: Part, operand: Reading) -> Readings:
    yield _named("FUNCTION", op("log", operand.node, base.node), (operand,), set())


def pair(word: Part, *rest: Any) -> Readings:
    slots: tuple[Reading, ...] = rest[-1].slots
    nodes = [slot.node for slot in slots]
    if not letters(nodes[0]):
        nodes = [substitute(node, {ITSELF.name: nodes[0]}) for node in nodes]
    elif ITSELF.name in letters(*nodes[1:]) and not isinstance(nodes[0], Var):
        return
    if len(rest) == 2:
        nodes = [_function(rest[0].meaning, node) for node in nodes]
    kind = word.meaning
    if len(nodes) > 2 and kind not in ("add", "mul", "mean", *OF_NUMERALS):
        return
    if kind in OF_NUMERALS and not all(isinstance(node, Num) and not node.value % 1 for node in nodes):
        return
    meanings = [chain("sub" if kind in ("between", "distance") else kind, nodes)]
    if kind in OF_NUMERALS:
        meanings = [op(kind, *nodes)]
    elif kind == "mean":
        meanings = [op("div", chain("add", nodes), len(nodes))]
    elif kind == "distance":
        meanings = [op("abs", meanings[0])]
    elif kind == "between" and not letters(*nodes):
        # Young children call the difference between 3 and 8 five; algebra books call it -5.
        meanings.append(op("abs", meanings[0]))
    resists = {"coefficient", "than"} if slots[-1].kind == "number" else set()
    if slots[0].kind == "operation" and isinstance(slots[0].node, Op):
        resists.add(_ALIKE.get(slots[0].node.kind, slots[0].node.kind))
    for node in meanings:
        yield _named("PAIR", node, slots, resists)


class Slots(NamedTuple):
    slots: tuple[Reading, ...]


def two_slots(first: Reading, *rest: Any) -> Iterator[Slots]:
    yield Slots((first, rest[-1]))


def more_slots(first: Reading, _: Part, rest: Slots) -> Iterator[Slots]:
    yield Slots((first, *rest.slots))


def restated(word: Part, operand: Reading) -> Readings:
    """ "The quotient of x divided by 3"."""
    if operand.kind == "operation" and is_op(operand.node, word.meaning):
        yield _named("PAIR", operand.node, (operand,), set())._replace(cost=operand.cost + 2)


def ratio(*parts: Any) -> Readings:
    first, _, second = parts[-3:]
    yield from pair(Part("", "compared", 0, 0), Slots((first, second)))


def distance(word: Part, first: Reading, _: Part, second: Reading) -> Readings:
    yield from pair(word, Slots((first, second)))


def quantity(_: Part, inside: Reading, __: Part | None = None) -> Readings:
    if inside.kind not in ("number", "letter"):
        cost = inside.cost + ("quantity" in inside.later)
        yield Reading(inside.node, cost, "quantity", "quantity")


def finished(reading: Reading) -> Readings:
    """Nobody says "the quantity" of a whole phrase."""
    yield reading._replace(cost=reading.cost + (reading.kind == "quantity"))


def bracketed(_: Part, inside: Reading, __: Part) -> Readings:
    yield Reading(inside.node, inside.cost, "", "bracket")


def closed(reading: Reading, *_: Part) -> Readings:
    """A comma, "all" or "then" shuts what came before it."""
    yield Reading(reading.node, reading.cost, "", reading.first)


def name(*parts: Any) -> Iterator[Words]:
    joiners = {"AND": ("and",), "COMMA": (",",)}
    yield sum((joiners.get(p.kind, p.words) if isinstance(p, Part) else p for p in parts), ())


def named_number(words: Words) -> Readings:
    for node in number_names.readings_of(words):
        yield Reading(node, 0, "number", "number", is_share=words[0] in ("a", "half") and is_op(node, "div"))


def ordinal(part: Part) -> Readings:
    if part.kind == "ORDINAL":
        yield Reading(part.pieces[0].node, 0, "number", "number")
    elif (place := number_names.ordinal(part.words)) is not None:
        yield Reading(number(place), 0, "number", "number")


def symbols(part: Part) -> Readings:
    for piece in part.pieces:
        head = piece.factors[0] if piece.factors else piece
        first = {"letter": "letter", "group": "bracket", "call": "letter"}.get(head.kind, "number")
        is_number = piece.kind in ("numeral", "fraction", "negative numeral")
        lettered = (
            piece.kind in ("", "sum") and bool(letters(piece.node)) and not _starts_with_digit(piece.node)
        )
        yield Reading(piece.node, 0, "number" if is_number else piece.kind, "letter" if lettered else first)


def _starts_with_digit(node: Node) -> bool:
    while isinstance(node, Op) and node.args and node.kind != "neg":
        node = node.args[0]
    return not isinstance(node, Var)


def unknown(word: Part, called: Any = None) -> Readings:
    """ "A number", "a number n", "the number 5"."""
    if called is None:
        meant = {"ITSELF": ITSELF, "WHAT": BLANK}.get(word.kind, A_NUMBER)
        yield Reading(_function(word.meaning, meant), 0, "letter", "unknown")
    elif called.kind in ("letter", "number"):
        yield called._replace(first="unknown")
