"""One simulated game, from the deal to the frames that a camera would see."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from random import Random

import cv2
import numpy as np

from assistant.decks.codes import SETS
from assistant.decks.model import OLD_MAID, Deck
from assistant.games.events import Move
from assistant.games.refusals import Refusal
from assistant.games.round import Round
from assistant.games.umpire import Umpire
from assistant.printing.pictures import card_images, marker_images
from assistant.referee.look import Table
from assistant.simulation.filming.actors import Actors, Manner
from assistant.simulation.filming.books import BookActors
from assistant.simulation.filming.flips import GridActors, PileActors
from assistant.simulation.filming.stage import Pictures, Stage, Tap
from assistant.simulation.filming.stills import PHOTO_VIEW_MM, PhotoActors, ShowActors
from assistant.simulation.players import Script
from printables.images import back_png
from vision.images import Image
from vision.simulator import CONDITIONS

PICTURE_DPI = 110
# A cheap webcam, far enough up to take in the games' 80 x 45 cm layouts although it is tilted.
WEBCAM = replace(CONDITIONS["desk"], size=(1280, 720), view_mm=880)
TABLET = replace(CONDITIONS["desk"], size=(2560, 1440), view_mm=PHOTO_VIEW_MM * 1.1)

_BY_CAMERA: dict[object, type[Actors]] = {"photo": PhotoActors, "show": ShowActors}
_BY_GAME: dict[str, type[Actors]] = {"snap": PileActors, "war": PileActors, "concentration": GridActors}


@lru_cache(maxsize=2)
def pictures_of(deck: Deck, sets: tuple[str, ...] = ("A",)) -> Pictures:
    """The cards as they print, with the markers, the back, and a set for strays to come from."""
    pngs: dict[str | None, bytes] = {None: back_png(PICTURE_DPI)}
    for some in (
        marker_images(PICTURE_DPI),
        *(card_images(deck, letter, PICTURE_DPI, (*deck.cards, OLD_MAID)) for letter in (*sets, SETS[-1])),
    ):
        pngs.update(some.items())
    return {code: _decoded(png) for code, png in pngs.items()}


def _decoded(png: bytes) -> Image:
    return np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))


def actors_for(
    script: Script, umpire: Umpire, pictures: Pictures, seed: int, frame_seconds: float, manner: Manner
) -> Actors:
    setup = script.setup
    kind = _BY_CAMERA.get(setup.options.get("camera")) or _BY_GAME.get(setup.game, BookActors)
    return kind(script, umpire, Stage(pictures, Random(seed), frame_seconds), manner)


def make_tap(tap: Tap, table: Table) -> bool:
    """Tap as the players would. Returns whether there was anything to tap."""
    move = _answer(tap.move, table.round) if tap.if_asked else tap.move
    if move:
        with suppress(Refusal):
            table.play(move)
    return move is not None


def _answer(wanted: Move, round_: Round) -> Move | None:
    """The button that says what the players did, if a question offers one."""
    for question in round_.summary.questions:
        if question.wants_count and (wanted.kind, wanted.player) == ("count", question.player):
            return wanted
        for answer in question.answers:
            move = answer.move
            if (move.kind, move.player) == (wanted.kind, wanted.player) and {*move.cards} <= {*wanted.cards}:
                return move
    return None
