"""A square of shaded chances. Rows run upward and columns across, both from 0 to 1."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, NamedTuple

from app.core.chance import Chance
from app.pages.charts.shapes.axes import Tick, as_percent
from app.pages.charts.shapes.captions import Captioned
from app.pages.charts.shapes.table import Cell, Table
from app.pages.wording import formats as f

_DARKEST = 0.62  # the number in a square must still be legible
_FILLED = 0.99  # of a column, which leaves a hairline between squares

# In em
_TOP = 0.5
_MARGINS = 2.2
_AXIS_TITLES = 2.5


class Square(NamedTuple):
    text: str
    left: str
    middle: str
    opacity: float


class PlacedRow(NamedTuple):
    label: str
    y: float
    squares: list[Square]


@dataclass
class Heat(Captioned):
    kind: ClassVar[str] = "heat"
    ROW: ClassVar[float] = 2.0

    title: str
    cells: list[list[float]]
    across: str
    up: str
    note: str = ""
    summary: str = ""

    @property
    def height(self) -> float:
        return round(len(self.cells) * self.ROW + _MARGINS, 2)

    @property
    def file_height(self) -> float:
        return self.height + _AXIS_TITLES

    @property
    def axis_titles(self) -> tuple[str, str]:
        return self.across, self.up

    @property
    def x_ticks(self) -> list[Tick]:
        return [Tick(f.chance(step), self._x(column + 0.5)) for column, step in enumerate(self._steps)]

    @property
    def x_ticks_y(self) -> float:
        return round(self.height - 0.5, 2)

    @property
    def x_title_y(self) -> float:
        return round(self.height + 2, 2)

    @property
    def square_width(self) -> str:
        return self._x(_FILLED)

    @property
    def placed(self) -> list[PlacedRow]:
        rows = []
        for row, step in enumerate(self._steps):
            rows_above = len(self.cells) - 1 - row
            squares = [self._square(column, value) for column, value in enumerate(self.cells[row])]
            rows.append(PlacedRow(f.chance(step), _TOP + rows_above * self.ROW, squares))
        return rows

    def _square(self, column: int, value: float) -> Square:
        return Square(
            text=f"{value * 100:.0f}",
            left=self._x(column),
            middle=self._x(column + 0.5),
            opacity=round(value * value * _DARKEST, 3),
        )

    def _x(self, column: float) -> str:
        return as_percent(column / len(self.cells))

    @property
    def _steps(self) -> list[Fraction]:
        last = len(self.cells) - 1
        return [Fraction(step, last) for step in range(last + 1)]

    @property
    def table(self) -> Table:
        columns = [self.up, *(f"q = {f.chance(step)}" for step in self._steps)]
        rows: list[list[Cell]] = [[Chance.of(step), *row] for step, row in zip(self._steps, self.cells, strict=True)]
        return Table(self.title, columns, rows)
