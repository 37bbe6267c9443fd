"""Turns what is printed back into pixels and codes."""

import io

import numpy as np
import pypdfium2
import pytest
import zxingcpp
from PIL import Image

from printables.geometry import CARD_HEIGHT_MM, CARD_WIDTH_MM


def rasterise(pdf, dpi=100):
    """Each page as grey pixels."""
    document = pypdfium2.PdfDocument(pdf)
    try:
        return [
            np.array(page.render(scale=dpi / 72, grayscale=True).to_pil().convert("L")) for page in document
        ]
    finally:
        document.close()


def page_texts(pdf):
    document = pypdfium2.PdfDocument(pdf)
    try:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]
    finally:
        document.close()


def grey(png):
    return np.array(Image.open(io.BytesIO(png)).convert("L"))


def zxing_codes(pixels):
    found = zxingcpp.read_barcodes(pixels, formats=zxingcpp.BarcodeFormat.QRCode, try_downscale=False)
    return [code.text for code in found]


def zbar_codes(pixels):
    pyzbar = pytest.importorskip("pyzbar.pyzbar", reason="zbar is not installed", exc_type=ImportError)
    return [code.data.decode() for code in pyzbar.decode(pixels, symbols=[pyzbar.ZBarSymbol.QRCODE])]


def cut_out(page, dpi=100, scale=1.0, across=3, shift_mm=(0, 0)):
    """The cards that scissors would make of a sheet, row by row."""
    width, height = (mm * scale * dpi / 25.4 for mm in (CARD_WIDTH_MM, CARD_HEIGHT_MM))
    left = (page.shape[1] - across * width) / 2 + shift_mm[0] * dpi / 25.4
    top = (page.shape[0] - across * height) / 2 + shift_mm[1] * dpi / 25.4
    return [
        page[
            round(top + row * height) : round(top + (row + 1) * height),
            round(left + column * width) : round(left + (column + 1) * width),
        ].copy()
        for row in range(across)
        for column in range(across)
    ]
