"""Things on the table. Millimetres count from the middle of the view, y downwards; angles run clockwise."""

from dataclasses import dataclass, field

from vision.images import Image


@dataclass(frozen=True)
class Card:
    """Placed by its centre. A face-down card is the back's image with no code."""

    image: Image = field(compare=False, repr=False)
    x_mm: float
    y_mm: float
    angle_deg: float = 0
    height_mm: float = 0
    code: str | None = None
    width_mm: float = 63
    lean_deg: float = 0
    """How far a held card is tipped about its width."""
    ink: float = 1
    """The share of its print that has not washed out."""
    # Arrays cannot be compared or hashed, so cards are the same when they share one array.
    _picture: int = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_picture", id(self.image))


@dataclass(frozen=True)
class Hand:
    """Placed by its fingertips. At no angle, the arm comes from the bottom of the view."""

    x_mm: float
    y_mm: float
    angle_deg: float = 0
    height_mm: float = 30
    tone: int = 0


@dataclass(frozen=True)
class Thumb:
    """Placed by the middle of its last joint."""

    x_mm: float
    y_mm: float
    angle_deg: float = 0
    height_mm: float = 0
    tone: int = 0


@dataclass(frozen=True)
class Pencil:
    x_mm: float
    y_mm: float
    angle_deg: float = 0


@dataclass(frozen=True)
class Paper:
    x_mm: float
    y_mm: float
    angle_deg: float = 0
    size_mm: tuple[float, float] = (148, 210)
    written: bool = True


@dataclass(frozen=True)
class Glare:
    """A blown-out reflection."""

    x_mm: float
    y_mm: float
    across_mm: float = 35


Item = Card | Hand | Thumb | Pencil | Paper | Glare
