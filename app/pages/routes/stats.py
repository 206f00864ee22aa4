"""The statistics page, and a visitor's own history."""

from dataclasses import dataclass
from typing import Any, cast

from fastapi import Request
from starlette.responses import Response

from app.core.errors import Invalid
from app.core.posterior import check_playable
from app.core.rules import CLASSIC, Rules
from app.pages import forms, render
from app.pages.charts import outcomes
from app.pages.charts.shapes import Figure
from app.pages.wording import formats as f
from app.pages.wording import words
from app.play import history, matches, solo, stats
from app.play.records import Source
from app.play.stats import RulesStats
from app.play.tally import Breakdown
from app.store.transaction import Transaction
from app.web import downloads
from app.web.services import database, services

router = render.page_router()
_NOBODY = "nobody"  # the scope of a browser that keeps no cookies


@dataclass(frozen=True)
class _Choice:
    scope: str
    mine: bool
    source: Source
    rules: Rules | None
    skip: int

    def address(self, rules: Rules | None = None, **values: object) -> str:
        """The same people's games."""
        who = "me" if self.mine else None
        source = "api" if self.source == "api" else None
        return forms.link("/stats", rules, who=who, source=source, **values)


@dataclass(frozen=True)
class _Link:
    text: str
    address: str
    is_current: bool
    detail: str = ""


def _choice(request: Request) -> _Choice:
    form = forms.query(request)
    mine = form.choice("who", "everyone", "me") == "me"
    return _Choice(
        scope=_owner(request) if mine else stats.EVERYONE,
        mine=mine,
        source=cast(Source, form.choice("source", "browser", "api")),
        rules=forms.rules_from(form) if form.has_any((*forms.RULE_FIELDS, "rules")) else None,
        skip=form.whole("skip", 0, 10**9, 0),
    )


def _owner(request: Request) -> str:
    return render.visitor(request) or _NOBODY


def _whose_games(tx: Transaction, choice: _Choice) -> list[_Link]:
    """Only the games that this page follows are counted, so that no count goes stale."""

    def counted(name: str, source: Source) -> str:
        return f"{name} · {f.count(stats.games_played(tx, choice.scope, source=source), 'game')}"

    everyone = forms.link("/stats", choice.rules)
    mine = forms.link("/stats", choice.rules, who="me")
    programs = forms.link("/stats", choice.rules, source="api")
    if choice.mine:
        return [
            _Link("Everyone", everyone, False),
            _Link(counted("Mine", choice.source), mine, True),
            _Link("Programs (API)", programs, False),
        ]
    return [
        _Link(counted("Everyone", "browser"), everyone, choice.source == "browser"),
        _Link("Mine", mine, False),
        _Link(counted("Programs (API)", "api"), programs, choice.source == "api"),
    ]


def _rules_link(choice: _Choice, rules: Rules, games: int, is_current: bool) -> _Link:
    detail = f.count(games, "game")
    if not rules.host.preset:
        detail = f"{detail}. {words.story(rules)}"
    # The doors are named, since an address with no rules in it means the most played.
    return _Link(words.title(rules), choice.address(rules, doors=rules.doors), is_current, detail)


def _choices_made(choice: _Choice, found: RulesStats, results: Breakdown) -> list[Figure]:
    by_game = outcomes.own_switching if choice.mine else outcomes.switching
    by_odds = outcomes.own_with_and_without_odds if choice.mine else outcomes.with_and_without_odds
    if not results.switching:
        return []
    if choice.source == "api":
        return [by_game(results.switching)]
    return [by_game(results.switching), by_odds(found.odds_shown, found.odds_hidden)]


def _figures(choice: _Choice, found: RulesStats, results: Breakdown) -> list[Figure]:
    if not results.games:
        return []
    shown: list[Figure] = [outcomes.stay_against_switch(results)]
    if results.if_stayed.games:
        shown.append(outcomes.both_ways(results))
    shown += _choices_made(choice, found, results)
    if results.plans:
        shown.append(outcomes.plans(results))
    return [*shown, outcomes.every_outcome(results)]


def _is_playable(rules: Rules) -> bool:
    try:
        check_playable(rules)
    except Invalid:
        return False
    return True


def _load(tx: Transaction, choice: _Choice) -> dict[str, Any]:
    played = stats.most_played(tx, choice.scope, choice.source, choice.skip)
    rules = choice.rules or (played[0][0] if played else CLASSIC)
    found = stats.for_rules(tx, choice.scope, rules)
    results = found.browser if choice.source == "browser" else found.api

    rule_sets = [_rules_link(choice, each, games, each == rules) for each, games in played]
    has_others = choice.skip or not all(link.is_current for link in rule_sets)
    return {
        "whose_games": _whose_games(tx, choice),
        "rules": rules,
        "playable": _is_playable(rules),
        "games": results.games,
        "figures": _figures(choice, found, results),
        "rule_sets": rule_sets if has_others else [],
        "more": choice.address(skip=choice.skip + stats.PAGE) if len(played) == stats.PAGE else None,
    }


def _has_no_history(tx: Transaction, owner: str) -> bool:
    return not stats.games_played(tx, owner) and not matches.owned(tx, owner)


@router.get("/stats")
async def statistics(request: Request) -> Response:
    choice = _choice(request)
    context = await database(request).read(_load, choice)
    # The address outlives the news, so it is checked.
    erased = forms.query(request).ticked("erased") and await database(request).read(_has_no_history, _owner(request))
    page = render.page(request, "stats/page.html", query=request.url.query, mine=choice.mine, erased=erased, **context)
    return render.welcome(request, page)


@router.get("/stats/live")
async def live_statistics(request: Request) -> Response:
    choice = _choice(request)

    async def load() -> str:
        return render.html(request, "stats/live.html", **await database(request).read(_load, choice))

    if render.wants_stream(request):
        return services(request).hub.stream(choice.scope, choice, load, lambda snapshot: snapshot.value)
    return render.reply(await load())


@router.get("/stats/history.csv")
async def download_history(request: Request) -> Response:
    return downloads.csv_file(request, history.sheet(_owner(request)), "monty-history.csv")


@router.post("/stats/erase")
async def erase_history(request: Request) -> Response:
    if not (await forms.posted(request)).ticked("sure"):
        raise Invalid("Tick the box to confirm. Nothing was erased.")
    if owner := render.visitor(request):
        await solo.erase(database(request), owner)
    return render.new_deck(request, render.redirect(request, "/stats?who=me&erased=yes"))
