"""Follow a table through video."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.codes.cascade import Spot, ours_and_foreign
from vision.codes.pyramid import Pyramid, module_px
from vision.codes.symbol import MODULES
from vision.gaps import OWN_PLACE_WIDTHS
from vision.images import Array, Image, Rect, merged
from vision.reader import SMALLEST_FRAME_PX, Reader, reading_of, working_grey
from vision.sightings import Reading
from vision.table.backs import SAME_BACK_WIDTHS
from vision.table.cards import Located, code_warps, locate, sightings_of
from vision.table.plane import Plane, fit_plane
from vision.table.survey import Survey, Surveyor, paper_white, trusted_warps
from vision.video.hands import Hands
from vision.video.motion import Changes
from vision.video.rereading import Evidence, reread
from vision.video.tracks import Disturbance, Track, Tracks

BUMP_PX = 1.0
BUMPED_SHARE = 0.75
"""When this many of the cards shift at once and keep their places among themselves, it is the camera."""
BUMP_MISFIT_WIDTHS = 0.15
DOUBT_MARGIN_WIDTHS = 0.3
HAND_MARGIN_WIDTHS = 0.3
HIDING_SHARE = 0.12
"""A hand over this much of a card may be why it is not seen."""
ANCHOR_CELLS = 8
"""Codes seen lying on the table are remembered, one for each cell of a grid this many cells wide."""

_CODES_ACROSS_A_USUAL_VIEW = 30


class Tracker:
    """One table's video. With a camera that is not `fixed` over a table, or cards shown to it by hand,
    no card is `held`, and cards settle once they keep still among themselves."""

    def __init__(self, reader: Reader, fixed: bool = True) -> None:
        self._shape, self._codebook, self._fixed = reader.shape, reader.codebook, fixed
        self._changes, self._evidence, self._hands = Changes(), Evidence(), Hands()
        self._tracks = Tracks(self._shape, fixed, self._lay_under)
        self._plane: Plane | None = None
        self._anchors: dict[tuple[int, ...], Array] = {}
        self._spots: list[Spot] = []
        self._face_down: list[complex] = []
        self._white = 255.0
        self._size = (0, 0)
        self._clock = self._skew = 0.0
        self._reading = Reading()
        self._listed: list[Track] = []
        self._at_rest = False

    def update(self, frame: Image, seconds: float) -> Reading:
        """`seconds` is the frame's time on any clock."""
        grey, shrink = working_grey(frame)
        size = (frame.shape[1], frame.shape[0])
        if min(grey.shape) < SMALLEST_FRAME_PX:
            return Reading(size=size)
        if size != self._size:
            self._changes, self._evidence, self._spots = Changes(), Evidence(), []
        if seconds + self._skew < self._clock:
            self._skew = self._clock - seconds
        self._clock = seconds = seconds + self._skew

        changed = self._changes.see(grey, self._code_px(grey))
        self._evidence.gather(grey, changed, seconds)
        unread = [np.array(card.outline) / shrink for card in self._reading.unread]
        grey, due = self._evidence.due(grey, unread, seconds)
        if self._at_rest and not changed and not due and not self._hands.present:
            return self._reading

        explained = self._known_outlines()
        bumped = bool(changed or due) and self._read(grey, changed + due, seconds)
        self._size = size
        if bumped:
            self._hands.forget()
        if self._fixed and (changed or due or self._hands.present):
            explained += self._known_outlines()
            card_px = (self._code_px(grey) / MODULES / self._shape.module) ** 2 * self._shape.length
            missing = self._outlines([track.card for track in self._tracks.current if not track.visible])
            self._hands.see(frame, self._changes, explained, missing, card_px, seconds)
        watched = self._fixed and not bumped and (self._changes.moving or self._hands.present)
        self._tracks.review(self._disturbance if watched else lambda _: Disturbance(False, bumped), seconds)
        return self._report(shrink, seconds)

    def _read(self, grey: Image, parts: list[Rect], seconds: float) -> bool:
        """Read these parts of the frame again, and say whether the camera has moved."""
        tracks = self._tracks.current
        lost = [spot for track in tracks if not track.visible for spot in track.card.spots]
        codeless = [track.card for track in tracks if not track.card.spots]
        if self._plane is not None:
            lost += [Spot(warp, None) for warp in code_warps(codeless, self._plane, self._shape)]
        # Whether something is an unread card depends on its neighbours, so a change beside it reopens that.
        doubts = [
            Rect.around(outline).within(Rect.of(grey))
            for outline in self._outlines(codeless, DOUBT_MARGIN_WIDTHS)
        ]
        parts = merged(
            parts + [doubt for doubt in doubts if any(not doubt.within(part).empty for part in parts)]
        )
        spots = reread(grey, parts, self._spots, lost, self._codebook)
        ours, foreign = ours_and_foreign(spots)
        pyramid, bumped = Pyramid(grey), False
        # The first frames of a new size may show no code, and the plane keeps its old size until one does.
        size = (grey.shape[1], grey.shape[0])
        resized = self._plane is None or self._plane.size != size
        if ours and (resized or any(self._is_news(spot) for spot in ours)):
            bumped = self._refit(ours, size, resized)
        if self._plane is None:
            self._spots = foreign
            return False
        self._white = paper_white(pyramid, ours) if ours else self._white
        parts = [Rect.of(grey)] if bumped else parts
        plane = self._plane

        def untouched(place: complex) -> bool:
            # A card's centre may lie beyond the frame's edge, where no part reaches.
            pixel = np.clip(plane.pixels(np.array(place)), 0, np.array(plane.size) - 1)
            return not any(part.holds(pixel) for part in parts)

        cards = locate(ours, plane, self._shape, self._fixed)
        cards += [
            track.card
            for track in tracks
            if track.visible
            and not track.card.spots
            and untouched(track.card.centre)
            and all(abs(track.card.centre - other.centre) > OWN_PLACE_WIDTHS for other in cards)
        ]
        found = Survey(cards, foreign, [])
        self._face_down = [place for place in self._face_down if untouched(place)]
        # A card that is about to settle deserves a full search beside it, even if a hand moves elsewhere.
        settling = any(
            track.settled(seconds) and not card.settled
            for track, card in zip(self._listed, self._reading.cards, strict=True)
        )
        hasty = self._fixed and self._changes.moving and self._hands.present and not (bumped or settling)
        surveyor = Surveyor(pyramid, plane, self._shape, self._codebook, hasty)
        for part in parts:
            found = surveyor.survey(found.cards, found.foreign, part, self._white)
            fresh = [
                new
                for new in found.face_down
                if all(abs(new - old) > SAME_BACK_WIDTHS for old in self._face_down)
            ]
            self._face_down += fresh
        self._spots = [spot for card in found.cards for spot in card.spots] + found.foreign
        self._tracks.follow(found.cards, seconds)
        return bumped

    def _is_news(self, spot: Spot) -> bool:
        """Whether a code is anywhere but where it already was, and so may tell more about the plane."""
        alike = (old for old in self._spots if old.text == spot.text)
        return all(
            old is not spot and abs(old.warp[:, 2] - spot.warp[:, 2]).max() > BUMP_PX / 2 for old in alike
        )

    def _refit(self, spots: list[Spot], size: tuple[int, int], resized: bool) -> bool:
        """Improve the plane without moving the places on it. Says whether the camera has moved."""
        warps, old = trusted_warps(spots, self._codebook), self._plane
        before, now, marks = self._same_codes(spots)
        shifted = np.linalg.norm(now - before, axis=1) > BUMP_PX
        lying = sum(not track.card.held for track in self._tracks.current)
        most = len(now) >= max(2, lying / 2) and shifted.mean() >= BUMPED_SHARE
        # Players slide whole books about, but seldom all the markers with them.
        if any(track.card.code in self._codebook.apart for track in self._tracks.current):
            most = most and marks.any() and shifted[marks].mean() >= BUMPED_SHARE
        if old is None or resized or most or not self._fixed:
            plane = fit_plane(warps, self._shape.module, size)
            if old is not None and len(now):
                plane = plane.pinned(now, old.places(before))
            misfit = np.median(abs(plane.places(now) - old.places(before))) if old and len(now) else 0
            if resized or not self._fixed or misfit < BUMP_MISFIT_WIDTHS:
                self._plane, self._anchors = plane, {}
                return old is not None
        assert old is not None
        anchors = np.array(list(self._anchors.values())).reshape(-1, 2, 3)
        plane = fit_plane(np.concatenate([anchors, warps]), self._shape.module, size, len(anchors))
        pins = np.concatenate([anchors[:, :, 2], before if len(before) else warps[:, :, 2]])
        self._plane = plane.pinned(pins, old.places(pins))
        return False

    def _same_codes(self, spots: Sequence[Spot]) -> tuple[Array, Array, Array]:
        """Where the codes on the table were and are now, in pixels, and which of them are on markers."""
        pairs, marks = [], []
        for track in self._tracks.current:
            for old in track.card.spots if track.card.code and not track.card.held else ():
                # Of a card's two codes, the same one is the one that points the same way.
                same = [new for new in spots if new.text == old.text and new.warp[:, 0] @ old.warp[:, 0] > 0]
                if len(same) == 1:
                    pairs.append((old.warp[:, 2], same[0].warp[:, 2]))
                    marks.append(old.text in self._codebook.apart)
        both: Array = np.array(pairs).reshape(-1, 2, 2)
        return both[:, 0], both[:, 1], np.array(marks, np.bool_)

    def _disturbance(self, card: Located) -> Disturbance:
        (around,) = self._outlines([card], HAND_MARGIN_WIDTHS)
        if not (self._changes.stirs(around) or self._hands.cover(around)):
            return Disturbance(False, False)
        (outline,) = self._outlines([card])
        return Disturbance(True, self._changes.stirs(outline) or self._hands.cover(outline) > HIDING_SHARE)

    def _report(self, shrink: int, seconds: float) -> Reading:
        tracks = self._listed = self._tracks.listed()
        cards = []
        if self._plane is not None:
            located = sightings_of(
                [track.card for track in tracks], self._plane, self._shape, self._codebook, shrink
            )
            for track, card in zip(tracks, located, strict=True):
                settled = track.settled(seconds)
                cards.append(
                    replace(
                        card,
                        track=track.number,
                        arrived=track.arrived - self._skew,
                        uncovered=track.uncovered,
                        visible=track.visible,
                        settled=settled,
                    )
                )
                for spot in (
                    track.card.spots if settled and card.known and card.visible and not card.held else ()
                ):
                    cell = spot.warp[:, 2] * ANCHOR_CELLS // self._plane.size[0]
                    self._anchors[tuple(cell.astype(int).tolist())] = spot.warp
        foreign = [spot for spot in self._spots if spot.foreign]
        moving = self._changes.moving
        self._reading = replace(reading_of(cards, foreign, self._face_down, self._size), moving=moving)
        self._at_rest = not moving and all(card.settled and card.visible for card in cards)
        return self._reading

    def _outlines(self, cards: Sequence[Located], margin: float = 0) -> list[Array]:
        if self._plane is None or not cards:
            return []
        corners = self._shape.grown(margin)
        return list(self._plane.pixels(np.array([card.at(corners) for card in cards])))

    def _known_outlines(self) -> list[Array]:
        """Of every card, face up or down. A back's turn is not known, so it is given a square."""
        backs = [Located(None, place, self._shape.length, 1j) for place in self._face_down]
        return self._outlines([*(track.card for track in self._tracks.current), *backs])

    def _lay_under(self, card: Located, top: Located) -> bool:
        return self._changes.lay_under(*self._outlines([card, top]))

    def _code_px(self, grey: Image) -> int:
        """The side of a code on this table or, until one is seen, on a usual one."""
        sides = sorted(float(module_px(spot.warp)) * MODULES for spot in self._spots[:9] if not spot.foreign)
        return round(sides[len(sides) // 2] if sides else grey.shape[1] / _CODES_ACROSS_A_USUAL_VIEW)
