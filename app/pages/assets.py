"""Static files, held in memory ready compressed. Stylesheets and scripts are each joined and minified."""

import gzip
import hashlib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import PurePosixPath

from fastapi import APIRouter, Request
from rcssmin import cssmin
from rjsmin import jsmin
from starlette.responses import Response

from app.core.errors import NotFound
from app.settings import ROOT

router = APIRouter(include_in_schema=False)
STATIC = ROOT / "static"
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_SWAGGER = ("swagger-ui-bundle.js", "swagger-ui.css")
# Each script has a scope of its own. One that fails is reported, and the others still run.
_ON_ITS_OWN = b'try { (() => { "use strict";\n%s})(); } catch (error) { setTimeout(() => { throw error; }); }\n'
_FILES = {path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*") if path.is_file()}


@dataclass(frozen=True)
class _Asset:
    content: bytes
    compressed: bytes
    version: str


def _sources(folder: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted((STATIC / folder).iterdir())]


@cache
def _load(name: str) -> _Asset:
    if name == "app.css":
        content = cssmin(b"\n".join(_sources("css")))
    elif name == "app.js":
        content = jsmin(b"".join(_ON_ITS_OWN % source for source in _sources("js")))
    elif name in _SWAGGER:
        content = files("fastapi_swagger.resources").joinpath(name).read_bytes()
    elif name in _FILES:
        content = (STATIC / name).read_bytes()
    else:
        raise NotFound("There is no such file.")
    return _Asset(content, gzip.compress(content, 6), hashlib.sha256(content).hexdigest()[:10])


def address(name: str) -> str:
    return f"/static/{name}?v={_load(name).version}"


@router.get("/static/{name:path}")
async def static_file(request: Request, name: str) -> Response:
    asset, media_type = _load(name), _TYPES.get(PurePosixPath(name).suffix, "text/plain")
    current = request.query_params.get("v") == asset.version
    headers = {"Cache-Control": "public, max-age=31536000, immutable" if current else "no-cache"}
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(asset.content, headers=headers, media_type=media_type)
    headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return Response(asset.compressed, headers=headers, media_type=media_type)
