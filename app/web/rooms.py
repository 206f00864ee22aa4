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
    found = services(request)

    def unless_stale(snapshot: Snapshot[Overview]) -> str | None:
        return None if snapshot.value.klass.cue < klass.cue else render(snapshot)

    return found.hub.stream(
        klass.topic,
        own_step,
        lambda: found.database.read(results.overview, klass.code, own_step),
        unless_stale,
        for_page,
    )


def follow_student(
    request: Request,
    start: Standing,
    version: int,
    render: Callable[[Standing, Snapshot[Room]], str],
    for_page: bool = True,
) -> Response:
    """An event only when this student's standing has passed `version`."""
    found, code = services(request), start.klass.code

    def if_newer(snapshot: Snapshot[Room]) -> str | None:
        nonlocal version
        now = snapshot.value.standings.get(start.player.id)
        if now and now.version > start.version and now.player.token_hash != start.player.token_hash:
            raise Forbidden("This seat has moved to another device.")
        if now is None or now.version <= start.version:
            now = start  # fresher than the shared snapshot
        if now.version <= version:
            return None
        version = now.version
        return render(now, snapshot)

    return found.hub.stream(
        start.klass.cue_topic, "room", lambda: found.database.read(progress.room, code), if_newer, for_page
    )
