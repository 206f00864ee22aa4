"""Chart geometry. Across is in percent and down is in em, so text keeps its size at any width."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar, NamedTuple

from app.core.chance import Chance
from app.pages.wording import formats as f

Point = tuple[float, float]


class Ratio(Chance):
    """A number that is exact in the same way as a chance, but is never written as a percentage."""


Cell = str | int | float | Chance | None
Cells = Sequence[Cell]
TONES = ("third", "accent", "fifth", "other", "ink", "third")  # blue and orange are kept for stay and switch

_RIGHT_TO_LEFT = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT_RUN = re.compile(rf"{_RIGHT_TO_LEFT}(?:[^A-Za-z:\u2066-\u2069]*{_RIGHT_TO_LEFT})?")
_LONGEST_FRACTION = 19
_FRACTION_READ_AT_A_GLANCE = 5
_DENSE_COLUMNS = 5
_BROAD_COLUMNS = 7
_TALL_ROWS = 16


def isolated(sentence: str) -> str:
    """A right-to-left name would otherwise pull the numbers after it to its other side."""
    if "\N{FIRST STRONG ISOLATE}" in sentence:
        return sentence  # its writer has marked the names
    return _RIGHT_TO_LEFT_RUN.sub("\N{RIGHT-TO-LEFT ISOLATE}\\g<0>\N{POP DIRECTIONAL ISOLATE}", sentence)


class _Captioned:
    title: str
    note: str
    summary: str = ""  # a sentence that says it all, shown on the page in place of the figure

    @property
    def shown_title(self) -> str:
        return isolated(self.title)

    @property
    def shown_note(self) -> str:
        return isolated(self.note)


class Written(NamedTuple):
    text: str
    beside: str = ""
    is_number: bool = True


@dataclass
class Table(_Captioned):
    kind: ClassVar[str] = "table"
    title: str
    columns: Sequence[str]
    rows: Sequence[Cells]
    note: str = ""
    summary: str = ""

    @property
    def table(self) -> "Table":
        return self

    @property
    def written(self) -> list[list[Written]]:
        return [[_write(cell) for cell in row] for row in self.rows]

    @property
    def is_dense(self) -> bool:
        return len(self.columns) >= _DENSE_COLUMNS

    @property
    def is_broad(self) -> bool:
        return len(self.columns) >= _BROAD_COLUMNS

    @property
    def is_tall(self) -> bool:
        return len(self.rows) > _TALL_ROWS


def in_words(title: str, sentence: str) -> Table:
    """Stands where a figure would, and says why there is none."""
    return Table(title, [], [], summary=sentence)


def _write(cell: Cell) -> Written:
    if cell is None:
        return Written(f.chance(None))
    if isinstance(cell, Chance):
        return _write_chance(cell)
    if isinstance(cell, str):
        return Written(cell, is_number=False)
    if cell == int(cell) or abs(cell) >= 1000:
        return Written(f"{cell:,.0f}")
    if 0 < cell < 0.0001:
        return Written("<0.0001")
    return Written(f"{cell:.4g}")


def _write_chance(chance: Chance) -> Written:
    if chance.low is not None and chance.high is not None:
        return Written(f.percent(chance.value), f"({f.percent(chance.low)} to {f.percent(chance.high)})")

    text = chance.exact
    if text is None or len(text) > _LONGEST_FRACTION:
        return Written(f"≈{f.decimal(chance.value)}" if isinstance(chance, Ratio) else f.chance(chance))
    if "/" not in text or len(text) <= _FRACTION_READ_AT_A_GLANCE:
        return Written(text)
    if chance.value > 1 or isinstance(chance, Ratio):
        return Written(text, f"({f.decimal(chance.value, 3)})")
    if chance.value < 0.0001:
        return Written(text, "(<0.01%)")
    return Written(text, f"({f.percent(chance.value)})")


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
class Bars(_Captioned):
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
        return [self.start, (self.start + 1) / 2, 1]

    @property
    def has_intervals(self) -> bool:
        return any(bar.value and bar.value.low is not None for bar in self.bars)

    @property
    def has_marks(self) -> bool:
        return any(bar.exact for bar in self.bars)

    @property
    def layout(self) -> str:
        """For the projector, which enlarges a few bars and packs many."""
        if len(self.bars) < 3:
            return "brief"
        if len(self.bars) > 4:
            return "packed"
        return ""

    @property
    def file_height(self) -> float:
        return len(self.bars) * self.ROW + 4.2

    @property
    def table(self) -> Table:
        columns = ["Case", self.axis]
        rows: list[list[Cell]] = [[bar.label, bar.value] for bar in self.bars]
        if self.has_intervals:
            columns.append("As labelled")
            rows = [[*row, bar.text] for row, bar in zip(rows, self.bars, strict=True)]
        if self.has_marks:
            columns.append(f.sentence(self.mark))
            rows = [[*row, bar.exact] for row, bar in zip(rows, self.bars, strict=True)]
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
        if self.log:
            return f"{self.label} (log scale)"
        return self.label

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
class Plot(_Captioned):
    kind: ClassVar[str] = "plot"
    TOP: ClassVar[float] = 1.0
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
        return self.TOP + self.tall + 1.7

    @property
    def file_height(self) -> float:
        return self.height + 2.5 + 1.35 * len(self.legend)

    @property
    def axis_titles(self) -> tuple[str, str]:
        return self.x.title, self.y.title

    def anchor(self, x: float) -> str:
        """Keeps the text of a mark inside the plot."""
        if self.x.share(x) > 0.85:
            return "end"
        if self.x.share(x) > 0.15:
            return "middle"
        return ""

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
class Heat(_Captioned):
    """Rows run upward and columns across, both from 0 to 1."""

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
        return len(self.cells) * self.ROW + 2.2

    @property
    def file_height(self) -> float:
        return self.height + 2.5

    @property
    def axis_titles(self) -> tuple[str, str]:
        return self.across, self.up

    def x(self, column: float) -> str:
        return f"{column / len(self.cells) * 100:.2f}%"

    def y(self, row: int) -> str:
        return f"{0.5 + (len(self.cells) - 1 - row) * self.ROW}em"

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
class Tree(_Captioned):
    kind: ClassVar[str] = "tree"
    ROW: ClassVar[float] = 2.8
    title: str
    branches: list[Branch]
    note: str = ""

    @property
    def height(self) -> float:
        return sum(len(branch.twigs) for branch in self.branches) * self.ROW + 2

    @property
    def file_height(self) -> float:
        return self.height

    @property
    def placed(self) -> list[tuple[Branch, float, list[tuple[Branch, float]]]]:
        """Each branch and each of its twigs, with how far down it stands."""
        placed = []
        row = 0
        for branch in self.branches:
            twigs = [(twig, round(3.2 + (row + index) * self.ROW, 2)) for index, twig in enumerate(branch.twigs)]
            middle = (twigs[0][1] + twigs[-1][1]) / 2
            placed.append((branch, round(middle, 2), twigs))
            row += len(twigs)
        return placed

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
class Dots(_Captioned):
    """One dot a case."""

    kind: ClassVar[str] = "dots"
    HEADING: ClassVar[float] = 2.5
    title: str
    crowds: list[Crowd]
    note: str = ""
    per_row: int = 10

    @property
    def across(self) -> int:
        """At least `per_row`, and enough that no crowd is taller than it is wide."""
        most = max((crowd.total for crowd in self.crowds), default=0)
        return max(self.per_row, 5 * math.ceil(math.sqrt(most) / 5))

    @property
    def is_broad(self) -> bool:
        """Crowds too wide to stand side by side are stacked."""
        return self.per_row > 25

    def rows(self, number: int) -> int:
        return max(1, math.ceil(number / self.across))

    def box(self, crowd: Crowd) -> str:
        """Crowds side by side share one box, so whatever scales one scales them all."""
        dots = crowd.total if self.is_broad else max(each.total for each in self.crowds)
        return f"0 0 {self.across * 10} {self.rows(dots) * 10}"

    def path(self, number: int) -> str:
        """Each row is one dashed line whose dashes are the dots."""
        lengths = [min(self.across, number - start) for start in range(0, number, self.across)]
        return "".join(f"M5 {5 + 10 * row}h{length * 10 - 9}" for row, length in enumerate(lengths))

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
    def file_height(self) -> float:
        return sum(self.rows(crowd.total) + self.HEADING for crowd in self.crowds)

    @property
    def table(self) -> Table:
        rows: list[Cells] = [[crowd.label, crowd.total, crowd.lit, crowd.caption] for crowd in self.crowds]
        return Table(self.title, ["Case", "Dots", "Coloured dots", "As labelled"], rows)


Figure = Table | Bars | Plot | Heat | Tree | Dots
