"""`cardtable check`."""

import re
from pathlib import Path

import click

from assistant import maths
from assistant.cli.common import FINDING, TAKES_CARDS, assume_option, json_option, write_json
from assistant.errors import InputError
from assistant.maths.verdicts import Assumptions, Judgement, Verdict
from assistant.sheets.reading import read_bytes, read_sheets

MOST_BATCH_CELLS = 1_000_000


@click.command(context_settings=TAKES_CARDS)
@click.argument("cards", nargs=-1, metavar="CARD CARD...")
@assume_option
@click.option(
    "--batch", type=Path, help="Judge the first two columns of each row of a TSV file, after its header."
)
@json_option
def check(cards: tuple[str, ...], assumptions: Assumptions, batch: Path | None, as_json: bool) -> None:
    """Say whether cards are equivalent, and why."""
    for card in cards:
        if re.fullmatch(r"--[a-z-]{3,}", card):
            raise InputError(f"check has no option {card}. Run `cardtable check --help` to see those it has.")
    if batch and cards:
        raise InputError("Give cards or --batch, not both.")
    if batch:
        for pair in _pairs(batch):
            _write(maths.judge(pair, assumptions), as_json)
        return
    if len(cards) < 2:
        raise InputError('Give at least two cards, each in quotes: cardtable check "2(x+3)" "2x+6"')
    judgement = maths.judge(cards, assumptions)
    _write(judgement, as_json)
    if judgement.verdict is not Verdict.EQUIVALENT:
        click.get_current_context().exit(FINDING)


def _pairs(path: Path) -> list[list[str]]:
    sheets = read_sheets(read_bytes(path), MOST_BATCH_CELLS)
    # A line with one cell above the header is a title. An empty column on the left is a margin.
    rows = list(sheets[0].rows) if sheets else []
    header = next((place for place, row in enumerate(rows) if len(row.cells) > 1), None)
    if header is None:
        raise InputError(
            f"{path} has no two columns. Give it a header, then two cards a row with a tab between."
        )
    first = min(row.cells[0].column for row in rows[header:])
    return [[row.at(first), row.at(first + 1)] for row in rows[header + 1 :]]


def _write(judgement: Judgement, as_json: bool) -> None:
    if as_json:
        write_json({"verdict": judgement.verdict, "reason": judgement.reason, "mistake": judgement.mistake})
    else:
        click.echo(f"{judgement.verdict}: {judgement.reason}")
