"""Games that share a history are drawn together, so the time does not grow with their number."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from app.core.host import door_weights
from app.core.posterior import posterior
from app.core.rules import Doors, Rules
from app.core.seen import Seen, placings
from app.core.simulation.batch import NO_OFFER, Batch, Counts
from app.core.simulation.draws import split
from app.core.strategy import Plan, moves
from app.core.walk import Walk

_Histories = Counter[tuple[Seen, Doors, bool]]  # games, by what was seen, the cars, and whether he knows
_Player = Callable[[Seen, int], dict[int, int]]  # from what was seen and the stage, the weight of each door to hold


def play(batch: Batch, rng: np.random.Generator) -> Counts:
    rules = batch.rules
    run = _Run(batch, rng)
    histories = run.deal()
    player = _planner(rules, batch.plan) if batch.plan else _best_player(rules)

    for stage, opens in enumerate(rules.opens):
        for _ in range(opens):
            histories = run.open_a_door(histories)
        if stage + 1 < rules.stages:
            histories = run.decide(histories, player, stage)
    run.finish(histories, player)
    return run.counts


class _Run:
    """Each step takes the games still going, and counts those that end."""

    def __init__(self, batch: Batch, rng: np.random.Generator) -> None:
        self.batch = batch
        self.rules = batch.rules
        self.rng = rng
        self.counts = Counts(batch.rules.doors)
        # A plan ignores the order of later doors and the doors held earlier, so such histories can become one.
        self.forgets = batch.plan is not None

    def deal(self) -> _Histories:
        host = self.rules.host
        priors = dict(placings(self.rules))
        minds = {True: host.knows.numerator, False: host.knows.denominator - host.knows.numerator}

        histories = _Histories()
        for pick, picked in split(self.batch.games, self.batch.picks, self.rng):
            for cars, dealt in split(picked, priors, self.rng):
                offered = int(self.rng.binomial(dealt, float(host.offers(pick in cars))))
                self.counts.games[NO_OFFER] += dealt - offered
                if pick in cars:
                    self.counts.wins[NO_OFFER] += dealt - offered

                for knows, games in split(offered, minds, self.rng):
                    histories[Seen(pick), cars, knows] = games
        return histories

    def open_a_door(self, histories: _Histories) -> _Histories:
        after = _Histories()
        for (seen, cars, knows), games in histories.items():
            weights = door_weights(self.rules, seen.pick, seen.holding, seen.shut(self.rules), cars, knows=knows)
            for door, part in split(games, weights, self.rng):
                first, *later = (*seen.opened, door)
                if door in cars:
                    self.counts.games[first] += part
                    self.counts.spoiled += part
                    continue

                if self.forgets:
                    later.sort()
                after[Seen(seen.pick, (first, *later), seen.held), cars, knows] += part
        return after

    def decide(self, histories: _Histories, player: _Player, stage: int) -> _Histories:
        after = _Histories()
        for (seen, cars, knows), games in histories.items():
            remembered = () if self.forgets else seen.held
            for door, part in split(games, player(seen, stage), self.rng):
                after[Seen(seen.pick, seen.opened, (*remembered, door)), cars, knows] += part
        return after

    def finish(self, histories: _Histories, player: _Player) -> None:
        """The last decision."""
        rules = self.rules
        for (seen, cars, _), games in histories.items():
            options = player(seen, rules.stages - 1)
            if rules.reshuffle:
                win = rules.cars / (rules.doors - len(seen.opened))
            else:
                win = sum(options.get(car, 0) for car in cars) / sum(options.values())

            first = seen.opened[0]
            self.counts.games[first] += games
            self.counts.wins[first] += self.rng.binomial(games, win)


def _planner(rules: Rules, plan: Plan) -> _Player:
    return lambda seen, stage: moves(plan[stage], seen.holding, seen.shut(rules))


def _best_player(rules: Rules) -> _Player:
    best_door: Callable[[Seen], int] = partial(_likeliest_door, rules)
    if rules.stages > 1:
        best_door = Walk(rules, None).best_door

    remembered = cache(best_door)
    return lambda seen, _stage: {remembered(seen): 1}


def _likeliest_door(rules: Rules, seen: Seen) -> int:
    """A tie goes to staying."""
    likeliest = posterior(rules, seen).likeliest
    return seen.pick if seen.pick in likeliest else likeliest[0]
