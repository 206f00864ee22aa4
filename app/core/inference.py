"""Inferring the host from finished games."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import MAX_EMAX, MIN_EMIN, Decimal, localcontext
from fractions import Fraction
from functools import lru_cache

import numpy as np

from app.core.chance import Chance
from app.core.errors import Impossible, Invalid, TooMuchWork
from app.core.numbers import ZERO, on_common_denominator
from app.core.posterior import possible
from app.core.rules import Doors, Host, Rules
from app.core.seen import Seen, likelihood_of, observe
from app.core.work import REQUEST_STEPS, allowance, spend

MAX_CANDIDATES = 20
MAX_HISTORY = 20_000
_EXACT_BITS = 20_000

Finished = tuple[Seen, Doors]  # what was seen, and the first placing of the cars
History = Mapping[Finished, int]


@dataclass(frozen=True)
class Belief:
    """A posterior over candidate hosts."""

    weights: list[int]
    exact: bool = True

    @property
    def chances(self) -> list[Chance]:
        total = sum(self.weights)
        return [Chance.of(Fraction(weight, total), self.exact) for weight in self.weights]


@lru_cache(maxsize=8)
def _lenient(rules: Rules) -> Rules:
    """Whether the door held may be opened is for each candidate to say."""
    return replace(rules, host=Host(may_open_pick=True))


def finished_game(rules: Rules, pick: int, offered: bool, opened: Doors, held: Doors, cars: Doors) -> Finished:
    if len(set(cars)) != rules.cars or len(cars) != rules.cars or max(cars) > rules.doors:
        raise Invalid(f"Name {rules.cars} different doors from 1 to {rules.doors}.", "cars")
    if set(opened[:-1]) & set(cars):
        raise Invalid("A game ends when a car is shown, so only the last door opened can hide one.", "opened")
    spoiled = bool(opened) and opened[-1] in cars
    if offered and not spoiled and len(opened) != rules.stage_ends[-1]:
        raise Invalid(f"A finished game with an offer has {rules.stage_ends[-1]} opened, not {len(opened)}.", "opened")
    if rules.prior and not rules.prior[cars[0] - 1]:
        raise Impossible(f"No candidate could have produced this game: door {cars[0]} has a prior of 0.", "cars")
    return observe(_lenient(rules), pick, opened, held, offered, spoiled), cars


def infer(candidates: Sequence[Rules], history: History, prior: Sequence[int] | None = None) -> Belief:
    prior = prior or [1] * len(candidates)
    with allowance(
        REQUEST_STEPS, TooMuchWork("Too many different games to weigh. Send fewer, or fewer hosts.", "games")
    ):
        patterns = _by_pattern(history) if any(rules.chooses_evenly for rules in candidates) else history
        factors = [_likelihoods(rules, patterns if rules.chooses_evenly else history) for rules in candidates]
    alive = [bool(weight) and ZERO not in powers for weight, powers in zip(prior, factors, strict=True)]
    if not any(alive):
        raise Impossible("No candidate could have produced these games. Check them, or add a host who could.", "games")
    living = [powers for powers, lives in zip(factors, alive, strict=True) if lives]
    # What the survivors share cancels, so hosts that the games cannot tell apart keep an exact ratio.
    shared = Counter({value: min(powers[value] for powers in living) for value in living[0]})
    living = [powers - shared for powers in living]
    bits = sum(count * (value.denominator - 1).bit_length() for powers in living for value, count in powers.items())
    exact = bits <= _EXACT_BITS
    tops = iter(on_common_denominator(_products(living) if exact else _rounded_products(living))[0])
    return Belief([weight * next(tops) if lives else 0 for weight, lives in zip(prior, alive, strict=True)], exact)


def _by_pattern(history: History) -> History:
    """An even host ignores door numbers, so number each game's doors in the order that they come up."""
    spend(sum(5 + len(seen.opened) / 2 for seen, _ in history))
    patterns = Counter[Finished]()
    for (seen, cars), count in history.items():
        names = {door: name for name, door in enumerate(dict.fromkeys((seen.pick, *seen.opened, *seen.held, *cars)), 1)}
        opened, held, placed = (tuple(names[door] for door in doors) for doors in (seen.opened, seen.held, cars))
        patterns[Seen(1, opened, held, seen.offered, seen.spoiled), placed] += count
    return patterns


def _likelihoods(rules: Rules, history: History) -> Counter[Fraction]:
    """Each likelihood, and how many games have it. One impossible game settles the matter."""
    found = Counter[Fraction]()
    for (seen, cars), count in history.items():
        found[value := likelihood_of(rules, seen, cars)] += count
        if not value:
            break
    return found


def _products(factors: list[Counter[Fraction]]) -> list[Fraction]:
    return [Fraction(math.prod(value**count for value, count in powers.items())) for powers in factors]


def _rounded_products(factors: list[Counter[Fraction]]) -> list[Fraction]:
    with localcontext(Emin=MIN_EMIN, Emax=MAX_EMAX):
        products = [
            math.prod(((Decimal(v.numerator) / v.denominator) ** n for v, n in powers.items()), start=Decimal(1))
            for powers in factors
        ]
        # The floor is below any float, and keeps a very unlikely host apart from an impossible one.
        return [Fraction(max(product / max(products), Decimal("1e-400"))) for product in products]


def door_odds(candidates: Sequence[Rules], belief: Belief, seen: Seen | None) -> list[Chance]:
    """Each door's chance, averaged over the hosts. What was seen in this game reweighs them too."""
    rules = candidates[0]
    if seen is None:
        return [Chance.of(rules.prior_of(door)) for door in rules.all_doors]
    totals, evidence = [ZERO] * rules.doors, ZERO
    for candidate, weight in zip(candidates, belief.weights, strict=True):
        if weight and (found := possible(candidate, seen)):
            evidence += (share := weight * found.evidence)
            totals = [total + share * each for total, each in zip(totals, found.fractions, strict=True)]
    return [Chance.of(total / evidence, belief.exact) for total in totals]


@dataclass(frozen=True)
class BiasEstimate:
    """From an even prior on q: the posterior is Beta(1 + lower, 1 + higher)."""

    lower: int
    higher: int
    bayesian: Chance  # the posterior mean, with the central 95% of the posterior
    frequentist: Chance | None  # the share of lower doors, with Wilson's interval

    @property
    def mean(self) -> Fraction:
        return Fraction(self.lower + 1, self.lower + self.higher + 2)

    @property
    def share(self) -> Fraction | None:
        return Fraction(self.lower, self.lower + self.higher) if self.frequentist else None


def estimate_bias(history: History) -> BiasEstimate:
    """Three doors, a knowing host. Only games with the car behind the pick gave him a choice."""
    choices = Counter[bool]()
    for (seen, cars), count in history.items():
        if seen.pick in cars and seen.opened and not seen.spoiled:
            choices[seen.opened[0] == (2 if seen.pick == 1 else 1)] += count
    lower, higher = choices[True], choices[False]
    grid, density = beta_density(lower, higher, 20_000)
    edges = np.interp([0.025, 0.975], (density.cumsum() - density / 2) / density.sum(), grid).tolist()
    bayesian = Chance((lower + 1) / (lower + higher + 2), None, *edges)
    return BiasEstimate(lower, higher, bayesian, Chance.estimate(lower, lower + higher) if lower + higher else None)


def beta_density(lower: int, higher: int, points: int) -> tuple[np.ndarray, np.ndarray]:
    grid = (np.arange(points) + 0.5) / points
    scale = math.lgamma(lower + higher + 2) - math.lgamma(lower + 1) - math.lgamma(higher + 1)
    return grid, np.exp(scale + lower * np.log(grid) + higher * np.log1p(-grid))


def with_bias(rules: Rules, bias: Fraction) -> Rules:
    return replace(rules, host=replace(rules.host, bias=bias, prefers="even"))
