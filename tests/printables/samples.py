"""Faces of every kind, from the smallest to the most awkward."""

from printables.cards import Front
from printables.faces import (
    Digits,
    Fence,
    Letter,
    Line,
    Name,
    Overbar,
    Picture,
    Radical,
    Row,
    Scripts,
    Sign,
    Stack,
    Words,
)

X = Letter("x")
PLUS = Sign("+")


def number(text):
    return Line((Digits(str(text)),))


def words(text):
    return Line((Words(text),))


def symbols(*items):
    return Line((Row(items),))


def polynomial(degree):
    terms = [Row((Digits(str(power + 1)), Scripts(X, Digits(str(power))))) for power in range(degree, 1, -1)]
    return symbols(*(part for term in terms for part in (term, PLUS)), Digits("1"))


def front(face, index=0):
    return Front(face, f"Q{index:08}A", "Sample deck", "A", "K7Q")


def fronts(count):
    return [front(number(index % 20), index) for index in range(count)]


HALF = Stack(Digits("1"), Digits("2"))
LINES = [
    number(7),
    number(9),
    number("1,000,000,000,000,000,000.000001"),
    words("five less than the product of three and the square of a number"),
    words("jumpy " * 60 + "end"),
    words("W" * 70),
    words("Ågjy Ñþ"),
    words("fjord off"),
    Line((Words("half of "), X, Words(", less "), HALF)),
    symbols(Stack(Digits("6"), Digits("8"))),
    symbols(Stack(Stack(Stack(X, HALF), HALF), Row((X, PLUS, HALF)))),
    symbols(Radical(Row((Digits("27"), X)), Digits("3"))),
    symbols(Radical(Stack(X, Letter("y")), Digits("1000"))),
    symbols(Scripts(Fence("(", HALF, ")"), Row((Sign("−", "tight"), HALF)))),
    symbols(Scripts(Name("log"), below=Digits("2")), Fence("|", X, "|")),
    symbols(Digits("0."), Overbar(Digits("142857"))),
    symbols(Letter("f"), Letter("j"), Letter("f")),
    symbols(*[Fence("(", Row((X, PLUS, Digits("1"))), ")")] * 7),
    polynomial(14),
]
PICTURES = [
    *(Picture(kind, (count,)) for kind in ("ten frame", "dots") for count in (0, 1, 10, 20)),
    *(Picture("tally", (count,)) for count in (1, 5, 30)),
    *(Picture("dice", (count,)) for count in (1, 6, 12)),
    *(Picture("blocks", (count,)) for count in (1, 34, 999, 2005)),
    *(Picture(kind, parts) for kind in ("pie", "bar", "number line") for parts in ((0, 1), (3, 4), (24, 12))),
    Picture("bar", (35, 100)),
    Picture("number line", (20,)),
    Picture("number line", (-7, 3)),
    *(Picture("playing card", (rank,), "spades") for rank in (1, 9, 10, 11, 12, 13)),
    Picture("old maid"),
    Picture("marker", name="discard"),
]
