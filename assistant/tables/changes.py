"""Tells whoever is waiting which topics have changed."""

import threading


class Changes:
    """Keeps only each topic's latest change, so a listener that falls behind costs nothing."""

    def __init__(self) -> None:
        self._condition = threading.Condition()
        self._latest: dict[str, int] = {}
        self.count = 0

    def announce(self, *topics: str) -> None:
        with self._condition:
            self.count += 1
            self._latest.update(dict.fromkeys(topics, self.count))
            self._condition.notify_all()

    def wait(self, count: int, seconds: float) -> tuple[int, list[str]]:
        """The count now, and the topics changed since it was `count`. Waits a while for there to be some."""
        with self._condition:
            self._condition.wait_for(lambda: self.count > count, seconds)
            return self.count, [topic for topic, changed in self._latest.items() if changed > count]
