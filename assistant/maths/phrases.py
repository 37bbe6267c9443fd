"""The grammar of cards in English. Earley's parser finds every reading; `phrase_rules` gives them meaning."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from assistant.maths import phrase_rules
from assistant.maths.limits import MOST_READINGS, Unreadable
from assistant.maths.symbols import ready_made_lexer
from assistant.maths.tree import Node, letters
from assistant.maths.vocabulary import VOCABULARY
from assistant.maths.words import Part

_GRAMMAR = """
start: side | logic | than TO than -> ratio
logic: claim | logic (AND | OR) claim -> connected | logic COMMA (AND | OR) claim -> connected
claim: side (IS | EXCEEDS) side -> sentence | side COMMA IS side -> sentence | side IS side IS side -> sentence
     | side EXCEEDS side BY side -> exceeds_by
     | side IS NEGATIVE -> is_signed
     | side IS_BETWEEN side AND side -> is_between
     | side IS_TO side AS side IS_TO side -> proportion
     | side IS side OR side -> same_subject | side IS side (AND | OR) (THAN | IS) side -> same_subject
side: clause -> finished

clause: than | carried
      | shut (TIMES | OVER) sum -> times | shut (THAN | ONTO) than -> than
      | (ADD | SUBTRACT | PLUS) clause (TO | FROM | AND) than -> command | ACT clause (BY | AND) than -> command
      | shut (ADD | SUBTRACT) than -> next_command | shut ACT BY than -> next_command
      | clause AND (ADD | SUBTRACT) than -> next_command | clause AND ACT BY than -> next_command
shut: clause (COMMA | ALL | COMMA ALL) -> closed
whole: shut | clause (QUANTITY | COMMA QUANTITY) -> closed
carried: carried_product | (shut | carried) (PLUS | MINUS | CHANGED) product -> plus
carried_product: whole exponent -> raised | shut SCALED -> scaled
               | (shut | carried_product) (TIMES | OVER) signed -> times

than: sum | sum (THAN | ONTO) than -> than | sum OVER sum -> all_over
sum: product | sum (PLUS | MINUS | CHANGED) product -> plus
product: signed | product (TIMES | OVER) signed -> times | product SCALED -> scaled
       | product TIMES number TIMES signed -> divided_by_multiple
signed: joined | (NEGATIVE | MINUS) signed -> signed | SCALE signed -> scale | marked OF signed -> part_of
      | change (THAN | ONTO) than -> inner_than
change: marked | NEGATIVE marked -> signed
joined: power | power joined -> side_by_side
power: marked | marked exponent -> raised | last_word exponent -> raised
last_word: named COMMA -> closed
exponent: RAISED -> exponent_word
        | TO_THE index -> closed_exponent | TO_THE (index | than) POWER -> closed_exponent
        | (TO_THE | TO_THE_POWER) than -> open_exponent
index: ordinal | NEGATIVE ordinal -> signed
ordinal: (NAME | ORDINAL) -> ordinal
marked: atom | atom MARK -> marked

atom: number | symbols | named | SYMBOLS NAME -> measured | OPEN clause CLOSE -> bracketed
    | (UNKNOWN | ITSELF) -> unknown | UNKNOWN (symbols | number) -> unknown
    | QUANTITY than -> quantity | QUANTITY than COMMA -> quantity
named: PAIR slots -> pair | PAIR EACH slots -> pair | PAIR than -> restated
     | RATIO clause (TO | AND) than -> ratio
     | FUNCTION than -> function | LOG_BASE (number | symbols) OF than -> logarithm
     | (THE ordinal | ordinal) NTH_OF than -> nth_of
slots: clause (AND | COMMA AND) than -> two_slots | than COMMA slots -> more_slots
symbols: SYMBOLS -> symbols
number: name -> named_number
name: NAME -> name | name (AND | COMMA | COMMA AND) NAME -> name
"""
_MOST_PARTIAL_READINGS = 4 * MOST_READINGS
_TOO_MANY = "it can be read in too many ways. Add commas or brackets"


@cache
def _parser() -> Any:
    import lark

    kinds = {kind for kind, _ in VOCABULARY.values()} | {
        "NAME",
        "SYMBOLS",
        "ORDINAL",
        "COMMA",
        "OPEN",
        "CLOSE",
    }
    grammar = f"{_GRAMMAR}%declare {' '.join(sorted(kinds))}\n"
    return lark.Lark(grammar, parser="earley", lexer=ready_made_lexer(), ambiguity="forest")


def parse_phrase(parts: list[Part]) -> list[Node]:
    """The readings that convention leaves standing."""
    if len(parts) == 1 and parts[0].kind == "NAME":
        readings = list(phrase_rules.named_number(parts[0].words))
    else:
        readings = _Forest().readings(_forest_of(parts))
    readings = [reading for reading in readings if phrase_rules.ITSELF.name not in letters(reading.node)]
    if not readings:
        for part in parts:
            if part.kind == "NAME" and not [
                *phrase_rules.named_number(part.words),
                *phrase_rules.ordinal(part),
            ]:
                raise Unreadable("I cannot make one number of this", part.start, part.end)
        raise Unreadable("I know these words, but not how they fit together. Reword it, or add commas")
    least = min(reading.cost for reading in readings)
    nodes = list(dict.fromkeys(reading.node for reading in readings if reading.cost == least))
    if len(nodes) > MOST_READINGS:
        raise Unreadable(_TOO_MANY)
    return nodes


def _forest_of(parts: list[Part]) -> Any:
    from lark import UnexpectedEOF, UnexpectedToken

    try:
        return _parser().parse(parts)
    except UnexpectedToken as error:
        raise Unreadable(
            "I did not expect this here", error.token.value.start, error.token.value.end
        ) from None
    except UnexpectedEOF:
        raise Unreadable("something is missing after this", parts[-1].start, parts[-1].end) from None


class _Forest:
    """Walks Lark's shared forest once, so that readings never multiply unchecked."""

    def __init__(self) -> None:
        self._known: dict[int, list[Any]] = {}

    def readings(self, node: Any) -> list[Any]:
        if hasattr(node, "token"):
            return [node.token.value]
        if id(node) not in self._known:
            found: dict[Any, None] = {}
            for reading in self._derive(node):
                found[reading] = None
                if len(found) > _MOST_PARTIAL_READINGS:
                    raise Unreadable(_TOO_MANY)
            self._known[id(node)] = list(found)
        return self._known[id(node)]

    def _derive(self, node: Any) -> Iterator[Any]:
        for way in node.children:
            for before in self.readings(way.left) if way.left is not None else [()]:
                for last in self.readings(way.right):
                    if node.is_intermediate:
                        yield (*before, last)
                    elif way.rule.alias:
                        yield from getattr(phrase_rules, way.rule.alias)(*before, last)
                    else:
                        yield last
