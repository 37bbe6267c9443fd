"""Second looks at what has come to rest."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.images import Array, Image, Rect, merged

AVERAGED_FRAMES = 8
SECOND_LOOK_SECONDS = 0.19
"""Sooner than a group settles, so that it settles with whatever the second look finds."""
LONGEST_WAIT_SECONDS = 8


@dataclass(eq=False)
class _Wait:
    part: Rect
    still_since: float
    delay: float = SECOND_LOOK_SECONDS


class Evidence:
    """Parts of the frame that have come to rest are read again from the mean of several frames, which has
    less noise; and again, ever more rarely, for as long as they hold a card that is not read."""

    def __init__(self) -> None:
        self._frames: deque[tuple[float, Image]] = deque(maxlen=AVERAGED_FRAMES)
        self._waits: list[_Wait] = []

    def gather(self, grey: Image, changed: Sequence[Rect], seconds: float) -> None:
        stirred = [wait for wait in self._waits if any(not wait.part.within(part).empty for part in changed)]
        self._waits = [wait for wait in self._waits if wait not in stirred]
        self._waits += [_Wait(part, seconds) for part in merged([*changed, *(wait.part for wait in stirred)])]
        if self._waits:
            self._frames.append((seconds, grey.copy()))
        else:
            self._frames.clear()

    def due(self, grey: Image, unread: Sequence[Array], seconds: float) -> tuple[Image, list[Rect]]:
        """A frame with the parts that are due averaged, and those parts. `unread` are outlines."""
        ready = [wait for wait in self._waits if seconds - wait.still_since >= wait.delay]
        if not ready:
            return grey, []
        grey, parts = grey.copy(), []
        for wait in ready:
            self._waits.remove(wait)
            doubts = merged([Rect.around(outline).grown(8).within(wait.part) for outline in unread])
            for part in [wait.part] if wait.delay == SECOND_LOOK_SECONDS else doubts:
                frames = [frame[part.slices] for time, frame in self._frames if time >= wait.still_since]
                total = np.zeros(frames[0].shape, np.uint16)
                for frame in frames:
                    total += frame
                grey[part.slices] = cv2.convertScaleAbs(total, alpha=1 / len(frames))
                parts.append(part)
            later = wait.delay + min(3 * wait.delay, LONGEST_WAIT_SECONDS)
            self._waits += [_Wait(part, wait.still_since, later) for part in doubts]
        return grey, parts
