"""A sheet as its author meant it: numbered rows of text, with what the spreadsheet did to each cell."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from assistant.errors import InputError


class Origin(Enum):
    TEXT = auto()
    NUMBER = auto()
    FRACTION = auto()
    """A number shown in lowest terms, whatever was typed."""
    ROUNDED = auto()
    """A number shown with less than it holds. The text is what it holds, and the detail what is shown."""
    TIME = auto()
    DATE = auto()
    """The text is the date as 2025-01-31."""
    WORKED_OUT = auto()
    """The result of a formula of plain numbers, which is the detail."""
    SIGNED = auto()
    """Text such as -3+5, which was taken for a formula because of its sign. The detail is what is shown."""
    ERROR = auto()
    """A spreadsheet's own error such as #NAME?, or a formula that was saved with no result."""


@dataclass(frozen=True)
class Cell:
    row: int
    column: int
    text: str
    origin: Origin = Origin.TEXT
    detail: str = ""

    @property
    def address(self) -> str:
        """As a spreadsheet names it: B3."""
        return f"{column_name(self.column)}{self.row}"


@dataclass(frozen=True)
class Row:
    number: int
    cells: tuple[Cell, ...]
    """Only those that hold something."""

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(cell.text for cell in self.cells)

    def at(self, column: int) -> str:
        return next((cell.text for cell in self.cells if cell.column == column), "")


@dataclass(frozen=True)
class Sheet:
    """Rows and columns are numbered from 1, as in the file. Empty rows are left out."""

    name: str
    rows: tuple[Row, ...]
    separator: str = ""
    """What parted the cells, if they came from text."""
    doubt: str = ""
    """A guess that had to be made about the whole file, in words for the user."""


class TooManyCells(InputError):
    pass


def column_name(column: int) -> str:
    name = ""
    while column:
        column, letter = divmod(column - 1, 26)
        name = chr(ord("A") + letter) + name
    return name


def gather(cells: Iterable[Cell], max_cells: int) -> tuple[Row, ...]:
    """Group cells into rows, and stop reading as soon as there are too many."""
    rows: dict[int, list[Cell]] = {}
    for count, cell in enumerate((cell for cell in cells if cell.text.strip()), 1):
        if count > max_cells:
            raise TooManyCells(f"The file has more than {max_cells:,} cells. Split it into smaller files.")
        rows.setdefault(cell.row, []).append(cell)
    return tuple(Row(number, tuple(found)) for number, found in sorted(rows.items()))
