"""OpenDocument spreadsheets, as LibreOffice and Google Sheets save them."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from xml.etree.ElementTree import Element

from assistant.sheets import values
from assistant.sheets.archive import elements
from assistant.sheets.delimited import plain
from assistant.sheets.model import Cell, Origin, Sheet, gather
from assistant.sheets.values import Content, Style

_DURATION = re.compile(r"(-)?P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")
_SHOWN = re.compile(r"(\D*?)([.,]?\d(?:[\d.,'\s]*\d)?)(\D*)")


def read_ods(xml: bytes, max_cells: int) -> list[Sheet]:
    marks: dict[str, str] = {}
    hidden: set[str] = set()
    parts = elements(xml, "style", "table-row", "table")
    table: dict[str, str] = {}

    def cells_of_next_table() -> Iterator[Cell]:
        number = 1
        for element in parts:
            if element.tag == "table":
                table.update(element.attrib)
                return
            if element.tag == "style":
                _note_style(element, marks, hidden)
                continue
            repeats = int(element.get("number-rows-repeated", 1))
            if found := list(_row(element, marks, max_cells)):
                for offset, (column, content) in product(range(min(repeats, max_cells + 1)), found):
                    yield Cell(number + offset, column, *content)
            number += repeats

    sheets = []
    while (rows := gather(cells_of_next_table(), max_cells)) or table:
        if table.get("style-name") not in hidden:
            sheets.append(Sheet(table.get("name", ""), rows))
        table.clear()
    return sheets


def _note_style(style: Element, marks: dict[str, str], hidden: set[str]) -> None:
    for properties in style:
        if properties.get("display") == "false":
            hidden.add(style.get("name", ""))
        height = properties.get("text-position", "0").split(" ")[0]
        if height not in ("0", "0%"):
            marks[style.get("name", "")] = "_" if height.startswith(("sub", "-")) else "^"


def _row(row: Element, marks: dict[str, str], max_cells: int) -> Iterator[tuple[int, Content]]:
    column = 1
    for cell in row:
        repeats = int(cell.get("number-columns-repeated", 1))
        # A cell covered by a merged one may still hold text that nobody can see.
        if cell.tag == "table-cell" and (content := _content(cell, marks)).text:
            yield from ((column + offset, content) for offset in range(min(repeats, max_cells + 1)))
        column += repeats


def _content(cell: Element, marks: dict[str, str]) -> Content:
    shown = " ".join(values.scripted(list(_runs(line, marks))) for line in cell.findall("p")).strip()
    content = _value(cell, shown)
    if source := cell.get("formula"):
        return values.formula(source.partition("=")[2], content if shown or content.text else None)
    return content


def _runs(element: Element, marks: dict[str, str], mark: str = "") -> Iterator[tuple[str, str]]:
    if element.tag in ("s", "tab", "line-break"):
        yield mark, " "
    mark = marks.get(element.get("style-name", ""), mark)
    yield mark, element.text or ""
    for child in element:
        yield from _runs(child, marks, mark)
        yield mark, child.tail or ""


def _value(cell: Element, shown: str) -> Content:
    kind = cell.get("value-type")
    if any(name.endswith("value-type") and value == "error" for name, value in cell.items()):
        return Content(shown, Origin.ERROR)
    if kind == "date":
        return Content(cell.attrib["date-value"][:10], Origin.DATE)
    if kind == "time" and (duration := _DURATION.fullmatch(cell.attrib["time-value"])):
        days, hours, minutes, seconds = (float(part or 0) for part in duration.groups()[1:])
        return values.time((((days * 24 + hours) * 60 + minutes) * 60 + seconds) * (-1 if duration[1] else 1))
    if kind in ("float", "percentage", "currency"):
        return _number(float(cell.attrib["value"]), shown, percent=kind == "percentage")
    return Content(plain(shown or cell.get("string-value", "")))


def _number(value: float, shown: str, percent: bool) -> Content:
    """The file holds what was shown, in its author's locale, so the style is worked out from that."""
    if not math.isfinite(value):
        return Content("#NUM!", Origin.ERROR)
    if shape := re.fullmatch(r"-? *(\d+ +)?(\d+) */ *(\d+)", shown):
        top, bottom = int(shape[2]), int(shape[3])
        fixed = bottom if math.gcd(top, bottom) > 1 else None
        return values.fraction(value, mixed=bool(shape[1]) or top < bottom, denominator=fixed)
    style = Style(percent=percent or "%" in shown, scientific=bool(re.search(r"\dE[-+]?\d", shown)))
    if style.percent == ("%" in shown) and (parts := _SHOWN.fullmatch(shown)):
        before, after = (re.sub(r"[-−()]|\s*%", "", part) for part in (parts[1], parts[3]))
        *groups, last = re.split(r"\D", parts[2])
        # The last mark is the point, unless the digits with no point at all are the value.
        size = abs(value) * (100 if style.percent else 1)
        has_point = bool(groups) and (size == 0 or abs(int("".join(groups) + last) - size) > size / 2)
        places = len(last) if has_point else 0
        whole = groups if has_point else [*groups, last]
        digits = len(whole[0]) if len(whole) == 1 else 1
        style = replace(
            style, places=(places, places), digits=digits, grouped=len(whole) > 1, before=before, after=after
        )
    return values.number(value, style)
