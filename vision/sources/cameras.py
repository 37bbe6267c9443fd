"""Live frames from a webcam, a video file or a stream."""

import contextlib
import re
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import cv2

from vision.errors import VisionError
from vision.images import Image
from vision.sources.capture import CameraInfo, list_cameras, next_frame, open_device, open_stream
from vision.sources.photos import USUAL_FRAMES_A_SECOND, is_video, load_photo, video_frames

RECONNECT_SECONDS = 0.5
PERMISSION_WAIT_SECONDS = 8
_LARGEST_INDEX = 99
_URL = re.compile(r"(https?|rtsps?|rtmps?|udp|tcp)://", re.IGNORECASE)


class Camera:
    """Keeps only the newest frame, so a slow reader never falls behind the table.

    A file plays at its own speed, and a photo is shown for ever. A webcam or stream that goes away is
    tried again until it comes back. On macOS, open the first webcam on the main thread: only there can
    the system ask for permission. While it is away, call `list_cameras` there too, or it is never seen again.
    """

    def __init__(self, source: int | str | Path, loop: bool = False) -> None:
        if isinstance(source, str) and re.fullmatch(r"-?[0-9]{1,9}", source):
            source = int(source)
        self.connected = True
        self.ended = False
        self._closing = threading.Event()
        self._arrival = threading.Condition()
        self._started = time.monotonic()
        if isinstance(source, int) or (isinstance(source, str) and _URL.match(source)):
            frames = self._live(source)
        else:
            frames = self._played(Path(source), loop)
        first = next(frames)
        self.size = (first[1].shape[1], first[1].shape[0])
        self._newest: tuple[float, Image] | None = first
        self._thread = threading.Thread(target=self._pump, args=(frames,), name="camera", daemon=True)
        self._thread.start()

    def read(self, timeout: float = 1.0) -> tuple[float, Image] | None:
        """The newest frame not yet given, with its time in seconds; None if none comes in time."""
        with self._arrival:
            self._arrival.wait_for(lambda: self._newest is not None or self.ended, timeout)
            newest, self._newest = self._newest, None
        return newest

    def close(self) -> None:
        self._closing.set()
        self._thread.join(timeout=2)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _pump(self, frames: Iterator[tuple[float, Image]]) -> None:
        try:
            # The file may be deleted between one playing and the next; it has then ended.
            with contextlib.suppress(VisionError):
                for seconds, frame in frames:
                    with self._arrival:
                        self._newest, self.size = (seconds, frame), (frame.shape[1], frame.shape[0])
                        self._arrival.notify_all()
        finally:
            with self._arrival:
                self.ended, self.connected = True, False
                self._arrival.notify_all()

    def _played(self, path: Path, loop: bool) -> Iterator[tuple[float, Image]]:
        photo = None if is_video(path) else load_photo(path)
        self._started, offset = time.monotonic(), 0.0
        while True:
            seconds = 0.0
            for seconds, frame in video_frames(path) if photo is None else [(0.0, photo)]:
                if self._closing.wait(max(0, self._started + offset + seconds - time.monotonic())):
                    return
                yield offset + seconds, frame
            if photo is None and not loop:
                return
            offset += seconds + 1 / USUAL_FRAMES_A_SECOND

    def _live(self, source: int | str) -> Iterator[tuple[float, Image]]:
        present = list_cameras() if isinstance(source, int) else []
        capture = _first_open(source, present)
        try:
            frame = next_frame(capture)
            if frame is None:
                raise _unavailable(source)
            while not self._closing.is_set():
                self.connected = frame is not None
                if frame is not None:
                    yield time.monotonic() - self._started, frame
                else:
                    capture.release()
                    if self._closing.wait(RECONNECT_SECONDS):
                        return
                    capture = _reopen(source, present) or capture
                frame = next_frame(capture)
        finally:
            capture.release()


def _numbered(index: int, cameras: list[CameraInfo]) -> CameraInfo | None:
    return next((camera for camera in cameras if camera.index == index), None)


def _first_open(source: int | str, present: list[CameraInfo]) -> cv2.VideoCapture:
    if isinstance(source, str):
        return open_stream(source)
    camera = _numbered(source, present)
    if camera is None and (present or not 0 <= source <= _LARGEST_INDEX):
        raise _unavailable(source)
    capture = open_device(camera or source)
    # macOS refuses while its permission box is on the screen.
    deadline = time.monotonic() + PERMISSION_WAIT_SECONDS
    while capture is None and camera and sys.platform == "darwin" and time.monotonic() < deadline:
        time.sleep(RECONNECT_SECONDS)
        capture = open_device(camera)
    if capture is None:
        raise _unavailable(source)
    return capture


def _reopen(source: int | str, at_first: list[CameraInfo]) -> cv2.VideoCapture | None:
    if isinstance(source, str):
        return open_stream(source)
    lost = _numbered(source, at_first)
    if lost is None:
        return open_device(source)
    # Numbers change when a camera is plugged back in, and its old one may now be the camera facing the class.
    others = {(camera.name, camera.place) for camera in at_first if camera != lost}
    for camera in list_cameras():
        if camera.name == lost.name and (camera.name, camera.place) not in others:
            capture = open_device(camera)
            # Opening takes a while, and the numbers may have changed again meanwhile.
            if capture is None or camera in list_cameras():
                return capture
            capture.release()
    return None


def _unavailable(source: int | str) -> VisionError:
    if isinstance(source, str):
        address = re.sub(r"//[^/]*@", "//", source)
        return VisionError(f"No video came from {address}. Check the address, and that the camera is on.")
    cameras = list_cameras()
    if busy := _numbered(source, cameras):
        return VisionError(
            f"Camera {source} ({busy.name}) is busy or not allowed. Close other programs that use it, "
            "and allow camera access in the computer's privacy settings."
        )
    others = ", ".join(f"{camera.index} ({camera.name})" for camera in cameras)
    cure = f"Choose one of: {others}." if others else "Plug one in, or use a photo instead."
    return VisionError(f"There is no camera {source}. {cure}")
