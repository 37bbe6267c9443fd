"""Draw a reading over its frame."""

from collections.abc import Mapping

import cv2
import numpy as np

from vision.images import Array, Image, to_colour
from vision.sightings import Reading, Sighting

# Blue, green, red. Each state also has its own word or sign, so colour is never the only signal.
_READ = (90, 170, 20)
_DOUBT = (0, 140, 255)
_MARKER = (200, 110, 30)
_GROUP = (170, 70, 130)
_FONT = cv2.FONT_HERSHEY_SIMPLEX
_LONGEST_LABEL = 24
_PLAIN = str.maketrans({"−": "-", "–": "-", "×": "x", "·": "*", "÷": "/", "²": "^2", "³": "^3", "⁄": "/"})


def annotate(image: Image, reading: Reading, labels: Mapping[str, str] | None = None) -> Image:
    """A copy with cards outlined and groups ringed. `labels` gives words to write, by code.

    Held cards are someone's hand, so they are painted out.
    """
    picture = to_colour(image).copy()
    if not reading.cards:
        return picture
    across = np.array(reading.size if all(reading.size) else picture.shape[1::-1])

    def corners(card: Sighting) -> Array:
        return np.asarray(np.rint(np.array(card.outline) * picture.shape[1::-1] / across), np.int32)

    line = max(1, round(max(picture.shape) / 640))
    for group in reading.groups:
        if len(group.cards) > 1 and not group.held:
            points = np.concatenate([corners(card) for card in group.cards])
            steps = 3 * line * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)], np.int32)
            ring = cv2.convexHull((points[:, None] + steps).reshape(-1, 2))
            cv2.polylines(picture, [ring], True, _GROUP if group.complete else _DOUBT, line, cv2.LINE_AA)
    shown = [card for card in reading.cards if card.visible and not card.held]
    for card in shown:
        cv2.polylines(picture, [corners(card)], True, _colour(card), line, cv2.LINE_AA)
    for card in shown:
        words = (
            "spread these out"
            if card.code is None
            else (labels or {}).get(card.code, "" if card.known else "unknown")
        )
        if words:
            _write(picture, words, corners(card), _colour(card))
    for card in reading.cards:
        if card.held:
            cv2.fillConvexPoly(picture, corners(card), (128, 128, 128), cv2.LINE_AA)
    return picture


def _colour(card: Sighting) -> tuple[int, int, int]:
    return _MARKER if card.apart else _READ if card.known else _DOUBT


def _write(picture: Image, words: str, corners: Array, colour: tuple[int, int, int]) -> None:
    # OpenCV 4 draws nothing but ASCII.
    words = words.translate(_PLAIN).encode("ascii", "replace").decode()
    if len(words) > _LONGEST_LABEL:
        words = words[: _LONGEST_LABEL - 3] + "..."
    card_px = float(np.linalg.norm(corners[1] - corners[0]))
    scale = max(0.35, min(card_px / 220, card_px / cv2.getTextSize(words, _FONT, 1, 1)[0][0]))
    weight = max(1, round(1.5 * scale))
    (width, height), below = cv2.getTextSize(words, _FONT, scale, weight)
    # Below the middle, where it hides neither the face nor, in a row, the next card's label.
    x, y = (corners.mean(axis=0) + np.array([-width / 2, 0.4 * card_px])).astype(int).tolist()
    cv2.rectangle(picture, (x - 2, y - height - 2), (x + width + 2, y + below), colour, cv2.FILLED)
    cv2.putText(picture, words, (x, y), _FONT, scale, (255, 255, 255), weight, cv2.LINE_AA)
