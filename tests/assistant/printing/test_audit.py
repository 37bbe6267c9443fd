from dataclasses import replace

from assistant.decks.builtin import builtin_decks
from assistant.decks.codes import MARKERS
from assistant.decks.model import OLD_MAID, Card, Deck
from assistant.printing.audit import audit_of

FIVES, TENS, ALGEBRA = (
    builtin_decks()[name] for name in ("numbers-1-5", "numbers-1-10", "language-of-algebra")
)


def codes(cards, letter="A"):
    return {card.code(letter) for card in cards}


def test_it_finds_the_deck_the_set_the_missing_and_the_strays(library):
    foreign, unknown = FIVES.cards[0], Card("a card from elsewhere")
    seen = codes(ALGEBRA.cards[2:], "C") | codes(ALGEBRA.cards[:1], "D") | codes([foreign, unknown], "C")
    audit = audit_of(library, seen)
    assert (audit.deck, audit.set_letter) == (ALGEBRA, "C")
    assert (audit.found, audit.missing) == (ALGEBRA.cards[2:], ALGEBRA.cards[:2])
    assert {(stray.card, stray.set_letter) for stray in audit.strays} == {
        (ALGEBRA.cards[0], "D"), (foreign, "C"), (None, "C")
    }  # fmt: skip


def test_markers_the_old_maid_and_other_peoples_codes_are_no_strays(library):
    audit = audit_of(library, codes([*ALGEBRA.cards, OLD_MAID]) | set(MARKERS) | {"a menu"})
    assert (audit.missing, audit.strays, audit.outdated) == ((), (), ())


def test_with_no_known_card_there_is_no_audit_unless_the_deck_is_named(library):
    assert audit_of(library, set(MARKERS) | codes([Card("who knows")])) is None
    assert audit_of(library, set(MARKERS), FIVES).missing == FIVES.cards


def test_of_decks_that_share_the_cards_it_prefers_one_printed_here_and_then_the_smaller(library):
    smaller = library.add(Deck("few", "Few", TENS.rows[:2]))
    seen = codes(smaller.cards[1:], "B")
    assert audit_of(library, seen).deck == smaller
    library.record(TENS, [(card, "B") for card in TENS.cards])
    assert audit_of(library, seen).deck == TENS


def test_the_teachers_choice_of_deck_and_set_stands(library):
    audit = audit_of(library, codes(ALGEBRA.cards[:9]) | codes(ALGEBRA.cards[:1], "B"), ALGEBRA, "B")
    assert (len(audit.found), len(audit.strays)) == (1, 9)


def test_a_card_edited_out_is_outdated_and_its_successor_is_missing(library):
    deck = library.add(Deck("mine", "Mine", (("41", "40 + 1"), ("43", "40 + 3"))))
    library.record(deck, [(card, "A") for card in deck.cards])
    library.update(replace(deck, rows=(("41", "40 + 1"), ("43", "44 - 1"))))
    audit = audit_of(library, codes(deck.cards))
    assert (audit.outdated, audit.missing, audit.strays) == ((Card("40 + 3"),), (Card("44 - 1"),), ())


def test_a_deck_that_was_only_printed_from_a_file_can_be_audited(library):
    deck = Deck("from-a-file", "From a file", (("41", "40 + 1"), ("43", "40 + 3")))
    library.record(deck, [(card, "A") for card in deck.cards])
    assert audit_of(library, codes(deck.cards[1:])).missing == deck.cards[:1]
