"""A tree of two levels: where the car is, and then what the host does."""

from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from app.core.chance import Chance
from app.pages.charts.shapes.captions import Captioned
from app.pages.charts.shapes.table import Cell, Table
from app.pages.wording import formats as f

_ROOM_FOR_A_CHANCE = 10  # characters

# In em
_ROW = 2.8
_HEADINGS = 2
_FIRST_ROW = 3.2


@dataclass
class Branch:
    label: str
    chance: Chance
    product: Chance | None = None
    alive: bool = True  # it fits what was seen
    twigs: list["Branch"] = field(default_factory=list)


class Node(NamedTuple):
    label: str
    chance: str
    product: str
    looks: str  # CSS classes
    y: float


def _node(branch: Branch, y: float) -> Node:
    return Node(
        label=branch.label,
        chance=f.chance(branch.chance, _ROOM_FOR_A_CHANCE),
        product=f.chance(branch.product, _ROOM_FOR_A_CHANCE),
        looks="accent strong" if branch.alive else "other ruled-out",
        y=round(y, 2),
    )


@dataclass
class Tree(Captioned):
    kind: ClassVar[str] = "tree"

    title: str
    branches: list[Branch]
    note: str = ""

    @property
    def height(self) -> float:
        rows = sum(len(branch.twigs) for branch in self.branches)
        return round(rows * _ROW + _HEADINGS, 2)

    @property
    def file_height(self) -> float:
        return self.height

    @property
    def root_y(self) -> float:
        return round(self.height / 2 + 0.8, 2)

    @property
    def placed(self) -> list[tuple[Node, list[Node]]]:
        """Each twig has a row, and each branch stands level with the middle of its twigs."""
        placed = []
        rows_above = 0
        for branch in self.branches:
            twigs = [_node(twig, _FIRST_ROW + row * _ROW) for row, twig in enumerate(branch.twigs, rows_above)]
            middle = (twigs[0].y + twigs[-1].y) / 2
            placed.append((_node(branch, middle), twigs))
            rows_above += len(twigs)
        return placed

    @property
    def table(self) -> Table:
        rows: list[list[Cell]] = []
        for branch in self.branches:
            for twig in branch.twigs:
                fate = "fits" if twig.alive else "ruled out"
                rows.append([branch.label, branch.chance, twig.label, twig.chance, twig.product, fate])
        return Table(self.title, ["Car", "Prior", "Host", "Chance", "Product", "Branch"], rows)
