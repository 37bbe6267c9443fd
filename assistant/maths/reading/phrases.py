"""The grammar of cards in English. The names after its arrows are rules that give each reading meaning."""

from functools import cache

from assistant.maths.limits import MOST_READINGS, Exhausted, Unreadable, allowance
from assistant.maths.reading import arithmetic_rules, phrase_rules, sentence_rules
from assistant.maths.reading.chart import Grammar
from assistant.maths.reading.words import Part
from assistant.maths.tree import A_NUMBER, Node, Var, substitute

_GRAMMAR = """
start: side | logic | than (TO | FOR_EVERY) than -> ratio | RATIO symbols -> written_ratio
     | than COLON than -> with_colon
     | sum THAN sum -> sentence_without_is
     | bond | bond IS number -> sentence | number IS bond -> sentence
     | limits | REALS limits -> among_reals | REALS -> every_number | NO_SOLUTION -> no_number
     | side IS -> asked | what IS bond -> sentence | bond IS what -> sentence
     | ROUND number ROUNDED NAME -> rounded
what: WHAT -> unknown
limits: limit | limit (AND | OR) limit -> connected
limit: (BOUND | THAN) side -> limited | side OR_BEYOND -> limited
     | BETWEEN side AND side -> is_between | BETWEEN side AND side (ENDS | COMMA ENDS) -> is_between
bond: number AND number -> bond | symbols AND (number | symbols) -> money_together
    | number AND number MORE -> bond
logic: claim | logic (AND | OR) claim -> connected | logic COMMA (AND | OR) claim -> connected
claim: side (IS | EXCEEDS | COMMA IS) side -> sentence | side IS side IS side -> sentence
     | side EXCEEDS side BY side -> exceeds_by
     | side IS (NEGATIVE | SIGNED) -> is_signed | side BOUND side -> sentence
     | side IS side OR_BEYOND -> is_or_beyond | side (OUTCOME_IS | COMMA OUTCOME_IS) side -> sentence
     | side (IS_BETWEEN | IS_NOT_BETWEEN) side AND side -> is_between
     | side (IS_BETWEEN | IS_NOT_BETWEEN) side AND side (ENDS | COMMA ENDS) -> is_between
     | side IS_WITHIN atom OF side -> is_within
     | side IS_TO side AS side IS_TO side -> proportion
     | side IS side OR side -> same_subject | side IS side (AND | OR) (THAN | IS | BOUND) side -> same_subject
side: clause -> finished

clause: than | carried | (WHEN clause | clause) IS_DONE than -> passive
      | (WHEN clause | clause) IS_SCALED -> passively_scaled | atom FOR atom -> rate
      | sum (SPLIT | ONTO) number GROUPS -> split | number BY number ARRAY -> array
      | atom AND atom TOGETHER -> together | number ROUNDED NAME -> rounded | number MOD number -> remainder
      | shut (TIMES | OVER) sum -> times | shut (THAN | ONTO) than -> than
      | (ADD | SUBTRACT | PLUS) clause (TO | FROM | AND) than -> command
      | ACT clause (BY | AND) than -> command | SHARE clause BETWEEN number -> shared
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
    | NUMBER_BETWEEN number AND number -> number_between
    | REMAINDER number (IS_DONE | TIMES) number -> remainder
    | (UNKNOWN | ITSELF | WHAT) -> unknown | UNKNOWN (symbols | number) -> unknown
    | QUANTITY than -> quantity | QUANTITY than COMMA -> quantity
named: PAIR slots -> pair | PAIR EACH slots -> pair | PAIR than -> restated
     | DISTANCE_FROM clause TO than -> distance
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
    return Grammar(_GRAMMAR, (vars(phrase_rules) | vars(sentence_rules) | vars(arithmetic_rules)).__getitem__)


def parse_phrase(parts: list[Part]) -> list[Node]:
    """The readings that convention leaves standing."""
    parts, called = _with_name_set_off(parts)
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
    if len(called) == 1:
        nodes = [substitute(node, {A_NUMBER.name: called[0]}) for node in nodes]
    if len(nodes) > MOST_READINGS:
        raise Unreadable(_TOO_MANY)
    return nodes


def _with_name_set_off(parts: list[Part]) -> tuple[list[Part], list[Node]]:
    """Drop the commas of "a number, x,", and find the letters by which the phrase calls a number."""
    parts, called = list(parts), []
    for at, part in enumerate(parts):
        if part.kind != "UNKNOWN":
            continue
        kinds = [each.kind for each in parts[at + 1 : at + 4]]
        place = at + 1 + (kinds[:2] == ["COMMA", "SYMBOLS"] and kinds[2:] in ([], ["COMMA"]))
        if parts[place:] and parts[place].kind == "SYMBOLS" and isinstance(parts[place].pieces[0].node, Var):
            called.append(parts[place].pieces[0].node)
            if place > at + 1:
                parts[at + 1 : at + 4] = [parts[place]]
    return parts, list(dict.fromkeys(called))


def _fault(parts: list[Part], reach: int) -> Unreadable:
    for part in parts:
        if part.kind == "NAME" and not [*phrase_rules.named_number(part.words), *phrase_rules.ordinal(part)]:
            return Unreadable("I cannot make one number of this", part.start, part.end)
    if reach < len(parts):
        return Unreadable("I did not expect this here", parts[reach].start, parts[reach].end)
    return Unreadable("the phrase does not fit together, or stops too soon", parts[-1].start, parts[-1].end)
