"""Wording that several views share, made to hold at the edges."""

from fractions import Fraction

from app.core.chance import Chance
from app.core.rules import Doors, Rules
from app.pages.wording import formats as f

TOO_COSTLY = "too costly to work out"
_LONGEST_BIAS = 13
_MOST_DOORS_NAMED = 8
_MOST_STAGES_SPELT = 12


def wins(player: str, chance: Chance | None) -> str:
    """A clause, such as "switching wins 2/3"."""
    if chance is None:
        return f"what {player} wins is {TOO_COSTLY}"
    if chance.exact == "1":
        return f"{player} wins every time"
    if chance.exact == "0":
        return f"{player} never wins"
    if chance.value == 0 and chance.low is None:
        return f"{player} almost never wins"
    return f"{player} wins {f.chance(chance)}"


def share(chance: Chance | Fraction | None) -> str:
    """A share of games. A bare 0 or 1 would be read as a number of games."""
    if chance is None:
        return TOO_COSTLY
    if isinstance(chance, Fraction):
        chance = Chance.of(chance)
    if chance.exact in ("0", "1"):
        return f.percent(chance.value)
    return f.both(chance)


def bias(value: Chance) -> str:
    """To follow "q =", where a percentage would not do."""
    if value.exact and len(value.exact) <= _LONGEST_BIAS:
        return value.exact
    rounded = round(value.value, 4)
    if rounded in (0, 1):
        return f"almost {rounded:g}"
    return f"about {rounded:g}"


def door_numbers(doors: Doors) -> str:
    if len(doors) <= _MOST_DOORS_NAMED:
        return ", ".join(map(str, doors))
    return f"{doors[0]}, …, {doors[-2]}, {doors[-1]} ({len(doors):,} doors)"


def plan_hint(rules: Rules | None) -> str:
    """Each example in quotes is one that these rules take."""
    hint = "Type “stay”, “switch”, “best”, or a chance of staying such as “1/3”."
    if rules is None or not 1 < rules.stages <= _MOST_STAGES_SPELT:
        return hint
    plan = ", ".join(["stay"] * (rules.stages - 1) + ["switch"])
    return f"{hint} Or give a word for each stage: “{plan}”."
