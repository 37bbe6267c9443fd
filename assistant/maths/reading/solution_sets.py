"""Statements written as lists or sets: x = 2, x = 3 and x ∈ [1, 4] and {x | x > 3}."""

import re

from assistant.maths.limits import Unreadable
from assistant.maths.reading.intervals import read_intervals
from assistant.maths.reading.numerals import Piece, with_commas
from assistant.maths.reading.symbols import parse_symbols
from assistant.maths.reading.tokens import tokens_of
from assistant.maths.tree import (
    A_NUMBER,
    Node,
    Op,
    Var,
    chain,
    holds,
    is_op,
    is_statement,
    letters,
    op,
    substitute,
)
from printables.faces import Fence, Letter, Name, Row, Sign

_LIST_OR_SET = re.compile(r"[,;{∈∅ℝ]|\\in")
_MEMBER = re.compile(r" *([a-zA-Z]) *(?:∈|\\in\b|=(?= *\\?\{[^{}]*, ))")
_BUILDER = re.compile(r" *(?:\\left)?\\?\{ *([a-zA-Z]) *(?:\||:|\\mid\b)(.*?)(?:\\right)?\\?\} *")
_ROSTER = re.compile(r" *\\?\{([^,{}]+(?:,[^,{}]+?)+| *-?[0-9./]+ *)\\?\} *")
_RELATION = re.compile(r"[=<>≤≥≠]|\\[lgn]e")
_WHOLE_SETS = {"∅": "!=", "ℝ": "="}
_SEPARATOR = re.compile(r"(?<!\\)(?:;|,(?= (?!0[0-9])|-|[a-zA-Z]))")


def read_solutions(text: str) -> Piece | None:
    """None if the text is in none of these forms. It must hold no English."""
    if not _LIST_OR_SET.search(text):
        return None
    if found := _MEMBER.match(text):
        rest = " " * found.end() + text[found.end() :]
        if not (values := read_intervals(rest) or _roster(rest)):
            raise Unreadable("this takes an interval or a set of numbers", found.end() - 1, found.end())
        face = Row((Letter(found[1]), Sign("=" if found[0].endswith("=") else "∈", "relation"), values.face))
        return Piece(substitute(values.node, {A_NUMBER.name: Var(found[1])}), face)
    if roster := _roster(text):
        return roster
    if (found := _BUILDER.fullmatch(text)) and _RELATION.search(found[2]):
        rule = _piece(text, *found.span(2))
        if letters(rule.node) != {found[1]} or not is_statement(rule.node):
            raise Unreadable(f"this must be a statement about {found[1]} alone", *found.span(2))
        return Piece(rule.node, Fence("{", Row((Letter(found[1]), Sign("|"), rule.face)), "}"))
    cuts = [found.start() for found in _SEPARATOR.finditer(text)]
    cuts = [at for at in cuts if sum(map(text[:at].count, "([{")) == sum(map(text[:at].count, ")]}"))]
    if not cuts or not _RELATION.search(text, 0, cuts[0]):
        return None
    pieces = [
        _piece(text, start + 1, end) for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)
    ]
    if not (node := _listed([piece.node for piece in pieces])):
        raise Unreadable("say “and” or “or” here", cuts[0], cuts[0] + 1)
    return Piece(node, with_commas(piece.face for piece in pieces))


def _roster(text: str) -> Piece | None:
    """{-2, 2}, ∅ or ℝ, as a statement about "a number"."""
    if (mark := text.strip()) in _WHOLE_SETS:
        return Piece(op(_WHOLE_SETS[mark], A_NUMBER, A_NUMBER), Name(mark))
    if not (found := _ROSTER.fullmatch(text)) or re.search(r"[0-9],[0-9]{3}", text):
        return None
    members = [_piece(text, *each.span()) for each in re.compile("[^,]+").finditer(text, *found.span(1))]
    if any(letters(each.node) or is_statement(each.node) or holds(each.node, "ratio") for each in members):
        raise Unreadable("each member of a set must be a number", *found.span(1))
    node = chain("or", [op("=", A_NUMBER, each.node) for each in members])
    return Piece(node, Fence("{", with_commas(each.face for each in members), "}"))


def _piece(text: str, start: int, end: int) -> Piece:
    if not (tokens := tokens_of(text, start, end)):
        raise Unreadable("something is missing here", max(start - 1, 0), max(start, 1))
    first, *others = parse_symbols(tokens)
    return first._replace(node=op("either", first.node, others[0].node)) if others else first


def _listed(nodes: list[Node]) -> Node | None:
    """Values of one letter are alternatives, and statements about several letters all hold at once."""
    first, *rest = nodes
    match first:
        case Op("=" | "!=" as sign, (Var() as letter, _)) if not any(
            letters(n) or is_statement(n) for n in rest
        ):
            nodes = [first, *(op(sign, letter, value) for value in rest)]
    if not all(is_statement(node) and letters(node) for node in nodes):
        return None
    names = letters(*nodes)
    if len({name.partition("_")[0] for name in names}) == 1 < len(names):
        # x₁ = 2, x₂ = 3 may list the two values of x.
        return None
    if all(is_op(node, "=") for node in nodes):
        if len(names) == 1:
            return chain("or", nodes)
        return chain("and", nodes) if len(nodes) <= len(names) else None
    if len(names) > 1 or all(is_op(node, "!=") for node in nodes):
        return chain("and", nodes)
    return op("either", chain("and", nodes), chain("or", nodes))
