"""Lines and points on two axes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from app.core.chance import Chance
from app.pages.charts.shapes.axes import Axis, Tick, as_percent
from app.pages.charts.shapes.captions import Captioned
from app.pages.charts.shapes.table import Cell, Table

Point = tuple[float, float]

_TONES = ("third", "accent", "fifth", "other", "ink")  # blue and orange are kept for stay and switch
_DASHES = 4
_VIEW_BOX = 1000  # lines are drawn in a square of this side, which is then stretched
_NEAR_AN_EDGE = 0.15

# In em
_TICK_LABELS = 1.7
_AXIS_TITLES = 2.5
_KEY_ROW = 1.35


@dataclass
class Series:
    label: str
    points: Sequence[Point]
    tone: str = "accent"
    dash: int = 0
    intervals: Sequence[Point] = ()  # drawn as dots with whiskers
    joined: bool = True


def nth_series(index: int, label: str, points: Sequence[Point]) -> Series:
    """One of several peers. No two of the first twenty have both the same colour and the same dashes."""
    return Series(label, points, _TONES[index % len(_TONES)], index % _DASHES)


class Mark(NamedTuple):
    """A point with words beside it."""

    x: float
    y: float
    text: str


class PlacedMark(NamedTuple):
    x: str
    y: str
    text: str
    anchor: str


class PlacedDot(NamedTuple):
    x: str
    y: str
    low: str | None = None
    high: str | None = None


@dataclass
class Plot(Captioned):
    kind: ClassVar[str] = "plot"
    TOP: ClassVar[float] = 1.0

    title: str
    x: Axis
    y: Axis
    series: list[Series]
    note: str = ""
    band: Sequence[tuple[float, float, float]] = ()  # an x, and the lowest and highest y there
    marks: list[Mark] = field(default_factory=list)
    tall: float = 13.0

    # --- The frame

    @property
    def height(self) -> float:
        return round(self.TOP + self.tall + _TICK_LABELS, 2)

    @property
    def file_height(self) -> float:
        return self.height + _AXIS_TITLES + _KEY_ROW * len(self.legend)

    @property
    def axis_titles(self) -> tuple[str, str]:
        return self.x.title, self.y.title

    @property
    def x_ticks(self) -> list[Tick]:
        return [Tick(self.x.write(value), self._across(value)) for value in self.x.ticks]

    @property
    def y_ticks(self) -> list[Tick]:
        return [Tick(self.y.write(value), self._down(value)) for value in self.y.ticks]

    @property
    def x_ticks_y(self) -> float:
        return round(self.height - 0.4, 2)

    @property
    def x_title_y(self) -> float:
        return round(self.height + 2, 2)

    @property
    def legend(self) -> list[Series]:
        if len(self.series) < 2:
            return []
        return self.series

    @property
    def file_legend(self) -> list[tuple[Series, float]]:
        """Each key, with how far down it stands."""
        return [(series, round(self.x_title_y + row * _KEY_ROW, 2)) for row, series in enumerate(self.legend, 1)]

    # --- What is drawn in it

    @property
    def lines(self) -> list[tuple[Series, str]]:
        return [(series, self._path(series.points)) for series in self.series if series.joined]

    @property
    def dots(self) -> list[tuple[Series, list[PlacedDot]]]:
        return [(series, self._dots_of(series)) for series in self.series if series.intervals or not series.joined]

    def _dots_of(self, series: Series) -> list[PlacedDot]:
        if not series.intervals:
            return [PlacedDot(self._across(x), self._down(y)) for x, y in series.points]
        return [
            PlacedDot(self._across(x), self._down(y), self._down(low), self._down(high))
            for (x, y), (low, high) in zip(series.points, series.intervals, strict=True)
        ]

    @property
    def band_path(self) -> str:
        lower_edge = [(x, low) for x, low, _ in self.band]
        upper_edge = [(x, high) for x, _, high in reversed(self.band)]
        return self._path(lower_edge + upper_edge)

    @property
    def placed_marks(self) -> list[PlacedMark]:
        return [PlacedMark(self._across(x), self._down(y), text, self._anchor(x)) for x, y, text in self.marks]

    def _anchor(self, x: float) -> str:
        """Keeps the text of a mark inside the plot."""
        share = self.x.share(x)
        if share > 1 - _NEAR_AN_EDGE:
            return "end"
        if share > _NEAR_AN_EDGE:
            return "middle"
        return ""

    def _across(self, x: float) -> str:
        return as_percent(self.x.share(x))

    def _down(self, y: float) -> str:
        return f"{self.TOP + (1 - self.y.share(y)) * self.tall:.2f}em"

    def _path(self, points: Iterable[Point]) -> str:
        corners = []
        for x, y in points:
            across = self.x.share(x) * _VIEW_BOX
            down = (1 - self.y.share(y)) * _VIEW_BOX
            corners.append(f"{across:.0f},{down:.0f}")
        return " ".join(corners)

    @property
    def table(self) -> Table:
        rows = [row for series in self.series for row in _rows_of(series)]
        return Table(self.title, ["Line", self.x.label, self.y.label], rows)


def _rows_of(series: Series) -> list[list[Cell]]:
    if not series.intervals:
        return [[series.label, x, y] for x, y in series.points]
    return [
        [series.label, x, Chance(y, None, low, high)]
        for (x, y), (low, high) in zip(series.points, series.intervals, strict=True)
    ]
