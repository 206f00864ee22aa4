"""The lab's routes: its views, their downloads, and the way back to the last settings."""

from typing import Any

from fastapi import Request
from starlette.responses import Response

from app.core.errors import Invalid, NotFound
from app.pages import forms, render
from app.pages.charts import files as chart_files
from app.pages.lab import bayes, settings
from app.pages.lab.views import FIRST_VIEW, VIEWS, Answer, fields_of_other_views, work_out
from app.pages.wording import lab_phrases as phrases
from app.web.services import analyst

router = render.page_router()


@router.get("/lab")
async def lab(request: Request) -> Response:
    """Only the bare address depends on who asks, and it never stays in the address bar."""
    if request.query_params:
        return await lab_view(request, FIRST_VIEW)
    return render.redirect(request, settings.remembered(request, VIEWS) or settings.address(FIRST_VIEW, {}))


@router.get("/lab/{name}")
async def lab_view(request: Request, name: str) -> Response:
    if name not in VIEWS:
        raise NotFound(f"The lab has no such view. It has {', '.join(VIEWS)}.")

    asked = forms.query(request)
    file = asked.get("download")
    quick = not asked.ticked("full") and not file
    answer = await analyst(request).run(work_out, name, asked.values, quick)
    if file:
        return _download(request, answer, file)

    context = _context(name, answer)
    status = 422 if answer.form.errors else 200
    response = render.page(request, f"lab/{name}.html", status, partial=render.is_partial(request), **context)
    if not answer.form.errors:
        settings.remember(request, response, context["address"])
    return response


def _context(name: str, answer: Answer) -> dict[str, Any]:
    values = answer.form.shared
    address = settings.address(name, values)
    if name == "bayes" and not answer.form.has_any(VIEWS[name].fields):
        # Without it, a fresh load would put the example back in a problem that was emptied.
        address = f"{settings.ready_for_more(address)}evidence="

    elsewhere = fields_of_other_views(name)
    return {
        "name": name,
        "views": VIEWS,
        "form": answer.form,
        "rules": answer.rules,
        "view": answer.view,
        "answer": answer,
        "bayes": bayes,
        "plan_hint": phrases.plan_hint(answer.rules),
        "address": address,
        "address_and": settings.ready_for_more(address),
        "links": {other: settings.address(other, values) for other in VIEWS},
        "kept": {field: value for field, value in values.items() if field in elsewhere},
        "afresh": settings.address(name, {}) if values else None,
        "can_remember": settings.can_remember(address),
    }


def _download(request: Request, answer: Answer, file: str) -> Response:
    if answer.view is None:
        raise Invalid(answer.problem)

    name, _, ending = file.partition(".")
    if name not in answer.view["figures"]:
        raise NotFound("This view has no such figure.")
    return chart_files.download(request, answer.view["figures"][name], name, ending)
