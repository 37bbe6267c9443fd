"""How the rules' and the judge's sentences are put on a page."""

import re
from collections.abc import Mapping

from assistant.games.words import name


def named(text: str, names: Mapping[str, str]) -> str:
    """The rules speak of Fox and Owl. Pages say the players' own names where there are any."""
    spoken = {name(player): label for player, label in names.items()}
    return re.sub(rf"(?<!Go )\b(?:{'|'.join(spoken)})\b", lambda found: spoken[found[0]], text)


def unbroken(text: str) -> str:
    """Keeps a sum on one line, where "3n +" above "3 is 9" would be misread."""
    return re.sub(r" ([-+\N{MINUS SIGN}\N{MULTIPLICATION SIGN}÷=]) ", "\xa0\\1\xa0", text)
