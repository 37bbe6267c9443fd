"""The error for input that cannot be used."""


class InputError(Exception):
    """Its message is shown to the user as it stands, so it names the cause and the cure."""
