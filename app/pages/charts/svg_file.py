"""A chart as a drawing that stands alone, with its title, its note and its styles."""

import re
import textwrap
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from app.pages import assets
from app.pages.charts.shapes import Chart, Heat, Plot, isolated

_COLOUR = re.compile(r"--([\w-]+)\s*:\s*(#\w+)")
_VARIABLE = re.compile(r"var\(\s*--([\w-]+)\s*\)")
_TITLE_LETTERS = 72
_NOTE_LETTERS = 105

# In pixels
_EM = 14
_TITLE_LINE = 20
_NOTE_LINE = 16
_TOP = 8
_BOTTOM = 16
_LEFT = 20
_LEFT_WITH_AN_AXIS = 60
_RIGHT_EDGE = 730


class Line(NamedTuple):
    text: str
    y: int


@dataclass(frozen=True)
class Sheet:
    """Where the parts of the file go."""

    title_lines: list[Line]
    note_lines: list[Line]
    chart_x: int
    chart_y: int
    chart_width: int
    height: int
    styles: str


def sheet(chart: Chart) -> Sheet:
    title = textwrap.wrap(chart.title, _TITLE_LETTERS)
    note = textwrap.wrap(chart.note, _NOTE_LETTERS)
    note_top = _TOP + len(title) * _TITLE_LINE + 2
    chart_top = note_top + len(note) * _NOTE_LINE + _EM
    left = _LEFT_WITH_AN_AXIS if isinstance(chart, Plot | Heat) else _LEFT

    return Sheet(
        title_lines=_lines(title, _TOP, _TITLE_LINE),
        note_lines=_lines(note, note_top, _NOTE_LINE),
        chart_x=left,
        chart_y=chart_top,
        chart_width=_RIGHT_EDGE - left,
        height=int(chart_top + chart.file_height * _EM + _BOTTOM),
        styles=_styles(),
    )


def _lines(texts: list[str], top: int, line_height: int) -> list[Line]:
    return [Line(isolated(text), top + number * line_height) for number, text in enumerate(texts, 1)]


@cache
def _styles() -> str:
    folder = assets.STATIC / "css"
    marks = (folder / "4-marks.css").read_text("utf-8")
    tokens = (folder / "1-tokens.css").read_text("utf-8")
    return with_light_colours(marks, tokens)


def with_light_colours(styles: str, tokens: str) -> str:
    """Office programs do not know CSS variables. The first value of each colour is its light one."""
    colours: dict[str, str] = {}
    for name, colour in _COLOUR.findall(tokens):
        colours.setdefault(name, colour)
    return _VARIABLE.sub(lambda variable: colours[variable[1]], styles)
