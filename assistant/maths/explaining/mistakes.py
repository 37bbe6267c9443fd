"""Mistakes that pupils make, each as a change to a tree, so that they can be recognised in any deck."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from assistant.maths.tree import (
    MIRRORED,
    Node,
    Num,
    Op,
    chain,
    is_op,
    letters,
    number,
    op,
    operands,
    places_in,
    sum_of,
    terms_of,
)  # fmt: skip
from assistant.maths.writing.notation import decimal_of

Slips = Iterator[Node]


class Mistake(NamedTuple):
    name: str
    tip: str


def _is_sum(node: Node) -> bool:
    return is_op(node, "add", "sub")


def _times(factor: Node, term: Node) -> Node:
    """A product, with its numbers multiplied out as a pupil would."""
    match factor, term:
        case Op("neg", (size,)), _:
            return op("neg", _times(size, term))
        case Num(a), Num(b):
            return Num(a * b)
        case Num(a), Op("mul", (Num(b), rest)):
            return op("mul", a * b, rest)
        case _, Num():
            return op("mul", term, factor)
    return op("mul", factor, term)


def _distributed_to_one_term(node: Node) -> Slips:
    match node:
        case Op("mul", args):
            for factor, inside in (args, args[::-1]):
                if _is_sum(inside) and not _is_sum(factor):
                    terms = terms_of(inside)
                    for at, (sign, term) in enumerate(terms):
                        yield sum_of([*terms[:at], (sign, _times(factor, term)), *terms[at + 1 :]])
        case Op("neg", (Op("mul", (factor, inside)),)) if _is_sum(inside):
            (sign, first), *rest = terms_of(inside)
            yield sum_of([(-sign, _times(factor, first)), *rest])


def _minus_before_brackets(node: Node) -> Slips:
    match node:
        case Op("mul", (Op("neg", (factor,)), inside)):
            yield from _minus_before_brackets(op("neg", op("mul", factor, inside)))
        case Op("sub" | "neg", (*before, Op("mul", (factor, inside)))) if _is_sum(inside):
            opened = sum_of((sign, _times(factor, term)) for sign, term in terms_of(inside))
            yield from _minus_before_brackets(Op(node.kind, (*before, opened)))
        case Op("sub" | "neg", (*before, inside)) if _is_sum(inside):
            (sign, first), *rest = terms_of(inside)
            yield sum_of([*((1, term) for term in before), (-sign, first), *rest])


def _subtraction_reversed(node: Node) -> Slips:
    if isinstance(node, Op) and node.kind == "sub":
        yield op("sub", *node.args[::-1])


def _division_reversed(node: Node) -> Slips:
    if isinstance(node, Op) and node.kind in ("div", "ratio", "compared"):
        yield op(node.kind, *node.args[::-1])


def _coefficient(term: Node) -> tuple[Fraction, list[Node]]:
    if isinstance(term, Op) and term.kind == "neg":
        size, rest = _coefficient(term.args[0])
        return -size, rest
    size, rest = Fraction(1), []
    for factor in operands(term, "mul"):
        if isinstance(factor, Num):
            size *= factor.value
        else:
            rest.append(factor)
    return size, rest


def _term(size: Fraction, factors: list[Node]) -> Node:
    body = chain("mul", factors if abs(size) == 1 and factors else [Num(abs(size)), *factors])
    return op("neg", body) if size < 0 else body


def _joined(node: Node, join: Callable[[list[Node], list[Node]], list[list[Node]]]) -> Slips:
    """Add the numbers in front of the last term and an earlier one, and `join` what they multiply."""
    if _is_sum(node):
        *earlier, (last_sign, last) = terms_of(node)
        b, second = _coefficient(last)
        for at, (sign, term) in enumerate(earlier):
            a, first = _coefficient(term)
            for factors in join(first, second):
                yield sum_of(
                    [*earlier[:at], (1, _term(sign * a + last_sign * b, factors)), *earlier[at + 1 :]]
                )


def _unlike_terms_combined(node: Node) -> Slips:
    def join(first: list[Node], second: list[Node]) -> list[list[Node]]:
        if first == second or not letters(*first, *second):
            return []
        return [each for each in (first + second, first, second) if each]

    return _joined(node, join)


def _doubled_or_squared(node: Node) -> Slips:
    match node:
        case Op("add", (a, b)) if a == b:
            yield op("pow", a, 2)
        case Op("add", (Op("add", (a, b)), c)) if a == b == c:
            yield op("pow", a, 3)
        case Op("mul", (a, b)) if a == b:
            yield _times(number(2), a)
        case Op("pow", (base, Num(power))) if 1 < power < 10:
            yield op("mul", power, base)
    yield from _joined(node, lambda a, b: [[op("pow", a[0], 2)]] if a == b and len(a) == 1 else [])


def _power_of_each_term(node: Node) -> Slips:
    match node:
        case Op("pow" | "root" as kind, (inside, power)) if _is_sum(inside):
            terms = [(sign, op(kind, term, power)) for sign, term in terms_of(inside)]
            yield sum_of(terms)
            yield sum_of((1, term) for _, term in terms)
        case Op("mul", (a, b)) if a == b and _is_sum(a):
            yield from _power_of_each_term(op("pow", a, 2))


def _terms_cancelled(node: Node) -> Slips:
    if not isinstance(node, Op) or node.kind != "div" or not any(map(_is_sum, node.args)):
        return
    top, bottom = map(terms_of, node.args)
    for at, (sign, term) in enumerate(top):
        others = top[:at] + top[at + 1 :]
        if len(bottom) == 1:
            yield sum_of([*top[:at], (sign, op("div", term, node.args[1])), *top[at + 1 :]])
        for place, (_, under) in enumerate(bottom):
            if under == term:
                left = bottom[:place] + bottom[place + 1 :]
                yield op("div", sum_of(others or [(1, number(1))]), sum_of(left or [(1, number(1))]))


_MOST_ADDED = 10


def _added_to_top_and_bottom(node: Node) -> Slips:
    match node:
        case Op("div" | "ratio" | "compared" as kind, (Num(top), Num(bottom))):
            for added in range(1, _MOST_ADDED + 1):
                yield op(kind, top + added, bottom + added)


def _fractions_added_across(node: Node) -> Slips:
    match node:
        case Op("add" | "sub" as kind, (Op("div", (a, b)), Op("div", (c, d)))):
            yield op("div", _worked(op(kind, a, c)), _worked(op(kind, b, d)))


def _worked(node: Node) -> Node:
    match node:
        case Op("add" | "sub" | "mul" as kind, (Num(a), Num(b))):
            return _term(a + b if kind == "add" else a - b if kind == "sub" else a * b, [])
    return node


def _percent_misplaced(node: Node) -> Slips:
    match node:
        case Op("percent", (Num(value),)):
            yield from (Num(value / 10), Num(value), Num(value / 1000))
        case Op("percent", (inside,)):
            yield inside


def _order_of_operations(node: Node) -> Slips:
    match node:
        case Op("add" | "sub" as low, (a, Op("mul" | "div" as high, (b, c)))):
            yield op(high, op(low, a, b), c)
    match node:
        case Op("add" | "sub" as low, (Op("mul" | "div" as high, (a, b)), c)) if not letters(node):
            yield op(high, a, op(low, b, c))
        case Op("mul" | "div" as second, (Op("div", (a, b)), c)) if not letters(node):
            yield op("div", a, op(second, b, c))
        case Op("add" | "sub" as second, (Op("sub", (a, b)), c)) if not letters(node):
            yield op("sub", a, op(second, b, c))
        case Op("mul", (a, Op("pow", (b, power)))):
            yield op("pow", op("mul", a, b), power)


def _brackets_dropped(node: Node) -> Slips:
    """In plain arithmetic this is a slip in the order of operations; in algebra it is one of distributing."""
    if not letters(node):
        yield from _distributed_to_one_term(node)


def _negative_under_a_power(node: Node) -> Slips:
    match node:
        case Op("neg", (Op("pow", (base, power)),)):
            yield op("pow", op("neg", base), power)
        case Op("pow", (Op("neg", (base,)), power)):
            yield op("neg", op("pow", base, power))


def _negative_exponent(node: Node) -> Slips:
    match node:
        case Op("pow", (base, Op("neg", (power,)))):
            yield op("neg", op("pow", base, power))
            yield op("neg", _times(power, base))


def _exponent_rule(node: Node) -> Slips:
    match node:
        case Op("mul", (Op("pow", (a, m)), Op("pow", (b, n)))) if a == b:
            yield op("pow", a, _worked(op("mul", m, n)))
        case Op("div", (Op("pow", (a, Num(m))), Op("pow", (b, Num(n))))) if a == b and n and m % n == 0:
            yield op("pow", a, m / n)
        case Op("pow", (Op("pow", (a, m)), n)):
            yield op("pow", a, _worked(op("add", m, n)))


def _digits_swapped(node: Node) -> Slips:
    if (
        isinstance(node, Num)
        and node.value > 0
        and (digits := decimal_of(node.value, 6))
        and len(digits) < 10
    ):
        digits = digits.replace(",", "")
        for at in range(len(digits) - 1):
            if digits[at : at + 2].isdigit() and not (at == 0 and digits[1] == "0"):
                yield Num(Fraction(digits[:at] + digits[at + 1] + digits[at] + digits[at + 2 :]))


def _inequality_reversed(node: Node) -> Slips:
    if isinstance(node, Op) and node.kind in ("<", "<=", ">", ">="):
        yield Op(MIRRORED[node.kind], node.args)


_ORDER = (
    "Order of operations",
    "Brackets come first, then powers, then × and ÷, then + and −, from left to right.",
)

# Reports store these ids, so they never change. Where several mistakes fit, the first is named.
_KNOWN: tuple[tuple[str, Callable[[Node], Slips], str, str], ...] = (
    ("negative-power", _negative_under_a_power, "A negative under a power",
     "A power takes the minus sign only when both are inside brackets."),
    ("minus-brackets", _minus_before_brackets, "A minus before brackets",
     "A minus before brackets changes the sign of every term inside."),
    ("order-of-operations", _brackets_dropped, *_ORDER),
    ("distribute-one-term", _distributed_to_one_term, "Distributing to one term",
     "The number outside the brackets multiplies every term inside."),
    ("less-than-reversed", _subtraction_reversed, "“Less than” reversed",
     "Order matters in a subtraction. For example, “5 less than x” starts with x and takes 5 away."),
    ("double-or-square", _doubled_or_squared, "a + a against a²",
     "Adding a number to itself doubles it; squaring multiplies it by itself."),
    ("power-of-sum", _power_of_each_term, "(a + b)² squared term by term",
     "A power or root of a sum is not taken term by term: (a + b)² is (a + b)(a + b)."),
    ("unlike-terms", _unlike_terms_combined, "Unlike terms combined",
     "Terms combine only when their letters and powers are the same."),
    ("cancel-terms", _terms_cancelled, "Cancelling terms",
     "Only a factor of the whole top and the whole bottom cancels."),
    ("percent-place", _percent_misplaced, "0.3 against 3%",
     "Percent means hundredths: 3% is 0.03, and 0.3 is 30%."),
    ("add-across", _fractions_added_across, "Adding tops and bottoms",
     "Give fractions the same bottom, then add only the tops."),
    ("exponent-rule", _exponent_rule, "Exponent rules mixed up",
     "Multiplying powers adds their exponents; a power of a power multiplies them."),
    ("negative-exponent", _negative_exponent, "A negative exponent made negative",
     "A negative exponent means one over the power, not a negative number."),
    ("order-of-operations", _order_of_operations, *_ORDER),
    ("division-reversed", _division_reversed, "A division turned over",
     "Order matters in a division or a ratio: the first number goes on top."),
    ("add-top-and-bottom", _added_to_top_and_bottom, "Adding to top and bottom",
     "Multiply the top and bottom by the same number; adding to both changes the fraction."),
    ("inequality-reversed", _inequality_reversed, "An inequality the wrong way round",
     "The sign turns round when the sides are swapped, or multiplied by a negative number."),
    ("swapped-digits", _digits_swapped, "Swapped digits",
     "A digit’s place gives its value: 34 is 3 tens and 4 ones, and 43 is 4 tens and 3 ones."),
)  # fmt: skip
MISTAKES = {key: Mistake(name, tip) for key, _, name, tip in _KNOWN}


def slips(tree: Node) -> Iterator[tuple[str, Node]]:
    """Each tree that one known mistake makes of this one, after the mistake's id."""
    places = list(places_in(tree))
    numerals, operations = ([each for each in places if type(each[0]) is kind] for kind in (Num, Op))
    for key, change, _, _ in _KNOWN:
        for part, replaced in numerals if change is _digits_swapped else operations:
            for new in change(part):
                yield key, replaced(new)
