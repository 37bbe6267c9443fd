"""Sharing a class out among tables."""

import itertools
import random
from collections.abc import Sequence
from typing import TypeVar

from assistant.decks.codes import SETS

Sitter = TypeVar("Sitter")


def at_random(pupils: Sequence[Sitter], size: int, fewest: int, seed: int) -> list[list[Sitter]]:
    """Tables of at most `size`, as even as may be. Fewer and larger, if that left one below `fewest`."""
    shuffled = random.Random(seed).sample(list(pupils), len(pupils))
    count = max(1, min(-(-len(pupils) // size), len(pupils) // fewest))
    return [shuffled[table::count] for table in range(count)]


def sets_for(needs: Sequence[int], printed: Sequence[str]) -> list[str]:
    """The letters for tables that need so many sets each. Too few printed sets were probably photocopied."""
    letters = itertools.cycle(printed if len(printed) >= max(needs, default=1) else SETS)
    return ["".join(itertools.islice(letters, need)) for need in needs]
