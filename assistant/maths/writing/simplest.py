"""A tidy form of a meaning, for reasons and for new cards. No verdict rests on it."""

from fractions import Fraction
from math import gcd, lcm

from assistant.maths.limits import Undefined
from assistant.maths.proving.atoms import Atoms, Quotient
from assistant.maths.proving.exact import Exact, in_every_case
from assistant.maths.proving.numeric import middle, truth_of, value_of
from assistant.maths.proving.pairs import computable
from assistant.maths.proving.polynomial import ONE, Poly
from assistant.maths.proving.witness import landmarks, outcome_at, stretches
from assistant.maths.tree import (
    Node,
    Num,
    Op,
    Var,
    chain,
    fraction_tree,
    holds,
    is_statement,
    letters,
    number,
    op,
    rewrite,
    sum_of,
)  # fmt: skip
from assistant.maths.units import has_units

ALWAYS, NEVER = op("=", 0, 0), op("!=", 0, 0)
_MOST_TERMS = 8


def familiar(node: Node) -> Node:
    """A lowered tree with its roots, signs and fractions as people write them."""

    def tidy(part: Node) -> Node:
        match part:
            case Num(value) if value < 0 or 10**6 % value.denominator or value.denominator in (2, 4):
                return fraction_tree(value)
            case Op("pow", (base, Op("div", (Num(top), index)))) if top == 1:
                return op("root", base, index)
            case (
                Op("abs", (Num() as inside,))
                | Op("mul" | "pow", (inside, Num(1)))
                | Op("mul", (Num(1), inside))
            ):
                return inside
            case Op("pow", (Op("e"), power)):
                return op("exp", power)
            case Op("mul", (Op("neg", (left,)), right)):
                return op("neg", tidy(op("mul", left, right)))
            case Op("add", (left, Op("neg", (right,)))):
                return op("sub", left, right)
        return part

    return rewrite(node, tidy)


def simplest(tree: Node, *, positive: bool = False) -> Node | None:
    """A polynomial multiplied out, a fraction or ratio in lowest terms, or a statement solved."""
    if has_units(tree):
        return None
    if is_statement(tree):
        return solved(tree, positive=positive) if len(letters(tree)) == 1 else None
    if isinstance(tree, Op) and tree.kind == "ratio":
        return None if letters(tree) else _lowest_ratio([value_of(computable(arg), {}) for arg in tree.args])
    if holds(tree, "sin", "cos", "tan", "sec", "csc", "cot", "ln", "log", "degrees"):
        return None
    atoms = Atoms()

    def normal(exact: Exact) -> Quotient | None:
        try:
            value = exact.case.lowest_terms(exact.value(computable(tree)))
        except Undefined:
            return None
        return value

    forms = [form for form in in_every_case(normal, atoms, positive=positive) if form]
    if len(set(forms)) != 1 or any(len(poly.terms) > _MOST_TERMS for poly in forms[0]):
        return None
    top, bottom = forms[0]
    kinds = [atoms[which] for which in top.unknowns | bottom.unknowns]
    roots = [atom for atom in kinds if atom.kind == "root"]
    if len(roots) > 1 or any(atom.kind not in ("letter", "pi") and atom not in roots for atom in kinds):
        return None
    if any(not atom.constant or atom.step != Fraction(1, 2) for atom in roots):
        return None
    scale = lcm(*(value.denominator for poly in (top, bottom) for value in poly.terms.values()))
    if bottom == ONE and (scale == 1 or len(top.terms) > 1):
        return polynomial_tree(top, atoms)
    return op("div", *(polynomial_tree(poly.scaled(scale), atoms) for poly in (top, bottom)))


def polynomial_tree(poly: Poly, atoms: Atoms) -> Node:
    """Highest degree first, and letters in alphabetical order."""

    def named(which: int) -> str:
        tree = atoms[which].tree
        return tree.name if isinstance(tree, Var) else ""

    def rank(monomial: tuple[tuple[int, int], ...]) -> tuple[int, list[tuple[str, int]], int]:
        powers = sorted((named(which), -n) for which, n in monomial if named(which))
        return sum(n for _, n in powers), powers, len(monomial)

    terms = []
    for monomial in sorted(poly.terms, key=rank):
        value = poly.terms[monomial]
        factors = [
            familiar(atoms[which].tree) if n == 1 else op("pow", atoms[which].tree, n)
            for which, n in sorted(monomial, key=lambda pair: named(pair[0]))
        ]
        factors = [number(abs(value.numerator))] * (abs(value.numerator) != 1 or not factors) + factors
        term = chain("mul", factors)
        terms.append((1 if value > 0 else -1, op("div", term, value.denominator) if value % 1 else term))
    return sum_of(terms) if terms else number(0)


def _lowest_ratio(values: list[Fraction]) -> Node | None:
    if not all(isinstance(value, Fraction) for value in values):
        return None
    scale = lcm(*(value.denominator for value in values))
    wholes = [int(value * scale) for value in values]
    return op("ratio", *(fraction_tree(Fraction(whole, gcd(*wholes) or 1)) for whole in wholes))


def solutions(statement: Node, *, positive: bool = False) -> tuple[list[Node], list[bool]] | None:
    """For one letter: where the truth changes, and the truth before, at, between and after those places."""
    tree, (name,), atoms = computable(statement), letters(statement), Atoms()

    def truth(exact: Exact) -> bool:
        try:
            return truth_of(tree, exact.sign)
        except Undefined:
            return False

    asked: set[Poly] = set()

    def asking(exact: Exact) -> bool:
        answer = truth(exact)
        asked.update(exact.case.facts)
        return answer

    in_every_case(asking, atoms)
    if any(
        atoms[which].kind != "letter" and not atoms[which].constant for p in asked for which in p.unknowns
    ):
        return None
    roots, places = landmarks(atoms)
    if positive:
        roots, places = [*roots, number(0)], sorted({*places, Fraction(0)})
    by_place = {middle(value_of(root, {})): root for root in roots}
    if set(by_place) != set(places) or any(len(p.unknowns) > 1 and max(map(len, p.terms)) > 2 for p in asked):
        return None

    def holds_at(value: Node) -> bool:
        try:
            return (not positive or middle(value_of(value, {})) > 0) and bool(outcome_at(tree, {name: value}))
        except Undefined:
            return False

    between = [holds_at(Num(value)) for value in stretches(places) or [Fraction(1)]]
    edges, truths = [], between[:1]
    for place, after in zip(places, between[1:], strict=True):
        if not truths[-1] == (at := holds_at(by_place[place])) == after:
            edges.append(by_place[place])
            truths += [at, after]
    return edges, truths


def solved(statement: Node, *, positive: bool = False) -> Node | None:
    if (found := solutions(statement, positive=positive)) is None:
        return None
    edges, truths = [familiar(edge) for edge in found[0]], found[1]
    x = Var(min(letters(statement)))
    if not edges:
        return ALWAYS if truths[0] else NEVER
    if all(truths[::2]):
        return chain("and", [op("!=", x, edge) for edge in edges])
    parts: list[Node] = []
    for at in range(len(edges) + 1):
        if truths[2 * at]:
            low = [op("<=" if truths[2 * at - 1] else "<", edges[at - 1], x)] if at else []
            high = [op("<=" if truths[2 * at + 1] else "<", x, edges[at])] if at < len(edges) else []
            lone_low = op(">=" if truths[2 * at - 1] else ">", x, edges[at - 1])
            parts.append(chain("and", low + high) if high else lone_low)
        elif at < len(edges) and truths[2 * at + 1] and not truths[2 * at + 2]:
            parts.append(op("=", x, edges[at]))
    return chain("or", parts)
