"""What each way of playing wins."""

from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import Any

from app.core import observations
from app.core.analysis import ALWAYS_EXACT_DOORS, Analysis, analyse, exact_win
from app.core.chance import Chance
from app.core.errors import Invalid, TooMuchWork
from app.core.numbers import ONE, ZERO
from app.core.rules import PRESETS, Rules, Weights
from app.core.spec import with_host
from app.core.strategy import pick_weights, read_pick, read_strategy
from app.core.walk import Walk
from app.core.work import REQUEST_STEPS, allowance
from app.pages import formats as f
from app.pages import words
from app.pages.charts import Bar, Bars, Cell, Figure, Plot, Series, Table, share_axis
from app.pages.forms import Form

_NAMES = {"stay": "Stay", "switch": "Switch", "best": "Best play", "plan": "Your plan"}
_SIDE_STEPS = 30_000  # for each of the many small figures
_MOST_PLAN_STAGES = 4


def build(rules: Rules, form: Form) -> dict[str, Any]:
    pick = form.read("pick", read_pick, "1")
    plan = form.read("plan", read_strategy) if form.get("plan") else None
    found, picks = analyse(rules, pick, plan), pick_weights(rules, pick)
    names = {name: label for name, label in _NAMES.items() if plan or name != "plan"}
    shown: dict[str, Figure | None] = {
        "wins": _wins(found, names),
        "strategies": _table(found, names),
        "best-door": _best_doors(rules, next(iter(picks))),
        "plans": _plans(rules, picks) if 1 < rules.stages <= _MOST_PLAN_STAGES else None,
        "mixed": _mixed(rules, picks),
        "hosts": _hosts(rules, pick, found),
    }
    notes = {_NAMES[name]: note for name, note in found.notes.items() if name in _NAMES}
    return {"found": found, "notes": notes, "figures": {name: each for name, each in shown.items() if each}}


def _wins(found: Analysis, names: dict[str, str]) -> Bars:
    tones = {"best": "accent", "plan": "third"}
    bars = [Bar(label, getattr(found.win, name), tones.get(name, name)) for name, label in names.items()]
    title = f"Over all games, staying wins {f.chance(found.win.stay)} and switching {f.chance(found.win.switch)}"
    return Bars(title, bars, "Chance of winning, over all games")


def _table(found: Analysis, names: dict[str, str]) -> Table:
    parts = (found.win, found.win_given_offer, found.win_given_decision, found.spoiled_by_strategy)
    rows = [[label, *(getattr(part, name) for part in parts)] for name, label in names.items()]
    columns = ["Strategy", "Wins, all games", "Given an offer", "Given an offer and no car shown", "Spoiled"]
    return Table(
        "Over all games, and given an offer",
        columns,
        rows,
        f"Share of games with no offer: {f.chance(found.no_offer)}.",
    )


def _best_doors(rules: Rules, pick: int) -> Table | None:
    found, more = observations.first_few(rules, pick, 12)
    if not found or (rules.stages > 1 and rules.doors > ALWAYS_EXACT_DOORS):
        return None
    try:
        with allowance(REQUEST_STEPS, TooMuchWork("")):
            walk = Walk(rules, None) if rules.stages > 1 else None
            doors = [(walk.best_door(each.seen),) if walk and each.seen else each.likeliest for each in found]
    except TooMuchWork:
        return None
    rows: list[list[Cell]] = []
    for each, best in zip(found, doors, strict=True):
        assert each.seen
        move = (
            "stay"
            if best == (pick,)
            else f"{'stay, or ' * (pick in best)}{f.doors([d for d in best if d != pick], 'or')}"
        )
        evidence = Chance.of(each.evidence, each.likelihoods.exact)
        rows.append([opened_name(each.seen.opened), evidence, move, each.chances[best[0] - 1]])
    title = f"Best play after picking door {pick}{', first stage' * bool(walk)}"
    columns = ["He opens", "How often", "Best move", "That door’s chance now"]
    return Table(title, columns, rows, "Only the first few cases are listed." * more)


def opened_name(opened: tuple[int, ...]) -> str:
    return ", ".join(map(str, opened)) if len(opened) <= 8 else f"{opened[0]}, …, {opened[-2]}, {opened[-1]}"


def _plans(rules: Rules, picks: dict[int, int]) -> Table:
    wins = {plan: exact_win(rules, picks, plan, _SIDE_STEPS) for plan in product((ONE, ZERO), repeat=rules.stages)}
    ranked = sorted(wins.items(), key=lambda item: -item[1].value if item[1] else 0)
    rows = [(", ".join("stay" if stay else "switch" for stay in plan), win) for plan, win in ranked]
    return Table(
        "Every plan, best first",
        ["Plan", "Wins, all games"],
        rows,
        "A dash would cost too much." * (None in wins.values()),
    )


def _mixed(rules: Rules, picks: dict[int, int]) -> Plot | None:
    steps = 1 if rules.stages == 1 else 8  # in one stage the line is straight
    stays = [Fraction(step, steps) for step in range(steps + 1)]
    wins = [exact_win(rules, picks, (stay,) * rules.stages, _SIDE_STEPS) for stay in stays]
    points = [(float(stay), win.value) for stay, win in zip(stays, wins, strict=True) if win]
    if len(points) < len(stays):
        return None
    title = f"From {f.chance(wins[0])} for always switching to {f.chance(wins[-1])} for always staying"
    note = f"The line joins {len(stays)} exact points. A mix can beat both ends." * (rules.stages > 1)
    across, up = share_axis("Chance of staying at each decision"), share_axis("Wins, all games")
    return Plot(title, across, up, [Series("Wins", points)], note, tall=8)


def _hosts(rules: Rules, pick: int | Weights, own: Analysis) -> Table:
    rows: list[list[Cell]] = []
    for name, host in PRESETS.items():
        with suppress(Invalid):
            other = with_host(rules, host)
            each = own if other == rules else analyse(other, pick, steps=_SIDE_STEPS)
            wins = [each.win.stay, each.win.switch, each.win.best]
            rows.append([words.HOSTS[name][0], *wins, each.win_given_decision.switch, each.no_offer, each.spoiled])
    columns = ["Host", "Stay", "Switch", "Best play", "Switch, given a choice", "No offer", "Spoiled"]
    note = "Stay, switch and best play are over all games."
    note += " For a dash, choose that host to give it more time." * any(None in row for row in rows)
    return Table("Every preset host on these doors", columns, rows, note)
