"""Whole cards that look like algebra or a ratio and are not: IV, 3:00, 4 pm, 2nd."""

import re

from assistant.maths.limits import Unreadable
from assistant.maths.reading.numerals import Piece
from assistant.maths.roman import roman_value
from assistant.maths.tree import Node, Var, chain, number, op
from printables.faces import Name

_TIME = re.compile(
    r" *(?:[0-9]{1,2}:0[0-9]|0[0-9]:[0-9]{2}|[0-9]{1,2}(?:[:.][0-9]{2} ?| )[ap]\.?m\.?"
    r"|(?:a )?quarter to \w+|.* past \w+|\w+ o' ?clock) *",
    re.IGNORECASE,
)
_ORDINAL = re.compile(r" *(?:[0-9]+/)?[0-9]*(1st|2nd|3rd|[04-9]th|1[1-3]th)s? *")


def read_lookalike(text: str) -> Piece | None:
    """A Roman numeral. Times and ordinals are refused: as products or ratios they would match wrongly."""
    if _TIME.fullmatch(text):
        raise Unreadable("I do not work with times of day. Give it a label, as in half past 3 := #3:30")
    if found := _ORDINAL.fullmatch(text):
        why = "an ordinal is not an amount. Leave its ending off, or give it a label, as in 2nd := #second"
        raise Unreadable(why, found.end(1) - 2, found.end(1))
    numeral = text.strip()
    if len(numeral) < 2 or not (value := roman_value(numeral)):
        return None
    node: Node = number(value)
    # CD may be a length, and LM a product.
    if len(numeral) == 2 == len(set(numeral) - set("IX")):
        node = op("either", node, chain("mul", map(Var, numeral)))
    return Piece(node, Name(numeral))
