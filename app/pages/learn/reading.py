"""One visit to a chapter: the prediction that opens it, what it then shows, and the address that brings that back."""

from typing import Any

from app.pages import urls
from app.pages.forms import Form
from app.pages.learn.chapters import CHAPTERS
from app.pages.learn.progress import Progress


def prediction(slug: str, form: Form, progress: Progress) -> str:
    """Blank while the chapter is still shut."""
    if form.ticked("retry"):
        return ""
    return form.get("guess") or progress.predictions.get(slug, "")


def explore(slug: str, form: Form) -> tuple[Form, dict[str, Any]]:
    """This may run in another process, so the form comes back with its notes."""
    return form, CHAPTERS[slug].explore(form)


def address(slug: str, form: Form, guess: str) -> str:
    if form.ticked("retry"):
        return retry_address(slug)
    if not guess:
        return urls.chapter(slug)
    return urls.with_query(urls.chapter(slug), {"guess": guess, **form.given(CHAPTERS[slug].fields)})


def retry_address(slug: str) -> str:
    return urls.chapter(slug, retry="yes")
