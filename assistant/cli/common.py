"""What the commands share."""

import json

import click

from assistant.library import Library
from assistant.store import Store

FINDING = 1

json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON, one value a line.")


def write_json(value: object) -> None:
    click.echo(json.dumps(value))


def open_library() -> Library:
    """The user's library, closed when the command ends."""
    return Library(click.get_current_context().with_resource(Store()))
