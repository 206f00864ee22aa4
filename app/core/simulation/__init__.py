"""Seeded play of many games. Every engine draws from the host's own rule and never from the exact answer."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from app.core import observations
from app.core.chance import Chance
from app.core.errors import TooMuchWork
from app.core.rules import Rules
from app.core.simulation import by_history, by_matrix, by_role
from app.core.simulation.counts import Counts
from app.core.strategy import Plan
from app.core.work import REQUEST_STEPS, spend

MAX_GAMES = 10**9
_ENGINES = (by_role, by_history, by_matrix)


@dataclass(frozen=True)
class FirstOpened:
    door: int
    games: int
    wins: int


@dataclass(frozen=True)
class Progress:
    games: int
    wins: int


@dataclass(frozen=True)
class Simulation:
    games: int
    wins: int
    no_offer: int
    spoiled: int
    rate: Chance
    seed: int
    by_first_opened: list[FirstOpened]
    convergence: list[Progress]


def simulate(rules: Rules, picks: dict[int, int], plan: Plan | None, games: int, seed: int) -> Simulation:
    """Follows a plan or, with none, best play."""
    plan = plan or _best_as_plan(rules)
    costs = [engine.cost(rules, picks, plan, games) for engine in _ENGINES]
    if min(costs) > REQUEST_STEPS:
        fit = games_that_fit(rules, picks, plan, REQUEST_STEPS)
        if not fit:
            raise TooMuchWork("Best play costs too much to simulate here. Use 6 doors or fewer, or a plan.", "strategy")
        raise TooMuchWork(f"These rules are played one game at a time. Up to {fit:,} games would fit.", "games")
    spend(min(costs))
    rng, counts = np.random.Generator(np.random.SFC64(seed)), Counts(rules.doors)
    _ENGINES[costs.index(min(costs))].play(rules, picks, plan, games, rng, counts)
    wins, firsts = int(counts.wins.sum()), zip(counts.games.tolist(), counts.wins.tolist(), strict=True)
    return Simulation(
        games=int(counts.games.sum()),
        wins=wins,
        no_offer=int(counts.games[0]),
        spoiled=counts.spoiled,
        rate=Chance.estimate(wins, games),
        seed=seed,
        by_first_opened=[
            FirstOpened(door, played, won) for door, (played, won) in enumerate(firsts) if door and played
        ],
        convergence=_convergence(games, wins, rng),
    )


def games_that_fit(rules: Rules, picks: dict[int, int], plan: Plan | None, steps: float) -> int:
    sizes = (digit * 10**power for power in range(9, -1, -1) for digit in (5, 2, 1) if digit * 10**power <= MAX_GAMES)
    return next((n for n in sizes if min(engine.cost(rules, picks, plan, n) for engine in _ENGINES) <= steps), 0)


def _best_as_plan(rules: Rules) -> Plan | None:
    """Where door numbers are mere labels, best play in one stage is simply to stay or to switch."""
    if not rules.symmetric or rules.stages > 1:
        return None
    usual = next((found for _, found in observations.in_any_order(rules, 1)), None)
    return (Fraction(usual is None or 1 in usual.likeliest),)


def _convergence(games: int, wins: int, rng: np.random.Generator) -> list[Progress]:
    """The games in a random order: given the total, the wins among the first few are hypergeometric."""
    points = [Progress(games, wins)]
    for size in sorted({round(games ** (step / 80)) for step in range(80)} - {games}, reverse=True):
        played, won = points[-1].games, points[-1].wins
        earlier = int(rng.hypergeometric(won, played - won, size)) if 0 < won < played else size * bool(won)
        points.append(Progress(size, earlier))
    return points[::-1]
