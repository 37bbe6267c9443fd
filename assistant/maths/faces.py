"""How a card's text looks and sounds."""

from assistant.maths.reading.cards import Form, read
from assistant.maths.writing.display import line_of, speech_of
from printables.faces import Face


def face_of(text: str) -> Face:
    """The card as typed, never simplified or reordered. Text that cannot be read shows as words."""
    return read(text).face


def shown(text: str) -> str:
    """The face as one line of Unicode."""
    return line_of(face_of(text))


def spoken(text: str) -> str:
    """The face in English, for speech and for screen readers."""
    return speech_of(face_of(text))


def form_of(text: str) -> Form:
    """A phrase counts as words unless it has a sign such as + or = in it, which makes it mixed."""
    return read(text).form
