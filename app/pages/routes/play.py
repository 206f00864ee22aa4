"""The game page."""

from typing import NamedTuple

from fastapi import Request
from starlette.responses import Response

from app.core.errors import Invalid, NotFound, OutOfTurn
from app.core.posterior import check_playable
from app.core.rules import PRESETS, Rules
from app.core.spec import with_host
from app.pages import forms, render
from app.pages.forms import Form
from app.pages.game import moves, table
from app.pages.game.table import Sitter, Table
from app.play import solo
from app.store.tokens import new_key
from app.web.services import database

router = render.page_router()
_GONE = "That game is no longer here. It may have been erased, so here is a new one."


class _HostCard(NamedTuple):
    preset: str
    rules: Rules
    obstacle: str  # why this host cannot have the doors on the table


def _host_card(rules: Rules, preset: str) -> _HostCard:
    try:
        return _HostCard(preset, check_playable(with_host(rules, PRESETS[preset])), "")
    except Invalid as error:
        return _HostCard(preset, Rules(host=PRESETS[preset]), error.message)


def _sitter(request: Request, form: Form) -> Sitter:
    token = request.cookies.get("visitor")
    choice = form.get("odds") or request.cookies.get("odds")
    return Sitter(token or new_key(), request.cookies.get("deck", ""), bool(token), choice == "hidden")


def _remember(request: Request, response: Response, sitter: Sitter, form: Form) -> Response:
    if form.get("odds"):
        render.set_cookie(request, response, "odds", "hidden" if sitter.hides_odds else "")
    return render.set_cookie(request, response, "visitor", sitter.token)


async def _show(request: Request, now: Table, sitter: Sitter, form: Form, status: int, notice: str = "") -> Response:
    if now.record and table.shows_odds_first_time(now, sitter):
        await database(request).write(solo.note_odds_shown, now.record.id)
    context = table.context(now, sitter)
    if not render.is_partial(request):
        rules = now.game.rules
        context["form"] = Form(forms.rules_values(rules))
        context["cards"] = [_host_card(rules, preset) for preset in PRESETS]
    response = render.live(request, "play/table.html", "play/page.html", status, notice=notice, **context)
    return _remember(request, response, sitter, form)


@router.get("/")
async def game_page(request: Request) -> Response:
    form = forms.query(request)
    sitter = _sitter(request, form)
    try:
        rules = forms.playable_spelt_out(form)
    except Invalid as error:
        return render.page(request, "play/refused.html", 422, form=form.note(error))
    if form.get("apply"):
        return _remember(request, render.redirect(request, forms.link("/", rules)), sitter, form)
    now = await database(request).read(table.look, sitter, rules, form.get("game"))
    return await _show(request, now, sitter, form, 200)


async def _make_move(request: Request, sitter: Sitter, rules: Rules, form: Form) -> tuple[Table, str]:
    move = moves.read_move(form)
    if game_id := form.get("game"):
        now = await database(request).write(table.move, sitter, game_id, move)
    else:
        now = await database(request).write(table.start, sitter, rules, form.key, move)
    return now, moves.OVERTAKEN if moves.was_overtaken(now.game, move) else ""


@router.post("/play")
async def play(request: Request) -> Response:
    """A move or, with no door, a change to whether the odds are shown."""
    form = await forms.posted(request)
    sitter = _sitter(request, form)
    rules = forms.playable_rules_from(form)
    now = None
    status = 200
    notice = ""
    try:
        if "door" in form.values:
            now, notice = await _make_move(request, sitter, rules, form)
    except (OutOfTurn, Invalid, NotFound) as refusal:
        status = refusal.status
        notice = _GONE if isinstance(refusal, NotFound) else moves.refused(refusal)
    if now is None:
        game_id = form.get("game") or solo.game_id(form.get("key"))
        now = await database(request).read(table.look, sitter, rules, game_id)
    if render.is_partial(request) or notice:
        return await _show(request, now, sitter, form, status, notice)
    return _remember(request, render.redirect(request, table.address(now, sitter)), sitter, form)
