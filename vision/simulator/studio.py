"""Film a table. Only what has moved is repainted, so a frame of a long game costs little."""

import math
from collections.abc import Sequence
from copy import deepcopy
from functools import cache, lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from vision.images import Array, Image, Rect, merged, to_colour, to_grey
from vision.simulator.conditions import CONDITIONS, Condition
from vision.simulator.items import Card, Glare, Hand, Item, Thumb
from vision.simulator.lens import Lens
from vision.simulator.textures import Texture, card_size_mm, texture_of
from vision.simulator.tops import table_top

_GAMMA = 2.2
_JPEG_BLOCK_PX = 16
_NOISE_SLACK_PX = 64
_SHARPEN_SIGMA_PX = 1.2
_KEPT_TEXTURES = 256


class _Sprite(NamedTuple):
    rect: Rect
    pixels: Image
    """Already multiplied by the item's opacity."""
    behind: Array
    """How much of what lies behind shows through, after the item's shadow."""


class Studio:
    """One camera over one table. The same seed and the same calls give the same frames.

    Frames cycle through `takes` patterns of sensor noise, kept, JPEG and all, until something moves.
    """

    def __init__(
        self,
        condition: Condition = CONDITIONS["desk"],
        table: str | Image = "wood",
        seed: int = 0,
        takes: int = 3,
    ) -> None:
        self.condition = condition
        self._seed, self._takes = seed, takes
        self._frame = Rect(0, 0, *condition.size)
        self._top, rng = _named_top(table, seed) if isinstance(table, str) else _top(table, seed)
        rng = deepcopy(rng)  # The next studio with this seed must find it unspent.
        self._light = _lighting(condition, rng)
        self._blur = _blur_kernel(condition, rng)
        self._shadow = rng.uniform(0, 0.25)
        spots = rng.uniform(-0.4, 0.4, (condition.glare_spots, 2)) * condition.size / condition.size[0]
        self._glare = [Glare(x, y) for x, y in (spots * condition.view_mm).tolist()]
        self._noise_offsets = rng.integers(0, _NOISE_SLACK_PX, (takes, 2)).tolist()
        self._throw = condition.shadow_mm * condition.size[0] / condition.view_mm
        self._sun = rng.uniform(0, 2 * math.pi)
        self._textures: dict[object, tuple[Item, Texture]] = {}
        self._aim, self._roll, self._gain, self._grey = (0.0, 0.0), condition.roll_deg, 1.0, False
        self._count = 0
        self._lens = _lens(condition, self._aim, self._roll)
        self._bare: Image | None = None

    def bump(self, x_mm: float, y_mm: float, roll_deg: float = 0) -> None:
        """Knock the camera, which stays where it is knocked to."""
        self._aim, self._roll = (self._aim[0] + x_mm, self._aim[1] + y_mm), self._roll + roll_deg
        self._lens = _lens(self.condition, self._aim, self._roll)
        self._bare = None

    def expose(self, gain: float) -> None:
        """Make later frames this many times as bright as the first."""
        self._gain, self._bare = gain, None

    def outline(self, card: Card) -> Array:
        """The card's true corners in pixels."""
        return self._corners(card, card_size_mm(card, self.condition), (0.5, 0.5))

    def film(self, items: Sequence[Item], grey: bool = False) -> Image:
        """The next frame. Later items lie on top of earlier ones."""
        if self._bare is None or grey != self._grey:
            self._grey = grey
            self._start()
        self._repaint([*items, *self._glare])
        take = self._count % self._takes
        self._count += 1
        if take not in self._developed:
            self._developed[take] = (np.empty_like(self._scene), [self._frame])
        frame, stale = self._developed[take]
        for rect in merged(stale):
            frame[rect.slices] = self._develop(rect, take)
        stale.clear()
        return frame.copy()

    def _start(self) -> None:
        x, y = self._lens.seen(self._frame, 0)
        scale = self._top.shape[1] / (1.3 * self.condition.view_mm)
        top = to_grey(self._top) if self._grey else self._top
        x, y = x * scale + top.shape[1] / 2, y * scale + top.shape[0] / 2
        self._bare = cv2.remap(top, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        self._scene = np.empty_like(self._bare)
        self._sprites: dict[Item, _Sprite] = {}
        self._developed: dict[int, tuple[Image, list[Rect]]] = {}
        self._unpainted = [self._frame]

    def _repaint(self, items: list[Item]) -> None:
        assert self._bare is not None
        before = self._sprites
        self._sprites = {item: before.get(item) or self._sprite(item) for item in items}
        stayed = zip(
            (item for item in before if item in self._sprites),
            (item for item in self._sprites if item in before),
            strict=True,
        )
        moved = (before.keys() ^ self._sprites.keys()) | {old for old, new in stayed if old != new}
        reach = len(self._blur) // 2 + 1
        rects = [(before.get(item) or self._sprites[item]).rect for item in moved]
        dirty = [_on_blocks(rect.grown(reach)).within(self._frame) for rect in rects if not rect.empty]
        things = [sprite for item, sprite in self._sprites.items() if not isinstance(item, Glare)]
        reflections = [sprite for item, sprite in self._sprites.items() if isinstance(item, Glare)]
        for rect in merged(dirty + self._unpainted):
            wide = rect.grown(reach).within(self._frame)
            canvas = self._bare[wide.slices].copy()
            for sprite in things:
                _paint(canvas, wide, sprite)
            light = self._light[wide.slices]
            canvas = cv2.multiply(canvas, light if self._grey else to_colour(light), scale=self._gain / 200)
            for sprite in reflections:
                _paint(canvas, wide, sprite)
            self._scene[rect.slices] = cv2.filter2D(canvas, -1, self._blur)[rect.relative_to(wide).slices]
            for _, stale in self._developed.values():
                stale.append(rect)
        self._unpainted = []

    def _develop(self, rect: Rect, take: int) -> Image:
        condition = self.condition
        wide = rect.grown(4).within(self._frame)
        x, y = self._noise_offsets[take]
        noise = _noise(condition.size, condition.noise, self._grey)[y:, x:]
        image = cv2.add(self._scene[wide.slices], noise[wide.slices], dtype=cv2.CV_8U)
        if condition.sharpen:
            soft = cv2.GaussianBlur(image, (7, 7), _SHARPEN_SIGMA_PX)
            image = cv2.addWeighted(image, 1 + condition.sharpen, soft, -condition.sharpen, 0)
        image = image[rect.relative_to(wide).slices]
        if condition.jpeg is None:
            return image
        packed = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, condition.jpeg])[1]
        return np.asarray(cv2.imdecode(packed, cv2.IMREAD_UNCHANGED))

    def _texture(self, item: Item) -> Texture:
        height = self._lens.position[2]
        nearer = round(height / max(height - _pose(item)[1], 0.1 * height), 1)
        key: object = item
        if isinstance(item, Card):
            key = (id(item.image), item.width_mm, item.ink, nearer)
        elif isinstance(item, Hand | Thumb):
            key = (type(item), item.tone)
        if key not in self._textures:
            if len(self._textures) >= _KEPT_TEXTURES:
                del self._textures[next(iter(self._textures))]
            px_per_mm = nearer * self.condition.size[0] / self.condition.view_mm
            # The item is kept too, so that no other image can take its image's id.
            self._textures[key] = item, texture_of(item, self.condition, px_per_mm)
        return self._textures[key][1]

    def _corners(self, item: Item, size_mm: tuple[float, float], anchor: tuple[float, float]) -> Array:
        return self._project(item, (np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) - anchor) * size_mm)

    def _project(self, item: Item, own_mm: Array) -> Array:
        angle, height, lean = _pose(item)
        across, along = own_mm[:, 0], own_mm[:, 1] * math.cos(lean)
        x = item.x_mm + across * math.cos(angle) - along * math.sin(angle)
        y = item.y_mm + across * math.sin(angle) + along * math.cos(angle)
        return self._lens.project(np.stack([x, y, height - own_mm[:, 1] * math.sin(lean)], axis=1))

    def _sprite(self, item: Item) -> _Sprite:
        pixels, (width, length), anchor = self._texture(item)
        grid = np.mgrid[0:1:2j, 0:1:9j].reshape(2, -1).T
        rect = Rect.around(self._project(item, (grid - anchor) * (width, length)))
        rect = rect.grown(6 + math.ceil(3 * self._throw)).within(self._frame)
        if rect.empty:
            return _Sprite(rect, pixels, pixels)
        angle, height, lean = _pose(item)
        curl = 0.0
        if isinstance(item, Card) and self.condition.curl_mm:
            own = np.random.default_rng([self._seed, *(item.code or "").encode()])
            curl = self.condition.curl_mm * own.uniform(0.3, 1)
        surface: float | Array = height
        for _ in range(4 if curl or lean else 1):
            x, y = self._lens.seen(rect, surface)
            x, y = x - float(item.x_mm), y - float(item.y_mm)
            u = (x * math.cos(angle) + y * math.sin(angle)) / float(width)
            v = (y * math.cos(angle) - x * math.sin(angle)) / float(length * math.cos(lean))
            if curl or lean:
                rise = 4 * curl * np.minimum(u * u, 0.3) - np.clip(v, -0.6, 0.6) * length * math.sin(lean)
                surface = (height + rise).astype(np.float32)
        u, v = (u + anchor[0]) * pixels.shape[1] - 0.5, (v + anchor[1]) * pixels.shape[0] - 0.5
        warped = cv2.remap(pixels, u, v, cv2.INTER_LINEAR)
        opacity = cv2.extractChannel(warped, 3).astype(np.float32) / 255
        behind = 1 - opacity
        if not isinstance(item, Glare):
            behind *= 1 - self._shadow_of(opacity)
        colour = cv2.cvtColor(warped, cv2.COLOR_BGRA2GRAY if self._grey else cv2.COLOR_BGRA2BGR)
        return _Sprite(rect, colour, behind if self._grey else to_colour(behind))

    def _shadow_of(self, opacity: Array) -> Array:
        if not self._throw:
            return np.asarray(float(self._shadow) * cv2.blur(opacity, (5, 5), anchor=(3, 3)))
        step = self._throw * np.array([math.cos(self._sun), math.sin(self._sun)])
        thrown = cv2.warpAffine(opacity, np.column_stack([np.eye(2), step]), opacity.shape[::-1])
        return np.asarray((0.15 + float(self._shadow)) * cv2.GaussianBlur(thrown, (0, 0), 0.6 * self._throw))


def _top(table: str | Image, seed: int) -> tuple[Image, np.random.Generator]:
    """The table's top, and the seed's generator as drawing it left it."""
    rng = np.random.default_rng(seed)
    return table_top(table, rng), rng


# Making these costs as much as filming a frame, and studios that are alike can share them.
_named_top = lru_cache(maxsize=6)(_top)
_lens = lru_cache(maxsize=2)(Lens)


def _pose(item: Item) -> tuple[float, float, float]:
    """Angle, height and lean, in radians and millimetres."""
    angle = 0 if isinstance(item, Glare) else item.angle_deg
    height = item.height_mm if isinstance(item, Card | Hand | Thumb) else 0
    return math.radians(angle), float(height), math.radians(item.lean_deg if isinstance(item, Card) else 0)


def _paint(canvas: Image, where: Rect, sprite: _Sprite) -> None:
    common = sprite.rect.within(where)
    if not common.empty:
        own, under = common.relative_to(sprite.rect).slices, common.relative_to(where).slices
        shaded = cv2.multiply(canvas[under], sprite.behind[own], dtype=cv2.CV_8U)
        canvas[under] = cv2.add(shaded, sprite.pixels[own])


def _on_blocks(rect: Rect) -> Rect:
    left, top, right, bottom = (value // _JPEG_BLOCK_PX * _JPEG_BLOCK_PX for value in rect)
    return Rect(left, top, right + _JPEG_BLOCK_PX, bottom + _JPEG_BLOCK_PX)


def _lighting(condition: Condition, rng: np.random.Generator) -> Image:
    """Brightness at each pixel, with 200 for full light."""
    y, x = np.mgrid[-1:1:270j, -1:1:480j]
    slope = rng.uniform(-0.06, 0.06, 2)
    light = (1 + slope[0] * x + slope[1] * y - 0.06 * (x * x + y * y)) * condition.light ** (1 / _GAMMA)
    shade = np.ones_like(light)
    for _ in range(condition.shadows):
        angle, offset = rng.uniform(0, math.pi), rng.uniform(-0.7, 0.7)
        band = abs(x * math.cos(angle) + y * math.sin(angle) - offset) < rng.uniform(0.08, 0.25)
        shade[band] = np.minimum(shade[band], rng.uniform(0.45, 0.65))
    return np.asarray(cv2.resize(cv2.convertScaleAbs(light * shade, alpha=200), condition.size))


def _blur_kernel(condition: Condition, rng: np.random.Generator) -> Array:
    reach = math.ceil(2.5 * condition.blur_px + condition.motion_px / 2)
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    angle, spread = rng.uniform(0, math.pi), 2 * max(condition.blur_px, 0.3) ** 2
    steps = np.linspace(-0.5, 0.5, 15)[:, None, None] * condition.motion_px
    kernel = np.exp(-((x - steps * math.cos(angle)) ** 2 + (y - steps * math.sin(angle)) ** 2) / spread).sum(
        0
    )
    return np.asarray(kernel / kernel.sum(), np.float32)


@cache
def _noise(size: tuple[int, int], sigma: float, grey: bool) -> Array:
    shape = (size[1] + _NOISE_SLACK_PX, size[0] + _NOISE_SLACK_PX)
    field = np.rint(np.random.default_rng(0).standard_normal(shape, np.float32) * sigma).astype(np.int8)
    return np.asarray(field if grey else np.repeat(field[..., None], 3, axis=2))
