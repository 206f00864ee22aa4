"""Chart geometry. Across is in percent and down is in em, so text keeps its size at any width."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar

from app.core.chance import Chance
from app.pages import formats as f

Point = tuple[float, float]
Cell = str | int | float | Chance | None
Cells = Sequence[Cell]
TONES = ("third", "accent", "fifth", "other", "ink", "third")  # blue and orange are kept for stay and switch


@dataclass
class Table:
    kind: ClassVar[str] = "table"
    title: str
    columns: Sequence[str]
    rows: Sequence[Cells]
    note: str = ""

    @property
    def table(self) -> "Table":
        return self

    @property
    def texts(self) -> list[list[str]]:
        return [[_text(cell) for cell in row] for row in self.rows]


def _text(cell: Cell) -> str:
    if isinstance(cell, Chance) or cell is None:
        return f.chance(cell, 19)
    return cell if isinstance(cell, str) else f"{cell:,.0f}" if cell == int(cell) else f"{cell:.4g}"


@dataclass
class Bar:
    label: str
    value: Chance | None
    tone: str = "accent"
    exact: Chance | None = None
    text: str = ""  # in place of the value

    @property
    def caption(self) -> str:
        return self.text or f.both(self.value)


@dataclass
class Bars:
    """With intervals where the values are estimates, and the exact value as a dashed mark."""

    kind: ClassVar[str] = "bars"
    ROW: ClassVar[float] = 2.9
    title: str
    bars: list[Bar]
    axis: str
    note: str = ""
    start: float = 0.0  # −1 for differences
    mark: str = "exact"

    def x(self, value: float) -> str:
        return f"{(min(value, 1) - self.start) / (1 - self.start) * 100:.2f}%"

    def width(self, value: float) -> str:
        return self.x(abs(value) + self.start)

    @property
    def ticks(self) -> list[float]:
        return [self.start + (1 - self.start) * step / 4 for step in range(5)]

    @property
    def has_intervals(self) -> bool:
        return any(bar.value and bar.value.low is not None for bar in self.bars)

    @property
    def has_marks(self) -> bool:
        return any(bar.exact for bar in self.bars)

    @property
    def height(self) -> float:
        return len(self.bars) * self.ROW + 2.7 + 1.5 * (self.has_intervals or self.has_marks)

    @property
    def table(self) -> Table:
        columns = ["Case", self.axis, *["As labelled"] * self.has_intervals, *[f.sentence(self.mark)] * self.has_marks]
        rows: list[list[Cell]] = [
            [bar.label, bar.value, *[bar.text] * self.has_intervals, *[bar.exact] * self.has_marks] for bar in self.bars
        ]
        return Table(self.title, columns, rows)


@dataclass
class Axis:
    label: str
    low: float
    high: float
    write: Callable[[float], str] = "{:g}".format
    log: bool = False
    whole: bool = False

    @property
    def title(self) -> str:
        return self.label + " (log scale)" * self.log

    def share(self, value: float) -> float:
        scale: Callable[[float], float] = math.log10 if self.log else float
        low, high = scale(self.low), scale(self.high)
        return (scale(min(max(value, self.low), self.high)) - low) / ((high - low) or 1)

    @property
    def ticks(self) -> list[float]:
        if self.log:
            powers = range(math.ceil(math.log10(self.low) - 1e-9), math.floor(math.log10(self.high) + 1e-9) + 1)
            return [10.0**power for power in powers[:: 1 + len(powers) // 7]]
        rough = max((self.high - self.low) / 5, 1 if self.whole else 1e-12)
        unit = 10 ** math.floor(math.log10(rough))
        step = next(
            unit * size for size in ((1, 2, 5, 10) if self.whole else (1, 2, 2.5, 5, 10)) if unit * size >= rough
        )
        return [step * n for n in range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)]


def share_axis(label: str) -> Axis:
    return Axis(label, 0, 1, "{:.0%}".format)


def short_number(value: float) -> str:
    size, letter = next((each for each in ((1e9, "bn"), (1e6, "m"), (1e3, "k")) if value >= each[0]), (1, ""))
    return f"{value / size:g}{letter}"


@dataclass
class Series:
    label: str
    points: Sequence[Point]
    tone: str = "accent"
    dash: int = 0
    intervals: Sequence[Point] = ()  # drawn as dots with whiskers
    joined: bool = True


@dataclass
class Plot:
    kind: ClassVar[str] = "plot"
    TOP: ClassVar[float] = 2.0
    title: str
    x: Axis
    y: Axis
    series: list[Series]
    note: str = ""
    band: Sequence[tuple[float, float, float]] = ()
    marks: list[tuple[float, float, str]] = field(default_factory=list)
    tall: float = 13.0

    @property
    def legend(self) -> list[Series]:
        return self.series if len(self.series) > 1 else []

    @property
    def height(self) -> float:
        return self.TOP + self.tall + 3.2 + 1.35 * len(self.legend)

    def across(self, value: float) -> str:
        return f"{self.x.share(value) * 100:.2f}%"

    def down(self, value: float) -> str:
        return f"{self.TOP + (1 - self.y.share(value)) * self.tall:.2f}em"

    def path(self, points: Sequence[Point]) -> str:
        return " ".join(f"{self.x.share(x) * 1000:.0f},{(1 - self.y.share(y)) * 1000:.0f}" for x, y in points)

    @property
    def band_path(self) -> str:
        return self.path([(x, low) for x, low, _ in self.band] + [(x, high) for x, _, high in self.band[::-1]])

    @property
    def table(self) -> Table:
        rows: list[list[Cell]] = [
            [each.label, x, Chance(y, None, *each.intervals[index]) if each.intervals else y]
            for each in self.series
            for index, (x, y) in enumerate(each.points)
        ]
        return Table(self.title, ["Line", self.x.label, self.y.label], rows)


@dataclass
class Heat:
    """Rows run upward and columns across, both from 0 to 1."""

    kind: ClassVar[str] = "heat"
    ROW: ClassVar[float] = 2.0
    title: str
    cells: list[list[float]]
    across: str
    up: str
    note: str = ""

    @property
    def height(self) -> float:
        return len(self.cells) * self.ROW + 5

    @property
    def steps(self) -> list[str]:
        return [f.chance(Fraction(step, len(self.cells) - 1)) for step in range(len(self.cells))]

    @property
    def table(self) -> Table:
        last = len(self.cells) - 1
        rows: list[list[Cell]] = [[Chance.of(Fraction(step, last)), *row] for step, row in enumerate(self.cells)]
        return Table(self.title, [self.up, *(f"q = {step}" for step in self.steps)], rows)


@dataclass
class Branch:
    label: str
    chance: Chance
    product: Chance | None = None
    alive: bool = True
    twigs: list["Branch"] = field(default_factory=list)


@dataclass
class Tree:
    kind: ClassVar[str] = "tree"
    ROW: ClassVar[float] = 2.1
    title: str
    branches: list[Branch]
    note: str = ""

    @property
    def height(self) -> float:
        return sum(len(branch.twigs) for branch in self.branches) * self.ROW + 2

    @property
    def placed(self) -> list[tuple[Branch, float, list[tuple[Branch, float]]]]:
        found, row = [], 0
        for branch in self.branches:
            twigs = [(twig, 2.6 + (row + index) * self.ROW) for index, twig in enumerate(branch.twigs)]
            found.append((branch, (twigs[0][1] + twigs[-1][1]) / 2, twigs))
            row += len(twigs)
        return found

    @property
    def table(self) -> Table:
        rows: list[list[Cell]] = [
            [branch.label, branch.chance, twig.label, twig.chance, twig.product, "fits" if twig.alive else "ruled out"]
            for branch in self.branches
            for twig in branch.twigs
        ]
        return Table(self.title, ["Car", "Prior", "Host", "Chance", "Product", "Branch"], rows)


@dataclass
class Crowd:
    label: str
    total: int
    lit: int
    tone: str
    caption: str


@dataclass
class Dots:
    """One dot a case."""

    kind: ClassVar[str] = "dots"
    HEADING: ClassVar[float] = 2.5
    title: str
    crowds: list[Crowd]
    note: str = ""
    per_row: int = 10

    def rows(self, number: int) -> int:
        return max(1, math.ceil(number / self.per_row))

    def path(self, number: int) -> str:
        """Each row is one dashed line whose dashes are the dots."""
        starts = range(0, number, self.per_row)
        return "".join(f"M5 {5 + 10 * row}h{min(self.per_row, number - at) * 10 - 9}" for row, at in enumerate(starts))

    @property
    def stacked(self) -> list[tuple[Crowd, float]]:
        """In a file each crowd stands under the one before. This gives the top of each, in em."""
        placed = []
        top = 0.0
        for crowd in self.crowds:
            placed.append((crowd, top))
            top += self.rows(crowd.total) + self.HEADING
        return placed

    @property
    def height(self) -> float:
        return sum(self.rows(crowd.total) + self.HEADING for crowd in self.crowds)

    @property
    def table(self) -> Table:
        rows: list[Cells] = [[crowd.label, crowd.total, crowd.lit, crowd.caption] for crowd in self.crowds]
        return Table(self.title, ["Case", "Dots", "Coloured dots", "As labelled"], rows)


Figure = Table | Bars | Plot | Heat | Tree | Dots
