"""What the things on a table look like, before any camera."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.images import Image, to_colour
from vision.simulator.conditions import Condition
from vision.simulator.items import Card, Glare, Hand, Item, Paper, Pencil, Thumb

PAPER_WHITE = 238
_PROP_PX_PER_MM = 2
_SKIN_TONES = ((150, 175, 225), (105, 140, 190), (60, 85, 130), (185, 200, 238), (40, 52, 80))


class Texture(NamedTuple):
    pixels: Image
    """Blue, green, red and opacity; the colours are already multiplied by the opacity."""
    size_mm: tuple[float, float]
    anchor: tuple[float, float] = (0.5, 0.5)
    """The point that the item is placed by, as shares of its width and height."""


def texture_of(item: Item, condition: Condition, px_per_mm: float) -> Texture:
    match item:
        case Card():
            return _card(item, condition, px_per_mm)
        case Hand():
            return _hand(item.tone)
        case Thumb():
            pixels = _blank(26, 70)
            _limb(pixels, (13, 15), (13, 57), 24, _skin(item.tone))
            return Texture(pixels, (26, 70), (0.5, 0.25))
        case Pencil():
            pixels = _blank(170, 9)
            _limb(pixels, (20, 4.5), (165, 4.5), 7, (30, 190, 235, 255))
            _limb(pixels, (22, 4.5), (165, 4.5), 1, (20, 30, 30, 255))
            _limb(pixels, (8, 4.5), (18, 4.5), 4, (150, 190, 220, 255))
            _limb(pixels, (2, 4.5), (7, 4.5), 2, (40, 40, 40, 255))
            return Texture(pixels, (170, 9))
        case Paper():
            return _paper(item)
        case Glare():
            y, x = np.mgrid[-1:1:64j, -1:1:64j]
            spot = (255 * np.clip((1 - np.hypot(x, y)) * 3, 0, 1) ** 2).astype(np.uint8)
            pixels = cv2.merge([spot] * 4)
            return Texture(pixels, (1.5 * item.across_mm, 1.5 * item.across_mm))


def card_size_mm(card: Card, condition: Condition) -> tuple[float, float]:
    width = card.width_mm * condition.print_scale
    return width, width * card.image.shape[0] / card.image.shape[1]


def _card(card: Card, condition: Condition, px_per_mm: float) -> Texture:
    size = card_size_mm(card, condition)
    image = card.image
    if condition.ink_spread_mm:
        reach_px = condition.ink_spread_mm * image.shape[1] / size[0]
        steps = int(np.ceil(reach_px))
        spread = cv2.erode(image, np.ones((3, 3), np.uint8), iterations=steps)
        image = cv2.addWeighted(spread, reach_px / steps, image, 1 - reach_px / steps, 0)
    # A little finer than the camera's pixels, so that sampling it neither aliases nor blurs much.
    columns = min(image.shape[1], round(1.5 * px_per_mm * size[0]))
    image = cv2.resize(image, (columns, round(columns * size[1] / size[0])), interpolation=cv2.INTER_AREA)
    black = (1 - card.ink * (1 - condition.toner)) * PAPER_WHITE
    image = cv2.convertScaleAbs(image, alpha=(PAPER_WHITE - black) / 255, beta=black)
    dyed = cv2.transform(to_colour(image), np.diag(condition.stock))
    return Texture(cv2.cvtColor(dyed, cv2.COLOR_BGR2BGRA), size)


def _hand(tone: int) -> Texture:
    pixels, skin = _blank(130, 800), _skin(tone)
    _limb(pixels, (65, 160), (65, 800), 56, skin)
    _limb(pixels, (65, 105), (65, 130), 78, skin)
    for tip, knuckle in (((30, 26), 37), ((54, 9), 56), ((78, 13), 75), ((102, 34), 93)):
        _limb(pixels, tip, (knuckle, 90), 16, skin)
        _limb(pixels, tip, (tip[0], tip[1] + 3), 9, (*(min(255, value + 22) for value in skin[:3]), 255))
    _limb(pixels, (11, 88), (40, 135), 19, skin)
    _limb(pixels, (65, 330), (65, 800), 66, (120, 60, 40, 255))
    return Texture(pixels, (130, 800), (0.5, 0.01))


def _paper(paper: Paper) -> Texture:
    pixels = _blank(*paper.size_mm)
    pixels[:] = (PAPER_WHITE, PAPER_WHITE, PAPER_WHITE, 255)
    rng = np.random.default_rng(round(abs(paper.x_mm) + abs(paper.y_mm)))
    for y in range(40, pixels.shape[0] - 20, 28) if paper.written else ():
        a, b, c = rng.integers(2, 40, 3)
        line = f"{a}x + {b} = {c}   so x is {c - b}/{a}"[: rng.integers(6, 24)]
        cv2.putText(pixels, line, (24, y), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (90, 60, 50, 255), 1, cv2.LINE_AA)
    pixels[..., 3] = 255
    return Texture(pixels, paper.size_mm)


def _skin(tone: int) -> tuple[int, ...]:
    return (*_SKIN_TONES[tone % len(_SKIN_TONES)], 255)


def _blank(width_mm: float, height_mm: float) -> Image:
    return np.zeros((round(height_mm * _PROP_PX_PER_MM), round(width_mm * _PROP_PX_PER_MM), 4), np.uint8)


def _limb(
    pixels: Image, start: tuple[float, float], end: tuple[float, float], mm: float, colour: tuple[int, ...]
) -> None:
    a, b = ((round(x * _PROP_PX_PER_MM), round(y * _PROP_PX_PER_MM)) for x, y in (start, end))
    cv2.line(pixels, a, b, colour, round(mm * _PROP_PX_PER_MM))
