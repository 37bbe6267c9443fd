"""Excel workbooks.

openpyxl's streaming reader gives a cell's formula or its value but not both, and drops the raised 2 of x²
from text stored in the cell. So the cells are read here, with openpyxl's knowledge of formats and dates.
"""

import math
import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from assistant.sheets import values
from assistant.sheets.archive import elements
from assistant.sheets.delimited import plain
from assistant.sheets.model import Cell, Origin, Sheet, gather
from assistant.sheets.values import Content, Style

_SECONDS_A_DAY = 86_400
# Built-in formats that East Asian versions of Excel give to typed dates.
_EASTERN_DATES = dict.fromkeys((*range(27, 32), 36, *range(50, 59)), "m-d")
_ESCAPED_CONTROL = re.compile("_x00[01][0-9A-F]_")
_MARKS = {"superscript": "^", "subscript": "_"}
# Formatting whole columns can leave a million of these.
_BLANKS = re.compile(rb'<c r="[A-Z]+[0-9]+"(?: [st]="\w+")*(?: ?/>|></c>)')
_BLANK_ROWS = re.compile(rb'<row r="[0-9]+"[^<>]*(?:/>|></row>)')
_FORMAT_PARTS = re.compile(
    r'"([^"]*)"|\\(.)|\[\$([^-\]]*)[^\]]*\]|[_*].|\[(?![hms]+\])[^\]]*\]|(General|.)', re.I
)


@dataclass(frozen=True)
class _Workbook:
    strings: list[str]
    formats: list[str]
    epoch: datetime


def read_xlsx(archive: zipfile.ZipFile, max_cells: int) -> list[Sheet]:
    targets, parts = {}, {}
    for link in elements(archive.read("xl/_rels/workbook.xml.rels"), "Relationship"):
        path = posixpath.normpath(posixpath.join("/xl", link.attrib["Target"])).lstrip("/")
        targets[link.attrib["Id"]] = parts[posixpath.basename(link.attrib["Type"])] = path
    epoch, visible = WINDOWS_EPOCH, {}
    for element in elements(archive.read("xl/workbook.xml"), "workbookPr", "sheet"):
        if element.get("date1904") in ("1", "true"):
            epoch = MAC_EPOCH
        elif element.tag == "sheet" and element.get("state", "visible") == "visible":
            visible[element.attrib["name"]] = targets[element.attrib["id"]]
    book = _Workbook(
        _strings(archive.read(parts["sharedStrings"])) if "sharedStrings" in parts else [],
        _formats(archive.read(parts["styles"])) if "styles" in parts else [],
        epoch,
    )
    return [
        Sheet(name, gather(_cells(archive.read(path), book), max_cells)) for name, path in visible.items()
    ]


def _strings(xml: bytes) -> list[str]:
    return [_text(item) for item in elements(xml, "si")]


def _text(item: Element) -> str:
    runs = [("", item.findtext("t", ""))]
    for run in item.findall("r"):
        position = run.find("rPr/vertAlign")
        runs.append(
            ("" if position is None else _MARKS.get(position.get("val", ""), ""), run.findtext("t", ""))
        )
    return plain(_ESCAPED_CONTROL.sub(" ", values.scripted(runs)).strip())


def _formats(xml: bytes) -> list[str]:
    codes = {**_EASTERN_DATES, **BUILTIN_FORMATS}
    for element in elements(xml, "numFmts", "cellXfs"):
        if element.tag == "cellXfs":
            return [codes.get(int(style.get("numFmtId", 0)), "General") for style in element]
        codes |= {int(code.attrib["numFmtId"]): code.get("formatCode", "") for code in element}
    return []


def _cells(xml: bytes, book: _Workbook) -> Iterator[Cell]:
    number = 0
    for row in elements(_BLANK_ROWS.sub(b"", _BLANKS.sub(b"", xml)), "row"):
        number, column = int(row.get("r", number + 1)), 0
        for cell in row.findall("c"):
            column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
            content = _content(cell, book)
            if source := cell.findtext("f"):
                content = values.formula(source, content)
            if content:
                yield Cell(number, column, *content)


def _content(cell: Element, book: _Workbook) -> Content | None:
    kind, value = cell.get("t", "n"), cell.findtext("v")
    if (inline := cell.find("is")) is not None:
        return Content(_text(inline))
    if kind == "str" and value is not None:
        return Content(value.strip())
    if not value:
        return None
    match kind:
        case "s":
            return Content(book.strings[int(value)])
        case "b":
            return Content("TRUE" if value == "1" else "FALSE")
        case "e":
            return Content(value, Origin.ERROR)
        case "d":
            return _iso_moment(value)
    style = int(cell.get("s", 0))
    return _formatted(float(value), book.formats[style] if style < len(book.formats) else "", book.epoch)


def _iso_moment(value: str) -> Content:
    if clock := re.fullmatch(r"(?:1899-12-3\dT|T)?(\d\d):(\d\d):([\d.]+)Z?", value):
        return values.time(int(clock[1]) * 3600 + int(clock[2]) * 60 + float(clock[3]))
    return Content(value[:10], Origin.DATE)


def _formatted(value: float, code: str, epoch: datetime) -> Content:
    if not math.isfinite(value):
        return Content("#NUM!", Origin.ERROR)
    before, pattern, after = _split_format(code)
    if re.search("[dy]|mmm", pattern):
        try:
            return Content((epoch + timedelta(days=value)).date().isoformat(), Origin.DATE)
        except OverflowError:
            return Content("#####", Origin.ERROR)
    if re.search("[hs]", pattern):
        return values.time(value * _SECONDS_A_DAY)
    if shape := re.search(r"([#0?] +)?[#0?]+ */ *([1-9]\d*)?", pattern):
        denominator = int(shape[2]) if shape[2] else None
        if "%" not in pattern:
            return values.fraction(value, mixed=bool(shape[1]), denominator=denominator)
        return Content(values.fraction(value * 100, mixed=True).text + "%", Origin.NUMBER)
    style = Style(before=before, after=after)
    if re.search("[#0?]", pattern):
        whole, _, places = pattern.partition(".")
        style = replace(
            style,
            places=(places.count("0"), len(re.findall("[#0?]", places))),
            digits=whole.count("0"),
            grouped=bool(re.search("[#0],[#0]", whole)),
            percent="%" in pattern,
            scientific=bool(re.search("e[-+]", pattern)),
        )
    return values.number(value, style)


def _split_format(code: str) -> tuple[str, str, str]:
    """The text before the number, the number's pattern, and the text after it.

    Only the part for positive numbers is used: a minus says more on a card than red ink or brackets.
    """
    before = pattern = after = ""
    for quoted, escaped, currency, symbol in _FORMAT_PARTS.findall(code):
        if symbol == ";":
            break
        if symbol.lower() == "general":
            pattern += "g"
        elif symbol and re.fullmatch(r"[#0-9?.,%/+:\[\]a-z]", symbol.lower()):
            pattern += symbol.lower()
        elif symbol != "@":
            literal = quoted + escaped + currency + symbol
            if pattern:
                pattern += " " * literal.isspace()
                after += literal
            else:
                before += literal
    return before.lstrip(), pattern, after
