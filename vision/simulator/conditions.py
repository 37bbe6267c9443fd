"""The camera, the light and the printer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Condition:
    size: tuple[int, int] = (1920, 1080)
    view_mm: float = 800
    """How much table the frame's middle row spans."""
    tilt_deg: float = 10
    roll_deg: float = 0
    field_deg: float = 65
    distortion: float = 0
    """How much further out the frame's corner looks than a perfect lens's would; positive is barrel."""
    mirror: bool = False
    blur_px: float = 0.8
    motion_px: float = 0
    noise: float = 3
    sharpen: float = 0.6
    jpeg: int | None = 80
    light: float = 1
    """The share of full light, before the camera's gamma."""
    shadows: int = 0
    glare_spots: int = 0
    toner: float = 0.1
    """How light the printer's black is, from 0 to 1."""
    stock: tuple[float, float, float] = (1, 1, 1)
    """The colour of the card, as shares of white paper's blue, green and red."""
    shadow_mm: float = 0
    """How far each thing throws a shadow. With none, it has only a faint line where it meets the table."""
    ink_spread_mm: float = 0
    print_scale: float = 1
    curl_mm: float = 0
    """The most that a card's edges lift."""
    showing_mm: float | None = None
    """For whoever lays the cards: how much of each shows in a fan, or None for side by side."""


CONDITIONS = {
    "desk": Condition(),
    "wide": Condition(view_mm=1200),
    "tilted": Condition(size=(1280, 720), tilt_deg=35, noise=5, jpeg=70),
    "far": Condition(size=(1280, 720), view_mm=1100),
    "soft": Condition(blur_px=1.5),
    "dim": Condition(light=1 / 6, shadows=3, noise=7, jpeg=65),
    "glare": Condition(glare_spots=5),
    "fanned": Condition(showing_mm=34),
    "mirror": Condition(mirror=True),
}
