"""Interval notation, such as [2, 5) or (-∞, 1) ∪ (3, ∞), read as a statement about "a number"."""

import re
from itertools import accumulate

from assistant.maths.limits import Unreadable
from assistant.maths.reading.numerals import Piece, with_commas
from assistant.maths.reading.symbols import parse_symbols
from assistant.maths.reading.tokens import tokens_of
from assistant.maths.tree import A_NUMBER, Node, chain, holds, is_statement, letters, op
from printables.faces import Fence, Name, Row, Sign, Symbols

# In [5,100] the comma parts two ends; in (5,000) and (5,100 + 1) it marks thousands.
_COMMA = r"(?:(?<![0-9]),|,(?![0-9]{3})|,(?=[1-9][0-9]{2}[)\]]))"
_INTERVAL = re.compile(rf" *(?:\\left)?([(\[])([^,∪]+){_COMMA}([^,∪]+?)(?:\\right)?([)\]]) *(∪|U|\\cup|$)")
_INFINITY = re.compile(r" *([-+]?) *(?:∞|\\infty|infinity|inf) *")


def read_intervals(text: str) -> Piece | None:
    """None if the text is not a union of intervals."""
    found: list[re.Match[str]] = []
    while not found or found[-1][5]:
        if not (interval := _INTERVAL.match(text, found[-1].end() if found else 0)):
            return None
        found.append(interval)
    if any(not _is_balanced(each[group]) for each in found for group in (2, 3)):
        return None
    if len(found) == 1 and found[0][1] + found[0][4] == "()" and not _INFINITY.search(text):
        raise Unreadable("it could be a point, an interval or a decimal. Put := and its meaning after it")
    pieces = [_interval(text, each) for each in found]
    faces = [face for piece in pieces for face in (Sign("∪"), piece.face)][1:]
    return Piece(chain("or", [piece.node for piece in pieces]), Row(tuple(faces)))


def _is_balanced(end: str) -> bool:
    """(2)(1,500) is a product."""
    depths = [0, *accumulate((mark in "([") - (mark in ")]") for mark in end)]
    return min(depths) == depths[-1] == 0


def _interval(text: str, found: re.Match[str]) -> Piece:
    (low, low_face), (high, high_face) = _end(text, found, 2), _end(text, found, 3)
    limits = [op("<" if found[1] == "(" else "<=", low, A_NUMBER)] if low else []
    limits += [op("<" if found[4] == ")" else "<=", A_NUMBER, high)] if high else []
    face = Fence(found[1], with_commas((low_face, high_face)), found[4])
    return Piece(chain("and", limits or [op("=", A_NUMBER, A_NUMBER)]), face)


def _end(text: str, found: re.Match[str], group: int) -> tuple[Node | None, Symbols]:
    if infinity := _INFINITY.fullmatch(found[group]):
        if (infinity[1] == "-") != (group == 2):
            raise Unreadable("an interval runs from −∞ on the left to ∞ on the right", *found.span(group))
        return None, Row((Sign("−", "tight"), Name("∞"))) if group == 2 else Name("∞")
    tokens = tokens_of(text, *found.span(group))
    piece = parse_symbols(tokens)[0] if tokens else None
    if not piece or letters(piece.node) or is_statement(piece.node) or holds(piece.node, "ratio"):
        raise Unreadable("each end of an interval must be a number or ∞", *found.span(group))
    return piece.node, piece.face
