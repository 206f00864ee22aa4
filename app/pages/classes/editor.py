"""The lesson editor. The whole lesson travels in the form, and each press that leaves it valid saves it."""

from typing import Any

from fastapi import Request
from starlette.responses import Response

from app.classroom import library
from app.classroom.lessons import MAX_GROUPS, MAX_STEPS, QUESTIONS, Lesson, Step
from app.core.errors import Forbidden, Invalid
from app.core.fields import parse
from app.core.rules import Rules
from app.pages import forms, render
from app.pages.forms import Form
from app.store.transaction import Transaction
from app.web.services import database, services

router = render.page_router()


def owner_of(request: Request) -> str:
    if owner := render.visitor(request):
        return owner
    raise Forbidden("Saved lessons belong to a browser, through a cookie. Allow cookies and try again.")


def _rule_values(prefix: str, rules: Rules) -> dict[str, str]:
    return {prefix + name: value for name, value in forms.rules_values(rules).items()}


def _values(lesson: Lesson) -> dict[str, str]:
    values = {"title": lesson.title, "summary": lesson.summary, "steps": str(len(lesson.steps))}
    for index, step in enumerate(lesson.steps):
        own = {
            name: str(getattr(step, name) or "")
            for name in ("kind", "title", "notes", "minutes", "question", "games", "odds")
        }
        own |= {"groups": str(len(step.groups))} | _rule_values("rules.", step.rules)
        for number, group in enumerate(step.groups):
            own |= {f"groups.{number}.name": group.name} | _rule_values(f"groups.{number}.rules.", group.rules)
        values |= {f"steps.{index}.{name}": value for name, value in own.items()}
    return values


def _read_step(form: Form, at: str) -> dict[str, Any]:
    step: dict[str, Any] = {
        name: form.get(at + name) or None for name in ("kind", "title", "notes", "minutes", "question", "games")
    }
    groups = [
        {"name": form.get(f"{at}groups.{n}.name"), "rules": forms.rules_from(form, f"{at}groups.{n}.rules.")}
        for n in range(form.whole(f"{at}groups", 0, MAX_GROUPS, 0))
    ]
    return step | {"odds": form.ticked(f"{at}odds"), "rules": forms.rules_from(form, f"{at}rules."), "groups": groups}


def _apply(steps: list[dict[str, Any]], action: str) -> int | None:
    """Returns the step to come back to."""
    verb, _, what = action.partition(" ")
    if verb == "add":
        steps.append({"kind": what, "games": 10 if what in ("play", "mystery") else None})
        return len(steps) - 1
    if not what.isdecimal() or not 0 <= (at := int(what[:4])) < len(steps):
        return None
    if verb in ("up", "down"):
        step, at = steps.pop(at), max(0, at + (1 if verb == "down" else -1))
        steps.insert(at, step)
    elif verb == "copy":
        steps.insert(at, steps[at])
    elif verb == "remove":
        del steps[at]
    elif verb == "group":
        groups = steps[at]["groups"] or [{"name": "Group 1", "rules": steps[at]["rules"]}]
        steps[at]["groups"] = [*groups, {"name": f"Group {len(groups) + 1}", "rules": groups[-1]["rules"]}]
    elif verb == "ungroup" and (groups := steps[at]["groups"][:-1]):
        steps[at] |= {"groups": groups} if len(groups) > 1 else {"groups": [], "rules": groups[0]["rules"]}
    return min(at, len(steps) - 1)


def _page(
    request: Request, lesson_id: str, lesson: Lesson, form: Form, mine: bool, opened: int | None = None
) -> Response:
    faulty = next((int(name.split(".")[1]) for name in form.errors if name.startswith("steps.")), opened)
    context = {"id": lesson_id, "lesson": lesson, "form": form, "opened": faulty, "questions": QUESTIONS}
    template = "teach/editor.html" if mine else "teach/lesson.html"
    return render.welcome(request, render.page(request, template, 422 if form.errors else 200, **context))


def _load(tx: Transaction, lesson_id: str, owner: str | None) -> tuple[Lesson, bool]:
    return library.load(tx, lesson_id), library.owns(tx, lesson_id, owner)


@router.get("/lessons/{lesson_id}")
async def lesson_page(request: Request, lesson_id: str) -> Response:
    lesson, mine = await database(request).read(_load, lesson_id, render.visitor(request))
    asked = forms.query(request)
    form = Form(_values(lesson) | {"saved": asked.get("saved")})
    return _page(request, lesson_id, lesson, form, mine, asked.whole("open", -1, MAX_STEPS, -1))


async def save_copy(request: Request, lesson: Lesson) -> Response:
    key = (await forms.posted(request)).key + lesson.text
    services(request).throttle.check_creation(request)
    return render.redirect(
        request, f"/lessons/{await database(request).write(library.add, key, owner_of(request), lesson)}"
    )


@router.post("/lessons")
async def new_lesson(request: Request) -> Response:
    return await save_copy(
        request, Lesson(title="My lesson", steps=[Step(kind="play", games=10), Step(kind="discuss")])
    )


@router.post("/lessons/{lesson_id}/copy")
async def copy_a_lesson(request: Request, lesson_id: str) -> Response:
    return await save_copy(request, await database(request).read(library.load, lesson_id))


@router.post("/lessons/{lesson_id}/delete")
async def delete_a_lesson(request: Request, lesson_id: str) -> Response:
    await database(request).write(library.delete, lesson_id, owner_of(request))
    return render.redirect(request, "/teach")


@router.post("/lessons/{lesson_id}")
async def save_a_lesson(request: Request, lesson_id: str) -> Response:
    form = await forms.posted(request)
    try:
        # A step that is being removed need not be valid.
        steps = [
            {"kind": "discuss"} if form.get("action") == f"remove {index}" else _read_step(form, f"steps.{index}.")
            for index in range(form.whole("steps", 1, MAX_STEPS))
        ]
        parse(Lesson, {"title": form.get("title"), "summary": form.get("summary"), "steps": steps})
        opened = _apply(steps, form.get("action"))
        lesson = parse(Lesson, {"title": form.get("title"), "summary": form.get("summary"), "steps": steps})
    except Invalid as error:
        stored, mine = await database(request).read(_load, lesson_id, render.visitor(request))
        return _page(request, lesson_id, stored, form.note(error), mine)
    await database(request).write(library.replace, lesson_id, owner_of(request), lesson)
    if form.get("action") == "use":
        return render.redirect(request, forms.link("/teach", lesson=lesson_id))
    place = "" if opened is None else f"#step-{opened}"
    edits = form.get("action").startswith(("add", "group", "ungroup"))
    return render.redirect(
        request, forms.link(f"/lessons/{lesson_id}", saved=1, open=opened if edits else None) + place
    )
