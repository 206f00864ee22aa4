"""The pages on which the person is the host."""

from dataclasses import dataclass
from typing import cast, get_args

from fastapi import Request
from starlette.responses import Response

from app.core.chance import Chance
from app.core.errors import Invalid, NotFound, OutOfTurn
from app.core.game import Game
from app.pages import forms, render
from app.pages.charts import hosts as host_figures
from app.pages.charts.shapes import Bar, Bars
from app.pages.forms import Form
from app.pages.game import stage, unfinished
from app.pages.game.stage import Stage
from app.pages.wording import formats as f
from app.play import hosting
from app.play.hosting import Hosting, Mode, Score
from app.web.services import database

router = render.page_router()


@dataclass(frozen=True)
class ScoreCard:
    facts: dict[str, str]
    notes: list[str]


def _your_turn(match: Hosting, game: Game) -> Stage:
    assert game.seen
    pick = game.seen.pick
    doors = stage.doors(match.rules, game.seen, None)
    for door in doors:
        door.shows = "car" if door.number in game.cars else "goat"
        door.looks += f" peek {door.shows}"
        door.about = f"hides a {door.shows}"
        door.enabled = door.number in match.allowed
        if door.enabled:
            door.tag = "Open"
            door.tone = "go"
        else:
            door.tag = "Their pick" if door.number == pick else "Car"

    if pick in game.cars:
        says = f"The player picked door {pick}, the car."
        headline = "Your choice: open either goat."
    else:
        says = f"The player picked door {pick}, a goat."
        headline = f"Your hand is forced: open door {match.allowed[0]}."
    number = len(match.played) + 1
    return Stage(doors, headline, says, f"turn-{number}", fields={"game": number})


def _their_answer(match: Hosting, game: Game) -> Stage:
    assert game.seen
    held = game.seen.holding
    shown = stage.for_game(match.rules, game, None)
    shown.headline = "The player wins the car." if game.won else "You keep the car."
    shown.says = f"They stayed with door {held}." if game.outcome == "stay" else f"They switched to door {held}."
    theirs = shown.doors[held - 1]
    theirs.about = f"the player’s door, a {theirs.shows}"
    return shown


def _tally(match: Hosting) -> Bars | None:
    games = len(match.played)
    if not games:
        return None

    def bar(label: str, hits: int, tone: str, exact: Chance) -> Bar:
        return Bar(label, Chance.estimate(hits, games), tone, exact, f"{hits} of {games}")

    bars = [
        bar("Your hand was forced", match.forced, "other", match.forced_chance),
        bar("The player won", match.computer_wins, "accent" if match.mode == "contest" else "switch", match.value),
    ]
    title = f"Your hand was forced in {match.forced} of {f.count(games, 'game')}; the player won {match.computer_wins}"
    return Bars(title, bars, "Share of games", mark="for a perfect host")


def _written(mode: Mode, score: Score) -> str:
    return f.both(score.best_play) if mode == "contest" else f.bits(score.bits)


def score_card(match: Hosting) -> ScoreCard:
    perfect = _written(match.mode, hosting.perfect_score(match.rules))
    choices = match.free_choices
    own = _written(match.mode, match.score) if choices else "–"
    if match.mode == "contest":
        facts = {"Best play wins, against your mix": own, "Against the perfect mix": perfect}
    else:
        facts = {"Your mix gives away, each game": own, "The perfect mix gives away": perfect}
    if not choices:
        return ScoreCard(facts, ["You have had no free choice yet, so there is no mix to score."])

    notes = [f"Your mix: door 2 in {match.bias.lower} of {f.count(choices, 'free choice')}."]
    closest = _written(match.mode, hosting.closest_score(match.rules, choices))
    if match.current is None and closest != perfect:
        notes.append(f"That number cannot be split perfectly. The best score that it allows is {closest}.")
    return ScoreCard(facts, notes)


def _show(request: Request, match: Hosting, wants_result: bool, status: int = 200, notice: str = "") -> Response:
    here = f"/host/{match.id}"
    turn = None if wants_result and match.played else match.current
    return render.live(
        request,
        "modes/hosting.html",
        "modes/hosting_page.html",
        status,
        notice=notice,
        match=match,
        here=here,
        address=here if turn else _result_address(match),
        number=len(match.played) + 1 if turn else len(match.played),
        shows_result=turn is None,
        stage=_your_turn(match, turn) if turn else _their_answer(match, match.played[-1]),
        score=None if match.mode == "practice" else score_card(match),
        tally=_tally(match),
        belief=host_figures.bias_belief(match.bias) if match.mode != "practice" and match.free_choices else None,
    )


def _result_address(match: Hosting) -> str:
    return forms.link(f"/host/{match.id}", last=1)


async def _start_page(request: Request, status: int = 200, notice: str = "") -> Response:
    offers = await unfinished.hostings(request)
    context = {"games": hosting.GAMES, "names": unfinished.MODE_NAMES, "offers": offers, "notice": notice}
    return render.welcome(request, render.page(request, "modes/hosting_start.html", status, **context))


async def _gone(request: Request, refusal: NotFound) -> Response:
    if render.is_partial(request):
        raise refusal
    return await _start_page(request, refusal.status, refusal.message)


@router.get("/host")
async def choose_a_mode(request: Request) -> Response:
    return await _start_page(request)


@router.post("/host")
async def start(request: Request) -> Response:
    form = await forms.posted(request)
    mode = cast(Mode, form.choice("mode", *get_args(Mode)))
    match = await database(request).write(hosting.start, form.key + mode, mode, render.visitor(request))
    return render.redirect(request, f"/host/{match.id}")


@router.get("/host/{match_id}")
async def show(request: Request, match_id: str) -> Response:
    try:
        match = await database(request).read(hosting.load, match_id)
    except NotFound as refusal:
        return await _gone(request, refusal)
    return _show(request, match, wants_result=forms.query(request).ticked("last"))


async def _open(request: Request, match_id: str, form: Form) -> Hosting:
    number = form.whole("game", 1, 1000)
    match = await database(request).write(hosting.open_door, match_id, number, form.whole("door", 1, 3))
    if len(match.played) > number:
        raise OutOfTurn("Another tab made the same move, and played on.")
    return match


@router.post("/host/{match_id}")
async def open_a_door(request: Request, match_id: str) -> Response:
    form = await forms.posted(request)
    try:
        match = await _open(request, match_id, form)
    except NotFound as refusal:
        return await _gone(request, refusal)
    except OutOfTurn as refusal:
        match = await database(request).read(hosting.load, match_id)
        return _show(request, match, wants_result=True, status=refusal.status, notice=unfinished.OVERTAKEN)
    except Invalid as refusal:
        match = await database(request).read(hosting.load, match_id)
        return _show(request, match, wants_result=False, status=refusal.status, notice=refusal.message)

    if render.is_partial(request):
        return _show(request, match, wants_result=True)
    return render.redirect(request, _result_address(match))
