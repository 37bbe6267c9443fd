"""Rows of two cards and the right verdict. Those under rows/ are our own, and are model-labelled."""

import csv
from pathlib import Path
from typing import NamedTuple

from assistant.maths import Assumptions

OWN_FILES = sorted(Path(__file__).with_name("rows").glob("*.tsv"))


class Row(NamedTuple):
    a: str
    b: str
    expected: str
    assumptions: Assumptions


def rows_in(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return [
            Row(row["a"], row["b"], row["expected"], _assumptions(row.get("assume", "-")))
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        ]


def _assumptions(name):
    return Assumptions() if name == "-" else Assumptions(**{name: True})
