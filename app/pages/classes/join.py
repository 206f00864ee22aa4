"""Joining a class."""

from functools import partial

from fastapi import Request
from starlette.responses import Response

from app.classroom import access, seats
from app.classroom.model import Class, Player
from app.classroom.seats import NewPlayer, Seated
from app.core.errors import Invalid, Refusal, Unavailable
from app.core.fields import parse
from app.pages import forms, render
from app.pages.classes import cookies
from app.pages.forms import Form
from app.store.tokens import new_key
from app.store.transaction import Transaction
from app.web.services import database, services

router = render.page_router()


def _held_seat(tx: Transaction, held: dict[str, str], code: str) -> Player | None:
    player = access.find_player(tx, token) if (token := held.get(code)) else None
    return player if player and player.class_code == code else None


def _look_up(tx: Transaction, code: str, held: dict[str, str]) -> tuple[Class, Player | None]:
    klass = access.load_class(tx, code)
    if not (player := _held_seat(tx, held, klass.code)):
        seats.check_joinable(klass, tx.now)
    return klass, player


def _join(tx: Transaction, form: Form, held: dict[str, str]) -> Seated:
    code, key = access.tidy_code(form.get("code")), form.key
    if not code:
        raise Invalid("Type the code that is on the screen.", "code")
    if len(code) == seats.MOVE_CODE_LENGTH:
        return seats.claim(tx, code, key)
    access.load_class(tx, code)
    new = parse(NewPlayer, {"name": form.get("name"), "student_id": form.get("student_id")})
    # The cookie is what brings a student back. The name only shows that they did not mean a second seat.
    player = _held_seat(tx, held, code)
    if player and (player.removed or (player.name == new.name and not form.ticked("another"))):
        return Seated(player.id, held[code], code, player.name, player.seat)
    return seats.join(tx, code, key, new)


def _form_page(request: Request, form: Form, klass: Class | None = None, refusal: Refusal | None = None) -> Response:
    if refusal:
        form.note(refusal := services(request).throttle.review(request, refusal))
    form.values.setdefault("key", new_key())
    context = {"form": form, "klass": klass, "earlier": list(cookies.last_seats(request))[-3:]}
    return render.welcome(
        request, render.page(request, "class/join.html", refusal.status if refusal else 200, **context)
    )


@router.get("/join")
async def join_page(request: Request) -> Response:
    if code := forms.query(request).get("code"):
        return await join_with_code(request, code)
    return _form_page(request, Form())


@router.get("/join/{code}")
async def join_with_code(request: Request, code: str) -> Response:
    form, held = Form({"code": code[:40], "another": forms.query(request).get("another")}), cookies.last_seats(request)
    look_up = partial(database(request).read, _look_up, code, held)
    try:
        if access.tidy_code(code) in held:
            klass, player = await look_up()
        else:
            services(request).throttle.check_guess(request)
            # A whole room scans the code at once, and all get the same answer.
            klass, player = (await services(request).hub.recent(("join", code), look_up)).value
    except Unavailable:
        raise
    except Refusal as refusal:
        return _form_page(request, form, refusal=refusal)
    if player and (player.removed or not form.ticked("another")):
        return render.redirect(request, cookies.seat_path(klass.code, player.id))
    return _form_page(request, form, klass)


@router.post("/join")
async def join(request: Request) -> Response:
    form = await forms.posted(request)
    if not render.visitor(request):
        return render.page(request, "class/no_cookies.html", 403, code=access.tidy_code(form.get("code")))
    try:
        services(request).throttle.check_guess(request)
        seated = await database(request).write(_join, form, cookies.last_seats(request))
    except Refusal as refusal:
        known = isinstance(refusal, Invalid) and refusal.field != "code"
        klass = await database(request).read(access.find_class, form.get("code")) if known else None
        return _form_page(request, form, klass, refusal)
    return cookies.keep_seat(request, render.redirect(request, cookies.seat_path(seated.code, seated.id)), seated)
