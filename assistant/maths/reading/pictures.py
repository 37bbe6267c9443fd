"""Cards that are drawings, and what each is worth."""

import re

from assistant.maths.limits import Unreadable
from assistant.maths.tree import Node, number, op
from printables.faces import Picture

COUNTS = {
    "ten frame": range(41),
    "dice": range(1, 25),
    "dots": range(51),
    "tally": range(1, 51),
    "blocks": range(1, 4000),
    "number line": range(-100, 101),
}
PARTS = {"pie": range(1, 25), "bar": (*range(1, 25), *range(30, 101, 10)), "number line": range(1, 21)}
"""Into how many parts a whole may be cut, and still be counted on a card."""
MOST_WHOLES = 4
RANKS = {"ace": 1, "jack": 11, "queen": 12, "king": 13}
OLD_MAID = Picture("old maid")

_NAMED_RANKS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANKS = (
    RANKS
    | {name[0]: rank for name, rank in RANKS.items()}
    | {name: rank for rank, name in enumerate(_NAMED_RANKS, 2)}
    | {str(rank): rank for rank in range(1, 11)}
)
_SUITS = {"♥": "hearts", "♦": "diamonds", "♣": "clubs", "♠": "spades"}
_PLAYING_CARD = re.compile(rf"(?:the )?(\w+)(?: of ({'|'.join(_SUITS.values())})| ?([♥♦♣♠])\ufe0f?)")
_DRAWING = re.compile(r"(ten[ -]?frame|number[ -]?line|dice|dots|tally|blocks|pie|bar)(?: (.*))?")
_AMOUNT = re.compile(r"(-?[0-9]{1,9})(?: ?/ ?([0-9]{1,9}))?")


def read_picture(text: str) -> tuple[Picture, Node | None] | None:
    """The picture that the text asks for and its value, or None if it asks for none."""
    words = " ".join(text.lower().split()).removesuffix(".")
    if words in ("old maid", "the old maid"):
        return OLD_MAID, None
    if found := _PLAYING_CARD.fullmatch(words):
        if found[1] not in _RANKS:
            raise Unreadable("a playing card is an ace, 2 to 10, a jack, a queen or a king")
        rank = _RANKS[found[1]]
        return Picture("playing card", (rank,), found[2] or _SUITS[found[3]]), number(rank)
    if not (found := _DRAWING.fullmatch(words)):
        return None
    kind = re.sub(r"(ten|number)[ -]?", r"\1 ", found[1])
    if amount := _AMOUNT.fullmatch(found[2] or ""):
        top = int(amount[1])
        if amount[2] is None and top in COUNTS.get(kind, ()):
            return Picture(kind, (top,)), number(top)
        if amount[2] and kind in PARTS:
            bottom = int(amount[2])
            least = -MOST_WHOLES * bottom if kind == "number line" else 0
            if bottom in PARTS[kind] and least <= top <= MOST_WHOLES * bottom:
                return Picture(kind, (top, bottom)), op("div", top, bottom)
    raise Unreadable(f"“{kind}” draws {_range_of(kind)}")


def _range_of(kind: str) -> str:
    ranges = []
    if kind in COUNTS:
        ranges.append(f"a whole number from {COUNTS[kind][0]} to {COUNTS[kind][-1]}")
    if kind in PARTS:
        parts = "24 (or 30, 40 and so on to 100)" if kind == "bar" else PARTS[kind][-1]
        ranges.append(
            f"a fraction such as 3/4, worth up to {MOST_WHOLES}, with up to {parts} parts in a whole"
        )
    return ", or ".join(ranges)
