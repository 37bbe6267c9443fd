"""Rummy's options and rules sheets."""

from dataclasses import replace

from assistant.games.game import Sheet
from assistant.games.options import NOT_YET, TIMER, Alternative, Choice, Option, Switch

CAMERA = Choice(
    "camera",
    "How to use the camera",
    (
        Alternative("show", "Show", "Hold a book up to the camera, or tap its cards, and tap whose it is."),
        Alternative("photo", "Photo", "Play freely. At the end, take one photo and tap in the hand counts."),
        Alternative("live", "Live", "A camera looks down, and credits each book as it is laid."),
        Alternative("turns", "Live, with turns", "It follows the discard pile too, so nobody need tap."),
    ),
)
_OTHERS = Switch("strict_others", "A single card goes only on another player's book")

OPTIONS: tuple[Option, ...] = (
    CAMERA,
    Switch("reshuffle", "Reshuffle the discards once", "Someone goes out far more often.", offered=True),
    Switch("false_ends_laying", "A false claim ends the turn's laying", "Guessing does not pay."),
    Switch("add_many", "Add any number of cards in a turn"),
    Switch("large_books", "Books larger than four"),
    Switch("tie_break", "Break ties by cards laid"),
    Switch("strict", "Strict", "All of the strict rules that follow."),
    Switch("strict_unmixed", "A book is all symbols or all words"),
    _OTHERS,
    Switch("strict_discard", "Going out needs a last discard"),
    TIMER,
    NOT_YET,
)
# Where cards go only on a player's own books, that strict rule would leave nowhere to add one.
MOST_BOOKS_OPTIONS = tuple(option for option in OPTIONS if option is not _OTHERS)

_DRAW = "Draw a card, or take the top discard. You may take the discard only to lay it at once."
_DISCARD = "Discard one card, whether or not you laid anything. Play passes to the left."

SHEET = Sheet(
    aim="Be the first to empty your hand, by laying books of cards that mean the same.",
    set_up=(
        "Deal 7 cards each. Put the rest face down, and turn one card to start the discard pile.",
        "A book is 3 or 4 equivalent cards, in symbols, words or both. The dealer's left starts.",
    ),
    play=(
        _DRAW,
        "Lay any books. If you lay none, you may add one card to anyone's book, up to four cards. "
        "A false book goes back to your hand.",
        _DISCARD,
    ),
    winning=(
        "The first with an empty hand wins, with or without a last discard.",
        "If the draw pile is gone and the next player cannot use the top discard, the fewest cards wins.",
        "Over several rounds, score 1 for each card laid and take off 1 for each card held.",
    ),
    camera="Lay each book face up by your animal, with a gap round it. Discard beside the discard marker.",
    variations=(
        "Reshuffle the discards once, leaving the top one, when the draw pile runs out.",
        "A false claim ends your laying for that turn.",
        "Add any number of cards in a turn.",
        "Strict: no book mixes symbols and words, a single card goes only on another player's book, "
        "and going out needs a last discard.",
    ),
)
MOST_BOOKS_SHEET = replace(
    SHEET,
    aim="Lay the most books of cards that mean the same.",
    play=(
        _DRAW,
        "Lay any books. If you lay none, you may add one card to a book of your own, up to four cards. "
        "A false book goes back to your hand.",
        _DISCARD,
    ),
    winning=(
        "The round ends when a hand is empty, or when the draw pile is gone and the next player "
        "cannot use the top discard.",
        "The most books wins.",
    ),
    variations=(
        *SHEET.variations[:-1],
        "Strict: no book mixes symbols and words, and going out needs a last discard.",
    ),
)
