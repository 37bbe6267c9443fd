"""The grammar of cards in English. The names after its arrows are rules that give each reading meaning."""

from functools import cache

from assistant.maths.limits import MOST_READINGS, Exhausted, Unreadable, allowance
from assistant.maths.reading import phrase_rules, sentence_rules
from assistant.maths.reading.chart import Grammar
from assistant.maths.reading.words import Part
from assistant.maths.tree import Node

_GRAMMAR = """
start: side | logic | than TO than -> ratio | RATIO symbols -> written_ratio
     | atom THAN number -> sentence_without_is
     | bond | bond IS number -> sentence | number IS bond -> sentence
bond: number AND number -> bond | number AND number MORE -> bond
logic: claim | logic (AND | OR) claim -> connected | logic COMMA (AND | OR) claim -> connected
claim: side (IS | EXCEEDS | COMMA IS) side -> sentence | side IS side IS side -> sentence
     | side EXCEEDS side BY side -> exceeds_by
     | side IS NEGATIVE -> is_signed
     | side IS_BETWEEN side AND side -> is_between
     | side IS_TO side AS side IS_TO side -> proportion
     | side IS side OR side -> same_subject | side IS side (AND | OR) (THAN | IS) side -> same_subject
side: clause -> finished

clause: than | carried | (WHEN clause | clause) IS_DONE than -> passive
      | shut (TIMES | OVER) sum -> times | shut (THAN | ONTO) than -> than
      | (ADD | SUBTRACT | PLUS) clause (TO | FROM | AND) than -> command
      | ACT clause (BY | AND) than -> command
      | shut (ADD | SUBTRACT) than -> next_command | shut ACT BY than -> next_command
      | clause AND (ADD | SUBTRACT) than -> next_command | clause AND ACT BY than -> next_command
shut: clause (COMMA | ALL | COMMA ALL) -> closed
whole: shut | clause (QUANTITY | COMMA QUANTITY) -> closed
carried: carried_product | (shut | carried) (PLUS | MINUS | CHANGED) product -> plus
carried_product: whole exponent -> raised | shut (SCALED | SCALE) -> scaled
               | (shut | carried_product) (TIMES | OVER) signed -> times

than: sum | sum (THAN | ONTO) than -> than | sum OVER sum -> all_over
sum: product | sum (PLUS | MINUS | CHANGED) product -> plus
product: signed | product (TIMES | OVER) signed -> times | product SCALED -> scaled
       | product TIMES number TIMES signed -> divided_by_multiple | number TIMES_MORE signed -> times_more
signed: joined | (NEGATIVE | MINUS) signed -> signed | SCALE signed -> scale | marked OF signed -> part_of
      | change (THAN | ONTO) than -> inner_than | WHAT_PERCENT OF signed -> what_percent
change: marked | NEGATIVE marked -> signed
joined: power | power joined -> side_by_side
power: marked | marked exponent -> raised | last_word exponent -> raised
last_word: named COMMA -> closed
exponent: RAISED -> exponent_word
        | TO_THE index -> closed_exponent | TO_THE (index | than) POWER -> closed_exponent
        | (TO_THE | TO_THE_POWER) than -> open_exponent
index: ordinal | NEGATIVE ordinal -> signed
ordinal: (NAME | ORDINAL) -> ordinal
marked: atom | atom MARK -> marked | atom PER -> per_unit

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
_STEPS_A_PHRASE = 10_000
_TOO_MANY = "it can be read in too many ways. Add commas or brackets, or use symbols"


@cache
def _grammar() -> Grammar:
    return Grammar(_GRAMMAR, lambda name: getattr(phrase_rules, name, None) or getattr(sentence_rules, name))


def parse_phrase(parts: list[Part]) -> list[Node]:
    """The readings that convention leaves standing."""
    try:
        with allowance(_STEPS_A_PHRASE):
            readings, reach = _grammar().parse([part.kind for part in parts], parts)
    except Exhausted:
        raise Unreadable(_TOO_MANY) from None
    readings = [
        resolved for reading in readings for resolved in sentence_rules.with_pronoun_resolved(reading)
    ]
    if not readings:
        raise _fault(parts, reach)
    least = min(reading.cost for reading in readings)
    nodes = sorted({reading.node for reading in readings if reading.cost == least}, key=repr)
    if len(nodes) > MOST_READINGS:
        raise Unreadable(_TOO_MANY)
    return nodes


def _fault(parts: list[Part], reach: int) -> Unreadable:
    for part in parts:
        if part.kind == "NAME" and not [*phrase_rules.named_number(part.words), *phrase_rules.ordinal(part)]:
            return Unreadable("I cannot make one number of this", part.start, part.end)
    if reach < len(parts):
        return Unreadable("I did not expect this here", parts[reach].start, parts[reach].end)
    return Unreadable("the phrase does not fit together, or stops too soon", parts[-1].start, parts[-1].end)
