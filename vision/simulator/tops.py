"""Table tops: drawn ones by name, and real ones from photographs."""

from pathlib import Path

import cv2
import numpy as np

from vision.errors import VisionError
from vision.images import Image, to_colour
from vision.simulator.textures import PAPER_WHITE
from vision.sources.photos import load_photo

TOP_PX = (1200, 800)
_CROPS_ACROSS = 4


def table_top(table: str | Image, rng: np.random.Generator) -> Image:
    def mottle(columns: int, rows: int) -> Image:
        return cv2.resize(
            rng.standard_normal((rows, columns), np.float32), TOP_PX, interpolation=cv2.INTER_CUBIC
        )

    if not isinstance(table, str):
        return cv2.resize(to_colour(table), TOP_PX, interpolation=cv2.INTER_LINEAR)
    x, y = np.arange(TOP_PX[0], dtype=np.float32), np.arange(TOP_PX[1], dtype=np.float32)[:, None]
    if table == "dark":
        colour, shade = (48, 52, 44), 1 + 0.06 * mottle(300, 200) + 0.08 * mottle(6, 4)
    elif table == "white":
        white = int(rng.integers(PAPER_WHITE - 14, PAPER_WHITE + 5))
        colour, shade = (white, white, white), 1 + 0.004 * mottle(300, 200) + 0.008 * mottle(6, 4)
    elif table == "wood":
        rings = np.sin(y * (260 / TOP_PX[1]) + 5 * mottle(5, 9))
        colour, shade = (84, 130, 176), 1 + 0.09 * rings + 0.07 * mottle(24, 420) + 0.06 * mottle(4, 8)
    elif table == "speckled":
        colour, shade = (198, 204, 208), 1 + 0.05 * mottle(600, 400) + 0.03 * mottle(40, 30)
    elif table == "checked":
        side = rng.uniform(8, 24)
        dyed = (x // side % 2 + y // side % 2) / 2
        return np.asarray(np.rint(230 - dyed[..., None] * rng.uniform(20, 170, 3)), np.uint8)
    else:
        raise VisionError(
            f"There is no {table!r} table. Choose dark, wood, white, speckled or checked, or give an image."
        )
    return cv2.merge([cv2.convertScaleAbs(shade, alpha=value) for value in colour])


def photographed_tops(folder: Path) -> list[Image]:
    """A top from each photo: its darkest part, where no paper is likely to lie, mirrored to fill a table."""
    tops = []
    for path in sorted(folder.iterdir()):
        photo = load_photo(path)
        rows, columns = (side // _CROPS_ACROSS for side in photo.shape[:2])
        crops = [
            photo[down * rows : (down + 1) * rows, across * columns : (across + 1) * columns]
            for down in range(_CROPS_ACROSS)
            for across in range(_CROPS_ACROSS)
        ]
        crop = min(crops, key=lambda crop: float(np.percentile(crop.min(axis=2), 99.8)))
        tops.append(np.pad(crop, ((0, 3 * rows), (0, 5 * columns), (0, 0)), mode="symmetric"))
    return tops
