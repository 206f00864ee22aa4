"""Starting a class, and finding one again."""

from datetime import datetime, timedelta, timezone

from fastapi import Request
from starlette.responses import Response

from app.classroom import access, control, library
from app.classroom.control import NewClass
from app.classroom.lessons import Lesson
from app.classroom.model import Class
from app.core.errors import Refusal, Unavailable
from app.core.fields import parse
from app.pages import forms, render
from app.pages.classes import cookies
from app.pages.forms import Form
from app.store.tokens import new_key
from app.store.transaction import Transaction
from app.web.services import database, services

router = render.page_router()


def closing_time(form: Form) -> datetime | None:
    """A script sends the browser's offset on that date. Without one the time is UTC, as the field then says."""

    def read(text: str) -> datetime:
        zone = timezone(timedelta(minutes=form.whole("utc_offset", -1000, 1000, 0)))
        try:
            return datetime.fromisoformat(text).replace(tzinfo=zone)
        except ValueError:
            raise ValueError("Give a date and a time, such as 2030-01-31 17:00.") from None

    return form.read("closes_at", read) if form.get("closes_at") else None


def _mine(
    tx: Transaction, taught: dict[str, str], owner: str | None
) -> tuple[list[tuple[Class, str]], dict[str, Lesson]]:
    found = ((access.find_class(tx, code), token) for code, token in taught.items() if token)
    own = sorted(
        (klass for klass, token in found if klass and access.is_instructor(klass, token)), key=lambda k: -k.created_at
    )
    return [(klass, klass.state(tx.now)) for klass in own], library.saved(tx, owner) if owner else {}


async def _page(request: Request, form: Form, status: int = 200) -> Response:
    classes, saved = await database(request).read(_mine, cookies.taught(request), render.visitor(request))
    form.values.setdefault("key", new_key())
    asks = bool(services(request).settings.instructor_password)
    context = {"form": form, "classes": classes, "ready": library.ready(), "saved": saved, "asks_password": asks}
    return render.welcome(request, render.page(request, "teach/start.html", status, **context))


@router.get("/teach")
async def teach_page(request: Request) -> Response:
    return await _page(request, Form({"lesson": forms.query(request).get("lesson", "classic")}))


def _create(tx: Transaction, form: Form) -> control.Created:
    lesson = form.get("lesson", "classic")
    values = {
        "title": form.get("title") or library.load(tx, lesson).title,
        "lesson": lesson,
        "self_paced": form.ticked("self_paced"),
        "closes_at": closing_time(form),
        "ask_student_id": form.ticked("ask_student_id"),
    }
    new = parse(NewClass, values)
    # Going back and choosing differently is a new class, though the form's key is the same.
    return control.create(tx, form.key + repr(values), new)


@router.post("/teach")
async def start_a_class(request: Request) -> Response:
    form, found = await forms.posted(request), services(request)
    try:
        found.throttle.check_password(request, found.settings.instructor_password, form.values.get("password"))
        found.throttle.check_creation(request)
        created = await found.database.write(_create, form)
    except Unavailable:
        raise
    except Refusal as refusal:
        return await _page(request, form.note(refusal), refusal.status)
    response = render.redirect(request, f"/teach/{created.code}")
    return cookies.keep_instructor(request, response, created.code, created.instructor_token)
