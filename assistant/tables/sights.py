"""What is made of one camera's frames."""

import math
from dataclasses import dataclass

from vision.advice import Advice, advice
from vision.images import Image
from vision.reader import Reader
from vision.sightings import Reading
from vision.tracker import Tracker

ADVICE_EVERY_SECONDS = 2.0


@dataclass(frozen=True)
class Sight:
    reading: Reading
    advice: tuple[Advice, ...] = ()
    trouble: str = ""


class Follower:
    """Tracks a video, and now and then works out what would help its camera."""

    def __init__(self, reader: Reader, fixed: bool) -> None:
        self._tracker = Tracker(reader, fixed)
        self._advice: tuple[Advice, ...] = ()
        self._advised_at = -math.inf

    def see(self, image: Image, seconds: float) -> Sight:
        reading = self._tracker.update(image, seconds)
        if seconds - self._advised_at > ADVICE_EVERY_SECONDS and not reading.moving:
            self._advice, self._advised_at = tuple(advice(image, reading)), seconds
        return Sight(reading, self._advice)
