"""Ask SymPy, in a process that can be killed, about what the exact core could not prove.

It is a plain subprocess because multiprocessing's spawn would run the caller's script again.
"""

import atexit
import json
import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import IO, Any

from assistant.maths.limits import Undecided, Undefined
from assistant.maths.proving.numeric import sign_of, value_of
from assistant.maths.tree import Node, Num, Op, Var, letters, op

_FAIR_SECONDS = 0.7
_SCRIPT = Path(__file__).with_name("algebra_worker.py")


class NotReady(Exception):
    """The worker was starting, busy or short of time, so asking again may do better."""


class Worker:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._lines: queue.Queue[bytes] = queue.Queue()
        self._ready = False

    def ask(self, question: Any, deadline: float) -> bool:
        if not self._lock.acquire(timeout=max(deadline - time.monotonic(), 0)):
            raise NotReady
        had_a_fair_chance = self._ready and deadline - time.monotonic() > _FAIR_SECONDS
        try:
            process = self._started()
            if not self._ready:
                self._ready = self._next_line(deadline) == b"ready"
            if time.monotonic() > deadline:
                raise NotReady
            assert process.stdin
            process.stdin.write(json.dumps(question).encode() + b"\n")
            process.stdin.flush()
            return self._next_line(deadline) == b"true"
        except queue.Empty:
            if self._ready:
                self.stop()
            if had_a_fair_chance:
                return False
            raise NotReady from None
        except OSError:
            self.stop()
            return False
        finally:
            self._lock.release()

    def _next_line(self, deadline: float) -> bytes:
        if not (line := self._lines.get(timeout=max(deadline - time.monotonic(), 0))):
            raise BrokenPipeError
        return line.strip()

    def _started(self) -> "subprocess.Popen[bytes]":
        if self._process is None:
            # -P keeps this folder, whose modules would shadow others, off the child's path.
            self._process = subprocess.Popen(
                [sys.executable, "-P", str(_SCRIPT)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            self._lines = queue.Queue()
            threading.Thread(target=_relay, args=(self._process.stdout, self._lines), daemon=True).start()
        return self._process

    def stop(self) -> None:
        process, self._process, self._ready = self._process, None, False
        if process and process.stdin:
            process.kill()
            with suppress(OSError):
                process.stdin.close()
            process.wait()


def _relay(pipe: IO[bytes], lines: "queue.Queue[bytes]") -> None:
    with pipe:
        for line in pipe:
            lines.put(line)
    lines.put(b"")


WORKER = Worker()
atexit.register(WORKER.stop)


def proves_equal(a: Node, b: Node, deadline: float) -> bool:
    """Whether SymPy shows two lowered expressions to be equal wherever both have a value."""
    try:
        question = _encoded(op("sub", a, b))
    except (Undecided, Undefined):
        return False
    return WORKER.ask(question, deadline)


def _encoded(node: Node) -> Any:
    """SymPy's roots and logs are complex ones, so it is given only those on which it must agree with us."""
    if isinstance(node, Num):
        return ["number", *node.value.as_integer_ratio()]
    if isinstance(node, Var):
        return node.name
    assert isinstance(node, Op)
    if node.kind in ("pow", "ln"):
        base, *rest = node.args
        power = value_of(rest[0], {}) if rest and not letters(*rest) else None
        if not isinstance(power, Fraction) or power.denominator > 1:
            if letters(base):
                raise Undecided
            if sign_of(value_of(base, {})) < 0:
                if not isinstance(power, Fraction):
                    raise Undecided
                size = op("pow", op("neg", base), *rest)
                return _encoded(op("neg", size) if power.numerator % 2 else size)
    return [node.kind, *map(_encoded, node.args)]
