"""How a player picks and decides."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import PlainValidator

from app.core import numbers
from app.core.errors import Invalid
from app.core.fields import weight_list, word
from app.core.numbers import ONE, ZERO
from app.core.rules import MAX_DOORS, Doors, Rules, Weights
from app.core.seen import check_door

Plan = tuple[Fraction, ...]  # the chance of staying at each stage
_WORDS = {"stay": ONE, "switch": ZERO}
_HINT = 'Use stay, switch, best, a plan such as ["stay", "switch"], or a chance of staying such as {"stay": "1/3"}.'


@dataclass(frozen=True)
class Strategy:
    """No chances at all is best play. One chance, unless it came as a plan, serves every stage."""

    stays: Plan = ()
    is_plan: bool = False

    def plan(self, rules: Rules, field: str = "strategy") -> Plan | None:
        if not self.is_plan:
            return self.stays * rules.stages or None
        if len(self.stays) != rules.stages:
            raise Invalid(f"Give one word for each stage: {rules.stages}, not {len(self.stays)}.", field)
        return self.stays


STAY, SWITCH, BEST = Strategy((ONE,)), Strategy((ZERO,)), Strategy()


def read_strategy(raw: object) -> Strategy:
    if isinstance(raw, dict) and list(raw) == ["stay"]:
        return Strategy((numbers.probability(raw["stay"]),))
    if word(raw) == "best":
        return BEST
    if (
        isinstance(raw, str)
        and len(words := numbers.split_list(raw)) > 1
        and ("s" in raw.lower() or " " in raw.strip())
    ):
        raw = words
    if isinstance(raw, list):
        return Strategy(tuple(map(_stay_chance, numbers.listed(raw, MAX_DOORS))), is_plan=True)
    return Strategy((_stay_chance(raw),))


def _stay_chance(raw: object) -> Fraction:
    if isinstance(name := word(raw), str) and name in _WORDS:
        return _WORDS[name]
    try:
        return numbers.probability(raw)
    except ValueError:
        raise ValueError(_HINT) from None


def read_pick(raw: object) -> int | Weights:
    if not isinstance(raw, list) and not (isinstance(raw, str) and len(numbers.split_list(raw)) > 1):
        return numbers.whole(raw, 1, MAX_DOORS)
    return weight_list(raw)


_Named = Literal["stay", "switch", "best"]
StrategyField = Annotated[
    Strategy,
    PlainValidator(
        read_strategy, json_schema_input_type=_Named | list[str | float] | dict[Literal["stay"], str | float]
    ),
]
PickField = Annotated[int | Weights, PlainValidator(read_pick, json_schema_input_type=int | list[float | str])]


def pick_weights(rules: Rules, pick: int | Weights | None) -> dict[int, int]:
    """The doors that may be picked, with their weights. No pick at all means evenly at random."""
    if isinstance(pick, int):
        return {check_door(rules, pick, "pick"): 1}
    if pick is not None and len(pick) != rules.doors:
        raise Invalid(f"Give one door, or {rules.doors} weights, one for each door.", "pick")
    return {door: weight for door, weight in enumerate(pick or (1,) * rules.doors, 1) if weight}


def moves(stay: Fraction, held: int, shut: Doors) -> dict[int, int]:
    """The weight of each door to hold next. A player whose door was opened moves evenly."""
    others = [door for door in shut if door != held]
    if held not in shut:
        return dict.fromkeys(others, 1)
    top, bottom = stay.as_integer_ratio()
    weights = {held: top * len(others), **dict.fromkeys(others, bottom - top)}
    return {door: weight for door, weight in weights.items() if weight}
