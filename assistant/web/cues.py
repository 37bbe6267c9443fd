"""What a table's screen sounds and says, so that a child who cannot read can follow the game."""

import re
from dataclasses import dataclass
from typing import Literal

from assistant import maths
from assistant.catalogue import Catalogue
from assistant.games.events import Event
from assistant.games.round import Round
from assistant.games.summary import FALSE_VERDICTS, Claim, Question
from assistant.games.war import what_to_lay
from assistant.games.words import PLAY_AGAIN, name, names
from assistant.maths.verdicts import Verdict

Sound = Literal["", "flip", "match", "miss", "ask", "war", "win"]

# A voice makes nonsense of brackets, powers and signs, so a reason that has them is left to the screen.
_SAYABLE = re.compile(r"[A-Za-z0-9 ,.:;'’“”!?%]*")
_TAKE_BACK = "Take the cards back."


@dataclass(frozen=True)
class Cue:
    id: str
    """The screen plays a cue once, when this changes."""
    sound: Sound = ""
    words: str = ""
    first: str = ""
    """In War, said before the pause in which the children compare for themselves."""


def cue_for(round_: Round, catalogue: Catalogue) -> Cue:
    summary, event = round_.summary, round_.last
    sound, words = _about(event, round_, catalogue) if event else ("", "")
    question = next((_put(each, round_) for each in summary.questions if not overtaken(each, round_)), "")
    first = "Which is more?" if event and event.verdict and round_.game.ranks_cards else ""
    if round_.events and round_.events[-1].kind == "undo":
        by_hand = round_.events[-1].source != "camera"
        sound, words, first = ("flip", f"Undone. {_turn(round_)}", "") if by_hand else ("", "", "")
    elif not round_.events:
        words = "Shuffle the cards, and deal."
    elif summary.over:
        sound, words = "win", f"{words} {summary.outcome}"
        # Rummy's players can read the button, and in a lesson their page may not have it.
        words += "" if "camera" in round_.setup.options else f" {PLAY_AGAIN}"
    elif question:
        sound, words, first = "ask", question if _SAYABLE.fullmatch(question) else "Ask the teacher.", ""
    elif _asked_since(event, round_):
        # The camera has withdrawn a question, and the verdict before it has been said already.
        sound, words, first = "", "", ""
    return Cue(f"{event.sequence if event else 0} {question}", sound, words.strip(), first)


def _put(question: Question, round_: Round) -> str:
    """Snap's counts are typed."""
    has_pad = question.wants_count and round_.setup.game != "snap"
    return f"{question.text} Tap the number." if has_pad else question.text


def _asked_since(event: Event | None, round_: Round) -> bool:
    return any(later.kind == "ask" for later in round_.events[event.sequence if event else 0 :])


def overtaken(question: Question, round_: Round) -> bool:
    return any(ask.details["key"] == question.key for ask in round_.played_past)


def about_claim(claim: Claim, round_: Round) -> Cue:
    """For the check station, where no game goes on from the verdict."""
    if claim.true:
        return Cue(
            str(claim.sequence), "match", f"They match! {_reason(claim)} Well done, {name(claim.player)}."
        )
    if claim.false:
        said = "Not yet." if round_.setup.options.get("not_yet") else f"Not a match. {_reason(claim)}"
        return Cue(str(claim.sequence), "miss", f"{said} {_TAKE_BACK}")
    return Cue(str(claim.sequence), "ask", "Ask the teacher.")


def _about(event: Event, round_: Round, catalogue: Catalogue) -> tuple[Sound, str]:
    game = round_.setup.game
    if event.kind == "overrule" or event.details.get("tie"):
        sequence = event.details.get("sequence")
        judged = [e for e in round_.standing if e.verdict and sequence in (None, e.sequence)]
        event = judged[-1]
    if event.verdict:
        sound, words = _battle(event, round_) if game == "war" else _verdict(event, round_)
        missed = game == "concentration" and event is round_.last and event.verdict in FALSE_VERDICTS
        return sound, f"{_spoken(event, catalogue)}. {words}" if missed else words
    match event.kind:
        case "flip" if game == "war":
            return "flip", f"{_spoken(event, catalogue)}. Now {name(round_.summary.turn)}."
        case "flip" if game != "snap":
            return "flip", _spoken(event, catalogue)
        case "last":
            return "miss", f"{name(event.player)} takes a letter. {'' if round_.finished else 'Deal again.'}"
        case "tie":
            return "flip", "A tie. Nobody takes a letter. Deal again."
        case "fish":
            return "flip", f"Go fish! {_turn(round_)}"
        case "out" if game == "old-maid":
            return "match", f"{name(event.player)} is safe."
        case "start" if game == "war":
            return "flip", "Both flip a card."
        case "missed":
            return "match", f"{name(event.player)} takes the cards."
        case "kept_turn":
            return "match" if event.player else "flip", "" if round_.finished else _turn(round_)
        case "start" | "turn" | "discard" | "dismiss":
            return "flip", _turn(round_)
        case "time":
            return "ask", "Time is up."
    return "flip", ""


def _spoken(flip: Event, catalogue: Catalogue) -> str:
    return maths.spoken(catalogue.text(flip.cards[-1]) or "")


def _turn(round_: Round) -> str:
    return f"{name(round_.summary.turn)}'s turn." if round_.summary.turn else ""


def _reason(judged: Event | Claim) -> str:
    return judged.reason if _SAYABLE.fullmatch(judged.reason) else ""


def after_a_tie(round_: Round) -> tuple[str, str]:
    """In War, a headline and what to do."""
    if round_.finished:
        return "A tie!", "Each take back your own cards."
    return "War!", what_to_lay(round_.state, round_.setup)


def _battle(event: Event, round_: Round) -> tuple[Sound, str]:
    if event.verdict is Verdict.EQUIVALENT:
        return "war", f"{_reason(event)} {' '.join(after_a_tie(round_))}"
    return "match", f"{_reason(event)} {name(event.details['winner'])} takes the cards."


def _verdict(event: Event, round_: Round) -> tuple[Sound, str]:
    game, player = round_.setup.game, name(event.player)
    callers = round_.state.call.callers if game == "snap" and round_.state.call else ()
    if event.verdict in FALSE_VERDICTS:
        then = {
            "snap": f"{names(callers)} must pay everyone a card." if callers else "",
            "pig": f"{player} takes a letter. {'' if round_.finished else 'Deal again.'}",
            "go-fish": _TAKE_BACK,
            "old-maid": _TAKE_BACK,
            "concentration": f"Turn them back. {_turn(round_)}",
        }
        # In Concentration most turns miss and the child knows why, so a reason would only hold play up.
        why = "" if game == "concentration" else f" {_reason(event)}"
        said = "Not yet." if round_.setup.options.get("not_yet") else f"Not a match.{why}"
        return "miss", f"{said} {then.get(game, '')}"
    then = {
        "snap": "A tie! The cards go to the middle." if len(callers) > 1 else f"{player} takes the cards.",
        "pig": "Who was last?",
        "concentration": "" if round_.finished else f"{player} goes again.",
    }
    return "match", f"They match! {_reason(event)} {then.get(game, f'Well done, {player}.')}"
