"""What English sentences and commands mean: "x is at least 5", "subtract 6 from 9"."""

from typing import Any

from assistant.maths.reading.phrase_rules import ITSELF, Reading, Readings, changed
from assistant.maths.reading.words import Part
from assistant.maths.tree import TRUE_SIGNS, Node, Num, Op, Var, chain, is_op, letters, op, substitute

_LARGEST_BOND = 100


def command(verb: Part, first: Reading, link: Part, second: Reading) -> Readings:
    if verb.kind == "ACT":
        if link.kind == "BY" or verb.meaning == "mul":
            combine = changed if verb.meaning in ("add", "sub") else op
            yield Reading(combine(verb.meaning, first.node, second.node), first.cost + second.cost)
    elif verb.meaning == ("sub" if link.kind == "FROM" else "add"):
        one, other = (first, second) if link.kind == "AND" else (second, first)
        yield Reading(op(verb.meaning, one.node, other.node), first.cost + second.cost)


def next_command(done: Reading, *rest: Any) -> Readings:
    verb = next(part for part in rest if part.kind in ("ADD", "SUBTRACT", "ACT"))
    combine = changed if verb.kind == "ACT" and verb.meaning in ("add", "sub") else op
    yield Reading(combine(verb.meaning, done.node, rest[-1].node), done.cost + rest[-1].cost)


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
    return _statement(op("=", large.node, changed("add", small.node, gap.node)), large, small, gap)


def is_signed(subject: Reading, verb: Part, sign: Part) -> Readings:
    if verb.meaning == "=":
        yield from _statement(op("<" if sign.meaning else ">", subject.node, 0), subject)


def is_between(subject: Reading, _: Part, low: Reading, __: Part, high: Reading) -> Readings:
    for sign in ("<", "<="):
        both = op("and", op(sign, low.node, subject.node), op(sign, subject.node, high.node))
        yield from _statement(both, subject, low, high)


def proportion(*parts: Any) -> Readings:
    a, b, c, d = parts[::2]
    return _statement(op("=", op("div", a.node, b.node), op("div", c.node, d.node)), a, b, c, d)


def connected(left: Reading, *rest: Any) -> Readings:
    """ "And" binds more tightly than "or", unless a comma shuts what came before it."""
    *comma, word, right = rest
    link, cost = word.kind.lower(), left.cost + right.cost
    if (left.kind, link) == ("or", "and") and not comma and isinstance(left.node, Op):
        earlier, last = left.node.args
        yield Reading(op("or", earlier, op("and", last, right.node)), cost, "or")
    else:
        yield Reading(op(link, left.node, right.node), cost, link)


def same_subject(subject: Reading, verb: Part, first: Reading, link: Part, *rest: Any) -> Readings:
    """ "x is 2 or 3", "x is more than 1 and less than 5"."""
    if len(rest) == 1 and (verb.meaning, link.kind) != ("=", "OR"):
        return
    sign = "=" if len(rest) == 1 else {"add": ">", "sub": "<"}.get(rest[0].meaning, rest[0].meaning)
    if sign not in TRUE_SIGNS:
        return
    halves = op(verb.meaning, subject.node, first.node), op(sign, subject.node, rest[-1].node)
    yield from _statement(op(link.kind.lower(), *halves), subject, first, rest[-1])


def bond(first: Reading, _: Part, second: Reading, __: Part | None = None) -> Readings:
    """ "3 and 4", as young children say it. "Two and five tenths" is a number's name, and is preferred."""
    if all(isinstance(part.node, Num) and part.node.value <= _LARGEST_BOND for part in (first, second)):
        yield Reading(op("add", first.node, second.node), 1)


def times_more(count: Reading, _: Part, base: Reading) -> Readings:
    """To some, 3 times more than x is 3x; to others it is 4x."""
    multiple = op("mul", count.node, base.node)
    for node in (multiple, op("add", base.node, multiple)):
        yield base._replace(node=node, kind="operation", first="number")


def sentence_without_is(subject: Reading, word: Part, limit: Reading) -> Readings:
    """ "x more than 5" is a sum in every textbook, but "x greater than 5" may be an inequality."""
    if subject.kind == "letter" and word.words[0] not in ("more", "less", "fewer", "off"):
        yield Reading(op(">" if word.meaning == "add" else "<", subject.node, limit.node))


def written_ratio(_: Part, ratio: Reading) -> Readings:
    if is_op(ratio.node, "ratio"):
        yield ratio


def passive(*parts: Any) -> Readings:
    """ "When 3 is added to x"."""
    subject, verb, other = parts[-3:]
    kind, _, turned = verb.meaning.partition(" ")
    combine = changed if kind in ("add", "sub") else op
    node = op(kind, other.node, subject.node) if turned else combine(kind, subject.node, other.node)
    yield Reading(node, subject.cost + other.cost)


def with_pronoun_resolved(reading: Reading) -> Readings:
    """An "itself" that is still open can mean only the phrase's one letter."""
    names = letters(reading.node)
    if ITSELF.name not in names:
        yield reading
    elif len(names) == 2:
        (name,) = names - {ITSELF.name}
        yield reading._replace(node=substitute(reading.node, {ITSELF.name: Var(name)}))
