"""A student's page, which follows the instructor."""

from dataclasses import replace
from typing import Any, NamedTuple

from fastapi import Request
from markupsafe import Markup
from starlette.responses import Response

from app.classroom import access, games, progress, results, secrecy
from app.classroom.lessons import MAX_STEPS
from app.classroom.model import Class
from app.classroom.progress import Room, Standing
from app.classroom.results import Results
from app.core.errors import Forbidden, Invalid, NotFound, OutOfTurn, Refusal
from app.pages import forms, render
from app.pages.classes import cookies, panels, seat_view
from app.pages.forms import Form
from app.pages.game import moves
from app.store.transaction import Transaction
from app.web import rooms
from app.web.live import Snapshot
from app.web.services import database, services

router = render.page_router()


class _Outcome(NamedTuple):
    now: Standing
    notice: str = ""


def _token(request: Request) -> str | None:
    return request.cookies.get("seat")


def _load(tx: Transaction, code: str, token: str | None, game_id: str) -> Standing:
    return _without_an_old_result(tx, progress.load(tx, code, token, game_id))


def _without_an_old_result(tx: Transaction, now: Standing) -> Standing:
    """Only the latest result stays on show. An older one would stand under the wrong game number."""
    if now.record and now.record.finished_at and now.record.ordinal < now.player.games:
        return replace(now, record=games.in_hand(tx, now.player, now.number))
    return now


def _draw_charts(request: Request, klass: Class, summed: Results, number: int) -> Markup:
    shown = panels.for_phone(klass, summed, number)
    return Markup(render.html(request, "class/results.html", panels=shown))


async def _charts_of_step(request: Request, klass: Class, number: int, own_step: int | None) -> Markup:
    server = services(request)
    snapshot = await server.hub.recent(
        (klass.code, klass.cue, own_step), lambda: server.database.read(results.overview, klass.code, own_step)
    )
    charts: Markup = snapshot.once(number, lambda: _draw_charts(request, klass, snapshot.value.results, number))
    return charts


async def _recent_charts(request: Request, now: Standing) -> Markup | None:
    if not seat_view.shows_charts(now):
        return None
    return await _charts_of_step(request, now.klass, now.number, secrecy.own_step(now.klass, now.player))


def _room_charts(request: Request, now: Standing, snapshot: Snapshot[Room]) -> Markup | None:
    found = snapshot.value.results.get(secrecy.own_step(now.klass, now.player))
    if not found or not seat_view.shows_charts(now):
        return None
    charts: Markup = snapshot.once(
        (now.klass.cue, now.number), lambda: _draw_charts(request, now.klass, found, now.number)
    )
    return charts


def _context(request: Request, now: Standing, charts: Markup | None, form: Form | None = None) -> dict[str, Any]:
    return {"now": now, "seat": seat_view.seat(now, render.prefix(request)), "charts": charts, "form": form or Form()}


def _charts_alone(now: Standing, charts: Markup) -> str:
    return Markup('<hx-partial id="charts-{}">{}</hx-partial>').format(now.number, charts)


async def _show(request: Request, outcome: _Outcome, status: int = 200, form: Form | None = None) -> Response:
    context = _context(request, outcome.now, await _recent_charts(request, outcome.now), form)
    context["id_has_a_seat"] = cookies.id_has_a_seat(request)
    return render.live(request, "class/seat.html", "class/seat_page.html", status, notice=outcome.notice, **context)


def _act(tx: Transaction, code: str, token: str | None, form: Form) -> _Outcome:
    if "go_to" in form.values:
        return _Outcome(_go_on(tx, code, token, form))
    step = form.whole("step", 1, MAX_STEPS)
    if "door" in form.values:
        return _move(tx, code, token, step, form)
    now = progress.answer(tx, code, token, step, form.get("answer"))
    if step != now.number:
        return _Outcome(now, f"Your answer to step {step} was saved.")
    return _Outcome(now)


def _go_on(tx: Transaction, code: str, token: str | None, form: Form) -> Standing:
    """Whatever is in the answer box goes along, since a question cannot be reopened."""
    destination = form.whole("go_to", 1, MAX_STEPS)
    typed = form.get("answer")
    if not typed:
        return progress.go_on(tx, code, token, destination)
    return progress.answer_and_go_on(tx, code, token, form.whole("step", 1, MAX_STEPS), typed, destination)


def _move(tx: Transaction, code: str, token: str | None, step: int, form: Form) -> _Outcome:
    move = moves.read_move(form)
    if game_id := form.get("game"):
        played = games.move_in_class(tx, access.tidy_code(code), game_id, token, move)
    else:
        played = games.start_with_token(tx, code, token, form.key, move.door, "browser", step)
    assert played.klass
    assert played.player
    if not game_id:
        # The key may have started this game already, in another tab and with another door.
        games.play(tx, played.klass, played.player, played.record, move)

    standing = progress.standing(tx, played.klass, played.player, played.record)
    now = _without_an_old_result(tx, standing)
    if now is not standing or moves.was_overtaken(played.record.game, move):
        return _Outcome(now, moves.OVERTAKEN)
    return _Outcome(now)


def _why_not(form: Form, refusal: Refusal) -> str:
    if "door" in form.values:
        return moves.refused(refusal)
    if form.get("answer"):
        return f"Your answer was not saved. {refusal.message}"
    return refusal.message


def _seat_is_gone(request: Request, refusal: Forbidden) -> Response:
    if render.is_partial(request):
        return render.error_page(request, refusal)
    return render.page(request, "class/seat_moved.html", 403, code=cookies.code_in(request))


async def _show_refusal(request: Request, code: str, form: Form, refusal: Refusal) -> Response:
    try:
        now = await database(request).read(_load, code, _token(request), form.get("game"))
    except Forbidden as lost:
        return _seat_is_gone(request, lost)
    # What was typed belongs only in the box of the question that it was typed for.
    typed = Form({"answer": form.values.get("answer", "")}) if form.get("step") == str(now.number) else None
    if typed and refusal.field == "answer":
        return await _show(request, _Outcome(now), refusal.status, typed.note(refusal))
    return await _show(request, _Outcome(now, _why_not(form, refusal)), refusal.status, typed)


@router.post("/class/{code}/{player_id}")
async def act(request: Request, code: str) -> Response:
    form = await forms.posted(request)
    try:
        outcome = await database(request).write(_act, code, _token(request), form)
    except (OutOfTurn, Invalid, Forbidden, NotFound) as refusal:
        return await _show_refusal(request, code, form, refusal)
    if render.is_partial(request) or outcome.notice:
        return await _show(request, outcome)
    return render.redirect(request, seat_view.seat(outcome.now, render.prefix(request)).address)


@router.get("/class/{code}/{player_id}")
async def seat_page(request: Request, code: str) -> Response:
    if not _token(request):
        return render.page(request, "class/no_cookies.html", 401, code=cookies.code_in(request))
    try:
        now = await database(request).read(_load, code, _token(request), request.query_params.get("game", ""))
    except Forbidden as lost:
        return _seat_is_gone(request, lost)
    if "read" in request.query_params:
        return await _read_again(request, now, forms.query(request).whole("read", 1, MAX_STEPS))
    return await _show(request, _Outcome(now))


async def _read_again(request: Request, now: Standing, number: int) -> Response:
    """A passed discussion as a student on it sees it, so it gives away nothing new. The student stays in place."""
    path = cookies.seat_path(now.klass.code, now.player.id)
    if number not in now.passed_discussions:
        return render.redirect(request, path)
    return render.page(
        request,
        "class/discussion.html",
        now=now,
        path=path,
        number=number,
        heading=now.klass.step_at(number).heading,
        about_charts=seat_view.about_charts(now, number),
        charts=await _charts_of_step(request, now.klass, number, own_step=number),
    )


@router.get("/class/{code}/{player_id}/live")
async def follow(request: Request, code: str) -> Response:
    now = await database(request).read(progress.load, code, _token(request))
    version = forms.query(request).whole("version", -1, 2**31, -1)
    if render.wants_stream(request):
        return _stream(request, now, version)

    charts = await _recent_charts(request, now)
    if now.version > version:
        return render.page(request, "class/seat.html", **_context(request, now, charts))
    if charts is None:
        return Response(status_code=204)
    return render.reply(_charts_alone(now, charts))


def _stream(request: Request, start: Standing, version: int) -> Response:
    """The whole page when the instructor changes it, and in between its charts as results come in."""
    sent: Markup | None = None

    def whole_page(now: Standing, snapshot: Snapshot[Room]) -> str:
        nonlocal sent
        sent = _room_charts(request, now, snapshot)
        return render.html(request, "class/seat.html", **_context(request, now, sent))

    def new_charts(now: Standing, snapshot: Snapshot[Room]) -> str | None:
        nonlocal sent
        charts = _room_charts(request, now, snapshot)
        if charts is None or charts == sent:
            return None
        sent = charts
        return _charts_alone(now, charts)

    return rooms.follow_student(request, start, version, whole_page, between=new_charts)
