"""The host's rule, written once. Play, likelihoods and simulation all derive from it."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from app.core import max_entropy
from app.core.rules import Doors, Rules, Weights


class Taste(NamedTuple):
    """He takes the allowed doors of the lowest rank and draws among them by weight. Index 0 is door 1."""

    ranks: Sequence[int]
    weights: Weights


def door_weights(rules: Rules, pick: int, held: int, shut: Doors, cars: Doors, *, knows: bool) -> dict[int, int]:
    """The weight of each door that he may open next."""
    if rules.host.table:
        row = rules.host.table[pick - 1][cars[0] - 1]
        return {door: weight for door, weight in enumerate(row, 1) if weight}

    avoided = set(cars) if knows else ()
    allowed = allowed_doors(rules, held, shut, avoided)

    ranks, weights = taste(rules, pick, len(shut))
    best_rank = min([ranks[door - 1] for door in allowed])
    return {door: weights[door - 1] for door in allowed if ranks[door - 1] == best_rank}


def allowed_doors(rules: Rules, held: int, shut: Sequence[int], avoided: Collection[int] = ()) -> list[int]:
    spared = None if rules.host.may_open_pick else held
    return [door for door in shut if door != spared and door not in avoided]


def minds_the_pick(rules: Rules) -> bool:
    """Whether his taste for doors depends on the first pick."""
    host = rules.host
    return not rules.chooses_evenly and bool(host.table or host.bias is not None or host.prefers == "max_entropy")


def taste(rules: Rules, pick: int, shut: int) -> Taste:
    """How he likes each door, with this many still shut."""
    host = rules.host
    if host.bias is not None:
        return _by_bias(host.bias, pick)
    if isinstance(host.prefers, tuple):
        return _by_weight(host.prefers)
    if host.prefers == "max_entropy" and rules.prior:
        return _least_telling(rules, pick, shut)

    alike = (1,) * rules.doors
    if host.prefers == "lowest":
        return Taste(range(rules.doors), alike)
    if host.prefers == "highest":
        return Taste(range(rules.doors, 0, -1), alike)
    return Taste((0,) * rules.doors, alike)


def _by_bias(bias: Fraction, pick: int) -> Taste:
    """Of the two doors not picked, the lower has the chance `bias`."""
    weights = [bias.numerator, bias.denominator - bias.numerator]
    weights.insert(pick - 1, 0)
    return _by_weight(tuple(weights))


@lru_cache(maxsize=128)
def _by_weight(weights: Weights) -> Taste:
    # Doors of weight 0 rank last and weigh alike, so he chooses evenly when nothing else is allowed.
    ranks = tuple(0 if weight else 1 for weight in weights)
    return Taste(ranks, tuple(weight or 1 for weight in weights))


@lru_cache(maxsize=128)
def _least_telling(rules: Rules, pick: int, shut: int) -> Taste:
    return _by_weight(max_entropy.weights(rules, pick, shut - 1))
