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
TIDY_PAPER = 0.55
CLIPPED_PAPER = 0.6
FANNED_PAPER = 0.62
IN_LINE_PAPER = 0.66
"""The least share of bare paper: for a tidy card, one that the picture's edge cuts, one in a fan that is held
up, and one in a row that shows only part of its frame."""
CLEAN_RIM = 0.88
BOXED = 0.45
"""How much of the frame's two short sides must show."""
FRAMED = 0.62
PARTLY_FRAMED = 0.36
FAINTLY_FRAMED = 0.24
"""Shares of the whole frame."""
CUT_OUT = 0.75
EACH_SIDE_CUT_OUT = 0.5
"""Shares of the card's sides beyond which the table is darker: on average, and for the worst."""
GLIMPSED = 0.3
MOSTLY_IN_VIEW = 0.6
WHOLLY_IN_VIEW = 0.9
"""Shares of the card's area."""
ALIKE = 0.76
"""The correlation above which two corners are copies of each other."""
IDENTICAL = 0.9
BARE_SURROUND = 0.015
CODED_SURROUND = 0.03
ALIKE_SURROUND = 0.05
FANNED_SURROUND = 0.06
"""The most of the paper around a card that may be inked, when the other evidence is none, a code, two like
corners, or a fan."""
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
    tidy = whole and smooth and looks.paper > TIDY_PAPER and looks.rim > CLEAN_RIM
    alike = looks.symmetry > ALIKE and tidy and looks.surround_ink < ALIKE_SURROUND
    drops, uprights = measured(looks.drops), measured(looks.frame[1::2])
    cut_out = len(drops) >= 2 and mean(drops) > CUT_OUT
    # The grain of wood has lines that run one way only.
    boxed = cut_out or (bool(uprights) and mean(uprights) > BOXED)
    plain = looks.darkest > PLAIN_INK
    # Glare on the rim makes it uneven, so two identical corners and part of a frame need no more.
    if whole and looks.symmetry > IDENTICAL and looks.rim > CLEAN_RIM and looks.framing > FAINTLY_FRAMED:
        return True
    if looks.white < BRIGHT * paper_white:
        if in_line and looks.darkest > CLEAR_INK:
            # A shadow's edge can hide the frame, but then the ink still stops where a card would.
            framed = looks.framing > (FAINTLY_FRAMED if looks.darkest > BOLD_INK else PARTLY_FRAMED)
            contained = looks.surround_ink < BARE_SURROUND and looks.in_view > WHOLLY_IN_VIEW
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
        whole and cut_out and len(drops) > 2 and min(drops) > EACH_SIDE_CUT_OUT
    ):
        return True
    if in_line and inked and plain and looks.rim > CLEAN_RIM:
        partly_framed = looks.framing > PARTLY_FRAMED and looks.paper > IN_LINE_PAPER and (smooth or boxed)
        clipped = looks.in_frame < MOSTLY_IN_VIEW and smooth and looks.paper > CLIPPED_PAPER
        if partly_framed or (whole and cut_out) or clipped:
            return True
    lone = tidy and looks.surround_ink < BARE_SURROUND and looks.in_view > GLIMPSED
    return (alike or lone) and looks.darkest > CLEAR_INK and not frames_show()


def is_printed_paper(looks: Looks, paper_white: float) -> bool:
    """All that can be asked of a card whose size and tilt are not known."""
    bright, inked = looks.white > BRIGHT * paper_white, looks.marked > 1 and looks.darkest > CLEAR_INK
    return (
        bright
        and inked
        and looks.in_view > GLIMPSED
        and looks.paper > FANNED_PAPER
        and looks.surround_ink < FANNED_SURROUND
    )


def bears_a_code(looks: Looks | None) -> bool:
    """Whether what lies around one code is a card. If the rest is hidden, it is taken to be."""
    if looks is None or looks.in_view < MOSTLY_IN_VIEW or looks.framing > PARTLY_FRAMED:
        return True
    if looks.paper < LEAST_PAPER:
        return looks.paper > LEAST_PAPER / 2
    return looks.marked == 3 and looks.rim > CLEAN_RIM and looks.surround_ink < CODED_SURROUND
