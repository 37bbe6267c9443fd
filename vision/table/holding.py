"""Tell a card in someone's hand from one that was printed larger: both look larger than the rest."""

from collections.abc import Container, Sequence
from dataclasses import replace

from vision.codes.codebook import CardShape
from vision.table.cards import Located, neighbours
from vision.table.faces import Face

GRIP_MM = 10
"""How much of a card's margin a thumb covers, at least."""
SAME_HEIGHT = 0.07
"""The cards of one hand differ in size by less than this share."""


def with_held(faces: Sequence[Face], shape: CardShape, markers: Container[str | None]) -> list[Located]:
    """Cards that look larger are held if a thumb is on one of them, or they are tipped."""
    raised = [face.card for face in faces if face.card.raised and face.card.code not in markers]
    gripped = {face.card for face in faces if face.gripped_mm >= GRIP_MM}
    held: list[Located] = []
    while raised:
        fan = [raised.pop()]
        for card in fan:
            beside = [other for other in neighbours(card, raised, shape) if _level(card, other)]
            raised = [other for other in raised if other not in beside]
            fan += beside
        if gripped.intersection(fan) or any(card.tipped for card in fan):
            held += fan
    return [replace(face.card, held=face.card in held) for face in faces]


def pieces_with_held(pieces: Sequence[Located], cards: Sequence[Located], shape: CardShape) -> list[Located]:
    """A piece shows no size. It is held only if all its neighbours are, so that no book escapes it."""
    around = (neighbours(piece, cards, shape) for piece in pieces)
    return [
        replace(piece, held=bool(near) and all(card.held for card in near))
        for piece, near in zip(pieces, around, strict=True)
    ]


def _level(card: Located, other: Located) -> bool:
    return abs(card.size / other.size - 1) < SAME_HEIGHT
