"""Files that are streamed as they are made."""

import tempfile
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

from starlette.requests import Request
from starlette.responses import StreamingResponse

from app.classroom import exports
from app.classroom.model import Class
from app.play.export import Sheet, to_csv
from app.web.services import database, services

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def attachment(name: str) -> dict[str, str]:
    """File names are built from codes and fixed words, never from what a person typed."""
    return {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}


def class_file(klass: Class, name: str) -> str:
    if klass.rehearsal:
        return f"monty-rehearsal-{klass.code}-{name}"
    return f"monty-{klass.code}-{name}"


def csv_file(request: Request, sheet: Sheet, name: str) -> StreamingResponse:
    async def lines() -> AsyncIterator[str]:
        yield to_csv([sheet.columns])
        after: int | None = 0
        while after is not None:
            rows, after = await database(request).read(sheet.page, after)
            yield to_csv(rows)

    return StreamingResponse(lines(), media_type="text/csv", headers=attachment(name))


async def workbook(request: Request, klass: Class) -> StreamingResponse:
    server = services(request)
    folder = tempfile.TemporaryDirectory()
    path = Path(folder.name, "class.xlsx")
    try:
        await server.analyst.run_apart(exports.write_workbook, server.settings.database, klass, path)
    except BaseException:
        folder.cleanup()
        raise

    def chunks() -> Iterator[bytes]:
        with folder, path.open("rb") as file:
            while chunk := file.read(1 << 16):
                yield chunk

    return StreamingResponse(chunks(), media_type=XLSX, headers=attachment(class_file(klass, "class.xlsx")))
