"""Where door numbers are mere labels, games differ only in what the door held hides, so one stands for all."""

import math

import numpy as np
from numpy.typing import NDArray

from app.core.host import door_weights
from app.core.rules import Rules
from app.core.simulation.counts import Counts, shares
from app.core.strategy import Plan, moves

Games = NDArray[np.int64]  # by the first door opened
CAR, GOAT, OPENED = "car", "goat", "opened"


def cost(rules: Rules, picks: dict[int, int], plan: Plan | None, games: int) -> float:
    if not (rules.symmetric and plan):
        return math.inf
    return 200 + rules.doors * len(picks) / 3 + (rules.stage_ends[-1] + rules.stages) * (150 + rules.doors * 1.2)


def play(
    rules: Rules, picks: dict[int, int], plan: Plan | None, games: int, rng: np.random.Generator, counts: Counts
) -> None:
    assert plan
    picked = np.zeros(rules.doors + 1, np.int64)
    picked[list(picks)] = rng.multinomial(games, shares(picks.values()))
    right = rng.binomial(picked, rules.cars / rules.doors)
    offers = {CAR: rng.binomial(right, float(rules.host.offers_if_right))}
    offers[GOAT] = rng.binomial(picked - right, float(rules.host.offers_if_wrong))
    counts.games[0], counts.wins[0] = games - (offers[CAR] + offers[GOAT]).sum(), (right - offers[CAR]).sum()
    knowing = {role: rng.binomial(count, float(rules.host.knows)) for role, count in offers.items()}
    for knows, _ in rules.host.minds:
        holding = knowing if knows else {role: offers[role] - knowing[role] for role in offers}
        shut = rules.doors
        for opens, stay in zip(rules.opens, plan, strict=True):
            for _ in range(opens):
                holding = _open(rules, shut, knows, holding, rng, counts)
                shut -= 1
            cars = np.zeros_like(picked)
            for role, count in holding.items():
                held, doors, placed = _example(rules, shut, role)
                options = moves(stay, held, doors)
                cars += rng.binomial(count, sum(options.get(car, 0) for car in placed) / sum(options.values()))
            holding = {CAR: cars, GOAT: sum(holding.values()) - cars}
        finished = holding[CAR] + holding[GOAT]
        counts.games += finished
        counts.wins += rng.binomial(finished, rules.cars / shut) if rules.reshuffle else holding[CAR]


def _example(rules: Rules, shut: int, role: str) -> tuple[int, tuple[int, ...], tuple[int, ...]]:
    """The door held, the shut doors and the cars, in one position of this kind."""
    doors = tuple(range(1, shut + 1))
    return {CAR: 1, GOAT: shut, OPENED: 0}[role], doors, doors[: rules.cars]


def _open(
    rules: Rules, shut: int, knows: bool, holding: dict[str, Games], rng: np.random.Generator, counts: Counts
) -> dict[str, Games]:
    after: dict[str, Games] = {}
    for role, count in holding.items():
        held, doors, cars = _example(rules, shut, role)
        weights = door_weights(rules, held, held, doors, cars, knows)
        own = weights.pop(held, 0)
        car = sum(weights.get(door, 0) for door in cars)
        rest = sum(weights.values())
        opens_own = rng.binomial(count, own / (own + rest))
        opens_other = count - opens_own
        if shut == rules.doors:
            opens_other = _any_other_door(opens_other, rng)
        spoiled = rng.binomial(opens_other, car / rest)
        after[role] = after.get(role, 0) + opens_other - spoiled
        if role == CAR:
            spoiled += opens_own
        elif own:
            after[OPENED] = after.get(OPENED, 0) + opens_own
        counts.games += spoiled
        counts.spoiled += int(spoiled.sum())
    return after


def _any_other_door(by_pick: Games, rng: np.random.Generator) -> Games:
    """Up to the first door the games were counted by their pick. From here on they go by that door."""
    by_door, others = np.zeros_like(by_pick), len(by_pick) - 2
    for pick in np.flatnonzero(by_pick):
        drawn = rng.multinomial(by_pick[pick], np.full(others, 1 / others))
        by_door[1:pick] += drawn[: pick - 1]
        by_door[pick + 1 :] += drawn[pick - 1 :]
    return by_door
