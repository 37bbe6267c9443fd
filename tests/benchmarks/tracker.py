"""The tracker on simulated video at ten frames a second: time at rest, time to settle, and memory.

python -m tests.benchmarks.tracker [--minutes N]
"""

import argparse
import multiprocessing
import time
from itertools import count
from multiprocessing.shared_memory import SharedMemory

import cv2
import numpy as np
import psutil

from tests.vision.cards import reader
from tests.vision.scenes import TABLES, deal, flat, groups_of, laid
from tests.vision.trials import peer, reader_of_everything
from vision.simulator import CONDITIONS, Hand, Studio
from vision.tracker import Tracker

RATE = 10


def laying(cards):
    """A hand that comes in over a book and goes: the hands to add, frame by frame."""
    x, y = np.mean([(card.x_mm, card.y_mm) for card in cards], axis=0).tolist()
    return [Hand(x, y + back) for back in (150, 30, -50, -52)]


def one_table(condition, table, seed):
    """Milliseconds at rest, with a hand moving and for the peer; seconds from the last hand to settling."""
    studio, tracker, clock = Studio(condition, table, seed, takes=10), Tracker(reader()), count()
    *books, last = deal(studio, np.random.default_rng(seed), most=5)

    def film(items):
        frame = studio.film(items)
        start = time.process_time()
        return tracker.update(frame, next(clock) / RATE), 1000 * (time.process_time() - start)

    for _ in range(5):
        film(flat(books))
    busy = [film([*flat(books), *(last if n > 1 else ()), hand])[1] for n, hand in enumerate(laying(last))]
    settled, items = float("inf"), flat([*books, last])
    for frames in range(1, 11):
        reading = film(items)[0]
        if laid([last]) <= groups_of(reading) and all(group.settled for group in reading.groups):
            settled = min(settled, frames / RATE)
    rest = np.mean([film(items)[1] for _ in range(30)])
    frame, start = studio.film(items), time.process_time()
    peer(frame)
    return rest, np.mean(busy), 1000 * (time.process_time() - start), settled


def watch(name, shape, pipe):
    """The tracker has a process to itself, so that the simulator's memory is not counted."""
    shared, tracker = SharedMemory(name), Tracker(reader_of_everything())
    while (frames := pipe.recv()) is not None:
        for number, take in frames:
            tracker.update(np.ndarray(shape, np.uint8, shared.buf)[take].copy(), number / RATE)
        pipe.send(psutil.Process().memory_info().rss)


def memory(minutes):
    """A book is laid every half minute, a full table is cleared, and the camera is bumped now and then."""
    studio, rng = Studio(CONDITIONS["tilted"], "wood"), np.random.default_rng(0)
    shape, books, waiting = (7, *studio.film([]).shape), [], []
    shared = SharedMemory(create=True, size=int(np.prod(shape)))
    spawn = multiprocessing.get_context("spawn")
    pipe, other_end = spawn.Pipe()
    child = spawn.Process(target=watch, args=(shared.name, shape, other_end), daemon=True)
    child.start()
    for turn in range(2 * minutes):
        if turn % 10 == 5:
            studio.bump(*rng.normal(0, 8, 2))
        if not waiting:
            books, waiting = [], deal(studio, rng)
        books.append(waiting.pop())
        scenes = [[*flat(books), hand] for hand in laying(books[-1])] + [flat(books)] * 3
        np.ndarray(shape, np.uint8, shared.buf)[:] = [studio.film(scene) for scene in scenes]
        pipe.send([(30 * RATE * turn + n, n if n < 4 else 4 + n % 3) for n in range(30 * RATE)])
        used = pipe.recv()
        if turn % 10 == 9:
            print(f"{(turn + 1) // 2} min: {used / 1e6:.0f} MB", flush=True)
    pipe.send(None)
    child.join()
    shared.close()
    shared.unlink()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, help="measure memory instead, over this much video")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    if options.minutes:
        memory(options.minutes)
        return
    print("| condition | at rest ms | hand moving ms | peer ms | at rest / peer | slowest to settle s |")
    for number, (name, condition) in enumerate(CONDITIONS.items()):
        runs = np.array([one_table(condition, table, 3 * number + n) for n, table in enumerate(TABLES)])
        rest, busy, peers, _ = runs.mean(axis=0)
        cells = f"{rest:.1f} | {busy:.0f} | {peers:.0f} | {rest / peers:.2f} | {runs[:, 3].max():.1f}"
        print(f"| {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
