"""Cut a phrase into English expressions, number names and stretches of symbols."""

import re
from typing import NamedTuple

from assistant.maths.limits import MOST_PHRASE_PARTS, MOST_WORDS, Unreadable
from assistant.maths.reading.number_names import HYPHEN, NUMBER_WORDS, is_numeral, unit_named
from assistant.maths.reading.numerals import Piece
from assistant.maths.reading.spelling import unknown_word
from assistant.maths.reading.symbols import parse_symbols
from assistant.maths.reading.tokens import FUNCTIONS, Token, tokens_of
from assistant.maths.reading.vocabulary import KNOWN_WORDS, LONGEST_ENTRY, VOCABULARY
from assistant.maths.tree import Var, number, op
from assistant.maths.units import UNITS
from printables.faces import Digits


class Part(NamedTuple):
    kind: str
    meaning: str
    start: int
    end: int
    words: tuple[str, ...] = ()
    pieces: tuple[Piece, ...] = ()
    """The readings of a stretch of symbols."""
    typed: bool = False
    """Whether it is an operator typed as a symbol."""


_WORD = re.compile(r"(?<![^\s(\[,-])[A-Za-z]+(?:'t)?(?![^\s)\],%-])")
_ORDINAL = re.compile(r"(?<![^\s(])([0-9]{1,4})(?:st|nd|rd|th)\b|(?<!\S)([nkmx])-?th\b")
_COMMA = re.compile(r"(?<![\\{0-9]),|(?<=[0-9]),(?![0-9]{3}(?![0-9]))")
_ABBREVIATIONS = {name for name in UNITS if len(name) <= 3} - {"day", "cup"} | {"mins", "secs", "tbsp"}
_SPELT_UNITS = UNITS.keys() - _ABBREVIATIONS
_SHORT_SLIPS = ("fo", "ot", "si", "it", "on", "so", "te", "th", "nd", "tw", "wo", "od", "ia", "os")
_THEN_FOR_THAN = re.compile(r"\b(?:more|less|fewer|greater) +(then)\b", re.IGNORECASE)
_NEEDS = {"BY": ("ACT", "EXCEEDS"), "AS": ("IS_TO",)}
_OPERATORS = {
    "+": ("PLUS", "add"), "-": ("MINUS", "sub"), "±": ("PLUS", "±"), "÷": ("TIMES", "div"),
    "/": ("OVER", "div"), "×": ("TIMES", "mul"), "·": ("TIMES", "mul"), "*": ("TIMES", "mul"),
    "%": ("MARK", "percent"), ":": ("COLON", ""),
}  # fmt: skip


def english_in(text: str) -> list[Part]:
    """The parts of the text that are English. A card with none is all symbols."""
    words = list(_WORD.finditer(text))
    if len(words) > MOST_WORDS:
        raise Unreadable(f"it has more than {MOST_WORDS} words. Shorten it")
    if slip := _THEN_FOR_THAN.search(text):
        raise Unreadable("I did not expect this word here", *slip.span(1), ("than",))
    parts: list[Part] = []
    at = 0
    while at < len(words):
        word = words[at]
        length = _longest_entry(text, words, at)
        if (
            not length
            and unit_named(pair := tuple(found[0].lower() for found in words[at : at + 2]))
            and pair[1:]
        ):
            parts.append(Part("NAME", "", word.start(), words[at + 1].end(), pair))
            length = 2
        elif length:
            entry = tuple(found[0].lower() for found in words[at : at + length])
            kind, meaning = VOCABULARY[entry]
            if (
                kind not in _NEEDS
                or any(part.kind in _NEEDS[kind] for part in parts)
                or "array" in text.lower()
            ):
                parts.append(Part(kind, meaning, word.start(), words[at + length - 1].end(), entry))
        elif _names_a_number(text, words, at, parts):
            name = word[0].lower()
            # "The nearest whole number" names a place, as "the nearest whole" does.
            length = 2 if name == "whole" and words[at + 1 :] and words[at + 1][0].lower() == "number" else 1
            end = words[at + length - 1].end()
            parts.append(Part("NAME", "", word.start(), end, ("a" if name == "an" else name,)))
        at += length or 1
    return parts


def _longest_entry(text: str, words: list[re.Match[str]], at: int) -> int:
    run = [words[at][0].lower()]
    for earlier, word in zip(words[at:], words[at + 1 : at + LONGEST_ENTRY], strict=False):
        if text[earlier.end() : word.start()].strip(" -" if run == ["non"] else " "):
            break
        run.append(word[0].lower())
    length = next((n for n in range(len(run), 0, -1) if tuple(run[:n]) in VOCABULARY), 0)
    # In "add 3 to the sum of x and y", "the" belongs to what follows.
    if length == 2 and run[:2] == ["to", "the"] and _longest_entry(text, words, at + 1) > 1:
        return 1
    # "x is 5 or more" ends there, but "x is 5 or more than 9" goes on.
    if length == 2 and run[0] == "or" and run[2:3] == ["than"]:
        return 1
    if length == 1 and len(run[0]) == 2 and (run[0] != "if" or at):
        before, after = text[: words[at].start()].rstrip(), text[words[at].end() :]
        if not before or before[-1] in "+-*/=(<>" or not re.match(r" +(?![+*/=)<>]|- )\S", after):
            return 0
    return length


def _names_a_number(text: str, words: list[re.Match[str]], at: int, parts: list[Part]) -> bool:
    word = words[at][0].lower()
    if word in ("a", "an"):
        following = words[at + 1] if at + 1 < len(words) else None
        return bool(
            following
            and not text[words[at].end() : following.start()].strip(" -")
            and following[0].lower() in NUMBER_WORDS - _ABBREVIATIONS
        )
    if word == "oh":
        return bool(at) and words[at - 1][0].lower() in NUMBER_WORDS
    if word in _ABBREVIATIONS:
        follows_name = (
            parts and parts[-1].kind == "NAME" and not text[parts[-1].end : words[at].start()].strip()
        )
        # In "2 hours 15 min" the abbreviation keeps company with a unit in full.
        among_words = re.search(r"[0-9] $", text[: words[at].start()]) and any(
            found[0].lower() in _SPELT_UNITS for found in words
        )
        return bool(follows_name or among_words) and word in NUMBER_WORDS
    return word in NUMBER_WORDS


def parts_of(text: str, english: list[Part]) -> list[Part]:
    """All the parts of a phrase, in order."""
    marked = [*english, *(Part("COMMA", "", *comma.span()) for comma in _COMMA.finditer(text))]
    for found in _ORDINAL.finditer(text):
        piece = Piece(number(int(found[1])) if found[1] else Var(found[2]), Digits(found[0]))
        marked.append(Part("ORDINAL", "", *found.span(), pieces=(piece,)))
    parts: list[Part] = []
    at = 0
    for part in [*sorted(marked, key=lambda part: part.start), Part("", "", len(text), len(text))]:
        if text[at : part.start] == HYPHEN and parts and part.kind == "NAME" and parts[-1].kind == "NAME":
            parts.append(Part("NAME", "", at, part.start, (HYPHEN,)))
        elif text[at : part.start] != HYPHEN or not parts or "AND" not in (parts[-1].kind, part.kind):
            parts += _between(text, at, part.start)
        parts.append(part)
        at = part.end
    return parts[:-1]


def joined(parts: list[Part]) -> list[Part]:
    """Make one part of the neighbouring words of a number's name."""
    merged: list[Part] = []
    for part in parts:
        if part.kind == "NAME" and merged and merged[-1].kind == "NAME":
            merged[-1] = merged[-1]._replace(end=part.end, words=merged[-1].words + part.words)
        else:
            merged.append(part)
    if len(merged) > MOST_PHRASE_PARTS:
        raise Unreadable("it says too much for one card. Shorten it, or use symbols")
    return merged


def _between(text: str, start: int, end: int) -> list[Part]:
    """Symbols between words. Relations, loose brackets and operators at either end belong to the phrase."""
    if not text[start:end].strip():
        return []
    _refuse_stray_words(text, start, end)
    tokens = tokens_of(text, start, end)
    opened: list[int] = []
    loose = set()
    for at, token in enumerate(tokens):
        if token.kind == "OPEN":
            opened.append(at)
        elif token.kind == "CLOSE" and opened:
            opened.pop()
        elif token.kind in ("CLOSE", "RELATION"):
            loose.add(at)
    parts: list[Part] = []
    first = 0
    for at in sorted({*loose, *opened}):
        token = tokens[at]
        if token.text == "|":
            raise Unreadable(
                "words cannot go between bars. Say “the absolute value of”", token.start, token.end
            )
        kind = "IS" if token.kind == "RELATION" else token.kind
        parts += [
            *_stretch(text, tokens[first:at]),
            Part(kind, token.text, token.start, token.end, typed=True),
        ]
        first = at + 1
    return parts + _stretch(text, tokens[first:])


def _refuse_stray_words(text: str, start: int, end: int) -> None:
    """Among words, "if" and "fo" are slips of the pen and not products of letters."""
    words = list(_WORD.finditer(text, start, end))
    for found in words:
        word = found[0].lower()
        if word in _SHORT_SLIPS:
            raise unknown_word(found[0], *found.span())
        if word not in KNOWN_WORDS:
            tokens_of(text[:end], found.start(), found.end())
    for found in words:
        word = found[0].lower()
        is_product = word == "at" or (
            word == "by" and not re.search(r"[\w)] +$", text[start : found.start()])
        )
        if len(word) > 1 and word in KNOWN_WORDS and not (is_product or word in FUNCTIONS or word in UNITS):
            raise Unreadable("I did not expect this word here", *found.span())


def _stretch(text: str, tokens: list[Token]) -> list[Part]:
    if not tokens:
        return []

    def operator(token: Token) -> Part:
        return Part(*_OPERATORS[token.text], token.start, token.end, typed=True)

    first, last = tokens[0], tokens[-1]
    clings = first.text == "-" and len(tokens) > 1 and first.end == tokens[1].start
    if first.text in _OPERATORS and not clings:
        return [operator(first), *_stretch(text, tokens[1:])]
    if last.text in _OPERATORS and last.kind != "AFTER":
        return [*_stretch(text, tokens[:-1]), operator(last)]
    pieces = tuple(parse_symbols(tokens))
    typed = text[first.start : last.end]
    if is_numeral(typed):
        return [Part("NAME", "", first.start, last.end, (typed,), pieces)]
    if len(tokens) == 2 and first.text == "-" and last.kind == "NUMBER" and last.piece:
        pieces = (pieces[0]._replace(node=op("neg", last.piece.node), kind="negative numeral"),)
    return [Part("SYMBOLS", "", first.start, last.end, pieces=pieces)]
