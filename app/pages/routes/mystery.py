"""The mystery host's pages."""

from dataclasses import dataclass
from fractions import Fraction
from typing import cast, get_args

from fastapi import Request
from starlette.responses import Response

from app.core.errors import Invalid, NotFound, OutOfTurn
from app.core.game import Game
from app.pages import forms, render
from app.pages.charts import hosts as host_figures
from app.pages.charts.shapes import TONES, Axis, Figure, Plot, Series, share_axis
from app.pages.forms import Form
from app.pages.game import stage, unfinished
from app.pages.game.moves import read_move
from app.pages.game.stage import Stage
from app.pages.wording import formats as f
from app.pages.wording import words
from app.play import mystery
from app.play.lineups import LINEUPS
from app.play.mystery import Lineup, Mystery
from app.web.services import database

router = render.page_router()
_DASHES = 4


@dataclass(frozen=True)
class Verdict:
    headline: str
    detail: str = ""


def _verdict(match: Mystery) -> Verdict | None:
    if match.truth is None or match.guess is None:
        return None
    if match.bias:
        truth = f.percent(float(Fraction(match.truth)))
        guess = f.percent(float(Fraction(match.guess)))
        return Verdict(f"His bias was {truth}. You said {guess}.")
    name, habit = words.HOSTS[match.truth]
    if match.guess == match.truth:
        return Verdict(f"Right! The host was: {name}.", habit)
    return Verdict(f"Not this time: {name}.", f"{habit} You said: {words.HOST_NAMES[match.guess]}.")


def _belief(match: Mystery) -> Figure:
    if match.bias:
        truth = float(Fraction(match.truth)) if match.truth else None
        return host_figures.bias_belief(match.bias, truth)
    bars = host_figures.host_belief(match.names, match.belief_now.chances, match.truth)
    if match.in_hand:
        bars.note = "This takes in the door that he opened in the unfinished game."
    return bars


def _trail(match: Mystery) -> Plot | None:
    if not match.names or not match.finished_games:
        return None
    beliefs = [belief.chances for belief in match.beliefs]
    series = []
    for index, name in enumerate(match.names):
        points = [(game, chances[index].value) for game, chances in enumerate(beliefs)]
        series.append(Series(words.HOST_NAMES[name], points, TONES[index], index % _DASHES))
    games = Axis("Games finished", 0, len(match.finished_games), whole=True)
    return Plot("How the belief moved", games, share_axis("Posterior chance"), series, tall=10)


def _game_on_stage(match: Mystery, wants_next: bool) -> Game | None:
    """None is the next game, before its pick."""
    if match.in_hand:
        return match.in_hand
    if not match.games or (wants_next and not match.is_full):
        return None
    return match.games[-1]


def _stage(match: Mystery, game: Game | None, number: int) -> Stage:
    shown = stage.for_game(mystery.stated_rules(match.lineup), game, match.odds(game), game=number)
    if match.bias and game is None:
        shown.headline = "Pick door 1."
        shown.says = "A die placed the car. In this match you always start on door 1."
        for door in shown.doors[1:]:
            door.enabled = False
            door.tag = ""
            door.tone = ""
    return shown


def _show(request: Request, match: Mystery, form: Form, status: int = 200, notice: str = "") -> Response:
    here = f"/mystery/{match.id}"
    next_game = forms.link(here, next=1)
    game = _game_on_stage(match, wants_next=forms.query(request).ticked("next"))
    number = len(match.games) if game else match.due
    form.values.setdefault("guess", "0.5")
    return render.live(
        request,
        "modes/mystery.html",
        "modes/mystery_page.html",
        status,
        notice=notice,
        match=match,
        here=here,
        address=here if game else next_game,
        next_game=next_game if game and game.ending and not match.is_full else None,
        number=number,
        stage=_stage(match, game, number),
        verdict=_verdict(match),
        belief=_belief(match),
        trail=_trail(match),
        form=form,
    )


async def _start_page(request: Request, status: int = 200, notice: str = "") -> Response:
    offers = await unfinished.mysteries(request)
    context = {"lineups": LINEUPS, "names": unfinished.LINEUP_NAMES, "offers": offers, "notice": notice}
    return render.welcome(request, render.page(request, "modes/mystery_start.html", status, **context))


async def _gone(request: Request, refusal: NotFound) -> Response:
    if render.is_partial(request):
        raise refusal
    return await _start_page(request, refusal.status, refusal.message)


@router.get("/mystery")
async def choose_a_lineup(request: Request) -> Response:
    return await _start_page(request)


@router.post("/mystery")
async def start(request: Request) -> Response:
    form = await forms.posted(request)
    lineup = cast(Lineup, form.choice("lineup", *get_args(Lineup)))
    match = await database(request).write(mystery.start, form.key + lineup, lineup, render.visitor(request))
    return render.redirect(request, f"/mystery/{match.id}")


@router.get("/mystery/{match_id}")
async def show(request: Request, match_id: str) -> Response:
    try:
        match = await database(request).read(mystery.load, match_id)
    except NotFound as refusal:
        return await _gone(request, refusal)
    return _show(request, match, Form())


async def _act(request: Request, match_id: str, form: Form) -> Mystery:
    if "guess" in form.values:
        return await database(request).write(mystery.guess, match_id, form.get("guess"))

    number = form.whole("game", 1, 1000)
    move = read_move(form)
    match = await database(request).write(mystery.move, match_id, number, move)
    decided_since = move.kind == "pick" and match.games[number - 1].ending == "decided"
    if decided_since or len(match.games) > number or match.truth:
        raise OutOfTurn("Another tab made the same move, and played on.")
    return match


@router.post("/mystery/{match_id}")
async def play(request: Request, match_id: str) -> Response:
    form = await forms.posted(request)
    try:
        match = await _act(request, match_id, form)
    except NotFound as refusal:
        return await _gone(request, refusal)
    except OutOfTurn as refusal:
        match = await database(request).read(mystery.load, match_id)
        return _show(request, match, Form(), refusal.status, unfinished.OVERTAKEN)
    except Invalid as refusal:
        match = await database(request).read(mystery.load, match_id)
        if "guess" not in form.values:
            return _show(request, match, Form(), refusal.status, refusal.message)
        form.errors["guess"] = refusal.message
        return _show(request, match, form, refusal.status)

    if render.is_partial(request):
        return _show(request, match, Form())
    return render.redirect(request, f"/mystery/{match.id}")
