"""A last opinion from zbar, in a child process because zbar aborts on some payloads."""

import json
import pickle
import subprocess
import sys
from collections.abc import Sequence
from functools import cache

from vision.images import Image

TIMEOUT_SECONDS = 10

# Importing neither OpenCV nor NumPy, the child starts in a few hundredths of a second.
_CHILD = """
import json, os, pickle, sys
# On Apple silicon, Homebrew keeps zbar in a folder that Python does not search.
folders = os.path.expanduser("~/lib:/usr/local/lib:/opt/homebrew/lib")
os.environ.setdefault("DYLD_FALLBACK_LIBRARY_PATH", folders)
sys.modules["numpy"] = sys.modules["PIL"] = None
from pyzbar.pyzbar import ZBarSymbol, decode
for patch in pickle.load(sys.stdin.buffer):
    found = decode(patch, symbols=[ZBarSymbol.QRCODE])
    print(json.dumps(found[0].data.decode("utf-8", "replace") if len(found) == 1 else None), flush=True)
"""


@cache
def zbar_available() -> bool:
    """Whether pyzbar and the system library that it needs are both installed."""
    return _ask([(bytes(64), 8, 8)]) == [None]


def read_patches(patches: Sequence[Image]) -> list[str | None]:
    """What the one QR code in each grey patch says. Patches after a crash count as unread."""
    answers = (
        _ask([(patch.tobytes(), patch.shape[1], patch.shape[0]) for patch in patches]) if patches else []
    )
    return answers + [None] * (len(patches) - len(answers))


def _ask(patches: list[tuple[bytes, int, int]]) -> list[str | None]:
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-c", _CHILD],
            input=pickle.dumps(patches),
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired):
        return []
    return [json.loads(line) for line in child.stdout.split(b"\n")[:-1]]
