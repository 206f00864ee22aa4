"""The projector. Its token controls nothing."""

from fastapi import Request
from starlette.responses import Response

from app.classroom import access, results
from app.classroom.results import Overview
from app.pages import forms, render, urls
from app.pages.classes import cookies
from app.pages.classes.fields import pasted_token
from app.pages.classes.invitation import invitation
from app.pages.classes.projector_view import Screen
from app.store.transaction import Transaction
from app.web import rooms
from app.web.live import Snapshot
from app.web.services import database

router = render.page_router()


def _overview(tx: Transaction, code: str, token: str | None) -> Overview:
    return results.overview(tx, access.as_projector(tx, code, token).code)


@router.get(urls.projector.pattern)
async def projector(request: Request, code: str) -> Response:
    token = cookies.projector_token(request)
    if not token:
        action = urls.projector(cookies.code_in(request))
        return render.page(request, "teach/unlock.html", 401, action=action, what="projector")
    overview = await database(request).read(_overview, code, token)
    screen = Screen(overview, invitation(request, overview.klass.code))
    return render.live(request, "class/projector.html", "class/projector_page.html", screen=screen)


@router.post(urls.projector.pattern)
async def open_with_its_link(request: Request, code: str) -> Response:
    token = pasted_token(await forms.posted(request))
    klass = await database(request).read(access.as_projector, code, token)
    response = render.redirect(request, urls.projector(klass.code))
    return cookies.keep_projector(request, response, klass.code, token)


@router.get(urls.projector_stream.pattern)
async def follow(request: Request, code: str) -> Response:
    token = cookies.projector_token(request)
    klass = await database(request).read(access.as_projector, code, token)
    invited = invitation(request, klass.code)

    def draw(overview: Overview) -> str:
        return render.html(request, "class/projector.html", screen=Screen(overview, invited))

    def draw_once(snapshot: Snapshot[Overview]) -> str:
        return str(snapshot.once(invited, lambda: draw(snapshot.value)))

    if render.wants_stream(request):
        return rooms.follow_class(request, klass, draw_once)
    return render.reply(draw(await database(request).read(_overview, code, token)))
