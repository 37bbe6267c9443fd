"""Finding cameras and opening OpenCV's captures quietly, with each system's quirks."""

import os
import re
import sys
from dataclasses import dataclass, replace
from typing import Any, cast

import cv2

from vision.images import Image

STREAM_TIMEOUT_MS = 5000
WANTED_SIZES = ((1920, 1080), (1280, 720), (640, 480))
# In a Windows device path, this names the backend's interface and not the camera.
_INTERFACE = re.compile(r"#\{[-0-9a-f]{36}\}")


@dataclass(frozen=True)
class CameraInfo:
    index: int
    name: str
    place: str
    """Tells two cameras of one model apart, for as long as they stay plugged in."""
    routes: tuple[tuple[int, int], ...]
    """Each backend that offers it, with that backend's own number for it."""


def list_cameras() -> list[CameraInfo]:
    """The cameras plugged in, without switching any on. Those that only a later backend offers come last."""
    cameras: dict[str, CameraInfo] = {}
    for backend in backends():
        for found in _offered_by(backend):
            place = _INTERFACE.sub("", (found.path or found.name or "").lower())
            index = found.index if backend == backends()[0] else len(cameras)
            known = cameras.get(place) or CameraInfo(index, found.name or f"Camera {index}", place, ())
            cameras[place] = replace(known, routes=(*known.routes, (backend, found.index)))
    return sorted(cameras.values(), key=lambda camera: camera.index)


def _offered_by(backend: int) -> list[Any]:
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        return list(enumerate_cameras(backend))
    except (ImportError, OSError, RuntimeError):
        return []


def open_stream(address: str) -> cv2.VideoCapture:
    """A video file or a URL. The capture is closed if it could not be opened."""
    _hush()
    waits = [
        cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
        STREAM_TIMEOUT_MS,
        cv2.CAP_PROP_READ_TIMEOUT_MSEC,
        STREAM_TIMEOUT_MS,
    ]
    # OpenCV crashes on a name that is not valid Unicode, but takes the same name as bytes.
    name = address if address.isprintable() else os.fsencode(address)
    capture = cv2.VideoCapture(cast(str, name), cv2.CAP_FFMPEG, waits)
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture


def open_device(camera: CameraInfo | int) -> cv2.VideoCapture | None:
    """A camera at the best size at which it really delivers frames, or None.

    A bare number is for a system that lists no cameras: each backend may mean another camera by it.
    """
    _hush()
    routes = [(backend, camera) for backend in backends()] if isinstance(camera, int) else camera.routes
    for backend, index in routes:
        capture = cv2.VideoCapture(index, backend)
        if capture.isOpened() and _negotiate(capture):
            return capture
        capture.release()
    return None


def backends() -> tuple[int, ...]:
    choices = {"win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "darwin": (cv2.CAP_AVFOUNDATION,)}
    return choices.get(sys.platform, (cv2.CAP_V4L2,))


def _negotiate(capture: cv2.VideoCapture) -> bool:
    """Drivers accept sizes that they cannot deliver, or quietly give a small one, so look at what comes."""
    pixels = {}
    for size in WANTED_SIZES:
        pixels[size] = _try_size(capture, size)
        if max(pixels.values()) >= size[0] * size[1]:
            break
    best = max(pixels, key=lambda size: pixels[size])
    return pixels[best] > 0 and (best == size or _try_size(capture, best) > 0)


def _try_size(capture: cv2.VideoCapture, size: tuple[int, int]) -> int:
    # Uncompressed 1080p does not fit down USB 2 at more than five frames a second.
    # V4L2 wants to be told before the size, and DirectShow forgets unless it is told after.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    frame = next_frame(capture)
    return 0 if frame is None else int(frame.shape[0] * frame.shape[1])


def next_frame(capture: cv2.VideoCapture) -> Image | None:
    try:
        arrived, frame = capture.read()
    except cv2.error:
        return None
    return frame if arrived else None


def _hush() -> None:
    """For when OpenCV was loaded before this package could set its environment."""
    if os.environ.get("OPENCV_LOG_LEVEL") == "SILENT":
        # The function moved between OpenCV 4 and 5.
        home: Any = getattr(cv2.utils, "logging", cv2)
        home.setLogLevel(0)
