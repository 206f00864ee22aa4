"""The mystery host's pages."""

from contextlib import suppress
from fractions import Fraction
from typing import Any, cast, get_args

from fastapi import Request
from starlette.responses import Response

from app.core.errors import Invalid, OutOfTurn
from app.pages import forms, render, stage, words
from app.pages.charts import TONES, Axis, Plot, Series, share_axis
from app.pages.figures import hosts as host_figures
from app.pages.forms import Form
from app.pages.play import read_move
from app.play import mystery
from app.play.mystery import Lineup, Mystery
from app.web.services import database

router = render.page_router()


def _trail(match: Mystery) -> Plot:
    beliefs = [belief.chances for belief in match.beliefs]
    series = [
        Series(
            words.HOSTS[name][0],
            [(game, each[index].value) for game, each in enumerate(beliefs)],
            TONES[index],
            index % 4,
        )
        for index, name in enumerate(match.names)
    ]
    games = Axis("Games played", 0, max(len(beliefs) - 1, 1), whole=True)
    return Plot("How the belief moved", games, share_axis("Posterior chance"), series, tall=10)


def _context(match: Mystery, fresh: bool, form: Form) -> dict[str, Any]:
    last = match.games[-1] if match.games else None
    game = None if fresh and last and last.ending else last
    number = len(match.games) + (game is None)
    shown = stage.for_game(mystery.stated_rules(match.lineup), game, match.odds(game), game=number)
    if match.bias:
        belief: Any = host_figures.bias_belief(match.bias, float(Fraction(match.truth)) if match.truth else None)
        if game is None:
            shown.headline = "Pick door 1."
            shown.says = "A die placed the car. In this match you always start on door 1."
            for door in shown.doors[1:]:
                door.enabled, door.tag, door.tone = False, "", ""
    else:
        belief = host_figures.host_belief(match.names, match.beliefs[-1].chances, match.truth)
    form.values.setdefault("guess", "0.5")
    return {
        "biases": [f"{float(Fraction(q)):.2f}" for q in (match.truth, match.guess) if q] if match.bias else [],
        "match": match,
        "stage": shown,
        "finished": bool(game and game.ending),
        "can_go_on": len(match.games) < mystery.MAX_GAMES,
        "belief": belief,
        "trail": _trail(match) if match.names and match.finished_games else None,
        "form": form,
    }


def _show(request: Request, match: Mystery, form: Form, fresh: bool = False) -> Response:
    template = "modes/mystery.html" if render.is_partial(request) else "modes/mystery_page.html"
    return render.page(request, template, 422 if form.errors else 200, **_context(match, fresh, form))


@router.get("/mystery")
async def choose_a_lineup(request: Request) -> Response:
    return render.welcome(request, render.page(request, "modes/mystery_start.html", lineups=mystery.LINEUPS))


@router.post("/mystery")
async def start(request: Request) -> Response:
    form = await forms.posted(request)
    lineup, key = cast(Lineup, form.choice("lineup", *get_args(Lineup))), form.key
    match = await database(request).write(mystery.start, key + lineup, lineup, render.visitor(request))
    return render.redirect(request, f"/mystery/{match.id}")


@router.get("/mystery/{match_id}")
async def show(request: Request, match_id: str) -> Response:
    match = await database(request).read(mystery.load, match_id)
    return _show(request, match, Form(), fresh=forms.query(request).ticked("next"))


@router.post("/mystery/{match_id}")
async def play(request: Request, match_id: str) -> Response:
    form = await forms.posted(request)
    try:
        with suppress(OutOfTurn):
            if "guess" in form.values:
                await database(request).write(mystery.guess, match_id, form.get("guess"))
            else:
                await database(request).write(mystery.move, match_id, form.whole("game", 1, 1000), read_move(form))
    except Invalid as error:
        form.errors["guess"] = error.message
    match = await database(request).read(mystery.load, match_id)
    if render.is_partial(request) or form.errors:
        return _show(request, match, form)
    return render.redirect(request, f"/mystery/{match.id}")
