"""Bars, with intervals where the values are estimates, and the exact value as a dashed mark."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from app.core.chance import Chance
from app.pages.charts.shapes.axes import Tick, as_percent
from app.pages.charts.shapes.captions import Captioned
from app.pages.charts.shapes.table import Cell, Table
from app.pages.wording import formats as f

# In a file, in em. A page lays bars out with CSS.
_ROW = 2.9
_AXIS_AND_KEYS = 4.2
_KEY_WIDTH = 9


@dataclass
class Bar:
    label: str
    value: Chance | None
    tone: str = "accent"
    exact: Chance | None = None
    text: str = ""  # in place of the value

    @property
    def caption(self) -> str:
        return self.text or f.share(self.value)


class Fill(NamedTuple):
    x: str
    width: str


class Whisker(NamedTuple):
    low: str
    high: str


class PlacedBar(NamedTuple):
    label: str
    caption: str
    tone: str
    fill: Fill | None
    whisker: Whisker | None
    mark: str | None
    y: float


@dataclass
class Bars(Captioned):
    kind: ClassVar[str] = "bars"

    title: str
    bars: list[Bar]
    axis: str
    note: str = ""
    start: float = 0.0  # −1 for differences
    mark: str = "exact"  # what the dashed mark stands for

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
    def placed(self) -> list[PlacedBar]:
        return [self._place(bar, row) for row, bar in enumerate(self.bars)]

    def _place(self, bar: Bar, row: int) -> PlacedBar:
        return PlacedBar(
            label=bar.label,
            caption=bar.caption,
            tone=bar.tone,
            fill=self._fill(bar.value),
            whisker=self._whisker(bar.value),
            mark=self._x(bar.exact.value) if bar.exact else None,
            y=round(row * _ROW, 2),
        )

    def _fill(self, chance: Chance | None) -> Fill | None:
        """It grows from zero, to the left for a value below it."""
        if chance is None:
            return None
        return Fill(x=self._x(min(chance.value, 0)), width=self._x(self.start + abs(chance.value)))

    def _whisker(self, chance: Chance | None) -> Whisker | None:
        if chance is None or chance.low is None or chance.high is None:
            return None
        return Whisker(self._x(chance.low), self._x(chance.high))

    def _x(self, value: float) -> str:
        return as_percent((min(value, 1) - self.start) / (1 - self.start))

    @property
    def ticks(self) -> list[Tick]:
        anchors = {self.start: "", (self.start + 1) / 2: "middle", 1: "end"}
        return [Tick(f"{value:.0%}", self._x(value), anchor) for value, anchor in anchors.items()]

    @property
    def axis_y(self) -> float:
        return round(len(self.bars) * _ROW - 0.2, 2)

    @property
    def mark_key_x(self) -> int:
        """The mark's key stands after the intervals' key, if there is one."""
        return _KEY_WIDTH if self.has_intervals else 0

    @property
    def file_height(self) -> float:
        return len(self.bars) * _ROW + _AXIS_AND_KEYS

    @property
    def table(self) -> Table:
        columns = ["Case", self.axis]
        rows: list[list[Cell]] = [[bar.label, bar.value] for bar in self.bars]

        if self.has_intervals:
            columns.append("As labelled")
            for row, bar in zip(rows, self.bars, strict=True):
                row.append(bar.text)

        if self.has_marks:
            columns.append(f.capitalised(self.mark))
            for row, bar in zip(rows, self.bars, strict=True):
                row.append(bar.exact)

        return Table(self.title, columns, rows)
