"""The pages on which the person is the host."""

from contextlib import suppress
from typing import cast, get_args

from fastapi import Request
from starlette.responses import Response

from app.core.chance import Chance
from app.core.errors import OutOfTurn
from app.core.game import Game
from app.core.seen import Seen
from app.pages import forms, render, stage
from app.pages.charts import Bar, Bars
from app.pages.figures import hosts as host_figures
from app.pages.stage import Stage
from app.play import hosting
from app.play.hosting import Hosting, Mode
from app.web.services import database

router = render.page_router()


def _your_turn(match: Hosting, game: Game, seen: Seen) -> Stage:
    doors = stage.doors(match.rules, seen, None)
    for door in doors:
        door.shows, door.enabled = "car" if door.number in game.cars else "goat", door.number in match.allowed
        door.looks += f" peek {door.shows}"
        door.tag, door.tone = (
            ("Open", "go") if door.enabled else ("Their pick" if door.number == seen.pick else "Car", "")
        )
        door.about = f"hides a {door.shows}"
    forced = len(match.allowed) == 1
    headline = f"Your hand is forced: open door {match.allowed[0]}." if forced else "Your choice: open either goat."
    says = f"The player picked door {seen.pick}, {'a goat' if forced else 'the car'}."
    number = len(match.played) + 1
    return Stage(doors, headline, says, f"turn-{number}", fields={"game": number})


def _their_answer(match: Hosting, game: Game) -> Stage:
    shown = stage.for_game(match.rules, game, None)
    move = "stayed with" if game.outcome == "stay" else "switched to"
    shown.headline = "The player wins the car." if game.won else "You keep the car."
    shown.says = f"They {move} door {game.seen.holding if game.seen else ''}."
    for door in shown.doors:
        door.about = door.about.replace("your door", "the player’s door")
    return shown


def _tally(match: Hosting) -> Bars:
    games = len(match.played)

    def bar(label: str, hits: int, tone: str, exact: Chance) -> Bar:
        return Bar(label, Chance.estimate(hits, games) if games else None, tone, exact, f"{hits} of {games}")

    bars = [
        bar("Your hand was forced", match.forced, "other", match.forced_chance),
        bar("The player won", match.computer_wins, "accent" if match.mode == "contest" else "switch", match.value),
    ]
    title = (
        f"Forced in {match.forced} of {games} games; the player won {match.computer_wins}" if games else "Your tally"
    )
    return Bars(title, bars, "Share of games", mark="against a perfect host")


def _show(request: Request, match: Hosting, after_move: bool) -> Response:
    game = match.current
    waiting = game and game.seen and not (after_move and match.played)
    shown = (
        _your_turn(match, game, game.seen) if waiting and game and game.seen else _their_answer(match, match.played[-1])
    )
    template = "modes/hosting.html" if render.is_partial(request) else "modes/hosting_page.html"
    belief = host_figures.bias_belief(match.bias) if match.mode != "practice" else None
    return render.page(request, template, match=match, stage=shown, waiting=waiting, tally=_tally(match), belief=belief)


@router.get("/host")
async def choose_a_mode(request: Request) -> Response:
    return render.welcome(request, render.page(request, "modes/hosting_start.html", games=hosting.GAMES))


@router.post("/host")
async def start(request: Request) -> Response:
    form = await forms.posted(request)
    mode, key = cast(Mode, form.choice("mode", *get_args(Mode))), form.key
    match = await database(request).write(hosting.start, key + mode, mode, render.visitor(request))
    return render.redirect(request, f"/host/{match.id}")


@router.get("/host/{match_id}")
async def show(request: Request, match_id: str) -> Response:
    return _show(request, await database(request).read(hosting.load, match_id), forms.query(request).ticked("last"))


@router.post("/host/{match_id}")
async def open_a_door(request: Request, match_id: str) -> Response:
    form = await forms.posted(request)
    with suppress(OutOfTurn):
        await database(request).write(
            hosting.open_door, match_id, form.whole("game", 1, 1000), form.whole("door", 1, 3)
        )
    match = await database(request).read(hosting.load, match_id)
    return (
        _show(request, match, True)
        if render.is_partial(request)
        else render.redirect(request, f"/host/{match.id}?last=1")
    )
