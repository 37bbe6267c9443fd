"""`cardtable backup` and `cardtable restore`."""

from pathlib import Path

import click

from assistant.cli.common import open_library
from assistant.store import backups, data_folder


@click.command()
@click.argument("file", type=Path)
def backup(file: Path) -> None:
    """Save decks, printed cards, classes and rounds in one new file."""
    backups.back_up(open_library().store, file)
    click.echo(f"Saved {file}. It holds pupils' names, so keep it somewhere private.")


@click.command()
@click.argument("file", type=Path)
def restore(file: Path) -> None:
    """Go back to a backup. Stop the display first."""
    kept = backups.restore_into(data_folder(), file)
    click.echo(f"Restored {file}. What it replaced is kept in {kept}.")
