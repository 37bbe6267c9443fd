"""What the reader's benchmarks share."""

from dataclasses import replace

import cv2
import zxingcpp

from assistant.decks.builtin import builtin_decks
from assistant.decks.codes import SETS, card_code
from tests.vision.cards import codes_of, reader_for


def peer(frame):
    """zxing-cpp on a 2x upscale, the best of the stock readers."""
    grey = frame if frame.ndim == 2 else cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
    large = cv2.resize(grey, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    return {code.text for code in zxingcpp.read_barcodes(large, zxingcpp.BarcodeFormat.QRCode)}


def builtin_codes():
    identities = {card.identity for deck in builtin_decks().values() for card in deck.cards}
    return [card_code(identity, letter) for identity in sorted(identities) for letter in SETS]


def reader_of_everything(sets=SETS):
    """Knows every built-in card in every set, and the sample deck in these sets."""
    return reader_for([*builtin_codes(), *codes_of(sets=sets)])


def worn(condition, rng):
    """The condition with a poorer printer, older cards and a cheaper lens, each by a seeded amount."""
    return replace(
        condition,
        curl_mm=rng.uniform(0, 3),
        motion_px=rng.uniform(0, 1.5) * condition.size[0] / condition.view_mm,
        distortion=rng.uniform(-0.03, 0.12),
        toner=rng.uniform(0.08, 0.35),
        ink_spread_mm=rng.uniform(0, 0.12),
        print_scale=rng.choice([0.94, 1]),
        sharpen=rng.uniform(0, 1),
        roll_deg=rng.normal(0, 4),
    )
