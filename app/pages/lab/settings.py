"""The lab's settings. All of them live in its address, whichever view is open, and a cookie holds the last address."""

import re
from collections.abc import Collection
from urllib.parse import quote, unquote

from starlette.requests import Request
from starlette.responses import Response

from app.pages import render, urls

Settings = dict[str, str]

_COOKIE = "lab"
_COOKIE_BYTES = 2000  # nginx allows a reply 4 kB of headers
_ENCODED_QUERY = re.compile(r"[\w.~%+=&,/-]*", re.ASCII)


def address(view: str, settings: Settings) -> str:
    return urls.with_query(urls.lab_view(view), settings)


def can_remember(address: str) -> bool:
    return len(_as_cookie(address)) <= _COOKIE_BYTES


def remember(request: Request, response: Response, address: str) -> None:
    """Part of the settings would be another game, so those that are too long are forgotten whole."""
    value = _as_cookie(address) if can_remember(address) else ""
    render.set_cookie(request, response, _COOKIE, value, urls.lab())


def remembered(request: Request, views: Collection[str]) -> str | None:
    """A cookie can hold anything, so only an address that the lab could have written is believed."""
    last_address = unquote(request.cookies.get(_COOKIE, ""))
    path, _, query = last_address.partition("?")
    is_a_view = any(path == urls.lab_view(view) for view in views)
    if is_a_view and _ENCODED_QUERY.fullmatch(query):
        return last_address
    return None


def _as_cookie(address: str) -> str:
    return quote(address, safe="")
