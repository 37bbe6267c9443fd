import contextlib
import itertools
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import numpy as np
import pytest

from assistant.web.display import Display
from tests.vision.scenes import write_video
from vision.errors import VisionError
from vision.sources import cameras, capture
from vision.sources.cameras import Camera
from vision.sources.capture import list_cameras
from vision.sources.photos import encode_jpeg


@pytest.fixture
def plugged(monkeypatch):
    """Stand-in webcams, by index. Each gives the size asked for if it has it, and otherwise its first."""
    devices = {}
    monkeypatch.setattr(capture, "backends", lambda: (cv2.CAP_MSMF, cv2.CAP_DSHOW))

    class Capture:
        def __init__(self, index, backend):
            self.device, self.asked = devices.get((backend, index)), {}

        def isOpened(self):
            return self.device is not None and not self.device.busy

        def set(self, key, value):
            self.asked[key] = value

        def read(self):
            time.sleep(0.005)
            size = (self.asked[cv2.CAP_PROP_FRAME_WIDTH], self.asked[cv2.CAP_PROP_FRAME_HEIGHT])
            if self.device not in devices.values() or size in self.device.stalls_at:
                return False, None
            width, height = size if size in self.device.sizes else self.device.sizes[0]
            return True, np.full((height, width, 3), self.device.shade, np.uint8)

        def release(self):
            self.device = None

    def plug(index, name, sizes=((64, 48),), busy=False, stalls_at=(), backend=cv2.CAP_MSMF, path=None):
        path = f"/dev/video{index}" if path is None else path
        device = SimpleNamespace(index=index, name=name, path=path, sizes=sizes, busy=busy)
        device.stalls_at, device.shade = stalls_at, next(shades)
        devices[backend, index] = device
        return device.shade

    def listed(backend):
        return [device for (own, _), device in list(devices.items()) if own == backend]

    shades = itertools.count(1)
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", listed)
    monkeypatch.setattr(cameras, "RECONNECT_SECONDS", 0.02)
    monkeypatch.setattr(cameras, "PERMISSION_WAIT_SECONDS", 0.05)
    return SimpleNamespace(plug=plug, unplug=lambda index: devices.pop((cv2.CAP_MSMF, index)), listed=listed)


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("sizes", "stalls_at", "best"),
    [
        ([(640, 480), (1280, 720), (1920, 1080)], [], (1920, 1080)),
        ([(640, 480), (1280, 720)], [], (1280, 720)),
        ([(640, 480), (1280, 720)], [(1920, 1080)], (1280, 720)),
        ([(1024, 576), (640, 480)], [], (1024, 576)),
    ],
)
def test_the_best_size_that_really_comes_is_used(plugged, sizes, stalls_at, best):
    plugged.plug(0, "Desk", sizes, stalls_at=stalls_at)
    with Camera("0") as camera:
        assert camera.size == best == camera.read()[1].shape[1::-1]


def test_missing_and_busy_cameras_each_get_their_own_message(plugged):
    with pytest.raises(VisionError, match=r"no camera 0\. Plug one in"):
        Camera(0)
    plugged.plug(1, "Desk", busy=True)
    with pytest.raises(VisionError, match=r"no camera 0\. Choose one of: 1 \(Desk\)"):
        Camera(0)
    with pytest.raises(VisionError, match=r"\(Desk\) is busy"):
        Camera(1)


def test_an_unplugged_camera_is_found_again_by_name_and_no_other_takes_its_place(plugged):
    plugged.plug(0, "Desk")
    plugged.plug(1, "Desk")
    with Camera(0) as camera:
        plugged.unplug(0)
        plugged.plug(0, "Facing the class")
        until(lambda: not camera.connected)
        camera.read(0)
        assert camera.read(0.1) is None
        shade = plugged.plug(2, "Desk")
        assert camera.read(20)[1].max() == shade
        assert camera.connected


def test_windows_two_backends_may_number_the_cameras_differently(plugged):
    def plug(backend, index, name, socket, **more):
        path = rf"\\?\usb#vid_0001&pid_0002#{socket}#{{{backend:08}-0000-0000-0000-000000000000}}\global"
        return plugged.plug(index, name, backend=backend, path=socket and path, **more)

    plug(cv2.CAP_MSMF, 0, "Webcam", "left", busy=True)
    right = plug(cv2.CAP_MSMF, 1, "Webcam", "right")
    visualiser = plug(cv2.CAP_DSHOW, 0, "Visualiser", "")
    plug(cv2.CAP_DSHOW, 1, "Webcam", "RIGHT")
    left = plug(cv2.CAP_DSHOW, 2, "Webcam", "LEFT")
    assert [camera.name for camera in list_cameras()] == ["Webcam", "Webcam", "Visualiser"]
    for index, shade in enumerate((left, right, visualiser)):
        with Camera(index) as camera:
            assert camera.read()[1].max() == shade


def test_a_camera_comes_back_where_only_the_main_thread_hears_of_it(plugged, library, monkeypatch):
    heard = {}

    def as_on_macos(backend):
        if threading.current_thread() is main:
            heard[backend] = plugged.listed(backend)
        return heard[backend]

    main = threading.current_thread()
    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", as_on_macos)
    plugged.plug(0, "Desk")
    with Display(library, port=0, camera="0") as display:
        webcam, deadline = display.room.webcam, time.monotonic() + 20

        def sleep(_):
            if webcam.connected or time.monotonic() > deadline:
                raise KeyboardInterrupt
            time.sleep(0.01)

        plugged.unplug(0)
        until(lambda: not webcam.connected)
        plugged.plug(1, "Desk")
        monkeypatch.setattr("assistant.web.display.time", SimpleNamespace(sleep=sleep))
        display.run(browser=False)
        assert webcam.connected


def test_a_file_plays_at_its_own_speed_and_stale_frames_are_dropped(tmp_path):
    start = time.monotonic()
    with Camera(write_video(tmp_path / "clip.avi", 8, rate=20)) as camera:
        until(lambda: camera.ended)
        assert time.monotonic() - start >= 0.3
        seconds, frame = camera.read()
        assert (seconds, round(frame.mean() / 10)) == (pytest.approx(0.35), 7)
        assert camera.read() is None


def test_a_looped_file_and_a_photo_go_on_with_a_clock_that_rises(tmp_path, monkeypatch):
    monkeypatch.setattr(cameras, "USUAL_FRAMES_A_SECOND", 100)
    (tmp_path / "photo.png").write_bytes(cv2.imencode(".png", np.zeros((48, 64), np.uint8))[1])
    for source in (write_video(tmp_path / "clip.avi", 2, rate=50), tmp_path / "photo.png"):
        with Camera(source, loop=True) as camera:
            times = [camera.read(20)[0] for _ in range(4)]
            assert times == sorted(set(times))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(VisionError, match="no file"):
        Camera(str(tmp_path / "gone.mp4"))


class Stream(BaseHTTPRequestHandler):
    """A phone's camera app on bad Wi-Fi: each connection is brighter than the last, and soon drops."""

    def do_GET(self):
        if self.path != "/video":
            self.send_error(404)
            return
        self.server.connections += 1
        jpeg = encode_jpeg(np.full((48, 64, 3), min(250, 50 * self.server.connections), np.uint8))
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with contextlib.suppress(OSError):
            for _ in range(10):
                self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\n\r\n" + jpeg + b"\r\n")

    def log_message(self, *_):
        pass


def test_a_stream_reconnects_and_a_wrong_address_is_named_without_its_password(monkeypatch, capfd):
    monkeypatch.setattr(cameras, "RECONNECT_SECONDS", 0.02)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as server:
        server.connections = 0
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            with Camera(f"http://127.0.0.1:{server.server_port}/video") as camera:
                until(lambda: camera.read(20)[1].mean() > 90)
            with pytest.raises(VisionError, match=r"No video came from http://127\.0\.0\.1:\d+/wrong"):
                Camera(f"http://owl:hoot@127.0.0.1:{server.server_port}/wrong")
        finally:
            server.shutdown()
    assert capfd.readouterr().err == ""
