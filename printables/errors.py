"""The error for something that cannot be printed."""


class PrintError(Exception):
    """Its message is shown to the user as it stands, so it names the cause and the cure."""
