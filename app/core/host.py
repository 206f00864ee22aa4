"""The host's rule, written once. Play, likelihoods and simulation all derive from it."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from app.core import max_entropy
from app.core.rules import Doors, Rules, Weights


class Taste(NamedTuple):
    """He takes the allowed doors of the lowest rank and draws among them by weight. Index 0 is door 1."""

    ranks: Sequence[int]
    weights: Weights


def door_weights(rules: Rules, pick: int, held: int, shut: Doors, cars: Doors, knows: bool) -> dict[int, int]:
    """The weight of each door that he may open next."""
    if rules.host.table:
        return {door: weight for door, weight in enumerate(rules.host.table[pick - 1][cars[0] - 1], 1) if weight}
    ranks, weights = taste(rules, pick, len(shut))
    allowed = allowed_doors(rules, held, shut, set(cars) if knows else ())
    first = min([ranks[door - 1] for door in allowed])
    return {door: weights[door - 1] for door in allowed if ranks[door - 1] == first}


def allowed_doors(rules: Rules, held: int, shut: Sequence[int], avoided: Collection[int] = ()) -> list[int]:
    spared = None if rules.host.may_open_pick else held
    return [door for door in shut if door != spared and door not in avoided]


def minds_the_pick(rules: Rules) -> bool:
    """Whether his taste for doors depends on the first pick."""
    host = rules.host
    return not rules.chooses_evenly and bool(host.table or host.bias is not None or host.prefers == "max_entropy")


def taste(rules: Rules, pick: int, shut: int) -> Taste:
    host = rules.host
    if host.bias is not None:
        lower, higher = host.bias.numerator, host.bias.denominator - host.bias.numerator
        return _by_weight({1: (0, lower, higher), 2: (lower, 0, higher), 3: (lower, higher, 0)}[pick])
    if isinstance(host.prefers, tuple):
        return _by_weight(host.prefers)
    if host.prefers == "max_entropy" and rules.prior:
        return _discreet(rules, pick, shut)
    ranks = {"lowest": range(rules.doors), "highest": range(rules.doors, 0, -1)}.get(host.prefers)
    return Taste(ranks or (0,) * rules.doors, (1,) * rules.doors)


@lru_cache(maxsize=128)
def _by_weight(weights: Weights) -> Taste:
    # Doors of weight 0 rank last and weigh alike, so he chooses evenly when nothing else is allowed.
    return Taste(tuple(0 if weight else 1 for weight in weights), tuple(weight or 1 for weight in weights))


@lru_cache(maxsize=128)
def _discreet(rules: Rules, pick: int, shut: int) -> Taste:
    return _by_weight(max_entropy.weights(rules, pick, shut - 1))
