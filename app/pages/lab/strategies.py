"""What each way of playing wins."""

from fractions import Fraction
from itertools import product
from typing import Any

from app.core.analysis import ALWAYS_EXACT_DOORS, Analysis, analyse, exact_win
from app.core.errors import Invalid, TooMuchWork
from app.core.numbers import ONE, ZERO
from app.core.posterior import Posterior
from app.core.rules import PRESETS, Doors, Rules
from app.core.spec import with_host
from app.core.strategy import Plan, read_strategy
from app.core.walk import Walk
from app.core.work import REQUEST_STEPS, allowance
from app.pages.charts.shapes import Bar, Bars, Cells, Figure, Plot, Series, Table, in_words, share_axis
from app.pages.forms import Form
from app.pages.lab import first_pick, openings
from app.pages.lab.first_pick import FirstPick
from app.pages.wording import formats as f
from app.pages.wording import lab_phrases as phrases
from app.pages.wording import words

_NAMES = {"stay": "Stay", "switch": "Switch", "best": "Best play", "plan": "Your plan"}
_TONES = {"stay": "stay", "switch": "switch", "best": "accent", "plan": "third"}
_SIDE_STEPS = 30_000  # for each of the many small figures
_MOST_PLAN_STAGES = 4
_MIXES = 8


def build(rules: Rules, form: Form) -> dict[str, Any]:
    pick = first_pick.read(rules, form)
    names = dict(_NAMES)
    plan = None
    if form.get("plan"):
        plan = form.read("plan", read_strategy)
    else:
        del names["plan"]

    found = analyse(rules, pick.given, plan)
    figures: dict[str, Figure] = {
        "wins": _wins(rules, pick, found, names),
        "best-door": _best_doors(rules, pick.door),
        "strategies": _given_an_offer(pick, found, names),
    }
    if rules.stages > 1:
        figures["plans"] = _plans(rules, pick)
    figures["mixed"] = _mixed(rules, pick)
    figures["hosts"] = _hosts(rules, pick, found)

    notes = [f"{_NAMES[name]}: {note}" for name, note in found.notes.items() if name in _NAMES]
    return {"cost_notes": notes, "figures": figures}


def _wins(rules: Rules, pick: FirstPick, found: Analysis, names: dict[str, str]) -> Bars:
    bars = []
    for name, label in names.items():
        win = getattr(found.win, name)
        bars.append(Bar(label, win, _TONES[name], text=phrases.share(win)))

    staying = phrases.wins("staying", found.win.stay)
    switching = phrases.wins("switching", found.win.switch)
    notes = []
    if pick.is_random:
        notes.append(pick.assumed)
    if not rules.symmetric:
        notes.append("Best play starts from that pick too. Another first pick may win more, or less.")
    title = f"{pick.opening}, over all games, {staying} and {switching}"
    return Bars(title, bars, "Chance of winning, over all games", " ".join(notes))


def _given_an_offer(pick: FirstPick, found: Analysis, names: dict[str, str]) -> Table:
    parts = (found.win, found.win_given_offer, found.win_given_decision, found.spoiled_by_strategy)
    table = Table(
        "Wins over all games, and given an offer",
        ["Strategy", "Wins, all games", "Given an offer", "Given an offer and no car shown", "Spoiled"],
        [[label, *(getattr(part, name) for part in parts)] for name, label in names.items()],
        f"{pick.assumed} Share of games with no offer: {phrases.share(found.no_offer)}.",
    )
    never_spoiled = not any(each and each.value for each in vars(found.spoiled_by_strategy).values())
    if found.no_offer.exact == "0" and never_spoiled and found.win == found.win_given_decision:
        table.summary = "They are the same here: an offer always comes, and no car is shown."
    return table


def _best_doors(rules: Rules, pick: int) -> Table:
    title = f"Best play after picking door {pick}"
    if rules.stages > 1:
        title = f"Best play in the first stage, after picking door {pick}"
    if rules.stages > 1 and rules.doors > ALWAYS_EXACT_DOORS:
        return in_words(title, f"In a game in stages, this is listed for up to {ALWAYS_EXACT_DOORS} doors.")

    listed = openings.listed(rules, pick)
    if not listed.cases:
        return in_words(title, listed.note)
    try:
        best_doors = _best_after(rules, listed.cases)
    except TooMuchWork:
        return in_words(title, f"This is {phrases.TOO_COSTLY}. Use fewer doors or stages.")

    rows: list[Cells] = [
        [openings.name(case), openings.how_often(case), _move(pick, best), case.chances[best[0] - 1]]
        for case, best in zip(listed.cases, best_doors, strict=True)
    ]
    return Table(title, ["He opens", "How often", "Best move", "That door’s chance now"], rows, listed.note)


def _best_after(rules: Rules, cases: list[Posterior]) -> list[Doors]:
    """With more stages to come, the likeliest door need not be the best to hold."""
    if rules.stages == 1:
        return [case.likeliest for case in cases]
    with allowance(REQUEST_STEPS, TooMuchWork("")):
        walk = Walk(rules, None)
        return [(walk.best_door(case.seen),) for case in cases if case.seen]


def _move(pick: int, best: Doors) -> str:
    others = [door for door in best if door != pick]
    if not others:
        return "stay"
    if pick in best:
        return f"stay, or {f.doors(others, 'or')}"
    return f.doors(others, "or")


def _plans(rules: Rules, pick: FirstPick) -> Table:
    title = "What each plan wins, best first"
    if rules.stages > _MOST_PLAN_STAGES:
        return in_words(title, f"Plans are listed for up to {_MOST_PLAN_STAGES} stages. Type one to see what it wins.")

    plans = product((ONE, ZERO), repeat=rules.stages)
    wins = {plan: exact_win(rules, pick.weights, plan, _SIDE_STEPS) for plan in plans}
    ranked = sorted(wins.items(), key=lambda item: item[1].value if item[1] else -1, reverse=True)
    note = pick.assumed
    if None in wins.values():
        note = f"{pick.assumed} A dash is {phrases.TOO_COSTLY} here: type that plan to give it more time."
    return Table(title, ["Plan", "Wins, all games"], [(_plan_name(plan), win) for plan, win in ranked], note)


def _plan_name(plan: Plan) -> str:
    return ", ".join("stay" if stay else "switch" for stay in plan)


def _mixed(rules: Rules, pick: FirstPick) -> Plot | Table:
    steps = _MIXES
    note = f"{pick.assumed} The line joins {_MIXES + 1} exact points."
    if rules.stages == 1:
        steps = 1  # the line is straight
        note = pick.assumed

    stays = [Fraction(step, steps) for step in range(steps + 1)]
    wins = [exact_win(rules, pick.weights, (stay,) * rules.stages, _SIDE_STEPS) for stay in stays]
    if None in wins:
        return in_words(
            "Mixing staying and switching",
            f"The whole line is {phrases.TOO_COSTLY}. Type a chance of staying as your plan to see one point.",
        )

    switching = phrases.wins("pure switching", wins[0])
    staying = phrases.wins("pure staying", wins[-1])
    points = [(float(stay), win.value) for stay, win in zip(stays, wins, strict=True) if win]
    return Plot(
        f"Mixing the two: over all games, {switching} and {staying}",
        share_axis("Chance of staying at each decision"),
        share_axis("Wins, all games"),
        [Series("Wins", points)],
        note,
        tall=8,
    )


def _hosts(rules: Rules, pick: FirstPick, own: Analysis) -> Table:
    rows: list[Cells] = []
    notes = [pick.assumed, "Stay, switch and best play are wins over all games."]
    has_gaps = False
    for name, host in PRESETS.items():
        label = words.HOST_NAMES[name]
        try:
            other = with_host(rules, host)
            found = own if other == rules else analyse(other, pick.given, steps=_SIDE_STEPS)
        except Invalid:
            notes.append(f"“{label}” is left out, since he cannot be worked out for these rules.")
            continue
        wins = [found.win.stay, found.win.switch, found.win.best]
        has_gaps = has_gaps or None in wins
        rows.append([label, *wins, found.win_given_decision.switch, found.no_offer, found.spoiled])

    if has_gaps:
        notes.append("For a dash among them, choose that host to give it more time.")
    columns = ["Host", "Stay", "Switch", "Best play", "Switch, given a choice", "No offer", "Spoiled, if you stay"]
    return Table("What you win against each preset host", columns, rows, " ".join(notes))
