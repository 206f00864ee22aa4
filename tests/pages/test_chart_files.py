import csv
import re
from fractions import Fraction
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from app.core.chance import Chance
from app.core.errors import NotFound
from app.pages import render
from app.pages.charts import files as chart_files
from app.pages.charts import svg_file
from app.pages.charts.shapes import Axis, Bar, Bars, Branch, Crowd, Dots, Heat, Plot, Series, Table, Tree

THIRD = Chance.of(Fraction(1, 3))
TABLE = Table("A table", ["Case", "1/2"], [["1/3", THIRD], ["3-4", "2/3"]])
CHARTS = [
    Bars("Bars", [Bar("1/3", THIRD, "stay"), Bar("Run", Chance.estimate(3, 10), exact=THIRD)], "Wins"),
    Plot("A plot", Axis("q", 0, 1), Axis("Wins", 0, 1), [Series("Line", [(0, 0), (1, 1)])]),
    Heat("A heat map", [[0, 0.5, 1], [1, 0, 1], [0, 1, 0]], "q", "Chance of staying"),
    Tree("A tree", [Branch("Car 1", THIRD, twigs=[Branch("opens 2", THIRD, THIRD)])]),
    Dots("Dots", [Crowd("Car behind 1", 100, 50, "stay", "50 of 100")]),
]


@pytest.fixture
def download(monkeypatch):
    monkeypatch.setattr(render, "prefix", lambda _: "")
    return lambda figure, ending: chart_files.download(SimpleNamespace(), figure, "chart", ending).body.decode()


def test_a_chance_downloads_as_a_decimal_with_its_numerator_and_denominator(download):
    table = Table("Wins", ["Case", "Wins"], [["Stay", THIRD], ["Never", Chance.of(0)], ["Unknown", None]])
    assert download(table, "csv").splitlines() == [
        "Case,Wins,Wins (numerator),Wins (denominator)",
        "Stay,0.3333333333333333,1,3",
        "Never,0.0,0,1",
        "Unknown,,,",
    ]


def test_an_estimate_downloads_with_its_interval(download):
    table = Table("Wins", ["Case", "Wins"], [["Run", Chance(0.5, None, 0.25, 0.75)]])
    assert download(table, "csv").splitlines() == ["Case,Wins,Wins (95% low),Wins (95% high)", "Run,0.5,0.25,0.75"]


@pytest.mark.parametrize("figure", [TABLE, *CHARTS], ids=lambda figure: figure.kind)
def test_no_cell_is_one_that_a_spreadsheet_makes_a_date(download, figure):
    cells = [cell for row in csv.reader(download(figure, "csv").splitlines()) for cell in row]
    assert len(cells) > 3
    assert [cell for cell in cells if re.fullmatch(r"\d+[/-]\d+", cell)] == []


@pytest.mark.parametrize("chart", CHARTS, ids=lambda chart: chart.kind)
def test_a_drawing_carries_a_style_for_each_class_that_it_uses(download, chart):
    drawing = ElementTree.fromstring(download(chart, "svg"))
    styles = drawing.find("{*}style").text
    used = {name for part in drawing.iter() for name in part.get("class", "").split()}
    assert used - set(re.findall(r"\.([\w-]+)", styles)) <= {"dash0", "series"}
    assert "var(" not in styles
    assert re.search(r"\.stay\s*\{\s*color:\s*#", styles)


@pytest.mark.parametrize("space", ["", " ", "\n  "])
def test_the_light_colours_are_found_however_the_stylesheets_are_formatted(space):
    tokens = f":root{{--ink:{space}#111}}@media (prefers-color-scheme: dark){{:root{{--ink:{space}#eee}}}}"
    styles = f".a{{fill:var({space}--ink{space})}}"
    assert svg_file.with_light_colours(styles, tokens) == ".a{fill:#111}"


@pytest.mark.parametrize(("figure", "ending"), [(TABLE, "svg"), (CHARTS[0], "png"), (CHARTS[0], "")])
def test_other_files_are_not_found(download, figure, ending):
    with pytest.raises(NotFound):
        download(figure, ending)
