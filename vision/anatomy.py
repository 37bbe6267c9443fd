"""Measure the parts of a supposed card: its paper, rim, frame, corners and edges."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.codes.codebook import CardShape
from vision.images import Array, Image, Rect, square
from vision.table.cards import Located
from vision.table.overhead import Overhead, ground_and_strokes, half_sizes

CLOSE_PX_PER_WIDTH = 64
SURROUND_PX = 10
PAPER = 0.86
"""Bare paper is at least this share of the brightness of the ground around it."""
BRIGHT = 0.8
"""Paper that is not in shadow is at least this share of the brightness of the read cards' paper."""
DIMMEST = 0.4
"""And paper in the deepest shadow is this share."""
BLOWN_OUT = 250
"""A grey level."""
FAINT_INK = 26
INK = 40
"""Of 255, in the measure of `ground_and_strokes`."""
LINE_DEPTHS = (0.018, 0.26)
"""The least and the most that the frame's line darkens paper."""
LEAST_INK_SHARE = 0.012
NOISE_LEVELS = 7.5
"""A camera's noise, in grey levels."""
LEAST_PAPER = 0.45
LEAST_RIM = 0.7
LEAST_IN_VIEW = 0.1
"""Shares of the card that must be bare paper, of its rim that must be clean, and of it that must show."""

_STRETCH_PX = 6
_MEAN = np.full(_STRETCH_PX, 1 / _STRETCH_PX, np.float32)
_SLACK_PX = 3


class Zones:
    """Masks over an upright card with `SURROUND_PX` of table all round it."""

    def __init__(self, shape: CardShape) -> None:
        side, end, *self.frame = half_sizes(shape, CLOSE_PX_PER_WIDTH)
        self.size = (2 * (side + SURROUND_PX), 2 * (end + SURROUND_PX))
        y, x = np.mgrid[: self.size[1], : self.size[0]] + 0.5
        x, y = x - self.size[0] / 2, y - self.size[1] / 2
        inset = np.minimum(side - abs(x), end - abs(y))
        code_x, code_y = (abs(value) * CLOSE_PX_PER_WIDTH for value in shape.code_centre)
        half = shape.code[2] / shape.width_mm * CLOSE_PX_PER_WIDTH / 2
        self.card = inset > 1
        self.surround = inset < -3
        lanes = abs(abs(y) - self.frame[1] - 3.5) < 1
        self.rim = self.card & ((inset < 3) & (abs(y) > self.frame[1] + 2) | lanes)
        self.face = (abs(x) < self.frame[0] - 2) & (abs(y) < self.frame[1] - 2)
        band = (inset > 3) & (abs(y + code_y) < half)
        code, corner = band & (x > code_x - half), band & (x < code_x - half - 4)
        self.codes = [code, code[::-1, ::-1]]
        self.corners = [corner, corner[::-1, ::-1]]
        self.corner = Rect.around(np.argwhere(corner)[:, ::-1])
        self.label = self.corner._replace(top=self.corner.top + 12, right=self.corner.left + 22)
        """Where the set's symbol and the deck's name are printed."""
        self.outside_codes = self.card & ~self.codes[0] & ~self.codes[1]


@cache
def zones_of(shape: CardShape) -> Zones:
    return Zones(shape)


@dataclass(frozen=True)
class Looks:
    """Shares from 0 to 1, each of the part that is in view; None where too little of it is.

    Something that is plainly not paper is not measured beyond its `rim`.
    """

    in_view: float
    white: float
    """The paper's brightness, from 0 to 255."""
    paper: float
    rim: float
    """Free of ink, with the lanes between the frame and the codes."""
    in_frame: float = 1
    grain: float = 0
    """How uneven the rim is, in grey levels."""
    inks: tuple[float, ...] = ()
    """Of the face and the two corners, as far as they are in view."""
    darkest: float = 0
    """The strength of its darkest ink, in the measure of `INK`."""
    symmetry: float = 0
    """The correlation between the two corners, which are printed alike."""
    frame: tuple[float | None, ...] = (None,) * 4
    """For the top, right, bottom and left, how much of the line shows."""
    drops: tuple[float | None, ...] = ()
    """How much of each side has something darker than paper beyond it."""
    surround_ink: float = 0
    striped: float = 0
    """How nearly all its marks run one way."""

    @property
    def marked(self) -> int:
        return sum(ink > LEAST_INK_SHARE for ink in self.inks)

    @property
    def framing(self) -> float:
        """How much of the frame shows. Its long sides count double, and one line alone could be anything."""
        top, right, bottom, left = self.frame
        lying, upright = measured((top, bottom)), measured((left, right))
        if not lying or len(lying + upright) < 2:
            return 0
        return min(mean(2 * lying + upright), 1.3 * mean(lying))


def examine(view: Overhead, card: Located, mask: Image, zones: Zones) -> Looks | None:
    """Measure the part of a supposed card that the mask leaves in view. None when that is next to nothing."""
    seen = view.cut(mask, card, zones.size, CLOSE_PX_PER_WIDTH)
    grey = view.picture(card, zones.size, CLOSE_PX_PER_WIDTH)
    body = grey[zones.card & seen]
    if len(body) < LEAST_IN_VIEW * np.count_nonzero(zones.card):
        return None

    def share(truth: Array, zone: Array, least: float = 0.05) -> float | None:
        part = zone & seen
        count = np.count_nonzero(part)
        return np.count_nonzero(truth & part) / count if count >= least * np.count_nonzero(zone) else None

    in_view = len(body) / np.count_nonzero(zones.card)
    # Glare is brighter than paper, unless the paper is blown out too.
    if np.count_nonzero(body < BLOWN_OUT) > 0.45 * len(body):
        body = body[body < BLOWN_OUT]
    white = float(np.partition(body, len(body) * 3 // 4)[len(body) * 3 // 4])
    soft = cv2.GaussianBlur(grey, (3, 3), 0.7)
    ground, strokes = ground_and_strokes(soft, CLOSE_PX_PER_WIDTH)
    lit, ink = ground > DIMMEST * white, strokes > INK
    paper = share((soft > PAPER * np.minimum(ground, white)) & lit, zones.outside_codes) or 0
    rim = share(~ink & lit, zones.rim) or 0
    if paper < LEAST_PAPER or rim < LEAST_RIM:
        return Looks(in_view, white, paper, rim)
    level = grey.astype(np.float32)
    views = ((level, seen), (level.T[::-1], seen.T[::-1]), (level[::-1], seen[::-1]), (level.T, seen.T))
    frame, drops = zip(*(_side(*views[turn], white, zones, turn) for turn in range(4)), strict=True)
    marks = np.sort(strokes[zones.card & seen], kind="stable")
    faint = strokes > min(max(4 * int(marks[len(marks) // 2]), FAINT_INK), INK)
    inks = (share(faint, zones.face, 0.15), *(share(faint, corner, 0.3) for corner in zones.corners))
    return Looks(
        in_frame=float(view.cut(view.in_frame, card, zones.size, CLOSE_PX_PER_WIDTH)[zones.card].mean()),
        in_view=in_view,
        white=white,
        paper=paper,
        rim=rim,
        grain=_grain(level, seen),
        inks=tuple(measured(inks)),
        darkest=float(marks[-len(marks) // 80]),
        symmetry=_symmetry(strokes * seen, zones)
        if min(ink or 0 for ink in inks[1:]) > LEAST_INK_SHARE
        else 0,
        frame=frame,
        drops=drops,
        surround_ink=share(ink & (ground > PAPER * white), zones.surround) or 0,
        striped=_striped(strokes, zones.outside_codes & seen),
    )


def _striped(strokes: Image, where: Array) -> float:
    inner = cv2.erode(where.astype(np.uint8), square(5)) > 0
    slopes = cv2.Sobel(strokes, cv2.CV_32F, 1, 0)[inner] + 1j * cv2.Sobel(strokes, cv2.CV_32F, 0, 1)[inner]
    return float(abs((slopes**2).sum()) / ((abs(slopes) ** 2).sum() + 1))


def _grain(level: Array, seen: Array) -> float:
    inset, steps = SURROUND_PX + 2, []
    for picture, shown in ((cv2.blur(level, (3, 2)), seen), (cv2.blur(level, (2, 3)).T, seen.T)):
        rims = picture[[inset, -inset], inset + 1 : -inset - 1]
        steps.append(abs(rims[:, 4:] - rims[:, :-4])[shown[[inset, -inset], inset + 3 : -inset - 3]])
    every = np.concatenate(steps)
    return float(np.partition(every, len(every) * 2 // 3)[len(every) * 2 // 3]) if len(every) else 0


def _symmetry(strokes: Image, zones: Zones) -> float:
    one, other = strokes[zones.corner.slices], cv2.flip(strokes, -1)[zones.corner.grown(_SLACK_PX + 1).slices]
    return float(cv2.matchTemplate(other, one, cv2.TM_CCOEFF_NORMED).max())


def _side(
    level: Array, seen: Array, white: float, zones: Zones, turn: int
) -> tuple[float | None, float | None]:
    """The frame and the drop at the top of a card that has been given this many quarter turns."""
    half, reach = zones.frame[::-1] if turn % 2 else zones.frame
    row, middle = level.shape[0] // 2 - reach - 1, level.shape[1] // 2
    count = (2 * half - 4) // _STRETCH_PX
    span = slice(middle - count * _STRETCH_PX // 2, middle + count * _STRETCH_PX // 2)
    stretches = level[row - 4 : row + 5, span].reshape(9, count, _STRETCH_PX)
    means = stretches @ _MEAN
    beside = np.minimum(np.maximum(means[:-4], means[1:-3]), np.maximum(means[3:-1], means[4:]))
    depths = 1 - means[2:-2] / np.maximum(beside, 1)
    # Writing is deeper than the frame's line, and wavers along its length.
    wavering = np.sqrt((stretches[2:-2] - means[2:-2, :, None]) ** 2 @ _MEAN) / np.maximum(beside, 1)
    line = (
        (depths > LINE_DEPTHS[0])
        & (depths < LINE_DEPTHS[1])
        & (wavering < 0.8 * depths)
        & (beside > DIMMEST * white)
    )
    shown = seen[row, span].reshape(count, -1).all(axis=1)
    straight = (line[:-2] | line[1:-1] | line[2:])[:, shown].sum(axis=1).max()

    inner = slice(SURROUND_PX + 2, -SURROUND_PX - 2)
    outside, inside = (
        level[SURROUND_PX - 4 : SURROUND_PX, inner].min(axis=0),
        level[SURROUND_PX : SURROUND_PX + 4, inner].max(axis=0),
    )
    edge = seen[SURROUND_PX - 2 : SURROUND_PX + 3, inner].all(axis=0) & (inside > DIMMEST * white)
    return (
        straight / shown.sum() if shown.sum() >= 2 else None,
        float((outside < PAPER * inside)[edge].mean()) if edge.sum() >= 12 else None,
    )


def measured(shares: tuple[float | None, ...]) -> list[float]:
    return [share for share in shares if share is not None]


def mean(shares: list[float]) -> float:
    return sum(shares) / len(shares)
