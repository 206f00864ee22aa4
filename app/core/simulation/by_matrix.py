"""One row a game and one column a door, for hosts whose histories are too many to share.

Each allowed door gets an exponential clock that runs at its weight. Opening doors as their clocks
ring is the same as drawing them one at a time by weight.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from app.core.host import minds_the_pick, taste
from app.core.rules import Rules
from app.core.simulation.counts import Counts, shares
from app.core.strategy import Plan

_CELLS = 1 << 17  # a block this size stays in the processor's cache
Array = NDArray[Any]


def cost(rules: Rules, picks: dict[int, int], plan: Plan | None, games: int) -> float:
    if not plan or rules.host.table:
        return math.inf
    passes = 2.6 * rules.stages - 1.6 * _only_first_door_matters(rules) + 1.5 * (rules.cars > 1)
    passes += rules.stages * 1.5 * (len(set(taste(rules, 1, rules.doors).ranks)) > 1)
    tastes = len(picks) * rules.doors * 2 * minds_the_pick(rules)
    return 300 * rules.stages + tastes + games * (0.2 * rules.stages + 0.009 * rules.doors * passes)


def _only_first_door_matters(rules: Rules) -> bool:
    """In the last stage such a host just removes goats other than the door held, and which ones is of no account.

    The maximum-entropy host, whose weights change from door to door, is always of this kind.
    """
    return rules.host.knows == 1 and not rules.host.may_open_pick


def play(
    rules: Rules, picks: dict[int, int], plan: Plan | None, games: int, rng: np.random.Generator, counts: Counts
) -> None:
    assert plan
    tastes = [taste(rules, pick, rules.doors) for pick in (picks if minds_the_pick(rules) else [1])]
    ranks = np.array([each.ranks for each in tastes])
    slowness = np.array([[least / weight for weight in w] for _, w in tastes for least in [min(w)]])
    if not ranks.any() and slowness.min() > 1e-20:
        slowness = slowness.astype(np.float32)
    block, doors, chances = max(1, _CELLS // rules.doors), np.array(list(picks)) - 1, shares(picks.values())
    for done in range(0, games, block):
        which = rng.choice(len(doors), min(block, games - done), p=chances)
        row = which if len(tastes) > 1 else 0
        _play_block(rules, plan, doors[which], ranks[row] if ranks.any() else None, slowness[row], rng, counts)


def place_cars(rules: Rules, games: int, rng: np.random.Generator) -> Array:
    """A row of column numbers for each game."""
    if rules.cars == 1:
        return rng.choice(rules.doors, (games, 1), p=shares(rules.prior_weights))
    return rng.random((games, rules.doors)).argpartition(rules.cars)[:, : rules.cars]


def _ring(shape: tuple[int, ...], slowness: Array, rng: np.random.Generator) -> Array:
    """Exponential times. In place and by the logarithm, this is twice as fast as the generator's own."""
    clocks = rng.random(shape, slowness.dtype)
    np.log(np.subtract(1, clocks, out=clocks), out=clocks)
    clocks *= -slowness
    return clocks


def _play_block(
    rules: Rules,
    plan: Plan,
    held: Array,
    ranks: Array | None,
    slowness: Array,
    rng: np.random.Generator,
    counts: Counts,
) -> None:
    host, size = rules.host, len(held)
    rows, cars = np.arange(size), place_cars(rules, size, rng)
    right = (cars == held[:, None]).any(1)
    offered = rng.random(size) < np.where(right, float(host.offers_if_right), float(host.offers_if_wrong))
    knowing = np.flatnonzero(rng.random(size) < float(host.knows))
    opened, spoiled = np.zeros((size, rules.doors), bool), np.zeros(size, bool)
    for stage, (opens, stay) in enumerate(zip(rules.opens, plan, strict=True)):
        clocks = _ring(opened.shape, slowness, rng)
        if ranks is not None:
            clocks = ranks + clocks / (1 + clocks)
        clocks[knowing[:, None], cars[knowing]] = np.inf
        if not host.may_open_pick:
            clocks[rows, held] = np.inf
        if stage == 0:
            first = clocks.argmin(1) + 1
        else:
            np.putmask(clocks, opened, np.inf)
        last = stage + 1 == rules.stages
        if not (last and _only_first_door_matters(rules)):
            opened[rows[:, None], clocks.argpartition(opens - 1)[:, :opens]] = True
            spoiled |= opened[rows[:, None], cars].any(1)
        kept = ~opened[rows, held]
        stays = kept & (rng.random(size) < float(stay))
        if not last:
            lots = rng.random(opened.shape, np.float32) + opened
            lots[rows, held] = 2
            held = np.where(stays, held, lots.argmin(1))
    shut, has_car = rules.doors - rules.stage_ends[-1], (cars == held[:, None]).any(1)
    chance = np.where(stays, has_car, (rules.cars - has_car) / (shut - kept))
    won = np.where(offered, ~spoiled & (rng.random(size) < (rules.cars / shut if rules.reshuffle else chance)), right)
    counts.games += np.bincount(first * offered, minlength=rules.doors + 1)
    counts.wins += np.bincount((first * offered)[won], minlength=rules.doors + 1)
    counts.spoiled += int((spoiled & offered).sum())
