"""Does a card-sized piece of the table look like a face-up card, whatever has become of its codes?

A face-up card is paper with a clean rim, ink in its corners and its middle, and a thin frame round the band
between its codes. Backs, hands and pencils are not paper; a sheet of paper has neither the frame nor edges
where a card's would be.
"""

from collections.abc import Callable

from vision.anatomy import BRIGHT, DIMMEST, LEAST_PAPER, NOISE_LEVELS, Looks, mean, measured

PLAIN_INK = 46
CLEAR_INK = 68
BOLD_INK = 90
"""Of 255, in the measure of `ground_and_strokes`."""
ROUGHEST_PAPER = 0.05
"""Paper's grain is within the camera's noise, or within this share of its brightness."""
CLEAN_RIM = 0.88
FRAMED = 0.62
PARTLY_FRAMED = 0.36
FAINTLY_FRAMED = 0.24
ALIKE = 0.76
"""The correlation above which two corners are copies of each other."""
IDENTICAL = 0.9
BARE_SURROUND = 0.015
STRIPED = 0.85
"""Wood grain and pencils pass this. A card stays below 0.8, even one that shows tally marks."""


def is_face_up(looks: Looks, paper_white: float, in_line: bool, frames_show: Callable[[], bool]) -> bool:
    """Less is asked of something `in_line` with a card beside it, since that is how books are laid.

    `frames_show` says whether the picture is good enough to show the frames of the cards that were read.
    """
    if not looks.marked or looks.striped > STRIPED or looks.white < DIMMEST * paper_white:
        return False
    whole = looks.marked == len(looks.inks)
    smooth = looks.grain < max(NOISE_LEVELS, ROUGHEST_PAPER * looks.white)
    tidy = whole and smooth and looks.paper > 0.55 and looks.rim > CLEAN_RIM
    alike = looks.symmetry > ALIKE and tidy and looks.surround_ink < 0.05
    drops, uprights = measured(looks.drops), measured(looks.frame[1::2])
    cut_out = len(drops) >= 2 and mean(drops) > 0.75
    # The grain of wood has lines that run one way only.
    boxed = cut_out or (bool(uprights) and mean(uprights) > 0.45)
    plain = looks.darkest > PLAIN_INK
    # Glare on the rim makes it uneven, so two identical corners and part of a frame need no more.
    if whole and looks.symmetry > IDENTICAL and looks.rim > CLEAN_RIM and looks.framing > FAINTLY_FRAMED:
        return True
    if looks.white < BRIGHT * paper_white:
        if in_line and looks.darkest > CLEAR_INK:
            # A shadow's edge can hide the frame, but then the ink still stops where a card would.
            framed = looks.framing > (FAINTLY_FRAMED if looks.darkest > BOLD_INK else PARTLY_FRAMED)
            contained = looks.surround_ink < BARE_SURROUND and looks.in_view > 0.9
            bold = whole and smooth and looks.darkest > BOLD_INK
            return (tidy and framed) or (contained and (tidy or bold))
        return plain and tidy and boxed and looks.framing > (PARTLY_FRAMED if alike or in_line else FRAMED)
    inked = whole or looks.marked > 1
    # Faint marks between lines that run one way, with no card beside them, are the table itself.
    grainy = not in_line and len(uprights) == 2 and looks.darkest < CLEAR_INK
    if looks.framing > FRAMED and (
        (smooth and boxed and (plain or in_line)) or (inked and (boxed or (smooth and not grainy)))
    ):
        return True
    if (alike and looks.framing > FAINTLY_FRAMED) or (
        whole and cut_out and len(drops) > 2 and min(drops) > 0.5
    ):
        return True
    if in_line and inked and plain and looks.rim > CLEAN_RIM:
        partly_framed = looks.framing > PARTLY_FRAMED and looks.paper > 0.66 and (smooth or boxed)
        if partly_framed or (whole and cut_out) or (looks.in_frame < 0.6 and smooth and looks.paper > 0.6):
            return True
    lone = tidy and looks.surround_ink < BARE_SURROUND and looks.in_view > 0.3
    return (alike or lone) and looks.darkest > CLEAR_INK and not frames_show()


def is_printed_paper(looks: Looks, paper_white: float) -> bool:
    """All that can be asked of a card whose size and tilt are not known."""
    bright, inked = looks.white > BRIGHT * paper_white, looks.marked > 1 and looks.darkest > CLEAR_INK
    return bright and inked and looks.in_view > 0.3 and looks.paper > 0.62 and looks.surround_ink < 0.06


def bears_a_code(looks: Looks | None) -> bool:
    """Whether what lies around one code is a card. If the rest is hidden, it is taken to be."""
    if looks is None or looks.in_view < 0.6 or looks.framing > PARTLY_FRAMED:
        return True
    if looks.paper < LEAST_PAPER:
        return looks.paper > LEAST_PAPER / 2
    return looks.marked == 3 and looks.rim > CLEAN_RIM and looks.surround_ink < 0.03
