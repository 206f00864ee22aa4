"""A figure as a file: its numbers as CSV, or its drawing as SVG."""

from starlette.requests import Request
from starlette.responses import Response

from app.core.errors import NotFound
from app.pages import render
from app.pages.charts import csv_file, svg_file
from app.pages.charts.shapes import Figure, Table
from app.web.downloads import attachment


def download(request: Request, figure: Figure, name: str, ending: str) -> Response:
    """`name` goes into the file's name, so it must not be text that a person typed."""
    headers = attachment(f"monty-{name}.{ending}")
    if ending == "csv" and figure.table.columns:
        return Response(csv_file.as_csv(figure.table), media_type="text/csv", headers=headers)

    if ending == "svg" and not isinstance(figure, Table):
        drawing = render.html(request, "chart.svg", chart=figure, sheet=svg_file.sheet(figure))
        return Response(drawing.strip(), media_type="image/svg+xml", headers=headers)

    raise NotFound("There is no such file. A chart comes as SVG or CSV, and a table as CSV.")
