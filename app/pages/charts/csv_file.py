"""A table as CSV that a spreadsheet reads rightly."""

import re
from collections.abc import Sequence
from fractions import Fraction

from app.core.chance import Chance
from app.pages.charts.shapes import Cell, Table
from app.play.export import Value, to_csv

_LIKE_A_DATE = re.compile(r"\s*\d+(\s*[/-]\s*\d+){1,2}\s*")
_FRACTION = re.compile(r"\d+/[1-9]\d*")


def as_csv(table: Table) -> str:
    columns: list[list[Value]] = []
    for index, heading in enumerate(table.columns):
        cells = [row[index] for row in table.rows]
        holds_names = index == 0
        if not holds_names:
            cells = [_read_fraction(cell) for cell in cells]
        columns += _spread(heading, cells)
    return to_csv(zip(*columns, strict=True))


def _read_fraction(cell: Cell) -> Cell:
    if isinstance(cell, str) and _FRACTION.fullmatch(cell):
        return Chance.of(Fraction(cell))
    return cell


def _spread(heading: str, cells: Sequence[Cell]) -> list[list[Value]]:
    """A column of chances becomes its decimals, then its fractions and its intervals if it has them."""
    columns = [[_plain(heading), *map(_plain, cells)]]
    details = [_details(cell) for cell in cells]
    for part in ("numerator", "denominator", "95% low", "95% high"):
        values = [detail.get(part) for detail in details]
        if any(value is not None for value in values):
            columns.append([f"{heading} ({part})", *values])
    return columns


def _plain(cell: Cell) -> Value:
    if isinstance(cell, Chance):
        return cell.value
    if isinstance(cell, str) and _LIKE_A_DATE.fullmatch(cell):
        # A spreadsheet would make a date of a name such as 1/3.
        return f"'{cell}"
    return cell


def _details(cell: Cell) -> dict[str, Value]:
    if not isinstance(cell, Chance):
        return {}
    if cell.exact:
        fraction = Fraction(cell.exact)
        return {"numerator": fraction.numerator, "denominator": fraction.denominator}
    if cell.low is not None:
        return {"95% low": cell.low, "95% high": cell.high}
    return {}
