"""The lab's settings. All of them live in its address, whichever view is open, and a cookie holds the last address."""

import re
from collections.abc import Collection
from urllib.parse import quote, unquote

from starlette.requests import Request
from starlette.responses import Response

from app.pages import forms, render

Settings = dict[str, str]

_COOKIE = "lab"
_COOKIE_BYTES = 2000  # nginx allows a reply 4 kB of headers
_ADDRESS = re.compile(r"/lab/([a-z-]+)(\?[\w.~%+=&,/-]*)?", re.ASCII)


def address(view: str, settings: Settings) -> str:
    return forms.link(f"/lab/{view}", None, **settings)


def ready_for_more(address: str) -> str:
    if "?" in address:
        return f"{address}&"
    return f"{address}?"


def can_remember(address: str) -> bool:
    return len(_as_cookie(address)) <= _COOKIE_BYTES


def remember(request: Request, response: Response, address: str) -> None:
    """Part of the settings would be another game, so those that are too long are forgotten whole."""
    value = _as_cookie(address) if can_remember(address) else ""
    render.set_cookie(request, response, _COOKIE, value, "/lab")


def remembered(request: Request, views: Collection[str]) -> str | None:
    found = _ADDRESS.fullmatch(unquote(request.cookies.get(_COOKIE, "")))
    if found and found[1] in views:
        return found[0]
    return None


def _as_cookie(address: str) -> str:
    return quote(address, safe="")
