"""The API's reference page."""

from fastapi import Request
from starlette.responses import Response

from app.pages import render, urls

router = render.page_router()


@router.get(urls.api_reference.pattern)
async def api_reference(request: Request) -> Response:
    return render.page(request, "docs.html")
