"""Games that share a history are drawn together, so the time does not grow with their number."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache

import numpy as np

from app.core.host import door_weights
from app.core.likelihood import worst_cost
from app.core.posterior import posterior
from app.core.rules import Doors, Rules
from app.core.seen import Seen, placings
from app.core.simulation.counts import Counts, split
from app.core.strategy import Plan, moves
from app.core.walk import Walk

Histories = Counter[tuple[Seen, Doors, bool]]  # (what was seen, cars, whether he knows) → games


def cost(rules: Rules, picks: dict[int, int], plan: Plan | None, games: int) -> float:
    """From a bound on the number of histories at each point."""
    if plan is None and rules.stages > 1 and rules.doors > (10 if rules.symmetric and rules.cars == 1 else 6):
        return math.inf
    ways, minds = min(math.comb(rules.doors, rules.cars), 10**9), len(rules.host.minds)
    starts = len(picks) * ways * minds
    fixed_order = rules.host.prefers in ("lowest", "highest")
    total, histories, views = min(len(picks), games) * ways + min(starts, games) * 30.0, starts, len(picks)
    for opened in range(1, rules.stage_ends[-1] + 1):
        shut, decides = rules.doors - opened, opened in rules.stage_ends
        total += min(histories, games) * (15 + rules.doors * 0.5 + rules.cars * 0.5)
        histories, views = min(histories * (1 if fixed_order else shut), 10**12), min(views * (shut + 1), 10**12)
        if plan:
            histories = min(histories, starts * math.comb(rules.doors, opened) * opened * (shut + 1) ** (opened > 1))
        total += min(histories, games) * (15 + rules.doors * 0.3 if decides else 3)
        if decides and plan is None:
            each = ways * minds * (10 + 8 * opened) if rules.stages > 1 else _posterior_cost(rules, opened)
            total += min(views, histories, games) * each
        elif decides and plan and plan[rules.stage_ends.index(opened)] < 1:
            histories *= shut
    return total


def _posterior_cost(rules: Rules, opened: int) -> float:
    weights = rules.prior_weights if rules.host.prefers == "max_entropy" else rules.host.prefers
    kinds = 3 if isinstance(weights, str) else min(len(set(weights)) + 1, rules.doors - opened)
    return 60 + rules.doors * (1 + opened) + kinds * (40 + 3 * opened) + worst_cost(rules)


def play(
    rules: Rules, picks: dict[int, int], plan: Plan | None, games: int, rng: np.random.Generator, counts: Counts
) -> None:
    histories = Counter(dict(_offers(rules, picks, games, rng, counts)))
    best = None if plan else _best_door(rules)
    for stage, opens in enumerate(rules.opens):
        for _ in range(opens):
            histories = _open(rules, histories, rng, counts, forget=bool(plan))
        decided: Histories = Counter()
        for (seen, cars, knows), count in histories.items():
            shut = seen.shut(rules)
            options = moves(plan[stage], seen.holding, shut) if plan else {best(seen): 1} if best else {}
            if stage + 1 == rules.stages:
                chance = sum(options.get(car, 0) for car in cars) / sum(options.values())
                counts.games[seen.opened[0]] += count
                counts.wins[seen.opened[0]] += rng.binomial(
                    count, rules.cars / len(shut) if rules.reshuffle else chance
                )
                continue
            for door, part in split(count, options, rng):
                decided[Seen(seen.pick, seen.opened, (door,) if plan else (*seen.held, door)), cars, knows] += part
        histories = decided


def _odds(chance: Fraction) -> dict[bool, int]:
    return {True: chance.numerator, False: chance.denominator - chance.numerator}


def _offers(
    rules: Rules, picks: dict[int, int], games: int, rng: np.random.Generator, counts: Counts
) -> Iterator[tuple[tuple[Seen, Doors, bool], int]]:
    placed = dict(placings(rules))
    for pick, picked in split(games, picks, rng):
        for cars, dealt in split(picked, placed, rng):
            offered = int(rng.binomial(dealt, float(rules.host.offers(pick in cars))))
            counts.games[0] += dealt - offered
            counts.wins[0] += (dealt - offered) * (pick in cars)
            for knows, count in split(offered, _odds(rules.host.knows), rng):
                yield (Seen(pick), cars, knows), count


def _open(rules: Rules, histories: Histories, rng: np.random.Generator, counts: Counts, forget: bool) -> Histories:
    """With `forget`, histories that differ only in the order of later doors become one."""
    after: Histories = Counter()
    for (seen, cars, knows), count in histories.items():
        weights = door_weights(rules, seen.pick, seen.holding, seen.shut(rules), cars, knows)
        for door, part in split(count, weights, rng):
            first, *rest = *seen.opened, door
            if door in cars:
                counts.games[first] += part
                counts.spoiled += part
            else:
                after[Seen(seen.pick, (first, *(sorted(rest) if forget else rest)), seen.held), cars, knows] += part
    return after


def _best_door(rules: Rules) -> Callable[[Seen], int]:
    if rules.stages > 1:
        return cache(Walk(rules, None).best_door)

    @cache
    def likeliest(seen: Seen) -> int:
        doors = posterior(rules, seen).likeliest
        return seen.pick if seen.pick in doors else doors[0]

    return likeliest
