"""The application: its services, its routes and its replies to errors."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, Response

from app.api import analysis, classes, games, lessons, matches, students
from app.api.common import problem
from app.core.errors import Refusal, Unavailable
from app.core.fields import explain
from app.pages.render import error_page, warm_up
from app.pages.routes import PAGE_ROUTERS
from app.settings import Settings
from app.store.database import Database
from app.store.sweep import sweep
from app.web.analyst import Analyst
from app.web.guard import MAX_BODY, Guard, TooLarge
from app.web.live import Hub
from app.web.memory import calm_the_collector
from app.web.services import Services, database, services
from app.web.shutdown import on_exit_signal
from app.web.throttle import Throttle

# Routes are tried in order, so those of a busy class come first.
ROUTERS = [
    students.router,
    games.router,
    *PAGE_ROUTERS,
    analysis.router,
    classes.router,
    lessons.router,
    matches.router,
]
_SWEEP_SECONDS = 6 * 3600
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "60"}, 503: {"Retry-After": "1"}}
_WORDING = {404: "There is nothing at this address.", 405: "This address does not take that method."}
_ABOUT = """Numbers may be JSON numbers or text such as `"1/3"` and `"25%"`. Doors count from 1.
Errors are RFC 9457 problem documents. Tokens go in `Authorization: Bearer`."""


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or Settings()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Services]]:
        hub, analyst = Hub(), Analyst()
        store = Database(settings.database, hub.notify)
        chores = [asyncio.create_task(_sweep_now_and_then(store)), asyncio.create_task(warm_up(settings.prefix))]
        calm_the_collector()
        with on_exit_signal(hub.close, analyst.close):
            yield {"services": Services(settings, store, hub, analyst, Throttle())}
        for chore in chores:
            chore.cancel()
        store.close()

    app = FastAPI(
        title="Monty Hall Lab",
        version=version("monty-hall-lab"),
        description=_ABOUT,
        servers=[{"url": settings.prefix or "/"}],
        openapi_tags=[
            {"name": tag} for each in (games, analysis, classes, students, lessons, matches) for tag in each.router.tags
        ],
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        separate_input_output_schemas=False,
    )
    for router in ROUTERS:
        app.include_router(router)
    app.add_api_route("/healthz", health, include_in_schema=False)
    for kind in (Refusal, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _handle)
    app.add_exception_handler(Exception, _own_up)
    app.add_middleware(GZipMiddleware, minimum_size=1500, compresslevel=4)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BODY)
    app.add_middleware(Guard, settings=settings, refuse=refuse)
    describe = app.openapi

    def with_tokens() -> dict[str, Any]:
        document = describe()
        document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return document

    app.openapi = with_tokens  # type: ignore[method-assign]
    return app


async def health(request: Request) -> Response:
    """200 only when a move could be saved."""
    await database(request).check()
    return JSONResponse({"status": "ok"})


async def _sweep_now_and_then(store: Database) -> None:
    while True:
        with suppress(Unavailable):
            await store.write(sweep)
        await asyncio.sleep(_SWEEP_SECONDS)


async def _handle(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return refuse(request, services(request).throttle.review(request, error))
    if isinstance(error, RequestValidationError):
        return refuse(request, explain(error.errors()[0]))
    if not isinstance(error, HTTPException):
        return Response(status_code=400)  # the client has gone
    refusal = TooLarge() if error.status_code == 413 else Refusal(_WORDING.get(error.status_code, error.detail))
    refusal.status = error.status_code
    response = refuse(request, refusal)
    response.headers.update(error.headers or {})
    return response


async def _own_up(request: Request, _: Exception) -> Response:
    """The error itself is still raised, and so reaches the log."""
    fault = Refusal("Something went wrong on the server, so that may not have been saved. Try it again.")
    fault.status = 500
    return refuse(request, fault)


def refuse(request: Request, refusal: Refusal) -> Response:
    wants_json = request.scope["path"].startswith(("/api/", "/healthz"))
    response = problem(refusal) if wants_json else error_page(request, refusal)
    response.headers.update(_HEADERS.get(refusal.status, {}))
    return response
