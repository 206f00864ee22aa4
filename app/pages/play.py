"""The game page."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from fastapi import Request
from starlette.responses import Response

from app.core.analysis import exact_win
from app.core.errors import Invalid, NotFound, OutOfTurn, Refusal
from app.core.posterior import check_playable
from app.core.rules import CLASSIC, MAX_DOORS, PRESETS, Rules
from app.core.simulation import simulate
from app.core.spec import with_host
from app.core.strategy import pick_weights, read_strategy
from app.pages import forms, render, stage
from app.pages.charts import Plot
from app.pages.figures import odds as odds_figures
from app.pages.figures import outcomes, runs
from app.pages.forms import Form
from app.play import records, solo, stats
from app.play.records import Move, Record
from app.play.tally import Breakdown
from app.store.tokens import new_key
from app.store.transaction import Transaction
from app.web.services import analyst, database

router = render.page_router()
STRATEGY_NAMES = {"stay": "always staying", "switch": "always switching", "best": "best play"}
_AUTOPLAY_GAMES = 10_000


@dataclass(frozen=True)
class _Table:
    rules: Rules
    record: Record | None
    tally: Breakdown | None


def _table(tx: Transaction, rules: Rules, owner: str | None, record: Record | None) -> _Table:
    rules = record.game.rules if record else rules
    return _Table(rules, record, stats.overall(tx, owner, rules) if owner else None)


def _resume(tx: Transaction, rules: Rules, owner: str | None, game_id: str) -> _Table:
    record = None
    with suppress(NotFound):
        record = solo.load(tx, game_id) if game_id else None
    if record and record.owner not in (None, owner):
        record = None  # someone shared their address, and means the rules
    if owner and (not record or record.finished_at):
        in_hand = solo.resume(tx, owner, rules)
        record = in_hand if in_hand and (not record or in_hand.started_at > record.started_at) else record
    return _table(tx, rules, owner, record)


def read_move(form: Form) -> Move:
    number = form.whole("stage", 0, MAX_DOORS, 0)
    return Move("decision" if number else "pick", form.whole("door", 1, MAX_DOORS), number or None)


def _move(tx: Transaction, form: Form, rules: Rules, owner: str | None, shown: bool) -> _Table:
    move = read_move(form)
    if game_id := form.get("game"):
        record = solo.move(tx, solo.load(tx, game_id), move, shown)
    else:
        record = solo.start(tx, form.key, rules, move.door, owner, "browser", shown)
    return _table(tx, rules, owner, record)


def _context(table: _Table, hidden: bool) -> dict[str, Any]:
    game = table.record.game if table.record else None
    finished = bool(game and game.ending)
    found = records.odds(game) if game else records.cached_posterior(table.rules, None)
    shows = finished or not hidden
    fields: dict[str, object] = {"rules": table.rules.text, "odds": "hidden" * hidden}
    fields |= {"game": table.record.id} if table.record else {"key": new_key()}
    shown = stage.for_game(table.rules, game, found.chances if shows else None, **fields)
    for door in () if shows else shown.doors:
        door.odds, door.width = "?", "0"
    return {
        "rules": table.rules,
        "game": game,
        "odds": "hidden" * hidden,
        "stage": shown,
        "working": odds_figures.cached_working(table.rules, found.seen) if shows else None,
        "tally": outcomes.stay_against_switch(table.tally) if table.tally and table.tally.games else None,
        "played": table.tally.games if table.tally else 0,
        "game_id": table.record.id if table.record else None,
    }


def _host_cards(rules: Rules) -> dict[str, Rules]:
    cards = {}
    for name, host in PRESETS.items():
        try:
            cards[name] = with_host(rules, host)
        except Invalid:
            cards[name] = Rules(host=host)
    return cards


@router.get("/")
async def game_page(request: Request) -> Response:
    form = forms.query(request)
    try:
        rules = check_playable(forms.spelt_out(form))
    except Invalid as error:
        rules, form = CLASSIC, form.note(forms.rules_error(error))
    hidden = form.get("odds") == "hidden"
    if form.get("apply") and not form.errors:
        return render.redirect(request, forms.link("/", rules, odds="hidden" * hidden))
    owner = render.visitor(request)
    table = await database(request).read(_resume, rules, owner, form.get("game"))
    if render.is_partial(request):
        return render.page(request, "play/table.html", **_context(table, hidden))
    context = _context(table, hidden) | {"form": form, "cards": _host_cards(table.rules)}
    return render.welcome(request, render.page(request, "play/page.html", 422 if form.errors else 200, **context))


@router.post("/play")
async def make_a_move(request: Request) -> Response:
    form, owner, status = await forms.posted(request), render.visitor(request), 200
    rules, hidden = check_playable(forms.rules_from(form)), form.get("odds") == "hidden"
    try:
        table = await database(request).write(_move, form, rules, owner, not hidden)
    except (OutOfTurn, NotFound) as refusal:
        # Another tab moved first, or the game was erased: show things as they stand.
        table, status = await database(request).read(_resume, rules, owner, form.get("game")), refusal.status
    if render.is_partial(request):
        return render.page(request, "play/table.html", status, **_context(table, hidden))
    game_id = table.record.id if table.record else None
    return render.redirect(request, forms.link("/", table.rules, odds="hidden" * hidden, game=game_id))


def _autoplay(rules: Rules, name: str, seed: int) -> Plot:
    picks, plan = pick_weights(rules, None), read_strategy(name).plan(rules)
    run, exact = simulate(rules, picks, plan, _AUTOPLAY_GAMES, seed), exact_win(rules, picks, plan, 300_000)
    return runs.convergence(run, exact, STRATEGY_NAMES[name], name.replace("best", "accent"))


@router.get("/autoplay")
async def autoplay(request: Request) -> Response:
    """Simulated, so none of it is stored."""
    form, chart, message = forms.query(request), None, None
    rules, name = forms.rules_from(form), form.choice("strategy", "switch", "stay", "best")
    try:
        chart = await analyst(request).run(_autoplay, rules, name, secrets.randbits(32))
    except Refusal as refusal:
        message = refusal.message
    template = "play/autoplay.html" if render.is_partial(request) else "play/autoplay_page.html"
    return render.page(request, template, rules=rules, chart=chart, message=message)


@router.get("/docs")
async def api_reference(request: Request) -> Response:
    return render.page(request, "docs.html")
