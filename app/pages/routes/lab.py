"""The lab's routes: its views, their downloads, and the way back to the last settings."""

from fastapi import Request
from starlette.responses import Response

from app.core.errors import Invalid, NotFound
from app.pages import forms, render, urls
from app.pages.charts import files as chart_files
from app.pages.lab import settings
from app.pages.lab.answer import Answer, work_out
from app.pages.lab.page import LabPage
from app.pages.lab.views import FIRST_VIEW, VIEWS
from app.web.services import analyst

router = render.page_router()


@router.get(urls.lab.pattern)
async def lab(request: Request) -> Response:
    """Only the bare address depends on who asks, and it never stays in the address bar."""
    if request.query_params:
        return await lab_view(request, FIRST_VIEW)
    return render.redirect(request, settings.remembered(request, VIEWS) or urls.lab_view(FIRST_VIEW))


@router.get(urls.lab_view.pattern)
async def lab_view(request: Request, name: str) -> Response:
    if name not in VIEWS:
        raise NotFound(f"The lab has no such view. It has {', '.join(VIEWS)}.")

    asked = forms.query(request)
    file = asked.get("download")
    quick = not asked.ticked("full") and not file
    answer = await analyst(request).run(work_out, name, asked.values, quick)
    if file:
        return _download(request, answer, file)

    page = LabPage(name, answer)
    response = render.page(
        request,
        f"lab/{name}.html",
        render.status_for(answer.form),
        partial=render.is_partial(request),
        lab=page,
        form=answer.form,
        findings=answer.findings,
    )
    if not answer.form.errors:
        settings.remember(request, response, page.address)
    return response


def _download(request: Request, answer: Answer, file: str) -> Response:
    if answer.findings is None:
        raise Invalid(answer.problem)

    name, _, ending = file.partition(".")
    figure = answer.findings.figure(name)
    if figure is None:
        raise NotFound("This view has no such figure.")
    return chart_files.download(request, figure, name, ending)
