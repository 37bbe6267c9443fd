"""Numbers written in digits: separators, repeating decimals, mixed numbers and scientific notation."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from assistant.maths.limits import Unreadable
from assistant.maths.tree import Node, Num, Var, number, op
from printables.faces import Digits, Overbar, Row, Sign, Stack, Symbols


class Piece(NamedTuple):
    """Part of a card in symbols: what it means and how it looks."""

    node: Node
    face: Symbols
    kind: str = ""
    bare: Symbols | None = None
    """The face without its brackets, for places such as an exponent that need none."""
    factors: tuple[Piece, ...] = ()
    """The factors of an implied product."""
    start: int = 0

    @property
    def unwrapped(self) -> Symbols:
        return self.bare or self.face


VULGAR = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"
_RAISED, _SUNK = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
_LEVEL = str.maketrans(_RAISED + _SUNK, "0123456789" * 2)
_WHOLE = r"(?:[1-9]\d{0,2}(?:(?:,(?:\\!)?|\{,\}|\\,)\d{3})+(?!\d)|[1-9]\d{0,2}(?: \d{3})+(?![\d/⁄])|\d+)"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.ASCII)


_WHOLE_AND_ALONE = _pattern(r"\d+(?= ?[-+*)=<>^xy(]|$)")
_GLYPH = _pattern(rf"(?:({_WHOLE}) ?)?([{VULGAR}]|[{_RAISED}]+[⁄/][{_SUNK}]+)")
_MIXED = _pattern(rf"({_WHOLE}) +(\d+) ?[/⁄] ?(\d+)(?![\d^{_RAISED}]|\.\d)")
_MIXED_LATEX = _pattern(rf"({_WHOLE})(?: |\\[, ])*\\[dt]?frac *(?:\{{(\d+)\}} *\{{(\d+)\}}|(\d)(\d))(?!\^)")
_FRACTION_OF_A_UNIT = _pattern(r"(\d+)[/⁄](\d+)(?= ?(?:\\?%|°|¢))")
_BARRED = _pattern(rf"({_WHOLE})?\.(?:(\d*) ?\\(?:overline|bar) ?(?:\{{(\d+)\}}|(\d))|\((\d+)\))")
_MARKED = _pattern(rf"({_WHOLE})?\.(\d*?)((?:\d[\u0304\u0305])+|\d\u0307(?:\d*\u0307)*)(?!\d)")
_DOTTED_LATEX = _pattern(rf"({_WHOLE})?\.(\d*)(\\dot\{{\d\}}(?:\d*\\dot\{{\d\}})*)")
_TRAILING = _pattern(rf"({_WHOLE})?\.(\d+) ?(?:\.\.\.|…|\\[lc]?dots)")
_PLAIN = _pattern(rf"(?:{_WHOLE})?\.\d+|{_WHOLE}")
_UNSPACED = _pattern(r"(?:[1-9]\d{0,2}(?:(?:,(?:\\!)?|\{,\}|\\,)\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+")
_EXPONENT = _pattern(r"([eE])([-+]?)(\d+)(?![\d.^a-zA-Z])")
MOST_EXPONENT_DIGITS = 3
_EULER = "2.71828"
"""It goes on 1828, and so seems to repeat."""


def with_commas(faces: Iterable[Symbols]) -> Row:
    return Row(tuple(each for face in faces for each in (Sign(", ", "tight"), face))[1:])


def read_numeral(text: str, start: int, *, may_be_mixed: bool) -> tuple[Piece, int] | None:
    """The numeral at `start` and where it ends. After ^ or / a whole number does not join a fraction."""
    if found := _WHOLE_AND_ALONE.match(text, start):
        return Piece(number(int(found[0])), Digits(found[0]), "numeral"), found.end()
    if (found := _GLYPH.match(text, start)) and (may_be_mixed or not found[1]):
        glyph = unicodedata.normalize("NFKC", found[2]) if found[2] in VULGAR else found[2].translate(_LEVEL)
        return _mixed(found[1], *re.split("[⁄/]", glyph)), found.end()
    if may_be_mixed:
        if found := _MIXED.match(text, start):
            return _mixed(*found.groups()), found.end()
        if found := _MIXED_LATEX.match(text, start):
            top, bottom = found[2] or found[4], found[3] or found[5]
            piece = _mixed(found[1], top, bottom)
            if int(top) >= int(bottom):
                product = op("mul", _value(found[1]), op("div", int(top), int(bottom)))
                piece = piece._replace(node=op("either", piece.node, product))
            return piece, found.end()
        if found := _FRACTION_OF_A_UNIT.match(text, start):
            return _mixed(None, found[1], found[2]), found.end()
    if found := _BARRED.match(text, start):
        piece = _repeating(found[1], found[2] or "", found[3] or found[4] or found[5])
        return piece, found.end()
    if found := _MARKED.match(text, start) or _DOTTED_LATEX.match(text, start):
        return _repeating(found[1], found[2], re.sub(r"\D", "", found[3])), found.end()
    if found := _TRAILING.match(text, start):
        piece = _repeating(found[1], *_period(found))
        return piece._replace(face=Digits(f"{_tidy(found[1] or '')}.{found[2]}…")), found.end()
    if found := (_PLAIN if may_be_mixed else _UNSPACED).match(text, start):
        piece = Piece(Num(_value(found[0])), Digits(_tidy(found[0])), "numeral")
        if power := _EXPONENT.match(text, found.end()):
            return _scientific(piece, found[0], power), power.end()
        return piece, found.end()
    return None


def _tidy(digits: str) -> str:
    return digits.replace("{,}", ",").replace("\\!", "").replace("\\,", " ")


def _value(digits: str | None) -> Fraction:
    whole, _, places = re.sub(r"[^\d.]", "", digits or "0").partition(".")
    return Fraction(int(whole + places), 10 ** len(places))


def _mixed(whole: str | None, top: str, bottom: str) -> Piece:
    node, face = op("div", int(top), int(bottom)), Stack(Digits(top), Digits(bottom))
    if whole is None:
        return Piece(node, face, "fraction")
    return Piece(op("add", _value(whole), node), Row((Digits(_tidy(whole)), face)), "fraction")


def repeating_value(whole: Fraction, fixed: str, period: str) -> Fraction:
    return whole + Fraction(
        int(fixed or "0") + Fraction(int(period), int("9" * len(period))), 10 ** len(fixed)
    )


def _repeating(whole: str | None, fixed: str, period: str) -> Piece:
    face = Row((Digits(f"{_tidy(whole or '')}.{fixed}"), Overbar(Digits(period))))
    return Piece(Num(repeating_value(_value(whole), fixed, period)), face, "numeral")


def _period(found: re.Match[str]) -> tuple[str, str]:
    """Split digits before an ellipsis. The pattern must show twice, and be most of what is there."""
    digits = found[2]
    for used in range(1, len(digits)):
        for fixed in range(used):
            tail, length = digits[fixed:], used - fixed
            convincing = len(tail) >= 2 * length and (len(tail) >= 3 or fixed <= 1)
            if convincing and not found[0].startswith(_EULER) and tail[length:] == tail[:-length]:
                return digits[:fixed], tail[:length]
    raise Unreadable("I cannot tell which digits repeat. Write them twice, or as in 0.(3)", *found.span())


def _scientific(mantissa: Piece, typed: str, power: re.Match[str]) -> Piece:
    letter, sign, digits = power.groups()
    if len(digits) > MOST_EXPONENT_DIGITS:
        raise Unreadable("this number is too large to work with", *power.span())
    node = op("mul", mantissa.node, op("pow", 10, op("neg", int(digits)) if sign == "-" else int(digits)))
    if letter == "e" and sign and typed.isdigit() and typed != "1" and digits[0] != "0":
        algebra = op("sub" if sign == "-" else "add", op("mul", mantissa.node, Var("e")), int(digits))
        node = op("either", node, algebra)
    signs = (Sign(sign.replace("-", "−"), "tight"),) if sign else ()
    return Piece(node, Row((mantissa.face, Sign(letter, "tight"), *signs, Digits(digits))), "fraction")
