"""A workbook stores 50% as 0.5 and 3:4 as a time. This rebuilds the text from the value and its format."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from assistant.sheets.model import Origin

# Spreadsheets keep fifteen digits; any more are the noise of binary fractions.
_KEPT = Context(prec=15)
_WIDE = Context(prec=700, rounding=ROUND_HALF_UP)
_LARGEST_DENOMINATOR = 10_000
# A decimal longer than this was calculated, not typed.
_TYPED_PLACES = 9


class Content(NamedTuple):
    text: str
    origin: Origin = Origin.TEXT
    detail: str = ""


@dataclass(frozen=True)
class Style:
    """How a number is shown."""

    places: tuple[int, int] | None = None
    """The fewest and most decimal places, or None for as many as it has."""
    digits: int = 1
    """The fewest digits before the point."""
    grouped: bool = False
    percent: bool = False
    scientific: bool = False
    before: str = ""
    after: str = ""


def number(value: float, style: Style) -> Content:
    exact = _KEPT.create_decimal(repr(value)).scaleb(2 if style.percent else 0).normalize()
    if style.scientific:
        mantissa, exponent = f"{exact:E}".split("E")
        return Content(f"{mantissa} × 10^{int(exponent)}", Origin.NUMBER)

    def written(digits: str) -> str:
        return f"{'-' * (exact < 0)}{style.before}{digits}{'%' * style.percent}{style.after}".strip()

    fewest, most = style.places or (0, _places(exact))
    # Spreadsheets choose two places by themselves for a typed percent, and show 12.5% as 12.50%.
    if style.percent and style.places == (2, 2):
        fewest = 0
    rounded = abs(exact).quantize(Decimal(1).scaleb(-most), context=_WIDE)
    shown = written(_digits(rounded, fewest, style))
    if rounded == abs(exact):
        return Content(shown, Origin.NUMBER)
    if _places(exact) > _TYPED_PLACES and (simple := _simple(abs(exact))):
        return Content(written(_fraction(simple, mixed=True)), Origin.ROUNDED, shown)
    return Content(written(_digits(abs(exact), fewest, style)), Origin.ROUNDED, shown)


def fraction(value: float, *, mixed: bool, denominator: int | None = None) -> Content:
    """The fraction that the cell holds, even where its format is too narrow and shows a near one."""
    sign = "-" * (value < 0)
    exact = _simple(abs(_KEPT.create_decimal(repr(value))))
    if exact is None:
        return Content(number(value, Style()).text, Origin.ROUNDED, "a fraction")
    if denominator and denominator % exact.denominator == 0:
        return Content(sign + _fraction(exact, mixed, denominator), Origin.NUMBER)
    return Content(sign + _fraction(exact, mixed), Origin.FRACTION)


def time(seconds: float) -> Content:
    """Without the zeros that a clock adds, so that 3:04:00 is the 3:4 that was typed."""
    minutes, rest = divmod(round(abs(seconds), 3), 60)
    hours, minutes = divmod(int(minutes), 60)
    parts = [hours, minutes, rest] if rest else [hours, minutes]
    # 1:2.5 is taken for minutes and seconds.
    if rest % 1 and not hours:
        del parts[0]
    return Content("-" * (seconds < 0) + ":".join(f"{part:g}" for part in parts), Origin.TIME)


def formula(source: str, result: Content | None) -> Content:
    """A formula's result, unless it was never meant to be a formula."""
    if literal := re.fullmatch('"([^"]*)"', source):
        return Content(literal[1])
    failed = result is None or result.origin is Origin.ERROR
    arithmetic = re.fullmatch(r"[-+*/^().,%\d ]+", source)
    refers = re.search(r"[A-Z]\$?\d|[A-Z]{2}\(|[\[!]", source)
    if source.startswith(("-", "+")) and (arithmetic or (failed and not refers)):
        return Content(source, Origin.SIGNED, result.text if result else "")
    if result is None:
        return Content(f"={source}", Origin.ERROR)
    if arithmetic and result.origin is Origin.NUMBER:
        return Content(result.text, Origin.WORKED_OUT, source)
    return result


def scripted(runs: list[tuple[str, str]]) -> str:
    """Join runs of text, each with its mark: ^ for raised, _ for lowered, or none. So x² is not x2."""
    merged: list[tuple[str, str]] = []
    for mark, text in filter(lambda run: run[1], runs):
        # LibreOffice raises the ending of 3rd by itself.
        mark = "" if text.strip() in ("", "st", "nd", "rd", "th") else mark
        if merged and merged[-1][0] == mark:
            text = merged.pop()[1] + text
        merged.append((mark, text))
    text = "".join(
        f"{mark}({text.strip()}){' ' * text.endswith(' ')}" if mark else text for mark, text in merged
    )
    if not any(mark for mark, _ in merged):
        return text
    # A raised top over a lowered bottom is a hand-made fraction.
    text = re.sub(r"\^\((\w+)\)[/⁄]_\((\w+)\)", r" \1/\2", text)
    return re.sub(r"([_^])\(([0-9]+|[A-Za-z])\)(?![\w.])", r"\1\2", text)


def _places(value: Decimal) -> int:
    return max(0, -int(value.normalize().as_tuple().exponent))


def _digits(value: Decimal, fewest_places: int, style: Style) -> str:
    text = f"{value:{',' * style.grouped}.{max(fewest_places, _places(value))}f}"
    whole, point, places = text.partition(".")
    whole = "" if whole == "0" and places and not style.digits else whole.zfill(style.digits)
    return whole + point + places


def _simple(value: Decimal) -> Fraction | None:
    near = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    return near if abs(near - Fraction(value)) <= Fraction(value) / 10**12 else None


def _fraction(value: Fraction, mixed: bool, denominator: int | None = None) -> str:
    bottom = denominator or value.denominator
    whole, top = divmod(int(value * bottom), bottom) if mixed else (0, int(value * bottom))
    if not top:
        return str(whole)
    return f"{whole} {top}/{bottom}" if whole else f"{top}/{bottom}"
