"""Numbers written in words: whole numbers, fractions, decimals and place value."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from assistant.maths.reading.numerals import repeating_value
from assistant.maths.tree import Node, Num, Unit, chain, number, op
from assistant.maths.units import UNIT_POWERS, UNITS

SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 10**3}
_VALUES = {name: n for n, name in enumerate(SMALL)} | {name: 10 * n for n, name in enumerate(TENS, 2)}
_IRREGULAR = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth",
    "twelve": "twelfth",
}  # fmt: skip
HYPHEN = "-"
Words = Sequence[str]


def _ordinal_word(name: str) -> str:
    return _IRREGULAR.get(name) or (name[:-1] + "ieth" if name.endswith("y") else name + "th")


_ORDINALS = {_ordinal_word(name): name for name in (*_VALUES, "hundred", *SCALES)}
_PARTS = {"half": "two", "halves": "two", "quarter": "four", "quarters": "four"}
_PARTS |= {word + end: name for word, name in _ORDINALS.items() for end in ("", "s")}
_PLACES = {"ones": 1, "units": 1, "wholes": 1, "whole": 1, "tens": 10, "hundreds": 100, "dozen": 12}
_PLACES |= {name + "s": size for name, size in SCALES.items()} | {"dozens": 12}
_PLACES |= {name + ("es" if name == "six" else "s"): _VALUES[name] for name in SMALL[2:13]}
_PLACES |= {name[:-1] + "ies": _VALUES[name] for name in TENS} | {"pair": 2, "pairs": 2, "doz": 12}
_ONE_PLACE = {"one": 1, "unit": 1, "ten": 10, "hundred": 100, "thousand": 1000}
_TOKENS = ("bill", "bills", "note", "notes", "coin", "coins")
_UNIT_WORDS = {name for name in UNITS if len(name) > 1 and name.isalpha() and name.islower()}
NUMBER_WORDS = frozenset(
    (
        *_VALUES,
        *SCALES,
        *_PARTS,
        *_PLACES,
        *_UNIT_WORDS,
        "hundred",
        "point",
        "nought",
        "oh",
        *_TOKENS,
        "repeating",
        "recurring",
    )
)
_NUMERAL = re.compile(r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+")
_FRACTION = re.compile(r"([0-9]+)/([0-9]+)")


def is_numeral(word: str) -> bool:
    return bool(_NUMERAL.fullmatch(word) or _FRACTION.fullmatch(word))


def readings_of(words: Words) -> list[Node]:
    """Every number that some words can name. Hyphens, commas and "and" come as words of their own."""
    # Nobody means 12½ by "a dozen and a half".
    if (
        list(words[-3:]) == ["and", "a", "half"]
        and words[-4] not in (*_VALUES, "hundred")
        and words[-4].isalpha()
    ):
        is_measure = words[-4] in (*_UNIT_WORDS, "dozen", *SCALES) and len(words) == 5
        return readings_of([words[0], "and", "a", "half", words[1]]) if is_measure else []
    if "in" in words[2:-2]:
        return _rate(words)
    words = ["zero" if word == "oh" and "point" in words else word for word in words]
    if words[-1] in _TOKENS:
        return _notes(words[:-1], plural=words[-1].endswith("s"))
    found = [*_amounts(words), *_mixed(words)]
    return list(dict.fromkeys(found or _counted(words) or _short_form(words)))


def _short_form(words: Words) -> list[Node]:
    """ "45 thousand, 300"."""
    spelt = [re.split("[ -]", name_of(int(w))) if re.fullmatch("[1-9][0-9]{0,2}", w) else [w] for w in words]
    whole = _whole([word for each in spelt for word in each])
    apart = not any(a.isdigit() and b not in (*SCALES, "hundred") for a, b in pairwise(words))
    return [number(whole)] if whole and apart and not SCALES.keys().isdisjoint(words) else []


def _rate(words: Words) -> list[Node]:
    """ "120 miles in 2 hours". After a number, "in" is inches."""
    at = words.index("in", 2)
    if words[at - 1] not in _UNIT_WORDS:
        return _counted(words)
    return [op("div", top, bottom) for top in _counted(words[:at]) for bottom in _counted(words[at + 1 :])]


def _notes(words: Words, *, plural: bool) -> list[Node]:
    """ "A five-dollar bill", "3 ten-dollar bills"."""
    words = [word for word in words if word != HYPHEN]
    if len(words) < 2 or words[-1] not in ("dollar", "cent", "euro"):
        return []
    # "Twenty five dollar bills" can be cut in two places, and is then ambiguous.
    return [
        op("mul", op("mul", count, worth), Unit(words[-1]))
        for at in range(len(words))
        if (count := _count(words[:at]) if at else 1) and (count != 1) == plural
        if (worth := _count(words[at:-1]) if words[at:-1] else 1)
    ]


def ordinal(words: Words) -> int | None:
    """The 25 of "twenty-fifth"."""
    if words[-1] not in _ORDINALS:
        return None
    return _whole([*(word for word in words[:-1] if word != HYPHEN), _ORDINALS[words[-1]]], bare_scale=True)


def unit_named(words: Words) -> Unit | None:
    """Such as "feet", "square feet" or "fluid ounces"."""
    name = " ".join(words)
    if name in UNITS:
        return Unit(name) if len(name) > 1 else None
    if len(words) == 2 and words[0] in UNIT_POWERS and words[1] in UNITS and UNITS[words[1]].kind == "length":
        return Unit(words[1], UNIT_POWERS[words[0]])
    return None


def place_named(words: Words) -> Fraction | None:
    """What a number is rounded to: "ten", "hundredth", "ten thousand", "whole number"."""
    words = [word for word in words if word != HYPHEN]
    if words in (["whole"], ["unit"]):
        return Fraction(1)
    if words[-1] in _ORDINALS:
        size = ordinal(words)
        return Fraction(1, size) if size and size % 10 == 0 else None
    return _count(words) or Fraction(_whole(words, bare_scale=True) or 0) or None


def _below_hundred(words: Words) -> int | None:
    values = [_VALUES.get(word, -1) for word in words]
    if len(values) == 1 and values[0] > 0:
        return values[0]
    return sum(values) if len(values) == 2 and values[0] >= 20 and 0 < values[1] < 10 else None


def _below_thousand(words: Words, most_hundreds: int = 9) -> int | None:
    if "hundred" not in words:
        return _below_hundred(words)
    at = words.index("hundred")
    hundreds, rest = _below_hundred(words[:at]), words[at + 1 :]
    last = _below_hundred(rest[1:] if rest[0] == "and" else rest) if rest else 0
    return None if hundreds is None or hundreds > most_hundreds or last is None else 100 * hundreds + last


def _whole(words: Words, *, bare_scale: bool = False, most_hundreds: int = 9) -> int | None:
    words = [word for word in words if word != HYPHEN]
    if not words:
        return None
    if words[0] == "a" or (bare_scale and (words[0] in SCALES or words[0] == "hundred")):
        words = ["one", *words[words[0] == "a" :]]
    if words in (["zero"], ["nought"]):
        return 0
    total = 0
    for name, size in SCALES.items():
        if name in words:
            at = words.index(name)
            count, words = _below_thousand(words[:at]), words[at + 1 :]
            if count is None:
                return None
            total += count * size
            for joiner in (",", "and"):
                words = words[1:] if words[:1] == [joiner] and words[1:] else words
    rest = _below_thousand(words, 9 if total else most_hundreds) if words else 0
    return None if rest is None else total + rest


def _count(words: Words, most_hundreds: int = 9) -> Fraction | None:
    """A whole number or a decimal: "forty-two", "42", "four point two", "4.2 million"."""
    words = [word for word in words if word != HYPHEN]
    if words and _NUMERAL.fullmatch(words[0]):
        scale = _whole(["one", *words[1:]]) if all(w in SCALES or w == "hundred" for w in words[1:]) else None
        return None if scale is None else Fraction(words[0].replace(",", "")) * scale
    if "point" not in words:
        whole = _whole(words, most_hundreds=most_hundreds)
        return None if whole is None else Fraction(whole)
    at, scale = words.index("point"), SCALES.get(words[-1], 1)
    after = words[at + 1 : -1 if scale > 1 else None]
    digits = [0 if word == "nought" else _VALUES.get(word, 10) for word in after]
    places = "".join(map(str, digits)) if all(digit < 10 for digit in digits) else _below_hundred(after)
    whole = _whole(words[:at]) if at else 0
    return None if whole is None or not places else Fraction(f"{whole}.{places}") * scale


def _amounts(words: Words) -> Iterator[Node]:
    if (count := _count(words, most_hundreds=99)) is not None:
        yield Num(count)
    elif words[-1] in ("repeating", "recurring"):
        yield from _repeating(words[:-1])
    elif len(words) == 1 and (words[0] in SCALES or words[0] == "hundred"):
        yield number(SCALES.get(words[0], 100))
    else:
        yield from _fractions(words)


def _repeating(words: Words) -> Iterator[Node]:
    """In "0.16 repeating" it may be the 6 that repeats, or the 16."""
    if (value := _count(words)) is None or not ("point" in words or "." in words[-1]):
        return
    if "point" in words:
        after = [word for word in words[words.index("point") + 1 :] if word != HYPHEN]
        # Only digits said one by one can be counted by their words: "point twelve" has two.
        if any(word != "nought" and word not in SMALL[:10] for word in after):
            return
        places = len(after)
    else:
        places = len(words[-1].partition(".")[2])
    digits = str(int(value % 1 * 10**places)).zfill(places)
    for fixed in range(places):
        yield Num(repeating_value(Fraction(int(value)), digits[:fixed], digits[fixed:]))


def _fractions(words: Words) -> Iterator[Node]:
    if len(words) == 1 and (typed := _FRACTION.fullmatch(words[0])):
        yield op("div", int(typed[1]), int(typed[2]))
    if not words or words[-1] not in _PARTS or "and" in words:
        return
    last = words[-1]
    if len(words) == 1 and last in ("half", "quarter"):
        yield op("div", 1, _VALUES[_PARTS[last]])
    splits = []
    for at in range(1, len(words)):
        top, named = _count(words[:at]), [word for word in (*words[at:-1], _PARTS[last]) if word != HYPHEN]
        bottom = _whole(named, bare_scale=True) if len(named) <= 2 else None
        compound = len(named) > 1
        misfit = last.startswith(("half", "halves", "quarter") if compound else ("first", "second", "zeroth"))
        if top is not None and bottom and words[at - 1] != HYPHEN and not misfit:
            # Heed hyphens and plurals: two hundred-thousandths is 2/100,000.
            doubts = (words[at] == HYPHEN) + 2 * ((top == 1) == last.endswith("s"))
            # "Two hundred five thousandths" does not count five-thousandths.
            doubts += compound and named[1] not in _VALUES and named[0] not in ("ten", "hundred")
            splits.append((doubts, op("div", top, bottom)))
    fewest = min((doubts for doubts, _ in splits), default=0)
    # "Twenty-fifth" is a place in a line, not twenty fifths.
    if fewest < 2 or ordinal(words) is None:
        yield from (node for doubts, node in splits if doubts == fewest)


def _mixed(words: Words) -> Iterator[Node]:
    """Textbooks keep "and" for the point: two hundred and five thousandths is 200.005."""
    scale = SCALES.get(words[-1])
    for at, word in enumerate(words):
        if word == "and" and (whole := _count(words[:at])) is not None and whole.denominator == 1:
            for part in _fractions(words[at + 1 : -1 if scale else None]):
                yield op("mul", op("add", whole, part), scale) if scale else op("add", whole, part)


def _counted(words: Words) -> list[Node]:
    """A list of things counted: "3 tens and 4 ones", "2 dollars and 5 cents", "half a dozen"."""
    words = [word for word in words if word != HYPHEN]
    terms: list[Node] = []
    start = 0
    while start < len(words):
        for end in range(len(words), start, -1):
            if term := _counted_term(words[start:end], first=not terms, last=end == len(words)):
                break
        else:
            return []
        terms.append(term)
        start = end
        while start < len(words) - 1 and words[start] in (",", "and"):
            start += 1
    return [chain("add", terms)]


def _counted_term(words: Words, *, first: bool, last: bool) -> Node | None:
    *before, name = words
    size: Node | None = Unit(name) if name in _UNIT_WORDS else None
    if before and (unit := unit_named(words[-2:])):
        size, before = unit, before[:-1]
    if name in _PLACES:
        size = number(_PLACES[name])
        if before[-1:] in (["ten"], ["hundred"]) and name[:-1] in SCALES and before[1:]:
            size = number(_PLACES[name] * _ONE_PLACE[before.pop()])
        # "One hundred and two tens" is 120, not 102 tens.
        if any(word in SCALES or word == "hundred" for word in before[:-1]):
            return None
    elif name in _ONE_PLACE and len(before) == 1:
        size = number(_ONE_PLACE[name]) if not (first and last) or _count(before) == 1 else None
    elif name in SCALES and before[-1:] == ["a"] and before[1:]:
        size = number(SCALES[name])
    if size is None:
        parts = list(_fractions(words))
        return parts[0] if len(parts) == 1 and not (first and last) else None
    if before[-1:] == ["a"] and before[1:]:
        before.pop()
    counts = [*_amounts(before), *_mixed(before)] if before else []
    return op("mul", counts[0], size) if len(counts) == 1 else None


def name_of(value: int) -> str:
    """A whole number below a thousand trillion, in words."""
    if value < 20:
        return SMALL[value]
    if value < 100:
        return TENS[value // 10 - 2] + (f"-{SMALL[value % 10]}" if value % 10 else "")
    name, size = next(scale for scale in (*SCALES.items(), ("hundred", 100)) if value >= scale[1])
    return f"{name_of(value // size)} {name}" + (f" {name_of(value % size)}" if value % size else "")


def ordinal_name(value: int) -> str:
    return re.sub(r"[a-z]+$", lambda last: _ordinal_word(last[0]), name_of(value))


def fraction_name(top: int, bottom: int) -> str | None:
    """Such as "three fourths", or None for a fraction with no everyday name."""
    if not (2 <= bottom <= 20 or bottom in (100, 1000)) or top >= 100:
        return None
    if bottom == 2:
        return f"{name_of(top)} {'half' if top == 1 else 'halves'}"
    return f"{name_of(top)} {ordinal_name(bottom).removeprefix('one ')}{'' if top == 1 else 's'}"
