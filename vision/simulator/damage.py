"""What children and years do to a card's two codes."""

from typing import Literal, get_args

import cv2
import numpy as np

from vision.codes.codebook import CardShape
from vision.images import Image

Damage = Literal["smudge", "scribble", "blank", "blot", "sticker", "tear"]
DAMAGES: tuple[Damage, ...] = get_args(Damage)


def spoil(image: Image, shape: CardShape, damage: Damage, rng: np.random.Generator) -> Image:
    """A copy of a card's image with both codes ruined."""
    left, top, width, height = (round(mm * image.shape[1] / shape.width_mm) for mm in shape.code)
    for _ in range(2):
        image = cv2.rotate(image, cv2.ROTATE_180)
        spill = round(width * rng.uniform(0.02, 0.12))
        code = image[top - spill : top + height + spill, left - spill : left + width + spill]
        side = code.shape[0]
        if damage == "smudge":
            code[:] = cv2.GaussianBlur(code, (0, 0), side * rng.uniform(0.08, 0.2))
        elif damage == "scribble":
            strokes = rng.integers(0, side, (26, 2)).astype(np.int32)
            cv2.polylines(code, [strokes], False, (int(rng.integers(0, 90)),) * 3, max(2, side // 9))
        elif damage == "blot":
            cv2.circle(code, (side // 2, side // 2), side // 2, (int(rng.integers(0, 120)),) * 3, cv2.FILLED)
        elif damage == "tear":
            code[side // 3 :, : 3 * side // 4] = 255
        else:
            code[:] = 255 if damage == "blank" else rng.integers(120, 230)
    return image
