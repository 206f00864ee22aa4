"""Crowds of dots, one dot a case."""

import math
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from app.pages.charts.shapes.captions import Captioned
from app.pages.charts.shapes.table import Cells, Table

_SPACING = 10  # between dots, in a view box's units. The dashes of `.dot` in the styles have the same period
_ROW_MULTIPLE = 5  # so that rows are easy to count
_MOST_SIDE_BY_SIDE = 25  # dots in a row
_HEADING = 2.5  # em


@dataclass
class Crowd:
    label: str
    total: int
    lit: int
    tone: str
    caption: str


class StackedCrowd(NamedTuple):
    """In a file each crowd stands under the one before, and a dot takes one em."""

    crowd: Crowd
    label_y: float
    y: float
    rows: int
    box: str


@dataclass
class Dots(Captioned):
    kind: ClassVar[str] = "dots"

    title: str
    crowds: list[Crowd]
    note: str = ""
    per_row: int = 10

    @property
    def across(self) -> int:
        """At least `per_row`, and enough that no crowd is taller than it is wide."""
        side = math.sqrt(self._largest)
        return max(self.per_row, _ROW_MULTIPLE * math.ceil(side / _ROW_MULTIPLE))

    @property
    def is_broad(self) -> bool:
        """Crowds too wide to stand side by side are stacked."""
        return self.per_row > _MOST_SIDE_BY_SIDE

    def box(self, crowd: Crowd) -> str:
        """Crowds side by side share one box, so whatever scales one scales them all."""
        if self.is_broad:
            return self._box_for(crowd.total)
        return self._box_for(self._largest)

    def path(self, dots: int) -> str:
        """Each row is one dashed line whose dashes are the dots."""
        across = self.across
        margin = _SPACING // 2
        lines = []
        for row, dots_above in enumerate(range(0, dots, across)):
            gaps = min(across, dots - dots_above) - 1
            lines.append(f"M{margin} {margin + row * _SPACING}h{gaps * _SPACING + 1}")
        return "".join(lines)

    @property
    def stacked(self) -> list[StackedCrowd]:
        stacked = []
        top = 0.0
        for crowd in self.crowds:
            rows = self._rows_for(crowd.total)
            stacked.append(StackedCrowd(crowd, top + 1, top + 1.5, rows, self._box_for(crowd.total)))
            top += rows + _HEADING
        return stacked

    @property
    def file_height(self) -> float:
        return sum(self._rows_for(crowd.total) + _HEADING for crowd in self.crowds)

    @property
    def _largest(self) -> int:
        return max((crowd.total for crowd in self.crowds), default=0)

    def _rows_for(self, dots: int) -> int:
        return max(1, math.ceil(dots / self.across))

    def _box_for(self, dots: int) -> str:
        return f"0 0 {self.across * _SPACING} {self._rows_for(dots) * _SPACING}"

    @property
    def table(self) -> Table:
        rows: list[Cells] = [[crowd.label, crowd.total, crowd.lit, crowd.caption] for crowd in self.crowds]
        return Table(self.title, ["Case", "Dots", "Coloured dots", "As labelled"], rows)
