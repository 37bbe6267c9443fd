"""The one error that this package raises for bad input."""


class VisionError(Exception):
    """A photo, video or camera cannot be used. The message names the cause and the cure."""
