"""The computer plays many games. They are simulated, so none is stored."""

import secrets

from fastapi import Request
from starlette.responses import Response

from app.core.analysis import exact_win
from app.core.errors import Refusal
from app.core.rules import Rules
from app.core.simulation import simulate
from app.core.strategy import pick_weights, read_strategy
from app.pages import forms, render
from app.pages.charts import runs
from app.pages.charts.shapes import Plot
from app.web.services import analyst

router = render.page_router()
_GAMES = 10_000
_EXACT_STEPS = 300_000
_NAMES = {"stay": "always staying", "switch": "always switching", "best": "best play"}
_TONES = {"switch": "switch", "stay": "stay", "best": "accent"}


def _chart(rules: Rules, strategy: str, seed: int) -> Plot:
    picks = pick_weights(rules, None)
    plan = read_strategy(strategy).plan(rules)
    run = simulate(rules, picks, plan, _GAMES, seed)
    exact = exact_win(rules, picks, plan, _EXACT_STEPS)
    assumes = "In each game the first pick is made at random."
    return runs.convergence(run, exact, _NAMES[strategy], _TONES[strategy], assumes)


@router.get("/autoplay")
async def autoplay(request: Request) -> Response:
    form = forms.query(request)
    rules = forms.rules_from(form)
    strategy = form.choice("strategy", *_TONES)
    chart = None
    message = None
    try:
        chart = await analyst(request).run(_chart, rules, strategy, secrets.randbits(32))
    except Refusal as refusal:
        message = refusal.message
    template = "play/autoplay.html" if render.is_partial(request) else "play/autoplay_page.html"
    return render.page(request, template, rules=rules, chart=chart, message=message)
