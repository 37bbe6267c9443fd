"""Any spreadsheet to its sheets. The bytes say what kind it is, since names are often wrong."""

import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import ParseError

from assistant.errors import InputError
from assistant.sheets.archive import open_archive
from assistant.sheets.delimited import read_text
from assistant.sheets.encodings import decode
from assistant.sheets.model import Sheet
from assistant.sheets.ods import read_ods

MAX_BYTES = 5 * 2**20

_CURE = "Save it as XLSX, ODS or CSV."
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or a workbook with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "a word processor's document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, ParseError, EOFError, OSError, LookupError, ValueError, ArithmeticError,
    RuntimeError,
)  # fmt: skip


def read_sheets(data: bytes, max_cells: int) -> list[Sheet]:
    """The visible sheets that hold something. Raises `TooManyCells` once one has more than `max_cells`."""
    if len(data) > MAX_BYTES:
        raise InputError("The file is larger than 5 MB. Copy just the cells into a new file.")
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise InputError(f"This is {kind}, which cannot be read. {_CURE}")
    start = data[:4000].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    if data.startswith(b"PK\x03\x04") or b"<office:document " in start:
        sheets = _read_workbook(data, max_cells)
    elif start.startswith((b"<?xml", b"<html", b"<!doctype", b"<table")):
        raise InputError(f"This is a web page or an XML file, which cannot be read. {_CURE}")
    else:
        text, doubt = decode(data)
        sheets = [replace(read_text(text, max_cells), doubt=doubt)]
    return [sheet for sheet in sheets if sheet.rows]


def read_bytes(path: Path) -> bytes:
    """Enough of a file for `read_sheets` to read it, or to see that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"There is no file called {path}. Check its name and folder.") from None
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else f"{error.strerror}. Close any program that has it open"
        raise InputError(f"{path} cannot be opened: {cause}.") from None


def _read_workbook(data: bytes, max_cells: int) -> list[Sheet]:
    try:
        if not data.startswith(b"PK"):
            return read_ods(data, max_cells)
        with open_archive(data) as archive:
            names = archive.namelist()
            if "xl/workbook.xml" in names:
                # openpyxl is slow to import, and text files do not need it.
                from assistant.sheets.xlsx import read_xlsx

                return read_xlsx(archive, max_cells)
            if "content.xml" in names:
                return read_ods(archive.read("content.xml"), max_cells)
    except _DAMAGE:
        raise InputError(f"The workbook is damaged, cut short or locked with a password. {_CURE}") from None
    if any(name.startswith("Index") for name in names):
        raise InputError("This is a Numbers file. In Numbers, choose File, Export To, Excel.")
    raise InputError(f"This is not a spreadsheet that can be read. {_CURE}")
