"""Small pieces of the sentences that the games say."""

from collections.abc import Sequence

from assistant.english import listed

PLAY_AGAIN = "To play again, tap the big green button."


def name(player: str | None) -> str:
    return (player or "somebody").capitalize()


def names(players: Sequence[str]) -> str:
    return listed([name(player) for player in players])


def victory(winners: Sequence[str], how: str) -> str:
    return f"{names(winners)} {'wins' if len(winners) == 1 else 'share the win'} {how}."
