"""The lab. Each view turns a form into figures and facts; this module serves them and their downloads."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fastapi import Request
from starlette.responses import Response

from app.core.errors import Invalid, NotFound
from app.core.rules import Rules
from app.core.work import Ration, rationed
from app.pages import chart_files, forms, render
from app.pages.charts import Figure
from app.pages.forms import Form
from app.pages.lab import bayes, game_theory, information, observation, posterior, sampling, simulation, strategies
from app.web.services import analyst

router = render.page_router()
_QUICK_DOORS, _QUICK_STEPS = 10, 20_000


@dataclass(frozen=True)
class View:
    title: str
    build: Callable[[Rules, Form], dict[str, Any]]


VIEWS = {
    "posterior": View("Posterior", posterior.build),
    "strategies": View("Strategies", strategies.build),
    "information": View("Information", information.build),
    "game-theory": View("Game theory", game_theory.build),
    "simulation": View("Simulation", simulation.build),
    "sampling": View("Sampling", sampling.build),
    "bayes": View("Any Bayes problem", bayes.build),
}


def _work_out(name: str, values: dict[str, str], quick: bool) -> tuple[Form, Rules | None, dict[str, Any] | None]:
    """A quick answer that had to cut corners is marked `rough`, and the page then asks for the full one."""
    form, rules, ration = Form(dict(values)), None, Ration()
    try:
        rules = Rules() if name == "bayes" else forms.spelt_out(form)
        if quick and rules.doors <= _QUICK_DOORS:
            ration.steps = _QUICK_STEPS
        with rationed(ration):
            view = VIEWS[name].build(rules, form)
    except Invalid as error:
        if ration.ran_short:
            return _work_out(name, values, quick=False)
        return form.note(forms.rules_error(error)), rules, None
    return form, rules, view | {"rough": ration.ran_short}


@router.get("/lab")
async def lab(request: Request) -> Response:
    return await lab_view(request, "posterior")


@router.get("/lab/{name}")
async def lab_view(request: Request, name: str) -> Response:
    if name not in VIEWS:
        raise NotFound(f"The lab has no such view. It has {', '.join(VIEWS)}.")
    asked = forms.query(request)
    quick = not asked.ticked("full") and not asked.get("download")
    form, rules, view = await analyst(request).run(_work_out, name, asked.values, quick)
    if download := asked.get("download"):
        return _download(request, form, view["figures"] if view else {}, download)
    address = forms.link(f"/lab/{name}", None, **form.shared)
    context = {
        "name": name,
        "views": VIEWS,
        "form": form,
        "rules": rules,
        "view": view,
        "address": address,
        "bayes": bayes,
    }
    context["links"] = {other: _carry(form, name, other) for other in VIEWS}
    template = f"lab/{name}.html"
    return render.page(request, template, 422 if form.errors else 200, partial=render.is_partial(request), **context)


def _carry(form: Form, here: str, there: str) -> str:
    """The rules go with the analyst from view to view as they were typed, and so does an observation."""
    names = (*forms.RULE_FIELDS, *(observation.FIELDS if {here, there} <= {"posterior", "sampling"} else ()))
    return forms.link(f"/lab/{there}", None, **{name: form.get(name) for name in names})


def _download(request: Request, form: Form, figures: dict[str, Figure], file: str) -> Response:
    if form.errors:
        raise Invalid(next(iter(form.errors.values())))
    name, _, ending = file.partition(".")
    if name not in figures:
        raise NotFound("This view has no such figure.")
    return chart_files.download(request, figures[name], name, ending)
