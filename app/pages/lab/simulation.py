"""Seeded simulation beside the exact answer."""

from typing import Any

from app.core.analysis import exact_win, wins_by_first_door
from app.core.chance import Chance
from app.core.rules import Rules
from app.core.simulation import MAX_GAMES, Simulation, simulate
from app.core.strategy import BEST, STAY, SWITCH, read_strategy
from app.pages.charts import runs
from app.pages.charts.shapes import Bar, Bars, Cells, Figure, Table
from app.pages.forms import Form
from app.pages.lab import first_pick
from app.pages.lab.first_pick import FirstPick
from app.pages.wording import formats as f
from app.pages.wording import lab_phrases as phrases

MAX_SEED = 2**64 - 1
_NAMES = {STAY: "always staying", SWITCH: "always switching", BEST: "best play"}
_TONES = {STAY: "stay", SWITCH: "switch"}
_MOST_BARS = 10
_EXACT_STEPS = 400_000
_BY_DOOR_STEPS = 30_000


def build(rules: Rules, form: Form) -> dict[str, Any]:
    strategy = form.read("strategy", read_strategy, "switch")
    games = form.whole("games", 1, MAX_GAMES, 10_000)
    pick = first_pick.read(rules, form)
    seed = form.whole("seed", 0, MAX_SEED, 1)

    plan = strategy.plan(rules)
    run = simulate(rules, pick.weights, plan, games, seed)
    exact = exact_win(rules, pick.weights, plan, _EXACT_STEPS)
    name = _NAMES.get(strategy, "your plan")
    tone = _TONES.get(strategy, "accent")

    figures: dict[str, Figure] = {"convergence": runs.convergence(run, exact, name, tone, pick.assumed)}
    if run.by_first_opened:
        by_door = wins_by_first_door(rules, pick.weights, plan, _BY_DOOR_STEPS)
        figures["observations"] = _bars(run, by_door, pick, name, tone)
        figures["counts"] = _counts(run, by_door, pick)
    return {"facts": _facts(run, exact), "figures": figures}


def _facts(run: Simulation, exact: Chance | None) -> dict[str, str]:
    facts = {"Games won": f"{run.wins:,} of {run.games:,}", "Exact chance of winning": phrases.share(exact)}
    if run.no_offer:
        facts["Games with no offer"] = f"{run.no_offer:,}"
    if run.spoiled:
        facts["Games spoiled"] = f"{run.spoiled:,}"
    return facts


def _bars(run: Simulation, exact: dict[int, Chance], pick: FirstPick, name: str, tone: str) -> Bars:
    bars = [
        Bar(
            f"Door {first.door} opened first",
            Chance.estimate(first.wins, first.games),
            tone,
            exact.get(first.door),
            f"{first.wins:,} of {first.games:,}",
        )
        for first in run.by_first_opened[:_MOST_BARS]
    ]
    notes = [pick.assumed]
    if run.spoiled:
        notes.append("Spoiled games count as losses.")
    if len(run.by_first_opened) > _MOST_BARS:
        doors = len(run.by_first_opened)
        notes.append(f"The first {_MOST_BARS} of {doors:,} doors are drawn. The table of counts has them all.")
    return Bars(_finding(run, name), bars, "Games won", " ".join(notes))


def _finding(run: Simulation, name: str) -> str:
    rates = [first.wins / first.games for first in run.by_first_opened]
    least = f.percent(min(rates))
    most = f.percent(max(rates))
    if len(rates) == 1:
        return f"When door {run.by_first_opened[0].door} opened first, {name} won {most} of the games"
    if least == most:
        return f"Whichever door opened first, {name} won {most} of the games"
    return f"By the door that opened first, {name} won from {least} to {most} of the games"


def _counts(run: Simulation, exact: dict[int, Chance], pick: FirstPick) -> Table:
    rows: list[Cells] = [
        [f"Door {first.door}", first.games, first.wins, Chance.estimate(first.wins, first.games), exact.get(first.door)]
        for first in run.by_first_opened
    ]
    note = pick.assumed
    if not exact:
        note = f"{pick.assumed} The exact chance for each door is {phrases.TOO_COSTLY}."
    columns = ["First opened", "Games", "Won", "Rate (95%)", "Exact"]
    return Table("Wins by the door that opened first", columns, rows, note)
