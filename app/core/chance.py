"""A chance as it is reported: exact, rounded or estimated, and never one passed off as another."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field

from app.core.numbers import TOO_LARGE

Z_95 = 1.959963984540054

Bound = Annotated[float | None, Field(exclude_if=lambda bound: bound is None)]


@dataclass(frozen=True, slots=True)
class Chance:
    """`exact` is null past 60 digits, and for an estimate, which adds its 95% interval."""

    value: float
    exact: str | None
    low: Bound = None
    high: Bound = None

    @classmethod
    def of(cls, value: Fraction | int, exact: bool = True) -> Self:
        short = value.denominator < TOO_LARGE and (exact or value in (0, 1))
        return cls(value.numerator / value.denominator, str(value) if short else None)

    @classmethod
    def estimate(cls, hits: float, trials: float) -> Self:
        """With Wilson's interval, which stays honest for few trials and for rates near 0 or 1."""
        rate, spread = hits / trials, Z_95**2 / trials
        centre = (rate + spread / 2) / (1 + spread)
        margin = math.sqrt(max(0.0, rate * (1 - rate)) * spread + spread**2 / 4) / (1 + spread)
        return cls(rate, None, centre - margin if hits else 0.0, centre + margin if hits < trials else 1.0)

    @property
    def interval(self) -> tuple[float, float]:
        return (self.value, self.value) if self.low is None or self.high is None else (self.low, self.high)


def difference(first: Chance, second: Chance) -> Chance:
    """First minus second, with Newcombe's interval for two independent Wilson estimates."""
    (low_1, high_1), (low_2, high_2) = first.interval, second.interval
    gap = first.value - second.value
    below = math.hypot(first.value - low_1, high_2 - second.value)
    above = math.hypot(high_1 - first.value, second.value - low_2)
    return Chance(gap, None, gap - below, gap + above)


def sampling_band(chance: float, trials: float) -> tuple[float, float]:
    """Where 95% of observed rates fall, by the normal approximation."""
    margin = Z_95 * math.sqrt(chance * (1 - chance) / trials)
    return max(0.0, chance - margin), min(1.0, chance + margin)
