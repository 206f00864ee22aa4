"""What each way of playing wins."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from app.core import budgets
from app.core.analysis import ALWAYS_EXACT_DOORS, Analysis, analyse, exact_win
from app.core.chance import Chance
from app.core.errors import Invalid, TooMuchWork
from app.core.exact import ONE, ZERO
from app.core.posterior import Posterior
from app.core.rules import PRESETS, Doors, Rules
from app.core.spec import with_host
from app.core.strategy import Plan, read_strategy
from app.core.walk import Walk
from app.core.work import allowance
from app.pages.charts.shapes import Bar, Bars, Cells, Figure, Plot, Series, Table, in_words, share_axis
from app.pages.forms import Form
from app.pages.lab import first_pick, openings
from app.pages.lab.findings import Findings
from app.pages.lab.first_pick import FirstPick
from app.pages.wording import formats as f
from app.pages.wording import lab_phrases as phrases
from app.pages.wording.hosts import HOST_NAMES

FIELDS = ("pick", "plan")
_MOST_PLAN_STAGES = 4
_MIXES = 8


class _Way(NamedTuple):
    """A way of playing. `key` is its name in an analysis."""

    key: str
    label: str
    tone: str


_USUAL_WAYS = [_Way("stay", "Stay", "stay"), _Way("switch", "Switch", "switch"), _Way("best", "Best play", "accent")]
_OWN_WAY = _Way("plan", "Your plan", "third")


def build(rules: Rules, form: Form) -> Findings:
    pick = first_pick.read(rules, form)
    ways = _USUAL_WAYS
    plan = None
    if form.get("plan"):
        plan = form.read("plan", read_strategy)
        ways = [*_USUAL_WAYS, _OWN_WAY]

    analysis = analyse(rules, pick.given, plan)
    figures: dict[str, Figure] = {
        "wins": _wins(rules, pick, analysis, ways),
        "best-door": _best_doors(rules, pick.door),
        "strategies": _given_an_offer(pick, analysis, ways),
    }
    if rules.stages > 1:
        figures["plans"] = _plans(rules, pick)
    more_figures: dict[str, Figure] = {
        "mixed": _mixed(rules, pick),
        "hosts": _hosts(rules, pick, analysis),
    }

    labels = {way.key: way.label for way in ways}
    cost_notes = [f"{labels[key]}: {note}" for key, note in analysis.notes.items() if key in labels]
    return Findings(figures=figures, more_figures=more_figures, cost_notes=cost_notes)


def _wins(rules: Rules, pick: FirstPick, analysis: Analysis, ways: list[_Way]) -> Bars:
    bars = []
    for way in ways:
        win = getattr(analysis.win, way.key)
        bars.append(Bar(way.label, win, way.tone, text=phrases.share(win)))

    notes = []
    if pick.is_random:
        notes.append(pick.assumed)
    if not rules.symmetric:
        notes.append("Best play starts from that pick too. Another first pick may win more, or less.")
    return Bars(_wins_headline(pick, analysis), bars, "Chance of winning, over all games", " ".join(notes))


def _wins_headline(pick: FirstPick, analysis: Analysis) -> str:
    staying = phrases.wins("staying", analysis.win.stay)
    switching = phrases.wins("switching", analysis.win.switch)
    if pick.is_random:
        return f"With your random first pick, over all games, {staying} and {switching}"
    return f"With door {pick.door} picked first, over all games, {staying} and {switching}"


def _given_an_offer(pick: FirstPick, analysis: Analysis, ways: list[_Way]) -> Table:
    columns = {
        "Wins, all games": analysis.win,
        "Given an offer": analysis.win_given_offer,
        "Given an offer and no car shown": analysis.win_given_decision,
        "Spoiled": analysis.spoiled_by_strategy,
    }
    rows: list[Cells] = [[way.label, *(getattr(column, way.key) for column in columns.values())] for way in ways]
    note = f"{pick.assumed} Share of games with no offer: {phrases.share(analysis.no_offer)}."
    table = Table("Wins over all games, and given an offer", ["Strategy", *columns], rows, note)

    always_offers = f.is_impossible(analysis.no_offer)
    may_be_spoiled = any(chance and chance.value for chance in vars(analysis.spoiled_by_strategy).values())
    if always_offers and not may_be_spoiled and analysis.win == analysis.win_given_decision:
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
        return in_words(title, "This is too costly to work out. Use fewer doors or stages.")

    rows: list[Cells] = [
        [openings.name(case), openings.how_often(case), _move(pick, best), case.chances[best[0] - 1]]
        for case, best in zip(listed.cases, best_doors, strict=True)
    ]
    return Table(title, ["He opens", "How often", "Best move", "That door’s chance now"], rows, listed.note)


def _best_after(rules: Rules, cases: list[Posterior]) -> list[Doors]:
    """With more stages to come, the likeliest door need not be the best to hold."""
    if rules.stages == 1:
        return [case.likeliest for case in cases]
    with allowance(budgets.REQUEST, TooMuchWork("")):
        walk = Walk(rules, None)
        return [(walk.best_door(case.seen),) for case in cases if case.seen]


def _move(pick: int, best: Doors) -> str:
    others = [door for door in best if door != pick]
    if not others:
        return "stay"
    if pick in best:
        return f"stay, or {f.any_of_doors(others)}"
    return f.any_of_doors(others)


def _plans(rules: Rules, pick: FirstPick) -> Table:
    title = "What each plan wins, best first"
    if rules.stages > _MOST_PLAN_STAGES:
        return in_words(title, f"Plans are listed for up to {_MOST_PLAN_STAGES} stages. Type one to see what it wins.")

    plans = product((ONE, ZERO), repeat=rules.stages)
    wins = {plan: exact_win(rules, pick.weights, plan, budgets.LAB_SIDE_FIGURE) for plan in plans}
    best_first = sorted(wins, key=lambda plan: _rank(wins[plan]), reverse=True)
    rows: list[Cells] = [[_plan_name(plan), wins[plan]] for plan in best_first]

    notes = [pick.assumed]
    if None in wins.values():
        notes.append("A dash is too costly to work out here: type that plan to give it more time.")
    return Table(title, ["Plan", "Wins, all games"], rows, " ".join(notes))


def _rank(win: Chance | None) -> float:
    """One that is not known comes last."""
    if win is None:
        return -1
    return win.value


def _plan_name(plan: Plan) -> str:
    return ", ".join("stay" if stay else "switch" for stay in plan)


def _mixed(rules: Rules, pick: FirstPick) -> Plot | Table:
    """The chance of winning, against one chance of staying that is used at every decision."""
    steps = _MIXES
    note = f"{pick.assumed} The line joins {_MIXES + 1} exact points."
    if rules.stages == 1:
        steps = 1  # the line is straight
        note = pick.assumed

    stays = [Fraction(step, steps) for step in range(steps + 1)]
    wins = [exact_win(rules, pick.weights, (stay,) * rules.stages, budgets.LAB_SIDE_FIGURE) for stay in stays]
    if None in wins:
        return in_words(
            "Mixing staying and switching",
            "The whole line is too costly to work out. Type a chance of staying as your plan to see one point.",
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
        label = HOST_NAMES[name]
        try:
            his_rules = with_host(rules, host)
            analysis = own
            if his_rules != rules:
                analysis = analyse(his_rules, pick.given, steps=budgets.LAB_SIDE_FIGURE)
        except Invalid:
            notes.append(f"“{label}” is left out, since he cannot be worked out for these rules.")
            continue

        wins = [analysis.win.stay, analysis.win.switch, analysis.win.best]
        has_gaps = has_gaps or None in wins
        rows.append([label, *wins, analysis.win_given_decision.switch, analysis.no_offer, analysis.spoiled])

    if has_gaps:
        notes.append("For a dash among them, choose that host to give it more time.")
    columns = ["Host", "Stay", "Switch", "Best play", "Switch, given a choice", "No offer", "Spoiled, if you stay"]
    return Table("What you win against each preset host", columns, rows, " ".join(notes))
