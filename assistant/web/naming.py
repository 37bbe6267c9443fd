"""The rules speak of Fox and Owl. Pages say the players' own names where there are any."""

import re
from collections.abc import Mapping

from assistant.games.words import name


def named(text: str, names: Mapping[str, str]) -> str:
    spoken = {name(player): label for player, label in names.items()}
    return re.sub(rf"(?<!Go )\b(?:{'|'.join(spoken)})\b", lambda found: spoken[found[0]], text)
