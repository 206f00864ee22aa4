"""Watching the computer play."""

import secrets

from fastapi import Request
from starlette.responses import Response

from app.core.errors import Refusal
from app.pages import forms, render, urls
from app.pages.game import autoplay
from app.web.services import analyst

router = render.page_router()


@router.get(urls.autoplay.pattern)
async def watch(request: Request) -> Response:
    form = forms.query(request)
    rules = forms.rules_from(form)
    strategy = autoplay.STRATEGIES[form.choice("strategy", *autoplay.STRATEGIES)]

    chart = None
    message = None
    try:
        chart = await analyst(request).run(autoplay.chart, rules, strategy, secrets.randbits(32))
    except Refusal as refusal:
        message = refusal.message

    context = {"rules": rules, "chart": chart, "message": message}
    if render.is_partial(request):
        return render.page(request, "play/autoplay.html", **context)
    return render.page(request, "play/autoplay_page.html", **context)
