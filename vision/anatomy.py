"""Does a card-sized piece of the table look like a face-up card, whatever has become of its codes?

A face-up card is paper with a clean rim, ink in its corners and its middle, and a thin frame round the band
between its codes. Backs, hands and pencils are not paper; a sheet of paper has neither the frame nor edges
where a card's would be.
"""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.cards import Located
from vision.codebook import CardShape
from vision.images import Array, Image
from vision.overhead import PX_PER_WIDTH, Overhead, card_px

SURROUND_PX = 8
PAPER = 0.88
"""Bare paper is at least this share of the brightness of the ground around it."""
BRIGHT = 0.8
"""Paper that is not in shadow is at least this share of the brightness of the read cards' paper."""
DIMMEST = 0.4
INK = 36
"""Of 255, in `Overhead.strokes`."""
FAINTEST_EDGE = 0.02
FAINTEST_LINE = 0.012
"""Both as shares of the paper's brightness."""
LEAST_INK_SHARE = 0.012


class Zones:
    """Masks over an upright card with `SURROUND_PX` of table all round it."""

    def __init__(self, shape: CardShape) -> None:
        width, height = card_px(shape)
        self.size = (width + 2 * SURROUND_PX, height + 2 * SURROUND_PX)
        y, x = np.mgrid[: self.size[1], : self.size[0]] + 0.5
        x, y = x - self.size[0] / 2, y - self.size[1] / 2
        inset = np.minimum(width / 2 - abs(x), height / 2 - abs(y))
        code_x, code_y = (abs(value) * PX_PER_WIDTH for value in shape.code_centre)
        half = shape.code[2] / shape.width_mm * PX_PER_WIDTH / 2
        quiet = width / 2 - code_x - half
        self.frame = (int(width / 2 - quiet), int(code_y - half - quiet))
        """How many whole pixels lie between the card's middle and its frame, across and down."""
        self.card = inset > 1
        self.surround = inset < -2
        self.rim = self.card & (
            (inset < 2) & (abs(y) > self.frame[1] + 1) | (abs(abs(y) - self.frame[1] - 2.5) < 0.5)
        )
        self.face = (abs(x) < self.frame[0] - 1) & (abs(y) < self.frame[1] - 1)
        end = (inset > 2) & (abs(y + code_y) < half)
        code, corner = end & (x > code_x - half), end & (x < code_x - half - 2)
        self.codes = [code, code[::-1, ::-1]]
        self.corners = [corner, corner[::-1, ::-1]]
        self.outside_codes = self.card & ~self.codes[0] & ~self.codes[1]


@cache
def zones_of(shape: CardShape) -> Zones:
    return Zones(shape)


@dataclass(frozen=True)
class Looks:
    """Shares from 0 to 1, each of the part that is in view; None where too little of it is."""

    in_view: float
    white: float
    """The paper's brightness, from 0 to 255."""
    paper: float
    rim: float
    """Free of ink, with the lanes between the frame and the codes."""
    inks: tuple[float, ...]
    """Of the face and the two corners, as far as they are in view."""
    frame: tuple[float | None, ...]
    """For the top, right, bottom and left, how much of the line shows."""
    edges: tuple[float | None, ...]
    drops: tuple[float | None, ...]
    """How much of each side has something darker than paper beyond it."""
    surround_ink: float

    @property
    def marked(self) -> int:
        return sum(ink > LEAST_INK_SHARE for ink in self.inks)

    @property
    def framed(self) -> bool:
        top, right, bottom, left = self.frame
        lying, upright = _known((top, bottom)), _known((left, right))
        return (
            bool(lying) and len(lying + upright) >= 2 and _mean(lying) > 0.6 and _mean(lying + upright) > 0.6
        )


def examine(view: Overhead, card: Located, mask: Image, zones: Zones) -> Looks | None:
    """Measure the part of a supposed card that the mask leaves in view. None when that is next to nothing."""
    layers = (view.grey, view.ground, view.strokes, mask)
    grey, ground, strokes, visible = (view.cut(layer, card, zones.size) for layer in layers)
    seen = visible > 127

    def share(truth: Array, zone: Array, least: float = 0.05) -> float | None:
        part = zone & seen
        count = np.count_nonzero(part)
        return np.count_nonzero(truth & part) / count if count >= least * np.count_nonzero(zone) else None

    body = grey[zones.card & seen]
    if len(body) < 0.1 * np.count_nonzero(zones.card):
        return None
    white = float(np.partition(body, len(body) * 3 // 4)[len(body) * 3 // 4])
    lit = ground > DIMMEST * white
    ink = strokes > INK
    level = grey.astype(np.float32)
    frame, edges, drops = zip(*(_side(level, seen, white, zones, turn) for turn in range(4)), strict=True)
    inks = (share(ink, zones.face, 0.6), *(share(ink, corner, 0.4) for corner in zones.corners))
    return Looks(
        in_view=len(body) / np.count_nonzero(zones.card),
        white=white,
        paper=share((grey > PAPER * np.minimum(ground, white)) & lit, zones.outside_codes) or 0,
        rim=share(~ink & lit, zones.rim) or 0,
        inks=tuple(_known(inks)),
        frame=frame,
        edges=edges,
        drops=drops,
        surround_ink=share(ink & (ground > PAPER * white), zones.surround) or 0,
    )


def lines(level: Array, white: float) -> Array:
    """How clearly each pixel lies on a thin dark line that runs along its row: 1 where plainly."""
    smooth = cv2.blur(level, (3, 1))
    pair = cv2.dilate(smooth, np.ones((2, 1), np.uint8))
    depth = np.zeros_like(level)
    depth[1:-2] = np.minimum(pair[:-3], pair[3:]) - smooth[1:-2]
    # Writing is deeper than the frame, and its depth wavers.
    along = np.ones((1, 5), np.uint8)
    least, most = cv2.erode(depth, along), cv2.dilate(depth, along)
    clear = (least - 0.3 * most) / (FAINTEST_LINE * white)
    return np.asarray(np.clip(clear, 0, 1) * (most < 0.25 * white), np.float32)


def _side(level: Array, seen: Array, white: float, zones: Zones, turn: int) -> tuple[float | None, ...]:
    """The frame, edge and drop at the side that this many quarter turns bring to the top."""
    level, seen = np.rot90(level, turn), np.rot90(seen, turn)
    middle_y, middle_x = level.shape[0] // 2, level.shape[1] // 2
    half, reach = zones.frame[::-1] if turn % 2 else zones.frame

    def share(truth: Array, shown: Array) -> float | None:
        count = np.count_nonzero(shown)
        return np.count_nonzero(truth & shown) / count if count >= 6 else None

    row, span = middle_y - reach - 1, slice(middle_x - half + 2, middle_x + half - 2)
    line = lines(np.ascontiguousarray(level[max(0, row - 3) : row + 4, span]), white)[2:5].max(axis=0) > 0.5
    inner = slice(SURROUND_PX, -SURROUND_PX)
    strip = cv2.blur(np.ascontiguousarray(level[SURROUND_PX - 4 : SURROUND_PX + 2, inner]), (7, 1))
    shown = seen[SURROUND_PX - 2 : SURROUND_PX + 2, inner].all(axis=0)
    return (
        share(line, seen[row, span]),
        share(abs(strip[1:-1] - strip[-1]).max(axis=0) > FAINTEST_EDGE * white + 1, shown),
        share((strip[0] < PAPER * strip[-1]) & (strip[-1] > DIMMEST * white), shown),
    )


def is_face_up(looks: Looks, paper_white: float, frames_show: bool) -> bool:
    """`frames_show` says whether the picture is good enough to show the frames of the cards that were read."""
    if looks.paper < 0.45 or looks.rim < 0.7 or not looks.marked:
        return False
    bright = looks.white > BRIGHT * paper_white
    if looks.framed:
        return bright or (looks.paper > 0.7 and looks.marked == len(looks.inks) and looks.rim > 0.85)
    if not bright:
        return False
    drops = _known(looks.drops)
    if len(drops) >= 3 and min(drops) > 0.5 and _mean(drops) > 0.8:
        return True
    return (
        not frames_show
        and looks.marked == len(looks.inks)
        and looks.rim > 0.88
        and looks.surround_ink < 0.015
    )


def bears_a_code(looks: Looks | None) -> bool:
    """Whether what lies around one code is a card. If other cards hide the rest, it is taken to be."""
    if looks is None or looks.in_view < 0.6 or looks.framed:
        return True
    return looks.paper > 0.45 and looks.marked >= min(2, len(looks.inks)) and looks.surround_ink < 0.03


def _known(shares: tuple[float | None, ...]) -> list[float]:
    return [share for share in shares if share is not None]


def _mean(shares: list[float]) -> float:
    return sum(shares) / len(shares)
