"""A figure as a file: its numbers as CSV, or its drawing as SVG."""

import re
import textwrap
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from starlette.requests import Request
from starlette.responses import Response

from app.core.chance import Chance
from app.core.errors import NotFound
from app.pages import assets, render
from app.pages.charts.shapes import Cell, Figure, Table, isolated
from app.play.export import Value, to_csv
from app.web.downloads import attachment

_LIKE_A_DATE = re.compile(r"\s*\d+(\s*[/-]\s*\d+){1,2}\s*")
_FRACTION = re.compile(r"\d+/[1-9]\d*")
_COLOUR = re.compile(r"--([\w-]+)\s*:\s*(#\w+)")
_VARIABLE = re.compile(r"var\(\s*--([\w-]+)\s*\)")
_TITLE_LETTERS = 72
_NOTE_LETTERS = 105


def download(request: Request, figure: Figure, name: str, ending: str) -> Response:
    """`name` goes into the file's name, so it must not be text that a person typed."""
    headers = attachment(f"monty-{name}.{ending}")
    if ending == "csv" and figure.table.columns:
        return Response(as_csv(figure.table), media_type="text/csv", headers=headers)

    if ending == "svg" and not isinstance(figure, Table):
        drawing = render.html(
            request,
            "chart.svg",
            chart=figure,
            title_lines=_lines(figure.title, _TITLE_LETTERS),
            note_lines=_lines(figure.note, _NOTE_LETTERS),
            styles=_styles(),
        )
        return Response(drawing.strip(), media_type="image/svg+xml", headers=headers)

    raise NotFound("There is no such file. A chart comes as SVG or CSV, and a table as CSV.")


def _lines(text: str, letters: int) -> list[str]:
    return [isolated(line) for line in textwrap.wrap(text, letters)]


def as_csv(table: Table) -> str:
    columns: list[list[Value]] = []
    for index, heading in enumerate(table.columns):
        cells = [row[index] for row in table.rows]
        if index > 0:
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
        if any(part in each for each in details):
            columns.append([f"{heading} ({part})", *(each.get(part) for each in details)])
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
