"""Whether a photo is of the round that it was sent to, or of another deal."""

from assistant.catalogue import Catalogue
from assistant.games.round import Round
from assistant.games.summary import Summary
from assistant.referee import referee_for
from assistant.referee.look import LoneTable
from vision.sightings import Reading


def shows_its_books(summary: Summary, reading: Reading) -> bool:
    in_view = {card.code for card in reading.cards}
    return all(in_view.issuperset(book.cards) for book in summary.books)


def may_be_the_last_deal(round_: Round, before: Summary, reading: Reading) -> bool:
    """A round's first photo shows the last round's books: it is an old one, or the table was not cleared."""
    return round_.blank and len(before.books) > 1 and shows_its_books(before, reading)


def may_be_another_deal(round_: Round, catalogue: Catalogue, reading: Reading) -> bool:
    """Play has stopped, and the photo would change a result, or has new claims and lacks old books."""
    over = round_.summary.over
    if not round_.finished or (shows_its_books(round_.summary, reading) and not over):
        return False
    trial = LoneTable(round_, catalogue)
    referee_for(round_, catalogue).photo(reading, trial)
    if over:
        return trial.round is not round_
    return any(event.verdict for event in trial.round.events[len(round_.events) :])
