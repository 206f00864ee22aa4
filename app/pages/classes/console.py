"""The instructor's console."""

from time import time
from typing import Any

from fastapi import Request
from starlette.responses import Response

from app.classroom import access, control, exports, results, seats
from app.classroom.control import Changes
from app.classroom.exports import SheetName
from app.classroom.model import Class
from app.classroom.results import Overview
from app.classroom.seats import SeatChanges
from app.core.errors import Forbidden, Invalid
from app.core.fields import parse
from app.pages import forms, render
from app.pages.classes import cookies, editor, panels
from app.pages.classes.invitation import invitation
from app.pages.classes.teach import closing_time
from app.pages.forms import Form
from app.play.export import moment
from app.store.transaction import Transaction
from app.web import downloads, rooms
from app.web.services import database, services

router = render.page_router()
_LISTED = 60


async def _own_class(request: Request) -> Class:
    return await database(request).read(
        access.as_instructor, cookies.code_in(request), cookies.instructor_token(request)
    )


def _overview(tx: Transaction, code: str, token: str | None) -> Overview:
    return results.overview(tx, access.as_instructor(tx, code, token).code)


async def _own_overview(request: Request) -> Overview:
    return await database(request).read(_overview, cookies.code_in(request), cookies.instructor_token(request))


def _context(request: Request, now: Overview) -> dict[str, Any]:
    klass, asked = now.klass, forms.query(request)
    find, skip = asked.get("find")[:40], asked.whole("skip", 0, seats.MAX_PLAYERS, 0)
    matching = [
        p for p in now.roster if find.casefold() in f"{p.name} {p.student_id}".casefold() or find == str(p.seat)
    ]
    return {
        "klass": klass,
        "results": now.results,
        "answers": now.answers,
        "closes_at": moment(klass.closes_at),
        "view": {"find": find, "skip": skip or None},
        "players": matching[skip : skip + _LISTED],
        "earlier": max(0, skip - _LISTED) if skip else None,
        "later": skip + _LISTED if len(matching) > skip + _LISTED else None,
        "panels": panels.up_to(now.results, klass.reach),
        "on_screen": panels.on_screen(now.results, klass.reach, klass.panel),
    }


@router.get("/teach/{code}")
async def console(request: Request) -> Response:
    if not (token := cookies.instructor_token(request)):
        return render.page(
            request, "teach/unlock.html", 401, action=f"/teach/{cookies.code_in(request)}/open", what="console"
        )
    now = await _own_overview(request)
    if render.is_partial(request):
        return render.page(request, "teach/live.html", **_context(request, now))
    context = _context(request, now) | {"invitation": invitation(request, now.klass.code)}
    response = render.welcome(request, render.page(request, "teach/console.html", **context))
    return cookies.keep_instructor(request, response, now.klass.code, token)


def pasted_token(form: Form) -> str:
    return form.get("token").rpartition("key=")[2]


@router.post("/teach/{code}/open")
async def open_with_the_secret_link(request: Request, code: str) -> Response:
    token = pasted_token(await forms.posted(request))
    try:
        klass = await database(request).read(access.as_instructor, code, token or "-")
    except Forbidden:
        raise Forbidden("That is not this class’s console link. Copy the whole link and try again.") from None
    return cookies.keep_instructor(request, render.redirect(request, f"/teach/{klass.code}"), klass.code, token)


@router.get("/teach/{code}/live")
async def follow(request: Request) -> Response:
    def draw(now: Overview) -> str:
        return render.html(request, "teach/live.html", **_context(request, now))

    if render.wants_stream(request):
        key = ("console", *(request.query_params.get(name) for name in ("find", "skip")))
        klass = await _own_class(request)
        return rooms.follow_class(request, klass, lambda snapshot: snapshot.once(key, lambda: draw(snapshot.value)))
    return render.reply(draw(await _own_overview(request)))


@router.post("/teach/{code}")
async def change(request: Request, code: str) -> Response:
    form = await forms.posted(request)
    values = {name: form.get(name) for name in Changes.model_fields if name in form.values}
    changes = parse(Changes, values | {"closes_at": closing_time(form)})
    klass = await database(request).write(control.change, code, cookies.instructor_token(request), changes)
    if render.is_partial(request):
        return render.page(request, "teach/live.html", **_context(request, await _own_overview(request)))
    return render.redirect(request, f"/teach/{klass.code}")


@router.get("/teach/{code}/links")
async def secret_links(request: Request) -> Response:
    """On a page of their own, so that they are never on show by accident."""
    klass, token = await _own_class(request), cookies.instructor_token(request) or ""
    tokens = {"console": token, "projector": control.projector_token(token)}
    return render.page(
        request, "teach/links.html", klass=klass, tokens=tokens, invitation=invitation(request, klass.code)
    )


@router.get("/teach/{code}/players/{player_id}")
async def player_page(request: Request, code: str, player_id: str) -> Response:
    return await _player_page(request, code, player_id, Form())


async def _player_page(
    request: Request, code: str, player_id: str, form: Form, move_code: str | None = None
) -> Response:
    player = await database(request).read(seats.find, code, cookies.instructor_token(request), player_id)
    form.values.setdefault("name", player.name)
    context = {"player": player, "form": form, "move_code": move_code, "minutes": seats.MOVE_MINUTES}
    status = 422 if form.errors else 200
    return render.page(
        request, "teach/player.html", status, invitation=invitation(request, player.class_code), **context
    )


@router.post("/teach/{code}/players/{player_id}")
async def change_a_player(request: Request, code: str, player_id: str) -> Response:
    form, token = await forms.posted(request), cookies.instructor_token(request)
    if form.ticked("move"):
        move_code = await database(request).write(seats.offer_move, code, token, player_id)
        return await _player_page(request, code, player_id, Form(), move_code)
    try:
        changes = parse(SeatChanges, {name: form.get(name) for name in SeatChanges.model_fields if name in form.values})
    except Invalid as error:
        return await _player_page(request, code, player_id, form.note(error))
    klass, _ = await database(request).write(seats.change, code, token, player_id, changes)
    return render.redirect(request, f"/teach/{klass.code}#students")


@router.post("/teach/{code}/rehearse")
async def rehearse(request: Request, code: str) -> Response:
    key, token = (await forms.posted(request)).key, cookies.instructor_token(request)
    services(request).throttle.check_creation(request)
    created = await database(request).write(control.rehearse, code, token, key)
    response = render.redirect(request, f"/teach/{created.code}")
    return cookies.keep_instructor(request, response, created.code, created.instructor_token)


@router.post("/teach/{code}/copy")
async def copy_the_lesson(request: Request) -> Response:
    return await editor.save_copy(request, (await _own_class(request)).lesson)


@router.post("/teach/{code}/delete")
async def delete(request: Request) -> Response:
    klass = await _own_class(request)
    if not (await forms.posted(request)).ticked("sure"):
        raise Invalid("Tick the box to confirm. Nothing was deleted.")
    await database(request).write(control.delete, klass)
    return cookies.keep_instructor(request, render.redirect(request, "/teach"), klass.code, "")


@router.get("/teach/{code}/summary")
async def printable_summary(request: Request) -> Response:
    now = await _own_overview(request)
    shown = panels.up_to(now.results, len(now.results.steps))
    return render.page(
        request, "teach/summary.html", klass=now.klass, results=now.results, panels=shown, made=moment(time())
    )


@router.get("/teach/{code}/class.xlsx")
async def workbook(request: Request) -> Response:
    return await downloads.workbook(request, await _own_class(request))


@router.get("/teach/{code}/{sheet}.csv")
async def sheet(request: Request, sheet: SheetName) -> Response:
    klass = await _own_class(request)
    return downloads.csv_file(request, exports.sheets(klass)[sheet], downloads.class_file(klass, f"{sheet}.csv"))
