"""Time and memory of `cardtable print`, each run in a new process: python -m tests.benchmarks.printing"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

RUNS = 3
SAMPLE_SECONDS = 0.01
SETS_OF_52 = (8, 40, 80)


def deck_file(folder, copies):
    """52 cards for each copy, no two alike, in symbols and in words."""
    rows = [
        f"2(x + {n})\t2x + {2 * n}\t(4x + {4 * n})/2\ttwice the sum of a number and {n}"
        for n in range(1, 13 * copies + 1)
    ]
    path = folder / f"deck-{copies}.tsv"
    path.write_text("\n".join(rows), encoding="utf-8")
    return path


def run(folder, *arguments):
    """Seconds on the clock, seconds of CPU, and peak megabytes, child processes included."""
    command = [
        sys.executable,
        "-m",
        "assistant",
        "print",
        *map(str, arguments),
        "-o",
        str(folder / "out.pdf"),
    ]
    start, before, peak = time.perf_counter(), os.times(), 0
    process = psutil.Popen(
        command, env={**os.environ, "CARDTABLE_DATA": str(folder)}, stdout=subprocess.DEVNULL
    )
    while process.poll() is None:
        try:
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
        except psutil.Error:
            continue
        time.sleep(SAMPLE_SECONDS)
    if process.returncode:
        sys.exit(f"{command} failed")
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return time.perf_counter() - start, cpu, peak / 1e6


def main():
    print("| Job | Cards | Clock, s | CPU, s | Peak memory, MB | PDF, MB |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        jobs = [(f"`language-of-algebra`, {n} sets", 52 * n, "language-of-algebra", n) for n in (8, 36)]
        # A deck has 36 sets at most, so the larger jobs take larger decks.
        jobs += [
            (f"A file of {52 * n // 8} cards, 8 sets", 52 * n, deck_file(folder, n // 8), 8)
            for n in SETS_OF_52
        ]
        for title, cards, deck, sets in jobs:
            runs = [run(folder, deck, "--sets", sets) for _ in range(RUNS)]
            clocks, cpus, peaks = zip(*runs, strict=True)
            clock, cpu, peak = min(clocks), min(cpus), max(peaks)
            size = (folder / "out.pdf").stat().st_size / 1e6
            print(f"| {title} | {cards:,} | {clock:.1f} | {cpu:.1f} | {peak:.0f} | {size:.1f} |", flush=True)


if __name__ == "__main__":
    main()
