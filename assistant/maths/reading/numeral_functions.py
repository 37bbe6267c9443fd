"""Functions that are read only of plain numbers: gcd(12, 18), max(-3, 2), 5C2, floor(2.7)."""

import re
from fractions import Fraction

from assistant.maths.limits import Unreadable
from assistant.maths.reading.numerals import Piece, with_commas
from assistant.maths.tree import op
from printables.faces import Digits, Fence, Name, Row

_KINDS = {
    "gcd": "gcd", "gcf": "gcd", "hcf": "gcd", "lcm": "lcm", "max": "max", "min": "min",
    "c": "combinations", "ncr": "combinations", "p": "permutations", "npr": "permutations",
}  # fmt: skip
_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"
# Not C(5, 2) or P(5, 2), which may be points.
_CALL = re.compile(
    r"\\?((?i:gcd|gcf|hcf|lcm|max|min)|n[CP]r)"
    rf" *(?:\\left)?\( *({_NUMBER}(?: *, *{_NUMBER})+) *(?:\\right)?\)"
)
_CHOOSE = re.compile(r"([0-9]+)([CP])([0-9]+)(?![0-9.])|([₀-₉]+)([CP])([₀-₉]+)")
_BINOMIAL = re.compile(r"\\[dt]?binom *\{([0-9]+)\} *\{([0-9]+)\}")
_STEPPED = re.compile(rf"(floor|ceil)\( *({_NUMBER}) *\)|(⌊) *({_NUMBER}) *⌋|(⌈) *({_NUMBER}) *⌉")
_LEVEL = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def read_numeral_function(text: str, start: int) -> tuple[Piece, int] | None:
    """The function at `start`, and where it ends."""
    if found := _STEPPED.match(text, start):
        name, inside = filter(None, found.groups())
        kind = {"⌊": "floor", "⌈": "ceil"}.get(name, name)
        face = Row((Name(kind), Fence("(", Digits(inside.replace("-", "−")), ")")))
        return Piece(op(kind, Fraction(inside)), face, "call"), found.end()
    if found := _CALL.match(text, start):
        name, typed = found[1], re.findall(_NUMBER, found[2])
        if re.search(r",[0-9]{3}" if ", " in found[2] else r",0[0-9]", found[2]):
            raise Unreadable("in a list, write numbers without commas between thousands", *found.span(2))
    elif found := _CHOOSE.match(text, start):
        top, name, bottom = (part.translate(_LEVEL) for part in found.groups() if part)
        typed = [top, bottom]
    elif found := _BINOMIAL.match(text, start):
        name, typed = "C", list(found.groups())
    else:
        return None
    kind, values = _KINDS[name.lower()], [Fraction(each) for each in typed]
    if kind not in ("max", "min") and any(value % 1 or value < 0 for value in values):
        raise Unreadable("this takes only whole numbers", *found.span())
    if kind in ("combinations", "permutations") and (len(values) > 2 or values[1] > values[0]):
        raise Unreadable("this takes two numbers, the larger first", *found.span())
    digits = [Digits(each.replace("-", "−")) for each in typed]
    face = Row((Name(name), Fence("(", with_commas(digits), ")")))
    if found.re is not _CALL:
        face = Row((digits[0], Name(name), digits[1]))
    return Piece(op(kind, *values), face, "call"), found.end()
