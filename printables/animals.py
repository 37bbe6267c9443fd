"""The players' animals and the discard pile's sign. Each is a drawing in `drawings/`."""

import re
from functools import cache
from pathlib import Path

from printables.errors import PrintError

_DRAWINGS = Path(__file__).parent / "drawings"
_COLOUR = re.compile(r"#([0-9a-f]{6})")

# Without colour, the drawings are line art: a large dark patch costs toner and can be taken for a code.
_INK_BELOW = 60
_SHADE_BELOW = 150
_SHADE = "#d4d4d4"


@cache
def animal_svg(name: str, colour: bool = True) -> str:
    """A square drawing, one em wide, that can be put straight into a page."""
    if name not in {path.stem for path in _DRAWINGS.glob("*.svg")}:
        raise PrintError(f"There is no marker called “{name}”.")
    drawing = (_DRAWINGS / f"{name}.svg").read_text(encoding="utf-8").strip()
    drawing = drawing.replace("<svg ", f'<svg width="1em" height="1em" role="img" aria-label="{name}" ', 1)
    return drawing if colour else _COLOUR.sub(_plain, drawing)


def _plain(colour: re.Match[str]) -> str:
    red, green, blue = bytes.fromhex(colour[1])
    lightness = 0.3 * red + 0.59 * green + 0.11 * blue
    if lightness < _INK_BELOW:
        return "#000000"
    return _SHADE if lightness < _SHADE_BELOW else "#ffffff"
