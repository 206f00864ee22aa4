"""The projector. Its token controls nothing, and it shows no name and no student ID."""

from typing import Any

from fastapi import Request
from starlette.responses import Response

from app.classroom import access, results
from app.classroom.lessons import OPTIONS, QUESTIONS
from app.classroom.results import Overview
from app.pages import forms, render
from app.pages.classes import cookies, panels
from app.pages.classes.console import pasted_token
from app.pages.classes.invitation import Invitation, invitation
from app.store.transaction import Transaction
from app.web import rooms
from app.web.services import database

router = render.page_router()


def _overview(tx: Transaction, code: str, token: str | None) -> Overview:
    return results.overview(tx, access.as_projector(tx, code, token).code)


def _context(now: Overview, invited: Invitation) -> dict[str, Any]:
    klass, found = now.klass, now.results
    # A mystery opens with its results showing, but first the room has to join.
    waiting = klass.step_at(klass.step).kind == "mystery" and not found.steps[klass.step - 1].games
    shown = panels.on_screen(found, klass.reach, klass.panel) if klass.shows_results() and not waiting else None
    context = {"klass": klass, "results": found, "invitation": invited, "panel": shown[1] if shown else None}
    return context | {"questions": QUESTIONS, "options": OPTIONS}


@router.get("/projector/{code}")
async def projector(request: Request, code: str) -> Response:
    if not (token := request.cookies.get("projector")):
        return render.page(
            request, "teach/unlock.html", 401, action=f"/projector/{cookies.code_in(request)}", what="projector"
        )
    now = await database(request).read(_overview, code, token)
    return render.page(request, "class/projector_page.html", **_context(now, invitation(request, now.klass.code)))


@router.post("/projector/{code}")
async def open_with_its_link(request: Request, code: str) -> Response:
    token = pasted_token(await forms.posted(request))
    klass = await database(request).read(access.as_projector, code, token or "-")
    return cookies.keep_projector(request, render.redirect(request, f"/projector/{klass.code}"), klass.code, token)


@router.get("/projector/{code}/live")
async def follow(request: Request, code: str) -> Response:
    token = request.cookies.get("projector")
    klass = await database(request).read(access.as_projector, code, token)
    invited = invitation(request, klass.code)

    def draw(now: Overview) -> str:
        return render.html(request, "class/projector.html", **_context(now, invited))

    if render.wants_stream(request):
        return rooms.follow_class(request, klass, lambda snapshot: snapshot.once(invited, lambda: draw(snapshot.value)))
    return render.reply(draw(await database(request).read(_overview, code, token)))
