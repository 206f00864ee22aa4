"""The API's reference page."""

from fastapi import Request
from starlette.responses import Response

from app.pages import render

router = render.page_router()


@router.get("/docs")
async def api_reference(request: Request) -> Response:
    return render.page(request, "docs.html")
