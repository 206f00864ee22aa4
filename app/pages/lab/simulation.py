"""Seeded simulation beside the exact answer."""

from typing import Any

from app.core.analysis import exact_win, wins_by_first_door
from app.core.chance import Chance
from app.core.rules import Rules
from app.core.simulation import MAX_GAMES, simulate
from app.core.strategy import pick_weights, read_pick, read_strategy
from app.pages import formats as f
from app.pages.charts import Bar, Bars, Cell, Figure, Table
from app.pages.figures import runs
from app.pages.forms import Form
from app.pages.play import STRATEGY_NAMES

_MOST_BARS = 10


def build(rules: Rules, form: Form) -> dict[str, Any]:
    name, games = form.get("strategy", "switch").lower(), form.whole("games", 1, MAX_GAMES, 10_000)
    plan = form.read("strategy", read_strategy, "switch").plan(rules)
    picks = pick_weights(rules, form.read("pick", read_pick, "1"))
    run = simulate(rules, picks, plan, games, form.whole("seed", 0, 2**64 - 1, 1))
    exact, by_door = exact_win(rules, picks, plan, 400_000), wins_by_first_door(rules, picks, plan, 30_000)
    tone = name if name in ("stay", "switch") else "accent"
    rows: list[list[Cell]] = [
        [f"Door {each.door}", each.games, each.wins, Chance.estimate(each.wins, each.games), by_door.get(each.door)]
        for each in run.by_first_opened
    ]
    bars = [
        Bar(
            f"Door {each.door} first",
            Chance.estimate(each.wins, each.games),
            tone,
            by_door.get(each.door),
            f"{each.wins:,} of {each.games:,}",
        )
        for each in run.by_first_opened[:_MOST_BARS]
    ]
    shown: dict[str, Figure] = {
        "convergence": runs.convergence(run, exact, STRATEGY_NAMES.get(name, "your plan"), tone)
    }
    if bars:
        rates = [each.wins / each.games for each in run.by_first_opened]
        title = f"By the first door opened, it won from {f.percent(min(rates))} to {f.percent(max(rates))}"
        shown["observations"] = Bars(title, bars, "Games won", "Spoiled games count as losses.")
        shown["counts"] = Table(
            "Counts for each observation", ["First opened", "Games", "Won", "Rate (95%)", "Exact"], rows
        )
    facts = {
        "Wins": f"{run.wins:,}",
        "No offer": f"{run.no_offer:,}",
        "Spoiled": f"{run.spoiled:,}",
        "Exact chance": f.chance(exact),
    }
    return {"facts": facts, "figures": shown}
