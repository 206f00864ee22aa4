"""The maximum-entropy host, the equilibrium, and best replies."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from app.core import budgets, numbers
from app.core.analysis import analyse
from app.core.chance import Chance
from app.core.equilibrium import Equilibrium, equilibrium, held_to, least_telling, left_shut_evenly
from app.core.errors import TooMuchWork
from app.core.exact import ZERO
from app.core.max_entropy import left_shut
from app.core.rules import MAX_DOORS, PRESETS, Rules
from app.pages.charts import bias_maps
from app.pages.charts.shapes import Cell, Cells, Figure, Table
from app.pages.forms import Form
from app.pages.lab import first_pick
from app.pages.lab.findings import Findings
from app.pages.wording import formats as f
from app.pages.wording import lab_phrases as phrases

Stays = tuple[Fraction, ...]  # one chance of staying, or one for each door

FIELDS = ("pick", "stays", "free_pick", "hides_car", "may_decline")
_MOST_DOORS_LISTED = 12
_DECIMAL_COMMA = re.compile(r"\d*,\d+\s*%?")
_STAY_OR_SWITCH_TWICE = re.compile(r"[01],[01]")


@dataclass(kw_only=True)
class GameTheoryFindings(Findings):
    headline: str
    solution: Equilibrium
    host: str
    advice: str
    pick: int  # that the best replies assume
    replies: dict[str, str]
    player: str


def build(rules: Rules, form: Form) -> GameTheoryFindings:
    fixed_pick = None
    notes = []
    if not form.ticked("free_pick"):
        given = first_pick.read(rules, form)
        fixed_pick = given.door
        notes = given.one_door_notes

    solution = equilibrium(rules, fixed_pick, form.ticked("hides_car"), form.ticked("may_decline"))
    pick = fixed_pick or _favourite_pick(rules, solution)
    stays = form.read("stays", lambda text: read_stays(text, rules, pick))

    figures: dict[str, Figure] = {
        "equilibrium": _sides(rules, solution),
        "hosts": _two_hosts(rules, pick),
    }
    more_figures = bias_maps.heat_maps(rules, pick) if rules.doors == 3 else {}

    return GameTheoryFindings(
        headline=_headline(solution, fixed_pick),
        solution=solution,
        host=_host_summary(solution),
        advice=_advice(rules, form),
        pick=pick,
        replies=_replies(rules, pick, stays),
        player=_player(rules, pick, stays),
        figures=figures,
        more_figures=more_figures,
        notes=notes,
    )


def _favourite_pick(rules: Rules, solution: Equilibrium) -> int:
    return max(rules.all_doors, key=lambda door: solution.player.pick[door - 1].value)


def read_stays(text: str, rules: Rules, pick: int) -> Stays:
    """One chance, one for each door that can open, or one for every door."""
    can_open = rules.doors - 1
    # "0,5" is a half, but "1,0" is to stay after one door and switch after the other.
    is_pair = can_open == 2 and _STAY_OR_SWITCH_TWICE.fullmatch(text)
    if _DECIMAL_COMMA.fullmatch(text) and not is_pair:
        return (numbers.probability(text),)

    stays = [numbers.probability(item) for item in numbers.listed(text, MAX_DOORS)]
    if len(stays) == can_open:
        stays.insert(pick - 1, ZERO)  # never used, since the pick stays shut
    if len(stays) not in (0, 1, rules.doors):
        raise ValueError(f"Give one chance of staying, or {can_open}: one for each door that he can open, in order.")
    return tuple(stays)


def _headline(solution: Equilibrium, fixed_pick: int | None) -> str:
    value = phrases.share(solution.value)
    if fixed_pick is None:
        return f"With a free first pick, the player can secure a winning chance of {value}"
    return f"With door {fixed_pick} picked first, the player can secure a winning chance of {value}"


def _host_summary(solution: Equilibrium) -> str:
    if solution.host.bias is None:
        return solution.host.summary
    return f"{solution.host.summary} That is a bias of q = {phrases.bias(solution.host.bias)}."


def _advice(rules: Rules, form: Form) -> str:
    may_withhold = min(rules.host.offers_if_right, rules.host.offers_if_wrong) < 1
    if may_withhold and not form.ticked("may_decline"):
        return "Your host can withhold the offer. To let this one do so too, tick “The host may decline”."
    return ""


def _replies(rules: Rules, pick: int, stays: Stays) -> dict[str, str]:
    try:
        held = held_to(rules, pick, stays)
    except TooMuchWork:
        held = None

    best = analyse(rules, pick, steps=budgets.LAB_GAME_THEORY).win.best
    return {
        "Best play, against the host in your rules": phrases.share(best),
        "The player below, against a host who knows their habits and always offers": phrases.share(held),
    }


def _player(rules: Rules, pick: int, stays: Stays) -> str:
    """Says how the typed chances were read."""
    if not stays:
        return "The player makes that best play, stays on a tie, and switches after doors that should never open."
    if len(stays) == 1:
        return f"The player stays with chance {f.chance(stays[0])}, whichever door opens."

    cases = [f"{f.chance(stays[door - 1])} after door {door}" for door in rules.all_doors if door != pick]
    if len(cases) > _MOST_DOORS_LISTED:
        return "The player stays with the chance that you gave for the door that opens first."
    return f"By the door that opens first, the player stays with chance {f.series(cases)}."


def _sides(rules: Rules, solution: Equilibrium) -> Table:
    columns = {"Picked": solution.player.pick, "Hides the car": solution.host.car}
    if solution.host.leaves_shut:
        columns["Left shut if the pick is right"] = solution.host.leaves_shut

    rows: list[list[Cell]] = [
        [f"Door {door}", *(chances[door - 1] for chances in columns.values())] for door in rules.all_doors
    ]
    return Table("The equilibrium’s chances, door by door", ["Door", *columns], rows)


def _two_hosts(rules: Rules, pick: int) -> Table:
    discreet = analyse(least_telling(rules), pick, steps=budgets.LAB_GAME_THEORY)
    coin = analyse(replace(rules, host=PRESETS["classic"]), pick, steps=budgets.LAB_GAME_THEORY)
    value = equilibrium(rules, pick).value
    rows: list[Cells] = [
        ("Best play wins", value, coin.win.best),
        ("Doubt left (bits)", discreet.conditional_entropy_bits, coin.conditional_entropy_bits),
    ]

    shut = left_shut(rules, pick)
    evenly = left_shut_evenly(rules)
    others = [door for door in rules.all_doors if door != pick]
    listed = others[:_MOST_DOORS_LISTED]
    rows += [(f"Leaves door {door} shut", Chance.of(shut[door - 1]), Chance.of(evenly)) for door in listed]

    notes = [f"The first pick is door {pick}. The door rows are for games with the car behind it."]
    if len(others) > _MOST_DOORS_LISTED:
        notes.append(f"The first {_MOST_DOORS_LISTED} of the {len(others):,} other doors are listed.")
    if any(None in row for row in rows):
        notes.append("A dash is too costly to work out.")

    title = "The maximum-entropy host beside the coin-flip host"
    table = Table(title, ["Figure", "Maximum entropy", "Coin flip"], rows, " ".join(notes))
    if all(shut[door - 1] == evenly for door in others):
        best_play = phrases.wins("best play", value)
        table.summary = f"With door {pick} picked first they are the same host, and {best_play}."
    return table
