"""Tell the letter x from an x typed for a times sign."""

from collections.abc import Sequence
from itertools import pairwise

from assistant.maths.reading.tokens import Token
from assistant.maths.tree import BLANK


def role_of_x(tokens: Sequence[Token], at: int) -> str:
    """One of "letter", "times" and "either"."""
    if not 0 < at < len(tokens) - 1:
        return "letter"
    before, x, after = tokens[at - 1 : at + 2]
    if before.kind not in ("NUMBER", "CLOSE", "AFTER", "UNIT", "LETTER"):
        return "letter"
    spaced = before.end < x.start and x.end < after.start
    if spaced and BLANK.name in (before.text, after.text) and after.kind not in ("SIGN", "RELATION", "TIMES"):
        return "times"
    if after.kind in ("NUMBER", "MONEY") or (before.kind == "NUMBER" and after.text == BLANK.name):
        # In 3x2 + 2x + 1 a power has lost its height.
        x_elsewhere = any(
            a.text == x.text and b.kind != "NUMBER" and b.text != BLANK.name
            for a, b in pairwise([*tokens, x])
        )
        return "times" if spaced or not (before.kind == "LETTER" or x_elsewhere) else "letter"
    has_letters = any(token.kind == "LETTER" and token.text not in "xXπ" for token in tokens) or any(
        token.text in ("x", "X") and following.kind not in ("NUMBER", "OPEN", "SIGN", "FRAC", "FUNCTION")
        for token, following in pairwise([*tokens, Token("", "", 0, 0)])
    )
    if after.kind == "SIGN":
        clings = at + 2 < len(tokens) and after.end == tokens[at + 2].start and after.text == "-"
        return ("either" if has_letters else "times") if spaced and clings else "letter"
    if after.kind == "OPEN" and not spaced:
        rest = tokens[at + 1 :]
        return "letter" if has_letters or any(token.kind == "LETTER" for token in rest) else "either"
    if after.kind in ("OPEN", "FRAC", "FUNCTION", "LETTER") and spaced:
        alone = sum(token.text == x.text for token in tokens) == 1
        numbers_only = not has_letters and after.kind == "OPEN"
        return "times" if numbers_only and (alone or _all_spaced(tokens, x.text)) else "either"
    return "letter"


def _all_spaced(tokens: Sequence[Token], text: str) -> bool:
    gaps = ((a.text == text or b.text == text, a.end < b.start) for a, b in pairwise(tokens))
    return all(spaced for touches, spaced in gaps if touches)
