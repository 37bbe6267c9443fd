"""The tracker on simulated video at ten frames a second: time at rest, time to settle, and memory.

python -m tests.benchmarks.tracker [--minutes N]
"""

import argparse
import time
from itertools import count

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


def memory(minutes):
    """A book is laid or taken away every ten seconds, and the camera is bumped every five minutes."""
    studio, tracker = Studio(CONDITIONS["desk"], "wood"), Tracker(reader_of_everything())
    rng, books, waiting, hands = np.random.default_rng(0), [], [], []
    for frame in range(minutes * 60 * RATE + 1):
        if frame % (10 * RATE) == 0:
            if not waiting:
                books, waiting = [], deal(studio, rng)
            books.append(waiting.pop())
            hands = laying(books[-1])
        if frame % (300 * RATE) == 150 * RATE:
            studio.bump(*rng.normal(0, 8, 2))
        tracker.update(studio.film([*flat(books), *hands[:1]]), frame / RATE)
        hands = hands[1:]
        if frame and frame % (300 * RATE) == 0:
            print(
                f"{frame // (60 * RATE)} min: {psutil.Process().memory_info().rss / 1e6:.0f} MB", flush=True
            )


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
