"""What English sentences and commands mean: "x is at least 5", "subtract 6 from 9"."""

from fractions import Fraction
from typing import Any

from assistant.maths.reading.phrase_rules import ITSELF, Reading, Readings, changed, scaled
from assistant.maths.reading.words import Part
from assistant.maths.tree import (
    A_NUMBER,
    TRUE_SIGNS,
    Node,
    Num,
    Op,
    Var,
    chain,
    holds,
    is_op,
    letters,
    op,
    operands,
    substitute,
)

_LARGEST_BOND = 100
_COMPARING = {"add": ">", "sub": "<"}


def command(verb: Part, first: Reading, link: Part, second: Reading) -> Readings:
    if verb.kind == "ACT":
        if link.kind == "BY" or verb.meaning == "mul":
            yield Reading(changed(verb.meaning, first.node, second), first.cost + second.cost)
    elif verb.meaning == ("sub" if link.kind == "FROM" else "add"):
        one, other = (first, second) if link.kind == "AND" else (second, first)
        yield Reading(op(verb.meaning, one.node, other.node), first.cost + second.cost)


def next_command(done: Reading, *rest: Any) -> Readings:
    verb = next(part for part in rest if part.kind in ("ADD", "SUBTRACT", "ACT"))
    by = rest[-1]
    node = (
        changed(verb.meaning, done.node, by) if verb.kind == "ACT" else op(verb.meaning, done.node, by.node)
    )
    yield Reading(node, done.cost + by.cost)


def sentence(*parts: Any) -> Readings:
    parts = tuple(part for part in parts if part.kind != "COMMA")
    sides = parts[::2]
    links = [
        op(verb.meaning, *(side.node for side in sides[at : at + 2])) for at, verb in enumerate(parts[1::2])
    ]
    yield Reading(chain("and", links), sum(side.cost for side in sides))


def _statement(node: Node, *parts: Reading) -> Readings:
    yield Reading(node, sum(part.cost for part in parts))


def exceeds_by(large: Reading, _: Part, small: Reading, __: Part, gap: Reading) -> Readings:
    return _statement(op("=", large.node, changed("add", small.node, gap)), large, small, gap)


def is_signed(subject: Reading, verb: Part, sign: Part) -> Readings:
    if verb.meaning == "=":
        relation = {"neg": "<", "": ">"}.get(sign.meaning, sign.meaning)
        yield from _statement(op(relation, subject.node, 0), subject)


def is_or_beyond(subject: Reading, verb: Part, limit: Reading, beyond: Part) -> Readings:
    """ "x is 5 or more"."""
    if verb.meaning == "=":
        yield from _statement(op(beyond.meaning, subject.node, limit.node), subject, limit)


def limited(first: Any, second: Any) -> Readings:
    """ "At least 5", "more than 5" and "5 or more" speak of a number that they do not name."""
    word, limit = (first, second) if isinstance(first, Part) else (second, first)
    sign = _COMPARING.get(word.meaning, word.meaning)
    if sign in TRUE_SIGNS and not letters(limit.node):
        yield from _statement(op(sign, A_NUMBER, limit.node), limit)


def among_reals(_: Part, limits: Reading) -> Readings:
    yield limits


def every_number(_: Part) -> Readings:
    yield Reading(op("=", A_NUMBER, A_NUMBER))


def no_number(_: Part) -> Readings:
    yield Reading(op("!=", A_NUMBER, A_NUMBER))


def _size(node: Node) -> Fraction | None:
    """The value of a number as it is written, with its sign, its bar or its whole part."""
    if isinstance(node, Num):
        return node.value
    sizes = [_size(arg) for arg in node.args] if isinstance(node, Op) else []
    match node, sizes:
        case Op("neg"), [Fraction() as size]:
            return -size
        case Op("add"), [Fraction() as whole, Fraction() as part]:
            return whole + part
        case Op("div"), [Fraction() as top, Fraction() as bottom] if bottom:
            return top / bottom
    return None


def is_between(*parts: Any) -> Readings:
    """Unless a word says so, the ends may or may not be included."""
    *named, low, high = (part for part in parts if isinstance(part, Reading))
    subject = named[0] if named else Reading(A_NUMBER)
    first, last = _size(low.node), _size(high.node)
    if first is not None and last is not None and first > last:
        low, high = high, low
    said = {part.meaning for part in parts if isinstance(part, Part) and part.meaning}
    for sign in sorted(said or ("<", "<=")):
        both = op("and", op(sign, low.node, subject.node), op(sign, subject.node, high.node))
        if any(part.kind == "IS_NOT_BETWEEN" for part in parts):
            beyond = "<" if sign == "<=" else "<="
            both = op("or", op(beyond, subject.node, low.node), op(beyond, high.node, subject.node))
        yield from _statement(both, subject, low, high)


def is_within(subject: Reading, _: Part, gap: Reading, __: Part, centre: Reading) -> Readings:
    if not holds(gap.node, "percent"):
        distance = op("abs", op("sub", subject.node, centre.node))
        for sign in ("<", "<="):
            yield from _statement(op(sign, distance, gap.node), subject, centre)


def asked(side: Reading, verb: Part) -> Readings:
    """ "5 plus 5 equals" asks for its answer."""
    if verb.words in (("equals",), ("makes",)):
        yield side


def proportion(*parts: Any) -> Readings:
    a, b, c, d = parts[::2]
    return _statement(op("=", op("div", a.node, b.node), op("div", c.node, d.node)), a, b, c, d)


def _lists_values(node: Node) -> bool:
    """ "x = 2 and x = 3" gives two solutions. Nobody means that x is both."""
    subjects = {
        each.args[0] if isinstance(each, Op) and each.kind == "=" and not letters(each.args[1]) else None
        for each in operands(node, "or")
    }
    return len(subjects) == 1 and isinstance(subjects.pop(), Var)


def connected(left: Reading, *rest: Any) -> Readings:
    """ "And" binds more tightly than "or", unless a comma shuts what came before it."""
    *comma, word, right = rest
    link, cost = word.kind.lower(), left.cost + right.cost
    if link == "and" and _lists_values(op("or", left.node, right.node)):
        yield Reading(op("or", left.node, right.node), cost, "or")
    elif (left.kind, link) == ("or", "and") and not comma and isinstance(left.node, Op):
        earlier, last = left.node.args
        yield Reading(op("or", earlier, op("and", last, right.node)), cost, "or")
    else:
        yield Reading(op(link, left.node, right.node), cost, link)


def same_subject(subject: Reading, verb: Part, first: Reading, link: Part, *rest: Any) -> Readings:
    """ "x is 2 or 3", "x is more than 1 and less than 5"."""
    if len(rest) == 1 and (verb.meaning, link.kind) != ("=", "OR"):
        return
    # In "x is not less than 2 or greater than 5" the "not" may cover both.
    is_denied = not {"not", "no", "cannot", "doesn't"}.isdisjoint(verb.words)
    if is_denied and link.kind == "OR" and rest[0].words[:1] not in (("is",), ("are",), ()):
        return
    sign = "=" if len(rest) == 1 else _COMPARING.get(rest[0].meaning, rest[0].meaning)
    if sign not in TRUE_SIGNS:
        return
    halves = op(verb.meaning, subject.node, first.node), op(sign, subject.node, rest[-1].node)
    yield from _statement(op(link.kind.lower(), *halves), subject, first, rest[-1])


def bond(first: Reading, _: Part, second: Reading, more: Part | None = None) -> Readings:
    """ "3 and 4", as young children say it. "Two and five tenths" is a number's name, and is preferred."""
    if more or all(
        isinstance(part.node, Num) and part.node.value <= _LARGEST_BOND for part in (first, second)
    ):
        yield Reading(op("add", first.node, second.node), 1)


def times_more(count: Reading, _: Part, base: Reading) -> Readings:
    """To some, 3 times more than x is 3x; to others it is 4x."""
    multiple = op("mul", count.node, base.node)
    for node in (multiple, op("add", base.node, multiple)):
        yield base._replace(node=node, kind="operation", first="number")


def sentence_without_is(subject: Reading, word: Part, limit: Reading) -> Readings:
    """ "x more than 5" is a sum in every textbook, but "x greater than 5" may be an inequality."""
    if letters(subject.node) and word.words[0] not in ("more", "less", "fewer", "off"):
        yield from _statement(op(_COMPARING[word.meaning], subject.node, limit.node), subject, limit)


def written_ratio(_: Part, ratio: Reading) -> Readings:
    if is_op(ratio.node, "ratio"):
        yield ratio


def with_colon(first: Reading, _: Part, second: Reading) -> Readings:
    """ "2 hours : 30 minutes"."""
    if not holds(op("add", first.node, second.node), "ratio"):
        yield from _statement(op("ratio", first.node, second.node), first, second)


def passive(*parts: Any) -> Readings:
    """ "When 3 is added to x"."""
    subject, verb, other = parts[-3:]
    kind, _, turned = verb.meaning.partition(" ")
    node = op(kind, other.node, subject.node) if turned else changed(kind, subject.node, other)
    yield Reading(node, subject.cost + other.cost)


def passively_scaled(*parts: Any) -> Readings:
    """ "When a number is doubled"."""
    yield from scaled(*parts[-2:])


def with_pronoun_resolved(reading: Reading) -> Readings:
    """An "itself" that is still open can mean only the phrase's one letter."""
    names = letters(reading.node)
    if ITSELF.name not in names:
        yield reading
    elif len(names) == 2:
        (name,) = names - {ITSELF.name}
        yield reading._replace(node=substitute(reading.node, {ITSELF.name: Var(name)}))
