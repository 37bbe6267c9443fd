"""The zip of XML files that both kinds of workbook are."""

import io
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from assistant.errors import InputError
from assistant.sheets.model import TooManyCells

MAX_UNZIPPED_BYTES = 50 * 2**20
# Counting is instant, where parsing millions of tags would take minutes.
_MOST_TAGS = 500_000


def open_archive(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    # zipfile never gives more than a member's declared size, so the declarations can be trusted.
    if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
        raise InputError("The file is more than 50 MB when unzipped. Copy just the cells into a new file.")
    return archive


def elements(xml: bytes, *tags: str) -> Iterator[Element]:
    """Each element with one of these names as it ends, after which it is emptied to save memory.

    Namespaces are taken off, since strict and ordinary workbooks differ in nothing else that matters here.
    """
    if xml.count(b"<") > _MOST_TAGS:
        raise TooManyCells("The workbook has too many cells. Copy just those you need into a new file.")
    for _, element in iterparse(io.BytesIO(xml)):
        element.tag = element.tag.rpartition("}")[2]
        for name in [name for name in element.attrib if "}" in name]:
            element.attrib.setdefault(name.rpartition("}")[2], element.attrib[name])
        if element.tag in tags:
            yield element
            element.clear()
