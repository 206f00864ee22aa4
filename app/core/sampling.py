"""Approximate inference on the network car → opened ← pick, to set beside the exact answer."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from app.core.chance import Chance
from app.core.errors import Invalid, TooMuchWork
from app.core.posterior import Posterior
from app.core.seen import likelihood_of
from app.core.simulation.by_matrix import Array, place_cars
from app.core.work import REQUEST_STEPS, spend

MAX_SAMPLES = 10**6
RUNS = 20  # the fewest that an error is averaged over
Method = Literal["rejection", "importance"]


@dataclass(frozen=True)
class Samples:
    posterior: list[Chance]
    evidence: Chance
    kept: int
    effective: float
    errors: list[tuple[int, float]]  # the largest error over the doors, on average, with this many samples


def sample(exact: Posterior, method: Method, samples: int, seed: int, steps: float = REQUEST_STEPS) -> Samples:
    """Place the cars by the prior. Then keep a sample as often as the host would act as seen, or weigh it so."""
    rules, rng = exact.rules, np.random.default_rng([seed, method == "rejection"])
    if (cost := _cost(exact, samples)) > steps:
        fit = next((10**power for power in range(5, 0, -1) if _cost(exact, 10**power) <= steps), 1)
        raise TooMuchWork(f"With several cars each sample is weighed alone. Up to {fit:,} would fit.", "samples")
    spend(cost)
    cars = place_cars(rules, samples, rng)
    weights, scale = _likelihoods(exact, cars)
    if method == "rejection":
        weights, scale = (rng.random(samples) < weights * scale).astype(float), 1.0
    if not weights.any():
        raise Invalid(_none_fits(method, samples), "samples")
    if exact.reshuffled and exact.seen:
        shut = np.array(exact.seen.shut(rules)) - 1
        if rules.cars == 1:
            cars = rng.choice(shut, (samples, 1))
        else:
            cars = shut[rng.random((samples, len(shut))).argpartition(rules.cars)[:, : rules.cars]]
    effective = float(weights.sum() ** 2 / (weights**2).sum())
    # Weights lie between 0 and `scale`, so Wilson's interval on their mean is conservative.
    low, high = Chance.estimate(float(weights.sum()), samples).interval
    return Samples(
        posterior=_estimates(cars, weights, rules.doors, effective),
        evidence=Chance(float(weights.mean()) * scale, None, low * scale, high * scale),
        kept=int(np.count_nonzero(weights)),
        effective=effective,
        errors=_errors(exact, cars, weights),
    )


def _none_fits(method: Method, samples: int) -> str:
    problem = f"None of {samples:,} samples fits what was seen."
    if samples == 1:
        problem = "The only sample does not fit what was seen."

    advice = []
    if samples < MAX_SAMPLES:
        advice.append("more samples")
    if method == "rejection":
        advice.append("importance sampling")
    return f"{problem} Use {', or '.join(advice) or 'the exact posterior'}."


def _cost(exact: Posterior, samples: int) -> float:
    rules, opened = exact.rules, len(exact.seen.opened) if exact.seen else 0
    if rules.cars == 1:
        return 500 + rules.doors * 50 + samples * 0.3
    weighing = 20 + len(rules.host.minds) * opened * (5 + rules.doors / 2 + opened / 4)
    drawing = 1 + rules.doors / 30 + rules.cars / 3
    return 500 + rules.doors * 50 + samples * drawing + min(samples, math.comb(rules.doors, rules.cars)) * weighing


def _likelihoods(exact: Posterior, cars: Array) -> tuple[Array, float]:
    """Each sample's likelihood relative to the largest, and the largest."""
    rules = exact.rules
    if rules.cars == 1 or exact.seen is None:
        parts, scale, _ = exact.likelihoods
        top = max(part for part, prior in zip(parts, rules.prior_weights, strict=True) if prior)
        return np.array([min(part, top) / top for part in parts])[cars[:, 0]], float(scale * top)
    placings = [tuple(row) for row in (np.sort(cars) + 1).tolist()]
    found = {placing: likelihood_of(rules, exact.seen, placing) for placing in set(placings)}
    largest = max(found.values()) or 1
    relative = {placing: float(value / largest) for placing, value in found.items()}
    return np.array([relative[placing] for placing in placings]), float(largest)


def _by_door(cars: Array, weights: Array, doors: int) -> Array:
    return np.bincount(cars.ravel(), np.repeat(weights, cars.shape[1]), doors)


def _estimates(cars: Array, weights: Array, doors: int, effective: float) -> list[Chance]:
    """Wilson intervals at the sample size that has the delta method's variance."""
    total, squares = weights.sum(), _by_door(cars, weights**2, doors)
    means = np.minimum(_by_door(cars, weights, doors) / total, 1)
    variances = (squares * (1 - means) ** 2 + ((weights**2).sum() - squares) * means**2) / total**2
    pairs = zip(means.tolist(), variances.tolist(), strict=True)
    sizes = [
        (m, m * (1 - m) / variance if 1e-12 < m < 1 - 1e-12 and variance > 0 else effective) for m, variance in pairs
    ]
    return [Chance.estimate(mean * size, size) for mean, size in sizes]


def _errors(exact: Posterior, cars: Array, weights: Array) -> list[tuple[int, float]]:
    """For each size, the samples are cut into runs of that size, and the runs' errors are averaged."""
    truth, errors, doors = np.array([chance.value for chance in exact.chances]), [], exact.rules.doors
    for size in sorted({max(1, round((len(weights) / RUNS) ** (step / 12))) for step in range(13)}):
        runs = min(len(weights) // size, 100)
        slots = cars[: runs * size] + np.repeat(np.arange(runs) * doors, size)[:, None]
        sums = _by_door(slots, weights[: runs * size], runs * doors).reshape(runs, doors)
        if len(sums := sums[sums.any(1)]):
            estimates = sums / sums.sum(1, keepdims=True) * exact.rules.cars
            errors.append((size, float(np.abs(estimates - truth).max(1).mean())))
    return errors
