"""A student's page, which follows the instructor."""

from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from fastapi import Request
from markupsafe import Markup
from starlette.responses import Response

from app.classroom import access, games, progress, results
from app.classroom.lessons import MAX_STEPS, OPTIONS, QUESTIONS
from app.classroom.progress import Room, Standing
from app.classroom.results import Results
from app.core.errors import Forbidden, Invalid, OutOfTurn
from app.core.game import Game
from app.core.rules import CLASSIC, Rules
from app.pages import formats as f
from app.pages import forms, render, stage
from app.pages.classes import cookies, panels
from app.pages.figures import odds as odds_figures
from app.pages.forms import Form
from app.pages.play import read_move
from app.play import records
from app.play.records import Record
from app.store.tokens import new_key
from app.store.transaction import Transaction
from app.web import rooms
from app.web.live import Snapshot
from app.web.services import database, services

router = render.page_router()


def _token(request: Request) -> str | None:
    return request.cookies.get("seat")


@lru_cache(maxsize=256)
def _stage(prefix: str, rules: Rules, game: Game | None, shows_odds: bool) -> tuple[str, Markup, Markup]:
    found = (records.odds(game) if game else records.cached_posterior(rules, None)) if shows_odds else None
    shown = stage.for_game(rules, game, found.chances if found else None)
    macros: Any = render.environment(prefix).get_template("class/parts.html").module
    panel = (
        macros.odds(odds_figures.cached_working(rules, found.seen), bool(game and game.ending)) if found else Markup()
    )
    return shown.turn, macros.scene(shown), panel


class _Table(NamedTuple):
    action: str
    step: int
    id: str  # of the game, or the key that will start one
    game: Game | None
    caption: str
    again: str
    turn: str
    scene: Markup
    panel: Markup


def _table(request: Request, now: Standing, record: Record | None) -> _Table:
    rules, prefix, game = now.rules or CLASSIC, render.prefix(request), record.game if record else None
    finished = bool(game and game.ending)
    # Without its salt, a game is like many others in the room, so its stage is drawn once for them all.
    alike = game and Game(rules, (), game.cars if finished else (), True, "", game.seen, game.switch_door)
    caption = f"Game {now.player.in_step(now.number).get('games', 0) + (not finished)}"
    caption += f" of {now.step.games}" * bool(now.step.games) + f" · {now.group}" * bool(now.step.groups)
    again = ("Done" if now.games_left == 0 else "Play again") * finished
    action, own_id = prefix + cookies.seat_path(now.klass.code, now.player.id), record.id if record else new_key()
    drawn = _stage(prefix, rules, alike, now.klass.shows_odds(now.number))
    return _Table(action, now.number, own_id, game, caption, again, *drawn)


def _at_the_table(now: Standing) -> bool:
    has_game = now.record is not None or now.games_left != 0
    return now.step.is_played and now.state == "open" and not now.player.removed and has_game


def _discussion(request: Request, found: Results, number: int) -> Markup:
    shown = list(panels.for_step(found, number).values())
    return Markup(render.html(request, "class/results.html", figures=shown))


def _said(now: Standing) -> str | None:
    if now.answer is None:
        return None
    return (
        OPTIONS[now.step.question][now.answer]
        if now.step.question in OPTIONS
        else f.percent(float(Fraction(now.answer)))
    )


def _context(request: Request, now: Standing, discussion: Markup | None, form: Form | None = None) -> dict[str, Any]:
    table = _table(request, now, now.record) if _at_the_table(now) else None
    return {
        "now": now,
        "here": cookies.seat_path(now.klass.code, now.player.id),
        "table": table,
        "discussion": discussion,
        "form": form or Form(),
        "said": _said(now),
        "questions": QUESTIONS,
        "options": OPTIONS,
    }


async def _show(
    request: Request, now: Standing, template: str, status: int = 200, form: Form | None = None
) -> Response:
    discussion = None
    if now.shows_results and not _at_the_table(now):
        found, code, own = services(request), now.klass.code, results.own_step(now.klass, now.player)
        snapshot = await found.hub.recent(
            (code, now.klass.cue, own), lambda: found.database.read(results.overview, code, own)
        )
        discussion = snapshot.once(now.number, lambda: _discussion(request, snapshot.value.results, now.number))
    return render.page(request, template, status, **_context(request, now, discussion, form))


def _act(tx: Transaction, code: str, token: str | None, form: Form) -> Standing:
    step = form.whole("step", 1, MAX_STEPS)
    if "answer" in form.values:
        return progress.answer(tx, code, token, step, form.get("answer"))
    if "door" not in form.values:
        return progress.go_on(tx, code, token, step)
    move = read_move(form)
    if game_id := form.get("game"):
        played = games.move_in_class(tx, access.tidy_code(code), game_id, token, move)
    else:
        played = games.start_with_token(tx, code, token, form.key, move.door, "browser", step)
    assert played.klass
    assert played.player
    return progress.standing(tx, played.klass, played.player, played.record)


@router.post("/class/{code}/{player_id}")
async def act(request: Request, code: str) -> Response:
    form, token, status = await forms.posted(request), _token(request), 200
    try:
        now = await database(request).write(_act, code, token, form)
    except (OutOfTurn, Invalid, Forbidden) as refusal:
        now, status = await database(request).read(progress.load, code, token, form.get("game")), refusal.status
        form.note(refusal)
    if render.is_partial(request) or status == 422:
        return await _show(
            request, now, "class/seat.html" if render.is_partial(request) else "class/seat_page.html", status, form
        )
    here = cookies.seat_path(now.klass.code, now.player.id)
    return render.redirect(request, forms.link(here, game=now.record.id if now.record else None))


@router.get("/class/{code}/{player_id}")
async def seat_page(request: Request, code: str) -> Response:
    if not _token(request):
        return render.page(request, "class/no_cookies.html", 401, code=cookies.code_in(request))
    now = await database(request).read(progress.load, code, _token(request), forms.query(request).get("game"))
    return await _show(request, now, "class/seat.html" if render.is_partial(request) else "class/seat_page.html")


@router.get("/class/{code}/{player_id}/live")
async def follow(request: Request, code: str) -> Response:
    now = await database(request).read(progress.load, code, _token(request))
    version = forms.query(request).whole("version", -1, 2**31, -1)

    def draw(standing: Standing, snapshot: Snapshot[Room]) -> str:
        own, number = results.own_step(standing.klass, standing.player), standing.number
        found = snapshot.value.results.get(own) if standing.shows_results else None
        discussion = snapshot.once(number, lambda: _discussion(request, found, number)) if found else None
        return render.html(request, "class/seat.html", **_context(request, standing, discussion))

    if render.wants_stream(request):
        return rooms.follow_student(request, now, version, draw)
    return await _show(request, now, "class/seat.html") if now.version > version else Response(status_code=204)
