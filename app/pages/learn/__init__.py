"""The chapters. Each asks for a prediction, then opens something to do."""

from typing import Any

from fastapi import Request
from starlette.responses import Response

from app.core.errors import Invalid, NotFound
from app.pages import forms, render
from app.pages.forms import Form
from app.pages.learn.chapters import CHAPTERS
from app.web.services import analyst

router = render.page_router()


def _explore(slug: str, values: dict[str, str]) -> tuple[Form, dict[str, Any]]:
    """A bad value is explained beside its field, and the chapter shows its starting state."""
    form = Form(dict(values))
    try:
        return form, CHAPTERS[slug].explore(form)
    except Invalid as error:
        return form.note(error), CHAPTERS[slug].explore(Form())


@router.get("/learn")
async def contents(request: Request) -> Response:
    return render.page(request, "learn/contents.html", chapters=CHAPTERS)


@router.get("/learn/{slug}")
async def chapter(request: Request, slug: str) -> Response:
    if slug not in CHAPTERS:
        raise NotFound("There is no such chapter.")
    form, found = await analyst(request).run(_explore, slug, forms.query(request).values)
    number = (slugs := list(CHAPTERS)).index(slug) + 1
    context = {
        "slug": slug,
        "number": number,
        "chapters": CHAPTERS,
        "following": slugs[number : number + 1],
        "form": form,
        "address": forms.link(f"/learn/{slug}", None, **form.shared),
    }
    status = 422 if form.errors else 200
    return render.page(request, f"learn/{slug}.html", status, partial=render.is_partial(request), **context, **found)
