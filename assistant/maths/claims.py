"""Judge a claim: that some cards are all equivalent."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from assistant.english import listed
from assistant.maths.explaining import reasons
from assistant.maths.explaining.diagnosis import mistake_between
from assistant.maths.explaining.faults import fault_in
from assistant.maths.explaining.mistakes import MISTAKES
from assistant.maths.explaining.reasons import Held
from assistant.maths.proving.binding import bound
from assistant.maths.proving.pairs import Finding, deadline_from_now, decide
from assistant.maths.reading.cards import Card, read
from assistant.maths.tree import Op
from assistant.maths.verdicts import NO_ASSUMPTIONS, Assumptions, Judgement, Verdict

_WORST_FIRST = (Verdict.DIFFERENT, Verdict.DOMAIN, Verdict.UNSURE, Verdict.EQUIVALENT)
_MOST_PAIRS_DIAGNOSED = 4
_ASSUMED = {
    "nonzero": "nothing is divided by zero",
    "positive": "every letter is positive",
    "quotient": "a ratio is a quotient",
}
_Findings = dict[tuple[int, int], Finding]


def judge(cards: Sequence[str], assumptions: Assumptions = NO_ASSUMPTIONS) -> Judgement:
    """Whether the cards are all equivalent, and why. Any text gets a judgement."""
    deadline = deadline_from_now()
    faults = [fault for text in cards if (fault := fault_in(text, assumptions))]
    if faults:
        return min(faults, key=lambda fault: fault.verdict is not Verdict.UNREADABLE)
    if len(cards) < 2:
        return Judgement(Verdict.UNSURE, "It takes at least two cards to make a match.")
    read_cards = [read(text) for text in cards]
    held = hold(read_cards, assumptions)
    findings: _Findings = {}
    for a, b in combinations(range(len(held)), 2):
        findings[a, b] = find(held[a], held[b], assumptions, deadline)
    worst = min((finding.verdict for finding in findings.values()), key=_WORST_FIRST.index)
    if worst is Verdict.EQUIVALENT:
        return Judgement(worst, _why_a_book(held, assumptions, deadline))
    odd = _odd_one_out(findings, len(held)) if worst is not Verdict.UNSURE else None
    spoilt = [pair for pair, finding in findings.items() if finding.verdict is worst]
    mistake, (a, b) = None, spoilt[0]
    if worst is Verdict.DIFFERENT:
        mistake, (a, b) = _first_mistake(held, spoilt, assumptions) or (None, spoilt[0])
    reason = _why_not(held[a], held[b], findings[a, b])
    if odd is not None:
        reason = f"{held[odd].name} is the odd one out. {reason}"
    if mistake:
        reason += f" {MISTAKES[mistake].tip}"
    return Judgement(worst, reasons.capitalised(reason), odd, mistake)


def hold(cards: Sequence[Card], assumptions: Assumptions) -> list[Held]:
    """Readable cards with their meanings in this claim. A label stands as a tree of its own."""
    valued = [card for card in cards if card.label is None]
    trees = iter(bound([c.meanings[0] for c in valued], [c.loose_capitals for c in valued], assumptions))
    return [Held(card, next(trees) if card.label is None else Op("label")) for card in cards]


def find(a: Held, b: Held, assumptions: Assumptions, deadline: float | None) -> Finding:
    if a.card.label is not None or b.card.label is not None:
        alike = a.card.label == b.card.label and not a.card.is_old_maid
        return Finding(Verdict.EQUIVALENT if alike else Verdict.DIFFERENT)
    return decide(a.tree, b.tree, assumptions, deadline)


def _odd_one_out(findings: _Findings, count: int) -> int | None:
    for odd in range(count if count > 2 else 0):
        if all(
            finding.verdict in ((Verdict.DIFFERENT, Verdict.DOMAIN) if odd in pair else (Verdict.EQUIVALENT,))
            for pair, finding in findings.items()
        ):
            return odd
    return None


def _why_not(a: Held, b: Held, finding: Finding) -> str:
    if a.card.is_old_maid or b.card.is_old_maid:
        return "The Old Maid matches no other card."
    if a.card.label is not None or b.card.label is not None:
        return f"{a.name} and {b.name} do not match, by the teacher's key."
    reason = reasons.why_not(a, b, finding)
    return f"{reason} This goes by the teacher's key." if a.card.keyed or b.card.keyed else reason


def _why_a_book(held: list[Held], assumptions: Assumptions, deadline: float) -> str:
    if held[0].card.label is not None:
        return f"{listed([card.name for card in held])} match, by the teacher's key."
    needed = _assumptions_needed([each.card for each in held], assumptions, deadline)
    reason = reasons.why_so(held, positive=needed.positive)
    if used := [words for name, words in _ASSUMED.items() if getattr(needed, name)]:
        reason += f", since in this deck {listed(used)}"
    return reason + (", by the teacher's key." if any(each.card.keyed for each in held) else ".")


def _assumptions_needed(cards: list[Card], assumptions: Assumptions, deadline: float) -> Assumptions:
    """Drop each assumption in turn, and keep those without which the book would not stand."""
    for name in reversed(_ASSUMED):
        if getattr(assumptions, name):
            fewer = replace(assumptions, **{name: False})
            pairs = combinations(hold(cards, fewer), 2)
            if all(find(a, b, fewer, deadline).verdict is Verdict.EQUIVALENT for a, b in pairs):
                assumptions = fewer
    return assumptions


def _first_mistake(
    held: list[Held], spoilt: list[tuple[int, int]], assumptions: Assumptions
) -> tuple[str, tuple[int, int]] | None:
    found = [
        (mistake, (a, b))
        for a, b in spoilt[:_MOST_PAIRS_DIAGNOSED]
        if held[a].card.label is None and held[b].card.label is None
        if (mistake := mistake_between(held[a].tree, held[b].tree, assumptions))
    ]
    return min(found, key=lambda each: list(MISTAKES).index(each[0]), default=None)
