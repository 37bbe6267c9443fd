"""Follows uploaded video in a process of its own.

The reader makes thousands of short calls a frame. Among the threads that take uploads it would wait for
Python's lock after each, and a flood of frames would stop any from being read.
"""

import os
import pickle
import subprocess
import sys
import traceback
from contextlib import suppress
from typing import Any

import cv2

from assistant.tables.sights import Follower, Sight
from vision.errors import VisionError
from vision.reader import Reader
from vision.sources.photos import load_photo

# Not multiprocessing, whose spawn would run the caller's script again.
_CHILD = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class ReaderFailed(Exception):
    """The process has lost track of a video, which must be begun again."""


class ReaderProcess:
    """Starts with its first video, and again if it dies. It takes one call at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def begin(self, video: int, reader: Reader, fixed: bool) -> None:
        self._ask("begin", video, reader, fixed)

    def see(self, video: int, file: bytes, seconds: float) -> Sight:
        sight: Sight = self._ask("see", video, file, seconds)
        return sight

    def forget(self, video: int) -> None:
        if self._process:
            with suppress(ReaderFailed):
                self._ask("forget", video)

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            # Leaving the block closes its pipes and waits for it.
            with suppress(OSError), process:
                process.kill()

    def _ask(self, *request: object) -> Any:
        try:
            process = self._process = self._process or _start()
            assert process.stdin and process.stdout
            process.stdin.write(pickle.dumps(request))
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.close()
            raise ReaderFailed("The reader's process has stopped") from error
        if isinstance(answer, Exception):
            raise answer
        return answer


def _start() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _CHILD, *sys.path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # Each keeps the terminal's Ctrl+C from it, on its own system. It ends when its input does.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


class _Videos:
    def __init__(self) -> None:
        self._followers: dict[int, Follower] = {}

    def begin(self, video: int, reader: Reader, fixed: bool) -> None:
        reader.warm()
        self._followers[video] = Follower(reader, fixed)

    def see(self, video: int, file: bytes, seconds: float) -> Sight:
        return self._followers[video].see(load_photo(file), seconds)

    def forget(self, video: int) -> None:
        self._followers.pop(video, None)


def serve() -> None:
    """The child's side: answer each request on standard input, until there are no more."""
    cv2.setNumThreads(1)
    videos = _Videos()
    with suppress(EOFError, OSError, pickle.UnpicklingError), os.fdopen(os.dup(1), "wb") as answers:
        # Whatever a library prints must not be taken for an answer.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        while True:
            name, *arguments = pickle.load(sys.stdin.buffer)
            try:
                answer = getattr(videos, name)(*arguments)
            except VisionError as error:
                answer = error
            except Exception:
                answer = ReaderFailed(traceback.format_exc())
            answers.write(pickle.dumps(answer))
            answers.flush()
