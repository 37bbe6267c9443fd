"""A symbol for each of the 36 sets, so that a child who cannot read can still sort the cards.

A letter's symbol starts with that letter. None is an animal or a suit, which mean other things at the table.
"""

from typing import NamedTuple


class Symbol(NamedTuple):
    name: str
    outline: str
    """An SVG path on a grid of 24."""


def _ring(x: float, y: float, radius: float) -> str:
    return (
        f"M{x - radius} {y}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0z"
    )


SYMBOLS = {
    "A": Symbol("apple", "M12 8C4 3 1 12 5 18q3 5 7 3q4 2 7-3c4-6 1-15-7-10zM12 8q0-4 3-6"),
    "B": Symbol("bell", "M3 18q3-2 3-8a6 7 0 0 1 12 0q0 6 3 8zM9.5 20a2.5 2.5 0 0 0 5 0"),
    "C": Symbol("crown", "M4 20L2 7l6 5l4-8l4 8l6-5l-2 13z"),
    "D": Symbol("drop", "M12 2q7 9 7 13a7 7 0 0 1-14 0q0-4 7-13z"),
    "E": Symbol("envelope", "M2 5h20v14H2zM2 5l10 8l10-8"),
    "F": Symbol("flag", "M5 3h16l-4 5l4 5H5zM5 13v9"),
    "G": Symbol("gift", "M3 9h18v13H3zM12 9v13M12 9C2 7 8-3 12 9c4-12 10-2 0 0"),
    "H": Symbol("house", "M2 12L12 3l10 9h-3v9h-4v-6H9v6H5v-9z"),
    "I": Symbol("ice cream", "M6 11a6 6.5 0 1 1 12 0zM7 11l5 11l5-11"),
    "J": Symbol("jug", "M2 3h14v18H5V8zM16 7h3q3 0 3 4t-6 5"),
    "K": Symbol("key", _ring(6.5, 12, 4.5) + "M11 12h11v5M17.5 12v4"),
    "L": Symbol("leaf", "M6 18C1 8 11 3 21 3c0 10-5 20-15 15zM2 22L14 10"),
    "M": Symbol("moon", "M11 2a10 10 0 1 0 11 12A8 8 0 0 1 11 2z"),
    "N": Symbol("note", _ring(8, 18, 4) + "M12 18V2q1 5 7 6v3"),
    "O": Symbol("oval", "M2 12a10 6 0 1 0 20 0a10 6 0 1 0-20 0z"),
    "P": Symbol("pencil", "M2 22l2-8L16 2l6 6L10 20zM4 14l6 6"),
    "Q": Symbol("quilt", "M3 3h18v18H3zM12 3v18M3 12h18"),
    "R": Symbol("rocket", "M12 2q6 5 4 12l4 6l-5-2H9l-5 2l4-6Q6 7 12 2zM12 18v4M12 9v1"),
    "S": Symbol("star", "M12 2l3 7l7 .6l-5.4 5l1.7 7.4L12 18l-6.3 4l1.7-7.4L2 9.6L9 9z"),
    "T": Symbol("tree", "M12 2l6 8h-3l6 8H3l6-8H6zM12 18v4"),
    "U": Symbol("umbrella", "M2 12a10 9.5 0 0 1 20 0zM12 12v7a3 3 0 0 1-6 0"),
    "V": Symbol("van", "M2 5h13l7 7v4H2z" + _ring(7, 18, 2) + _ring(17, 18, 2)),
    "W": Symbol("waves", "M2 6q5-5 10 0t10 0M2 12q5-5 10 0t10 0M2 18q5-5 10 0t10 0"),
    "X": Symbol("xylophone", "M3 3v18M9 5v14M15 7v10M21 9v6M3 12h18"),
    "Y": Symbol("yacht", "M2 17h20l-4 5H6zM10 2l9 11h-9zM10 13v4"),
    "Z": Symbol("zigzag", "M15 2L4 14h7l-2 8l11-12h-7z"),
    "0": Symbol(
        "sun", _ring(12, 12, 4) + "M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1M18 18l1 1M5 19l1-1M18 6l1-1"
    ),
    "1": Symbol("arrow", "M2 9h10V3l10 9l-10 9v-6H2z"),
    "2": Symbol("cloud", "M6 19a4 4 0 0 1-.5-8a6 6 0 0 1 12-1a4.5 4.5 0 0 1 0 9z"),
    "3": Symbol("triangle", "M12 3l10 18H2z"),
    "4": Symbol("kite", "M14 2l8 0v8l-14 6zM8 16q-5 0-3 3t-3 3"),
    "5": Symbol("hourglass", "M5 2h14q0 6-6 10q6 4 6 10H5q0-6 6-10q-6-4-6-10z"),
    "6": Symbol("hexagon", "M7 3h10l5 9l-5 9H7l-5-9z"),
    "7": Symbol("sock", "M11 2h9v13l-10 7c-5 1-8-4-4-7l5-3zM11 6h9"),
    "8": Symbol("snowman", _ring(12, 6, 4) + _ring(12, 16, 6) + "M6 14l-4-3M18 14l4-3"),
    "9": Symbol("anchor", _ring(12, 4.5, 2.5) + "M12 7v15M8 11h8M3 14q1 8 9 8t9-8"),
}


def symbol_svg(set_letter: str) -> str:
    symbol = SYMBOLS[set_letter]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" width="1em" height="1em" role="img" '
        f'aria-label="{symbol.name}"><path d="{symbol.outline}" fill="none" stroke="currentColor" '
        'stroke-width="2.2" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
