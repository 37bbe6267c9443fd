"""The child process in which SymPy works. It answers one line of JSON for each line that it is sent."""

import json
import os
import queue
import sys
import threading
import time
from typing import Any

_WATCH_SECONDS = 0.02
_MOST_BLOCKS = 1_500_000
"""Python's count of small allocations, which works on every system: about 130 MB with SymPy's objects."""
_MOST_SECONDS = 5


def _convert(sympy: Any, tree: Any) -> Any:
    if isinstance(tree, str):
        return sympy.Symbol(tree, real=True)
    kind, *args = tree
    if kind == "number":
        return sympy.Rational(*args)
    args = [_convert(sympy, arg) for arg in args]
    builders = {
        "add": sympy.Add, "mul": sympy.Mul, "pow": sympy.Pow, "abs": sympy.Abs, "ln": sympy.log,
        "sin": sympy.sin, "cos": sympy.cos, "arcsin": sympy.asin, "arctan": sympy.atan,
        "factorial": sympy.factorial, "pi": lambda: sympy.pi, "e": lambda: sympy.E,
        "sub": lambda a, b: a - b, "div": lambda a, b: a / b, "neg": lambda a: -a,
    }  # fmt: skip
    return builders[kind](*args)


def _is_zero(sympy: Any, tree: Any) -> bool:
    gap = _convert(sympy, tree)
    if gap == 0:
        return True
    if not gap.free_symbols:
        unknown = sympy.Dummy()
        try:
            return bool(sympy.minimal_polynomial(gap, unknown) == unknown)
        except (sympy.polys.polyerrors.NotAlgebraic, NotImplementedError):
            pass
    if not gap.free_symbols and gap.has(sympy.asin, sympy.atan) and abs(gap.evalf(30, chop=True)) < 1:
        # An angle this small is zero just when its sine is.
        gap = sympy.expand_trig(sympy.sin(gap))
    return bool(sympy.simplify(gap) == 0)


def _listen(questions: "queue.Queue[bytes]") -> None:
    """The pipe closes when the parent ends, however it ends."""
    for line in sys.stdin.buffer:
        questions.put(line)
    os._exit(0)


def _watch(busy: threading.Event, began: list[float]) -> None:
    while busy.wait():
        if sys.getallocatedblocks() > _MOST_BLOCKS or time.monotonic() - began[0] > _MOST_SECONDS:
            os._exit(1)
        time.sleep(_WATCH_SECONDS)


def main() -> None:
    questions: queue.Queue[bytes] = queue.Queue()
    busy, began = threading.Event(), [0.0]
    # On Windows, loading a library can hang while another thread reads a pipe, so this comes first.
    import sympy

    threading.Thread(target=_listen, args=(questions,), daemon=True).start()
    threading.Thread(target=_watch, args=(busy, began), daemon=True).start()
    print("ready", flush=True)
    while True:
        question = json.loads(questions.get())
        began[0] = time.monotonic()
        busy.set()
        try:
            answer = _is_zero(sympy, question)
        except Exception:  # SymPy fails in many ways, and each means only "not proved".
            answer = False
        busy.clear()
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
