"""Small pieces of the sentences that the games say."""

from collections.abc import Sequence


def name(player: str | None) -> str:
    return (player or "somebody").capitalize()


def listed(items: Sequence[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)


def names(players: Sequence[str]) -> str:
    return listed([name(player) for player in players])


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def victory(winners: Sequence[str], how: str) -> str:
    return f"{names(winners)} {'wins' if len(winners) == 1 else 'share the win'} {how}."
