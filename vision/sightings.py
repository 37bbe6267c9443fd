"""What the reader reports: cards, where they lie, and which lie together.

Pixels count from the frame's top left corner. Places are on the table's plane, in card widths, with
x roughly rightwards and y roughly downwards in the frame. Their origin means nothing.
"""

from dataclasses import dataclass

Point = tuple[float, float]
Outline = tuple[Point, Point, Point, Point]

POKER_LENGTH_WIDTHS = 88 / 63
FRAME_RIM = 0.004
"""As a share of the frame's longer side."""


@dataclass(frozen=True)
class Sighting:
    """One face-up card, with both its codes; or a piece of paper that no card explains."""

    code: str | None
    """None for a piece: part or all of a card that is seen but not read."""
    known: bool
    """Whether the code is in the codebook."""
    outline: Outline
    """In pixels: the whole card, hidden parts included, or a box round a piece."""
    place: Point
    """The card's centre."""
    direction: float = 0.0
    """Radians clockwise from upright. A card turned half round has the same direction."""
    width: float = 1.0
    length: float = POKER_LENGTH_WIDTHS
    apart: bool = False
    """A marker, which is in no group."""
    held: bool = False
    """Above the table, in someone's hand."""
    blank: bool = False
    """A piece with no ink. It may be a card that is washed out, or one that has no printed back."""
    beneath: str | None = None
    """For a piece that may be the edges of a stack: the code of the card on top."""
    track: int | None = None
    """In video, the same number for as long as the card stays in view."""
    arrived: float | None = None
    """In video, the second at which the card came to this place."""
    uncovered: bool = False
    """In video, it came into view because a card on top of it went: it was not played."""
    visible: bool = True
    """False while it is only remembered, under a hand. A card buried by another is not listed."""
    settled: bool = True


@dataclass(frozen=True)
class Group:
    """Cards that lie together, in order along their row. A lone card is a group too."""

    cards: tuple[Sighting, ...]
    settled: bool = True
    """Its cards have stopped moving and no hand is at it. Always true in a photo."""
    doubtful: tuple[int, ...] = ()
    """Indexes in `Reading.groups` of groups that are neither clearly joined to this one nor clearly apart."""
    overhung: bool = False
    """A card or two beside it seem to be held. They could be larger cards of its own, under a finger."""

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(card.code for card in self.cards if card.code is not None)

    @property
    def complete(self) -> bool:
        """Known cards explain all the paper and ink at it. Only a complete group may be judged."""
        return all(card.known for card in self.cards) and not self.overhung

    @property
    def held(self) -> bool:
        return any(card.held for card in self.cards)


@dataclass(frozen=True)
class Reading:
    cards: tuple[Sighting, ...] = ()
    """Every face-up card, whether known, unknown, held, remembered or a marker; and every piece."""
    groups: tuple[Group, ...] = ()
    """Every card but the markers is in exactly one. Held cards group only with held cards."""
    duplicates: tuple[str, ...] = ()
    """Codes that lie in two places."""
    foreign: tuple[str, ...] = ()
    """What other QR codes in view say."""
    face_down: tuple[Point, ...] = ()
    """Places of face-down cards, as far as they can be made out."""
    moving: bool = False
    size: tuple[int, int] = (0, 0)
    """The frame's width and height in pixels."""

    @property
    def unread(self) -> tuple[Sighting, ...]:
        return tuple(card for card in self.cards if card.code is None)

    @property
    def unread_count(self) -> int:
        """About how many cards on the table were seen but not read. One piece may be a whole row."""
        areas = (card.width * card.length / POKER_LENGTH_WIDTHS for card in self.unread if not card.held)
        return sum(max(1, int(area + 0.2)) for area in areas)

    def cuts_off(self, card: Sighting) -> bool:
        """Whether the frame's edge may hide some of it."""
        (width, height), rim = self.size, FRAME_RIM * max(self.size)
        return bool(width) and not all(
            rim < x < width - rim and rim < y < height - rim for x, y in card.outline
        )

    @property
    def unknown(self) -> tuple[Sighting, ...]:
        return tuple(card for card in self.cards if card.code is not None and not card.known)

    @property
    def markers(self) -> tuple[Sighting, ...]:
        return tuple(card for card in self.cards if card.apart)
