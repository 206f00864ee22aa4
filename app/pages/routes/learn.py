"""The chapters' pages. Each chapter asks for a prediction, then opens something to do."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from fastapi import Request
from starlette.responses import Response

from app.core.errors import NotFound
from app.pages import forms, render
from app.pages.forms import Form
from app.pages.game import unfinished
from app.pages.learn.chapters import CHAPTERS
from app.pages.learn.progress import COOKIE, Progress
from app.web.services import analyst

router = render.page_router()


@dataclass(frozen=True)
class Entry:
    """A chapter as the contents list it."""

    address: str
    place: str
    title: str
    blurb: str
    is_done: bool


def _entries(progress: Progress) -> dict[str, Entry]:
    entries = {}
    for number, (slug, chapter) in enumerate(CHAPTERS.items(), 1):
        place = "The test" if number == len(CHAPTERS) else f"Chapter {number}"
        entries[slug] = Entry(f"/learn/{slug}", place, chapter.title, chapter.blurb, progress.is_done(slug))
    return entries


def _progress(request: Request) -> Progress:
    return Progress.from_cookie(request.cookies.get(COOKIE, ""))


@router.get("/learn")
async def contents(request: Request) -> Response:
    progress = _progress(request)
    entries = _entries(progress)
    return render.page(
        request,
        "learn/contents.html",
        entries=list(entries.values()),
        done=sum(entry.is_done for entry in entries.values()),
        next_entry=entries[progress.next_chapter] if progress.next_chapter else None,
        offers=await unfinished.hostings(request) + await unfinished.mysteries(request),
    )


def _explore(slug: str, form: Form) -> tuple[Form, dict[str, Any]]:
    """This may run in another process, so the form comes back with its notes."""
    return form, CHAPTERS[slug].explore(form)


def _guess(form: Form, progress: Progress, slug: str) -> str:
    """The prediction that holds the chapter open, if there is one."""
    if form.ticked("retry"):
        return ""
    return form.get("guess") or progress.predictions.get(slug, "")


@router.get("/learn/{slug}")
async def show_chapter(request: Request, slug: str) -> Response:
    if slug not in CHAPTERS:
        raise NotFound("There is no such chapter.")
    chapter = CHAPTERS[slug]
    here = f"/learn/{slug}"
    retry = forms.link(here, retry="yes")
    form = forms.query(request)
    guess = _guess(form, _progress(request), slug)
    progress = _progress(request).predicting(slug, guess)

    shown: dict[str, Any] = {}
    address = retry if form.ticked("retry") else here
    if guess:
        form, shown = await analyst(request).run(_explore, slug, form)
        address = forms.link(here, None, guess=guess, **{name: form.get(name) for name in chapter.fields})

    entries = _entries(progress)
    response = render.page(
        request,
        f"learn/{slug}.html",
        422 if form.errors else 200,
        partial=render.is_partial(request),
        chapter=chapter,
        entry=entries[slug],
        following=dict(pairwise(entries.values())).get(entries[slug]),
        address=address,
        retry=retry,
        guess=guess,
        form=form,
        **shown,
    )
    if not progress.is_done(slug):
        return response
    return render.set_cookie(request, response, COOKIE, progress.cookie, path="/learn")
