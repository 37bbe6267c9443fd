"""Runs the templates in `typst/`. Data goes in as JSON, so a user's text is never read as markup."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Literal

import typst

from printables.errors import PrintError

TEMPLATES = Path(__file__).parent / "typst"
PT_PER_MM = 72 / 25.4

Progress = Callable[[int, int], None]
"""Told how many steps are done, and how many there are."""


def pages(template: str, data: object, form: Literal["pdf", "png", "svg"], dpi: float = 300) -> list[bytes]:
    """A picture of each page, or the one PDF that holds them all."""
    try:
        made = _compiler(template, data).compile(format=form, ppi=dpi, pdf_tags=False)
    except typst.TypstError as error:
        raise _refusal(error) from error
    assert made is not None
    return made if isinstance(made, list) else [made]


def answer(template: str, data: object) -> Any:
    """The value that a template labels `<answer>`."""
    try:
        return json.loads(_compiler(template, data).query("<answer>", field="value", one=True))
    except RuntimeError as error:
        raise _refusal(error) from error


def has_glyphs(text: str) -> bool:
    """Typst prints a missing glyph as a box in silence, unless it is asked for an archival PDF."""
    try:
        _compiler("glyphs", text).compile(format="pdf", pdf_standards="a-2b", timestamp=0, pdf_tags=False)
    except typst.TypstError:
        return False
    return True


def _compiler(template: str, data: object) -> typst.Compiler:
    # A compiler serves one thread at a time. With the fonts shared, a new one costs very little.
    return typst.Compiler(
        TEMPLATES / f"{template}.typ", font_paths=_fonts(), sys_inputs={"data": json.dumps(data)}
    )


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


def _refusal(error: RuntimeError) -> PrintError:
    return PrintError(f"This could not be typeset ({error}). Try making the card's text simpler.")
