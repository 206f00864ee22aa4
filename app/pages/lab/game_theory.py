"""The maximum-entropy host, the equilibrium, and best replies."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from app.core import information, numbers
from app.core.analysis import analyse
from app.core.chance import Chance
from app.core.equilibrium import Equilibrium, equilibrium, held_to, least_telling, left_shut_evenly
from app.core.errors import TooMuchWork
from app.core.max_entropy import left_shut
from app.core.rules import MAX_DOORS, PRESETS, Rules
from app.pages import formats as f
from app.pages.charts import Cell, Cells, Figure, Heat, Table
from app.pages.forms import Form

_MOST_DOORS_LISTED = 12
_STEPS = 700_000


def build(rules: Rules, form: Form) -> dict[str, Any]:
    fixed = None if form.ticked("free_pick") else form.whole("pick", 1, MAX_DOORS, 1)
    found = equilibrium(rules, fixed, form.ticked("hides_car"), form.ticked("may_decline"))
    pick = fixed or max(rules.all_doors, key=lambda door: found.player.pick[door - 1].value)
    stays = form.read("stays", _stay_chances)
    try:
        held = f.both(held_to(rules, pick, stays))
    except TooMuchWork as error:
        held = error.message
    shown: dict[str, Figure] = {"equilibrium": _sides(rules, found), "hosts": _two_hosts(rules, pick)}
    if rules.doors == 3:
        grids, across = information.win_grid(rules, pick, 7), "Host’s bias q"
        lower = 2 if pick == 1 else 1
        wins = [win for row in grids["lower"] for win in row]
        title = f"React to which door opens, and you win from {f.percent(min(wins), 0)} to {f.percent(max(wins), 0)}"
        shown["picture"] = Heat(
            "Ignore which door opens, and his bias cannot matter",
            grids["any"],
            across,
            "Chance of staying",
            "Wins, in percent.",
        )
        note = "Wins, in percent. After the other door the player does the opposite."
        shown["reacting"] = Heat(title, grids["lower"], across, f"Chance of staying after door {lower}", note)
    replies = {
        "Best play takes from this host": f.both(analyse(rules, pick, steps=_STEPS).win.best),
        f"A host can hold {'your' if stays else 'that'} player to": held,
    }
    return {"found": found, "pick": pick, "replies": replies, "figures": shown}


def _stay_chances(text: str) -> tuple[Fraction, ...]:
    items = numbers.listed(text, MAX_DOORS)
    # There are never just two doors, so 0,5 is one number.
    return tuple(map(numbers.probability, [text] if len(items) == 2 else items))


def _sides(rules: Rules, found: Equilibrium) -> Table:
    shut = found.host.leaves_shut
    rows: list[list[Cell]] = [
        [f"Door {door}", found.player.pick[door - 1], found.host.car[door - 1], shut[door - 1] if shut else None]
        for door in rules.all_doors
    ]
    return Table(
        "Both sides, door by door", ["Door", "Picked", "Hides the car", "Left shut if the pick is right"], rows
    )


def _two_hosts(rules: Rules, pick: int) -> Table:
    discreet = analyse(least_telling(rules), pick, steps=_STEPS).conditional_entropy_bits
    coin, shut = analyse(replace(rules, host=PRESETS["classic"]), pick, steps=_STEPS), left_shut(rules, pick)
    rows: list[Cells] = [
        ("Best play wins", equilibrium(rules, pick).value, coin.win.best),
        ("Doubt left (bits)", discreet, coin.conditional_entropy_bits),
    ]
    listed = [door for door in rules.all_doors[:_MOST_DOORS_LISTED] if door != pick]
    rows += [(f"Leaves door {d} shut", Chance.of(shut[d - 1]), Chance.of(left_shut_evenly(rules))) for d in listed]
    note = f"The player picks door {pick}. The door rows are for games with the car behind it."
    note += " A dash would cost too much." * any(None in row for row in rows)
    return Table(
        "The maximum-entropy host beside the coin-flip host", ["Figure", "Maximum entropy", "Coin flip"], rows, note
    )
