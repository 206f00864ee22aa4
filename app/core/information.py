"""Three doors: how much doubt a knowing host leaves, and what a player wins, as his bias q varies."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from app.core.chance import Chance
from app.core.equilibrium import least_telling_bias
from app.core.host import door_weights
from app.core.inference import with_bias
from app.core.numbers import HALF, ONE, ZERO
from app.core.posterior import entropy
from app.core.rules import Rules
from app.core.seen import placings
from app.core.work import spend


@dataclass(frozen=True)
class Curve:
    """H(car | door opened) in bits, against q."""

    pick: int
    best_bias: Chance
    most_bits: float
    table: dict[str, float]  # at q = 0, 1/2, 1 and the best bias
    points: list[tuple[float, float]]


def _joint(rules: Rules, pick: int, bias: Fraction) -> tuple[dict[int, list[int]], int]:
    """For each door that may open, the weight of each car with it, and the total weight."""
    biased = with_bias(Rules(prior=rules.prior), bias)
    joint = {door: [0, 0, 0] for door in biased.all_doors if door != pick}
    for cars, prior in placings(biased):
        weights = door_weights(biased, pick, pick, biased.all_doors, cars, knows=True)
        for door, weight in weights.items():
            joint[door][cars[0] - 1] = prior * weight * bias.denominator // sum(weights.values())
    return joint, sum(biased.prior_weights) * bias.denominator


def doubt_left(rules: Rules, pick: int, bias: Fraction) -> float:
    joint, total = _joint(rules, pick, bias)
    return sum(sum(cars) / total * entropy(cars) for cars in joint.values())


@lru_cache(maxsize=64)
def curves(rules: Rules, points: int = 41) -> list[Curve]:
    spend(points * 3 * 45)
    found, grid = [], [Fraction(step, points - 1) for step in range(points)]
    for pick in (1, 2, 3):
        best = least_telling_bias(rules, pick)
        named = {"0": ZERO, "1": ONE, "1/2": HALF, "best": best}
        table = {name: doubt_left(rules, pick, bias) for name, bias in named.items()}
        line = [(float(bias), doubt_left(rules, pick, bias)) for bias in sorted({*grid, best})]
        found.append(Curve(pick, Chance.of(best), table["best"], table, line))
    return found


def best_play(rules: Rules, pick: int, bias: Fraction) -> Fraction:
    joint, total = _joint(rules, pick, bias)
    return Fraction(sum(map(max, joint.values())), total)


def win_grid(rules: Rules, pick: int, size: int) -> dict[str, list[list[float]]]:
    """The win chance by the chance of staying (rows) and q (columns), for two kinds of player.

    One stays that often whatever opens. The other does so after the lower door, and the opposite after the higher.
    """
    grids: dict[str, list[list[float]]] = {"any": [], "lower": []}
    columns = []
    for step in range(size):
        joint, total = _joint(rules, pick, Fraction(step, size - 1))
        columns.append([(cars[pick - 1] / total, (sum(cars) - cars[pick - 1]) / total) for cars in joint.values()])
    for step in range(size):
        stay = step / (size - 1)
        for name, chances in (("any", (stay, stay)), ("lower", (stay, 1 - stay))):
            wins = [
                sum(p * own + (1 - p) * other for p, (own, other) in zip(chances, each, strict=True))
                for each in columns
            ]
            grids[name].append(wins)
    return grids
