"""The streams of a class, for pages and for the API alike."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response

from app.classroom import progress, results
from app.classroom.model import Class
from app.classroom.progress import Room, Standing
from app.classroom.results import Overview
from app.core.errors import Forbidden
from app.web.live import Snapshot
from app.web.services import services


def follow_class(
    request: Request,
    klass: Class,
    render: Callable[[Snapshot[Overview]], str | None],
    for_page: bool = True,
    own_step: int | None = None,
) -> Response:
    """An event for every move."""
    server = services(request)

    def unless_stale(snapshot: Snapshot[Overview]) -> str | None:
        return None if snapshot.value.klass.cue < klass.cue else render(snapshot)

    return server.hub.stream(
        klass.topic,
        own_step,
        lambda: server.database.read(results.overview, klass.code, own_step),
        unless_stale,
        for_page,
    )


def follow_student(
    request: Request,
    start: Standing,
    version: int,
    render: Callable[[Standing, Snapshot[Room]], str],
    *,
    for_page: bool = True,
    between: Callable[[Standing, Snapshot[Room]], str | None] | None = None,
) -> Response:
    """An event when this student's standing has passed `version`. Until it does again, `between` may give others."""
    server = services(request)
    code = start.klass.code

    def if_newer(snapshot: Snapshot[Room]) -> str | None:
        nonlocal version
        shared = snapshot.value.standings.get(start.player.id)
        # The shared snapshot can be older than the standing that this request loaded.
        now = shared if shared and shared.version > start.version else start
        if now.player.token_hash != start.player.token_hash:
            raise Forbidden("This seat has moved to another device.")
        if now.version > version:
            version = now.version
            return render(now, snapshot)
        if between and shared and shared.version == version:
            return between(shared, snapshot)
        return None

    return server.hub.stream(
        start.klass.cue_topic, "room", lambda: server.database.read(progress.room, code), if_newer, for_page
    )
