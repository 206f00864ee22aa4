"""The maximum-entropy host, the equilibrium, and best replies."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from typing import Any

from app.core import information, numbers
from app.core.analysis import analyse
from app.core.chance import Chance
from app.core.equilibrium import Equilibrium, equilibrium, held_to, least_telling, left_shut_evenly
from app.core.errors import TooMuchWork
from app.core.max_entropy import left_shut
from app.core.numbers import ZERO
from app.core.rules import MAX_DOORS, PRESETS, Rules
from app.pages.charts.shapes import Cell, Cells, Figure, Heat, Table
from app.pages.forms import Form
from app.pages.lab import first_pick
from app.pages.wording import formats as f
from app.pages.wording import lab_phrases as phrases

Stays = tuple[Fraction, ...]  # one chance of staying, or one for each door
_MOST_DOORS_LISTED = 12
_STEPS = 700_000
_GRID = 7
_DECIMAL_COMMA = re.compile(r"\d*,\d+\s*%?")
_STAY_OR_SWITCH_TWICE = re.compile(r"[01],[01]")


def build(rules: Rules, form: Form) -> dict[str, Any]:
    fixed = None
    notes = []
    if not form.ticked("free_pick"):
        given = first_pick.read(rules, form)
        fixed = given.door
        notes = given.one_door_notes

    found = equilibrium(rules, fixed, form.ticked("hides_car"), form.ticked("may_decline"))
    pick = fixed or max(rules.all_doors, key=lambda door: found.player.pick[door - 1].value)
    stays = form.read("stays", lambda text: read_stays(text, rules, pick))

    figures: dict[str, Figure] = {"equilibrium": _sides(rules, found), "hosts": _two_hosts(rules, pick)}
    if rules.doors == 3:
        figures |= _heat_maps(rules, pick)
    return {
        "headline": _headline(found, fixed),
        "found": found,
        "host": _host_summary(found),
        "advice": _advice(rules, form),
        "replies": _replies(rules, pick, stays),
        "replies_assume": f"Wins over all games, with door {pick} picked first and the car placed by the prior.",
        "player": _player(rules, pick, stays),
        "notes": notes,
        "figures": figures,
    }


def read_stays(text: str, rules: Rules, pick: int) -> Stays:
    """One chance, one for each door that can open, or one for every door."""
    can_open = rules.doors - 1
    is_pair = can_open == 2 and _STAY_OR_SWITCH_TWICE.fullmatch(text)
    if _DECIMAL_COMMA.fullmatch(text) and not is_pair:
        return (numbers.probability(text),)

    stays = [numbers.probability(item) for item in numbers.listed(text, MAX_DOORS)]
    if len(stays) == can_open:
        stays.insert(pick - 1, ZERO)  # never used, since the pick stays shut
    if len(stays) not in (0, 1, rules.doors):
        raise ValueError(f"Give one chance of staying, or {can_open}: one for each door that he can open, in order.")
    return tuple(stays)


def _headline(found: Equilibrium, fixed: int | None) -> str:
    value = phrases.share(found.value)
    if fixed is None:
        return f"With a free first pick, the player can secure a winning chance of {value}"
    return f"With door {fixed} picked first, the player can secure a winning chance of {value}"


def _host_summary(found: Equilibrium) -> str:
    if found.host.bias is None:
        return found.host.summary
    return f"{found.host.summary} That is a bias of q = {phrases.bias(found.host.bias)}."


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

    best = analyse(rules, pick, steps=_STEPS).win.best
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


def _sides(rules: Rules, found: Equilibrium) -> Table:
    columns = {"Picked": found.player.pick, "Hides the car": found.host.car}
    if found.host.leaves_shut:
        columns["Left shut if the pick is right"] = found.host.leaves_shut

    rows: list[list[Cell]] = [
        [f"Door {door}", *(chances[door - 1] for chances in columns.values())] for door in rules.all_doors
    ]
    return Table("The equilibrium’s chances, door by door", ["Door", *columns], rows)


def _two_hosts(rules: Rules, pick: int) -> Table:
    discreet = analyse(least_telling(rules), pick, steps=_STEPS)
    coin = analyse(replace(rules, host=PRESETS["classic"]), pick, steps=_STEPS)
    value = equilibrium(rules, pick).value
    rows: list[Cells] = [
        ("Best play wins", value, coin.win.best),
        ("Doubt left (bits)", discreet.conditional_entropy_bits, coin.conditional_entropy_bits),
    ]

    shut = left_shut(rules, pick)
    evenly = left_shut_evenly(rules)
    others = [door for door in rules.all_doors if door != pick]
    for door in others[:_MOST_DOORS_LISTED]:
        rows.append((f"Leaves door {door} shut", Chance.of(shut[door - 1]), Chance.of(evenly)))

    notes = [f"The first pick is door {pick}. The door rows are for games with the car behind it."]
    if len(others) > _MOST_DOORS_LISTED:
        notes.append(f"The first {_MOST_DOORS_LISTED} of the {len(others):,} other doors are listed.")
    if any(None in row for row in rows):
        notes.append(f"A dash is {phrases.TOO_COSTLY}.")

    title = "The maximum-entropy host beside the coin-flip host"
    table = Table(title, ["Figure", "Maximum entropy", "Coin flip"], rows, " ".join(notes))
    if all(shut[door - 1] == evenly for door in others):
        best_play = phrases.wins("best play", value)
        table.summary = f"With door {pick} picked first they are the same host, and {best_play}."
    return table


def _heat_maps(rules: Rules, pick: int) -> dict[str, Heat]:
    grids = information.win_grid(rules, pick, _GRID)
    return {"picture": _ignoring(rules, pick, grids["any"]), "reacting": _reacting(pick, grids["lower"])}


def _ignoring(rules: Rules, pick: int, wins: list[list[float]]) -> Heat:
    """Its columns are always equal, which is the point."""
    own = rules.prior_of(pick)
    staying = phrases.wins("staying", Chance.of(own))
    switching = phrases.wins("switching", Chance.of(1 - own))
    return Heat(
        "Ignore which door opens, and his bias cannot change your chance of winning",
        wins,
        "Host’s bias q",
        "Chance of staying",
        f"Wins, in percent, with door {pick} picked first.",
        summary=f"With door {pick} picked first and an offer in every game, {staying} and {switching} at any bias.",
    )


def _reacting(pick: int, wins: list[list[float]]) -> Heat:
    lower, higher = (door for door in (1, 2, 3) if door != pick)
    least = f.percent(min(map(min, wins)), 0)
    most = f.percent(max(map(max, wins)), 0)
    habit = f"With door {pick} picked first, you treat doors {lower} and {higher} in opposite ways."
    heat = Heat(
        f"React to which door opens, and you win from {least} to {most} of games",
        wins,
        "Host’s bias q",
        f"Chance of staying after door {lower}, and of switching after door {higher}",
        f"Wins, in percent, with door {pick} picked first and an offer in every game.",
    )
    if least == most:
        heat.title = f"React to which door opens, and you win {most} of games"
    if all(math.isclose(min(row), max(row)) for row in wins):
        heat.summary = f"{habit} His bias makes no difference."
    return heat
