"""Read one card's text, in whatever form, into its face and its possible meanings."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product
from typing import Literal, NamedTuple

from assistant.maths.limits import MOST_CHARACTERS, MOST_READINGS, MOST_TREE_DEPTH, Unreadable
from assistant.maths.reading.intervals import read_intervals
from assistant.maths.reading.lookalikes import read_lookalike
from assistant.maths.reading.marks import plain
from assistant.maths.reading.phrases import parse_phrase
from assistant.maths.reading.pictures import OLD_MAID, read_picture
from assistant.maths.reading.solution_sets import read_solutions
from assistant.maths.reading.symbols import parse_symbols
from assistant.maths.reading.tokens import tokens_of
from assistant.maths.reading.words import Part, english_in, joined, parts_of
from assistant.maths.tree import (
    A_NUMBER,
    BLANK,
    Node,
    Op,
    chain,
    depth,
    holds,
    is_op,
    is_statement,
    letters,
    rewrite,
    substitute,
    walk,
)
from printables.faces import Face, Line, Row, Sign, Symbols, Words

Form = Literal["symbols", "words", "mixed", "picture"]
KEY = ":="
CARDS_REMEMBERED = 8192
_NOT_PLAIN = ("either", "ratio", "±")
_FULL_STOP = re.compile(r"(?<!\.)[.?] *$")
_ASKS = re.compile(r"(?:[-+*/×·÷=<>≤≥:]|\d x) *\? *$")
_TRAILS_OFF = re.compile(r"[^<>!=]= *$")


class Card(NamedTuple):
    text: str
    face: Face
    form: Form
    meanings: tuple[Node, ...] = ()
    label: str | None = None
    """Set on a card that means no number: `big := #large`, or the Old Maid."""
    keyed: bool = False
    fault: Unreadable | None = None
    loose_capitals: frozenset[str] = frozenset()
    """Letters that may be capitals only because of how the phrase is capitalised."""

    @property
    def is_old_maid(self) -> bool:
        return self.label == ""


def read(text: str) -> Card:
    """Never raises: a card that cannot be read holds its fault, and shows its text as words."""
    if len(text) > MOST_CHARACTERS:
        fault = Unreadable(f"it is longer than {MOST_CHARACTERS} characters. Shorten it")
        return Card(text, _as_words(text[:MOST_CHARACTERS] + "…"), "words", fault=fault)
    return _read(text)


@lru_cache(CARDS_REMEMBERED)
def _read(text: str) -> Card:
    front, keyed, key = text.partition(KEY)
    if not keyed:
        return _read_side(text)
    shown = _read_side(front)
    # On "un := 1" the face is a word, though alone it would be u times n.
    words = [word for word in front.split() if len(word) > 1 and word.isalpha() and word not in key]
    if shown.form == "symbols" and any(set(word) <= letters(*shown.meanings) for word in words):
        shown = shown._replace(face=_as_words(front), form="words")
    card = Card(text, shown.face, shown.form, keyed=True)
    if not front.strip() or not key.strip(" #") or KEY in key:
        why = "it needs a face on the left and one meaning on the right"
        return card._replace(fault=Unreadable(why, len(front), len(front) + len(KEY)))
    if key.strip().startswith("#"):
        return card._replace(label=" ".join(key.strip()[1:].casefold().split()))
    meant = _read_side(key)
    if fault := meant.fault:
        shift = len(front) + len(KEY) if fault.end else 0
        return card._replace(fault=Unreadable(fault.why, fault.start + shift, fault.end + shift, fault.cures))
    return card._replace(meanings=meant.meanings, label=meant.label, loose_capitals=meant.loose_capitals)


def _as_words(text: str) -> Line:
    return Line((Words(" ".join(text.split())),))


def _with_equals(face: Line) -> Line:
    *before, last = face.parts
    if isinstance(last, Words):
        return Line((*before, Words(f"{last.text} =")))
    return Line((*before, Row((*(last.items if isinstance(last, Row) else (last,)), Sign("=", "relation")))))


def _read_side(typed: str) -> Card:
    text = plain(typed)
    text = text if "?" in text and _ASKS.search(text) else _FULL_STOP.sub("", text)
    if text.count("=") == 1 and _TRAILS_OFF.search(text):
        # 7 + 5 = asks for its answer.
        card = _read_side(typed[: text.rindex("=")])
        if card.meanings and isinstance(card.face, Line) and not any(map(is_statement, card.meanings)):
            return card._replace(text=typed, face=_with_equals(card.face))
    card = Card(typed, _as_words(typed), "words")
    try:
        if not text.strip():
            raise Unreadable("there is nothing on it")
        if picture := read_picture(text):
            face, value = picture
            meanings = () if value is None else (value,)
            return Card(typed, face, "picture", meanings, "" if face == OLD_MAID else None)
        whole = read_lookalike(text) or ("," in text and read_intervals(text))
        english = [] if whole else english_in(text)
        if whole := whole or (None if english else read_solutions(text)):
            nodes, card = [whole.node], Card(typed, Line((whole.face,)), "symbols")
        elif english:
            parts = parts_of(text, english)
            nodes = parse_phrase(joined(parts))
            mixed = any(part.typed or any(piece.kind == "sum" for piece in part.pieces) for part in parts)
            capitals = _loose_capitals(text, english)
            card = Card(
                typed, _phrase_face(typed, parts), "mixed" if mixed else "words", loose_capitals=capitals
            )
        elif tokens := tokens_of(text, 0, len(text)):
            pieces = parse_symbols(tokens)
            nodes, card = [piece.node for piece in pieces], Card(typed, Line((pieces[0].face,)), "symbols")
        else:
            raise Unreadable("there is nothing on it")
        return card._replace(meanings=_meanings(nodes))
    except Unreadable as fault:
        # A fresh one, so that the cache keeps no traceback alive.
        return card._replace(fault=Unreadable(fault.why, fault.start, fault.end, fault.cures))


def _phrase_face(typed: str, parts: list[Part]) -> Line:
    shown: list[Words | Symbols] = []
    at = len(typed) - len(typed.lstrip())
    for part in parts:
        is_typeset = part.kind == "SYMBOLS" or (part.kind == "NAME" and "/" in part.words[0])
        if is_typeset:
            shown += [_prose(typed[at : part.start]), part.pieces[0].face]
            at = part.end
    shown.append(_prose(typed[at:].rstrip()))
    return Line(tuple(part for part in shown if part != Words("")))


def _prose(text: str) -> Words:
    for typed, tidy in (("<=", "≤"), (">=", "≥"), ("!=", "≠"), (" - ", " − "), ("*", "×")):
        text = text.replace(typed, tidy)
    return Words(re.sub(r"\s+", " ", text))


def _loose_capitals(text: str, english: list[Part]) -> frozenset[str]:
    first = len(text) - len(text.lstrip())
    shouted = any(re.search("[A-Z]", text[max(part.start, first + 1) : part.end]) for part in english)
    return frozenset(re.findall("[A-Z]", text if shouted else text[first]))


def _meanings(nodes: list[Node]) -> tuple[Node, ...]:
    parts = walk(*nodes)
    is_plain = not any(part.kind in _NOT_PLAIN if type(part) is Op else part == BLANK for part in parts)
    if is_plain and len(nodes) == 1 and len(parts) <= MOST_TREE_DEPTH:
        return (nodes[0],)
    if any(depth(node) > MOST_TREE_DEPTH for node in nodes):
        raise Unreadable(f"it has more than {MOST_TREE_DEPTH} operations one inside another. Shorten it")
    nodes = [_with_one_blank(node) for node in nodes]
    meanings = [meaning for node in nodes for meaning in islice(_choices(node, "either"), MOST_READINGS + 1)]
    if len(meanings) > MOST_READINGS:
        raise Unreadable("it can be read in too many ways. Add brackets")
    for meaning in meanings:
        _refuse_long_ratios_inside(meaning)
    return tuple(dict.fromkeys(map(_both_signs, meanings)))


def _with_one_blank(node: Node) -> Node:
    parts = walk(node)
    if BLANK not in parts:
        return node
    if walk(next(_choices(node, "either"))).count(BLANK) > 1 and not is_op(node, "and", "or"):
        raise Unreadable("its blanks may stand for one number or for several. Use letters")
    if A_NUMBER not in parts:
        return node
    # "What is twice a number?" asks for an expression.
    if isinstance(node, Op) and node.kind == "=" and BLANK in node.args:
        return node.args[node.args[0] == BLANK]
    return substitute(node, {BLANK.name: A_NUMBER})


def _refuse_long_ratios_inside(node: Node) -> None:
    for part in islice(walk(node), 1, None):
        if isinstance(part, Op) and part.kind == "ratio" and len(part.args) > 2:
            raise Unreadable("a ratio of three or more parts must stand alone on its card")


def _choices(node: Node, kind: str) -> Iterator[Node]:
    if not isinstance(node, Op) or not holds(node, kind):
        yield node
    elif node.kind == kind:
        for choice in node.args:
            yield from _choices(choice, kind)
    else:
        for args in product(*(islice(_choices(arg, kind), MOST_READINGS + 1) for arg in node.args)):
            yield Op(node.kind, args)


def _both_signs(node: Node) -> Node:
    """x = ±3 says that x = 3 or x = -3."""
    if not holds(node, "±"):
        return node
    if not is_op(node, "=") or sum(is_op(part, "±") for part in walk(node)) > 1:
        raise Unreadable("I read ± only once in an equation, as in x = ±3")

    def with_sign(negative: bool) -> Node:
        def choose(part: Node) -> Node:
            if isinstance(part, Op) and part.kind == "±":
                return Op("neg", part.args) if negative else part.args[0]
            return part

        return rewrite(node, choose)

    return chain("or", [with_sign(False), with_sign(True)])
