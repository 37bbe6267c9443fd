"""Pictures on their way from a camera to whatever watches them."""

import logging
import threading
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Protocol

from assistant.catalogue import Catalogue
from assistant.errors import InputError
from vision.advice import Advice, advice
from vision.errors import VisionError
from vision.images import Image
from vision.photos import load_photo
from vision.reader import Reader
from vision.sightings import Reading
from vision.tracker import Tracker

READERS = 2
PHOTO_WAIT_SECONDS = 30.0
ADVICE_EVERY_SECONDS = 2.0
CATCH_UP_SECONDS = 0.3
IDLE_SECONDS = 120.0

log = logging.getLogger(__name__)


class Watcher(Protocol):
    """A table, a check or an audit."""

    @property
    def catalogue(self) -> Catalogue: ...

    @property
    def fixed_camera(self) -> bool:
        """Whether the camera looks down on a table, rather than at cards held up to it."""

    @property
    def needless_advice(self) -> Collection[str]:
        """The kinds of advice that would mislead here."""

    def see(self, reading: Reading, seconds: float) -> None: ...

    def see_photo(self, reading: Reading) -> None: ...


@dataclass(frozen=True)
class Sight:
    """What the camera last made out, for the set-up view."""

    reading: Reading
    advice: tuple[Advice, ...] = ()
    trouble: str = ""


class Readers:
    """The few threads that read every feed's frames, so that no number of cameras can swamp the laptop."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(READERS, thread_name_prefix="reader")
        # A phone's photo takes a great deal of memory to decode.
        self.one_photo = threading.Lock()

    def submit(self, job: Callable[[], None]) -> None:
        try:
            self._pool.submit(job)
        except RuntimeError:
            log.debug("A frame came while closing down")

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


class Feed:
    """Holds only the newest frame. Frames stay in memory, and are never written anywhere."""

    def __init__(self, watcher: Watcher, readers: Readers) -> None:
        self.sight = Sight(Reading())
        self.frame: Image | None = None
        self._watcher = watcher
        self._readers = readers
        self._lock = threading.Condition()
        self._read_until = -IDLE_SECONDS
        self._waiting: tuple[float, Image | bytes] | None = None
        self._busy = False
        self._tracker: Tracker | None = None
        self._tracked_with: tuple[Reader, bool] | None = None
        self._offered_at = self._advised_at = -IDLE_SECONDS

    def offer(self, frame: Image | bytes) -> None:
        """Have a video frame read soon, unless a newer one comes first. Bytes are an image file's."""
        with self._lock:
            self._offered_at = time.monotonic()
            self._waiting = (self._offered_at, frame)
            if not self._busy:
                self._busy = True
                self._readers.submit(self._take_turn)

    def catch_up(self) -> None:
        """Wait a moment for the frames that have already come to be read."""
        with self._lock:
            newest = self._offered_at
            self._lock.wait_for(lambda: self._read_until >= newest, CATCH_UP_SECONDS)

    def photo(self, data: bytes) -> Sight:
        """Read a still photo now."""
        if not self._readers.one_photo.acquire(timeout=PHOTO_WAIT_SECONDS):
            raise InputError("The laptop is busy with other photos. Send this one again in a moment.")
        try:
            image = load_photo(data)
            reading = self._watcher.catalogue.reader.read(image)
            sight = Sight(reading, self._advice(image, reading))
        finally:
            self._readers.one_photo.release()
        self._watcher.see_photo(reading)
        return sight

    def rest(self) -> None:
        """Let go of the frames, if the camera has been silent for long."""
        with self._lock:
            if not self._busy and time.monotonic() - self._offered_at > IDLE_SECONDS:
                self.frame = self._tracker = self._tracked_with = None
                self.sight = Sight(Reading())

    def _advice(self, image: Image, reading: Reading) -> tuple[Advice, ...]:
        needless = self._watcher.needless_advice
        return tuple(tip for tip in advice(image, reading) if tip.kind not in needless)

    def _take_turn(self) -> None:
        with self._lock:
            waiting, self._waiting = self._waiting, None
        try:
            if waiting:
                self._read(*waiting)
        except (InputError, VisionError) as error:
            self.sight = Sight(self.sight.reading, trouble=str(error))
        except Exception:
            log.exception("A frame could not be read")
            self._tracked_with = None
        with self._lock:
            self._read_until = waiting[0] if waiting else self._read_until
            self._lock.notify_all()
            self._busy = self._waiting is not None
            if self._busy:
                # To the back of the queue, so that every table gets its turn.
                self._readers.submit(self._take_turn)

    def _read(self, seconds: float, frame: Image | bytes) -> None:
        image = load_photo(frame) if isinstance(frame, bytes) else frame
        reader, fixed = self._watcher.catalogue.reader, self._watcher.fixed_camera
        if self._tracker is None or self._tracked_with != (reader, fixed):
            self._tracker, self._tracked_with = Tracker(reader, fixed=fixed), (reader, fixed)
        reading = self._tracker.update(image, seconds)
        self.frame = image
        self._watcher.see(reading, seconds)
        tips = self.sight.advice
        if seconds - self._advised_at > ADVICE_EVERY_SECONDS and not reading.moving:
            tips, self._advised_at = self._advice(image, reading), seconds
        self.sight = Sight(reading, tips)
