"""The statistics page, and a visitor's own history."""

from dataclasses import dataclass
from typing import cast

from fastapi import Request
from starlette.responses import Response

from app.core.errors import Invalid
from app.core.rules import CLASSIC, Rules
from app.pages import formats as f
from app.pages import forms, render
from app.pages.charts import Bar, Bars, Figure, Table
from app.pages.figures import outcomes
from app.play import history, solo, stats
from app.play.records import Source
from app.play.stats import RulesStats
from app.play.tally import Breakdown
from app.store.transaction import Transaction
from app.web import downloads
from app.web.services import database, services

router = render.page_router()


@dataclass(frozen=True)
class _Choice:
    scope: str
    mine: bool
    source: Source
    rules: Rules | None
    skip: int


def _choice(request: Request) -> _Choice:
    form = forms.query(request)
    mine, source = form.choice("who", "everyone", "me") == "me", cast(Source, form.choice("source", "browser", "api"))
    rules = forms.rules_from(form) if form.has_any((*forms.RULE_FIELDS, "rules")) else None
    scope = (render.visitor(request) or "nobody") if mine else stats.EVERYONE
    return _Choice(scope, mine, source, rules, form.whole("skip", 0, 10**9, 0))


def _load(tx: Transaction, choice: _Choice) -> dict[str, object]:
    played = stats.most_played(tx, choice.scope, choice.source, choice.skip)
    rules = choice.rules or (played[0][0] if played else CLASSIC)
    found = stats.for_rules(tx, choice.scope, rules)
    results = found.browser if choice.source == "browser" else found.api
    return {
        "choice": choice,
        "played": played,
        "more": choice.skip + stats.PAGE if len(played) == stats.PAGE else None,
        "totals": {source: stats.games_played(tx, choice.scope, source=source) for source in ("browser", "api")},
        "rules": rules,
        "results": results,
        "figures": _figures(found, results, choice.source) if results.games else [],
    }


def _figures(found: RulesStats, results: Breakdown, source: Source) -> list[Figure]:
    shown: list[Figure] = [outcomes.stay_against_switch(results)]
    shown += [outcomes.both_ways(results)] if results.if_stayed.games else []
    shown += [outcomes.switching(results.switching)] if results.switching else []
    shown += [_with_and_without_odds(found)] if source == "browser" and results.if_stayed.games else []
    shown += [outcomes.plans(results)] if results.plans else []
    lines = {
        "Stayed": results.stay,
        "Switched": results.switch,
        "Forced to move": results.forced,
        "No offer": results.no_offer,
        "Spoiled": results.spoiled,
    }
    rows = [(name, line.games, line.wins, line.rate, line.expected) for name, line in lines.items()]
    note = "Exact is the mean chance, given what was seen, of the door that was chosen in these same games."
    return [*shown, Table("Every outcome", ["Outcome", "Games", "Won", "Rate (95%)", "Exact"], rows, note)]


def _with_and_without_odds(found: RulesStats) -> Bars:
    bars, findings = [], []
    for label, part in (("showing", found.odds_shown), ("hidden", found.odds_hidden)):
        rate = part.switch_share
        text = f"{part.switch.games:,} of {part.if_stayed.games:,}" if rate else "no games yet"
        bars.append(Bar(f"Odds {label}", rate, "switch", text=text))
        findings += [f"{f.percent(rate.value, 0)} with the odds {label}"] if rate else []
    return Bars(f"Switching: {', '.join(findings)}", bars, "Decisions to switch")


@router.get("/stats")
async def statistics(request: Request) -> Response:
    context = await database(request).read(_load, _choice(request))
    return render.welcome(request, render.page(request, "stats/page.html", query=request.url.query, **context))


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
    return downloads.csv_file(request, history.sheet(render.visitor(request) or "nobody"), "monty-history.csv")


@router.post("/stats/erase")
async def erase_history(request: Request) -> Response:
    if not (await forms.posted(request)).ticked("sure"):
        raise Invalid("Tick the box to confirm. Nothing was erased.")
    if owner := render.visitor(request):
        await solo.erase(database(request), owner)
    return render.redirect(request, "/stats?who=me")
