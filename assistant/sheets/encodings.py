"""Bytes to text. General charset guessers corrupt short files, so this knows what spreadsheets write."""

import codecs
import re
from contextlib import suppress

from assistant.errors import InputError

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Excel's three kinds of plain CSV, then Windows in other alphabets. The first wins a tie.
_LEGACY = {
    "cp1252": "Western Windows",
    "mac_roman": "Macintosh",
    "cp850": "MS-DOS",
    "cp437": "MS-DOS",
    "cp1250": "Central European Windows",
    "cp1251": "Cyrillic Windows",
}
_SAMPLE_BYTES = 30_000
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f]")

_SMALL = "àáâãäåæçèéêëìíîïñòóôõöøùúûüßœšžąćčďęěłńňőřśşťůűźżý"
_CAPITAL = "ÀÁÂÄÅÆÇÈÉÊÍÎÑÓÔÖØÚÜŒŠŽĆČŁŘŚŻ"
# Characters outside ASCII, in the places where people put them.
_LIKELY = re.compile(
    "|".join(
        (
            rf"(?<=[A-Za-z]{{2}})[{_SMALL}]{{1,2}}(?![^\x00-\x7f\xa0’])",
            rf"[{_SMALL}]{{1,2}}(?=[a-z])|(?<=[A-Zb-w])[{_SMALL}](?=[ ,;])|(?<= )[àèé](?= [A-Za-z0-9])",
            rf"(?<![a-z])[{_CAPITAL}](?=[a-z]{{2}}|[A-Z])|(?<=[A-Z]{{2}})[{_CAPITAL}]",
            r"(?<=[\w)])[²³]+(?![0-9]|[a-z]{3})|(?<=[\w) ])[×÷·≤≥≠±](?= ?[-\w(√.])",
            r"(?<![A-Za-z]{2})[–—π½¼¾£€](?![a-z]{2})|√(?=[\w(])|(?<=[0-9])[°¢…]",
            r"(?<=[A-Za-z])’|(?<!\w)[“‘«¿¡](?=[\w ])|(?<=[\w. ])[”»](?!\w)|\xa0(?![a-z])|(?<!\w)\xa0",
            r"(?<=[A-Za-z]{2})\xa0|(?<![A-Za-z])[А-Яа-яЁё][а-яё]{2,}(?![A-Za-z])",
        )
    )
)


def decode(data: bytes) -> tuple[str, str]:
    """The file's text, and a warning if its encoding had to be guessed."""
    text, doubt = _decode(data)
    # MS-DOS ended a file with Ctrl-Z, and files joined together carry a mark in the middle.
    text = text.rstrip("\x00\x1a").replace("\ufeff", "")
    if _CONTROLS.search(text):
        raise InputError("This is not a spreadsheet or a text file. Save it as XLSX, ODS or CSV.")
    return text, doubt


def _decode(data: bytes) -> tuple[str, str]:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide), ""
        except UnicodeDecodeError:
            raise InputError("The file is damaged or cut short. Save it again as XLSX or CSV.") from None
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return _undo_double_encoding(data.decode("utf-8")), ""
    return _decode_legacy(data)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400].rstrip(b"\x00")
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    return None


def _undo_double_encoding(text: str) -> str:
    """Excel opens unmarked UTF-8 as Windows text, so saving it again turns × into Ã—."""
    if re.search("[ÂÃâÏ][^\x00-\x7f]", text):
        with suppress(UnicodeError):
            # Windows passes through the five bytes that its code page leaves undefined.
            return b"".join(c.encode("latin-1" if c <= "\xff" else "cp1252") for c in text).decode("utf-8")
    return text


def _decode_legacy(data: bytes) -> tuple[str, str]:
    # Lines added by another program may be UTF-8 although the rest is not.
    mixed = re.search(b"[\xc2-\xf4][\x80-\xbf]", data)
    lines = [_utf8_or_bytes(line) for line in data.splitlines(keepends=True)] if mixed else [data]
    sample = b"".join(line for line in lines if isinstance(line, bytes))[:_SAMPLE_BYTES]
    oddities = {encoding: _oddities(sample.decode(encoding, "replace")) for encoding in _LEGACY}
    best = min(oddities, key=oddities.__getitem__)
    text = "".join(line if isinstance(line, str) else line.decode(best, "replace") for line in lines)
    if best == "cp1252" and not oddities[best]:
        return text, ""
    return text, (
        f"The file does not say how its letters are stored, so it was read as {_LEGACY[best]} text. "
        "Check its accents and symbols; if any is wrong, save it as XLSX or CSV UTF-8."
    )


def _utf8_or_bytes(line: bytes) -> str | bytes:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line


def _oddities(text: str) -> int:
    return sum(not character.isascii() for character in _LIKELY.sub("", text))
