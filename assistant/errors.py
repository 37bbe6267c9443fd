"""The errors for input that cannot be used."""


class InputError(Exception):
    """Its message is shown to the user as it stands, so it names the cause and the cure."""


class Missing(InputError):
    """What was asked for is not here, or not any more."""
