"""Where the cars are, given what was seen: prior × likelihood ÷ evidence."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from app.core import budgets, costs
from app.core.chance import Chance
from app.core.errors import Impossible, Invalid, TooMuchWork
from app.core.exact import ONE
from app.core.likelihood import Likelihoods, likelihoods
from app.core.rules import MAX_PLAY_DOORS, Doors, Rules
from app.core.seen import Seen
from app.core.work import allowance, spend

TOO_MANY_PLACINGS = (
    "With several cars and a host who weighs doors unevenly, there are too many placings to weigh. "
    "Use fewer cars or doors, fewer different weights, or a host who chooses evenly."
)
_ALWAYS_OFFERS = "This host cannot do that: he always makes an offer here. Change the doors, the offer or the rules."
_CHANCE_ZERO = "This host cannot do that: it has chance 0 under these rules. Change the doors, the offer or the rules."
_FLOAT_BITS = 900  # a ratio of up to this many bits fits a float with room to spare


@dataclass(frozen=True)
class Posterior:
    rules: Rules
    seen: Seen | None
    likelihoods: Likelihoods
    joint: list[int]  # in proportion to prior × likelihood

    @cached_property
    def reshuffled(self) -> bool:
        return self.rules.reshuffle and self.seen is not None and self.seen.at_last_decision(self.rules)

    @cached_property
    def weights(self) -> list[int]:
        """In proportion to each door's chance now."""
        if self.reshuffled and self.seen:
            opened = set(self.seen.opened)
            return [int(door not in opened) for door in self.rules.all_doors]
        return self.joint

    @cached_property
    def exact(self) -> bool:
        if self.likelihoods.exact or self.reshuffled:
            return True
        # Where every possible door has the same likelihood, its rounding cancels.
        return len(set(self.likelihoods.parts) - {0}) == 1

    @cached_property
    def fractions(self) -> list[Fraction]:
        """Each door's chance of hiding a car. They sum to the number of cars."""
        total = sum(self.weights)
        distinct = set(self.weights)
        spend(costs.door_fractions(len(distinct), total))

        by_weight = {weight: Fraction(weight * self.rules.cars, total) for weight in distinct}
        return [by_weight[weight] for weight in self.weights]

    @cached_property
    def chances(self) -> list[Chance]:
        distinct = dict(zip(self.weights, self.fractions, strict=True))
        by_weight = {weight: Chance.of(fraction, self.exact) for weight, fraction in distinct.items()}
        return [by_weight[weight] for weight in self.weights]

    @cached_property
    def evidence(self) -> Fraction:
        """The chance of what was seen."""
        return self.likelihoods.scale * Fraction(sum(self.joint), sum(self.rules.prior_weights))

    @cached_property
    def likeliest(self) -> Doors:
        largest = max(self.weights)
        return tuple(door for door, weight in enumerate(self.weights, 1) if weight == largest)

    @property
    def entropy_bits(self) -> float | None:
        if self.rules.cars > 1:
            return None
        return entropy(self.weights)

    @property
    def gain_bits(self) -> float | None:
        """KL(posterior ‖ prior). After a reshuffle it has no meaning."""
        if self.rules.cars > 1 or self.reshuffled:
            return None

        prior = self.rules.prior_weights
        prior_total = sum(prior)
        total = sum(self.joint)
        alike_doors = Counter(zip(self.joint, prior, strict=True))
        terms = [
            doors * after / total * log2_ratio(after * prior_total, before * total)
            for (after, before), doors in alike_doors.items()
            if after
        ]
        return max(0.0, math.fsum(terms))


def posterior(rules: Rules, seen: Seen | None) -> Posterior:
    """With nothing seen, the prior."""
    if seen is None:
        return Posterior(rules, None, Likelihoods([1] * rules.doors, ONE), list(rules.prior_weights))

    with allowance(budgets.REQUEST, TooMuchWork(TOO_MANY_PLACINGS, "rules")):
        by_door = likelihoods(rules, seen)

    joint = [weight * part for weight, part in zip(rules.prior_weights, by_door.parts, strict=True)]
    if not any(joint):
        raise Impossible(_CHANCE_ZERO if seen.offered else _ALWAYS_OFFERS)
    return Posterior(rules, seen, by_door, joint)


def possible(rules: Rules, seen: Seen) -> Posterior | None:
    """The posterior, unless what was seen cannot happen."""
    try:
        return posterior(rules, seen)
    except Impossible:
        return None


def check_playable(rules: Rules) -> Rules:
    if rules.doors > MAX_PLAY_DOORS:
        raise Invalid(f"A game can be played with up to {MAX_PLAY_DOORS} doors. The lab takes more.", "rules.doors")
    if costs.dearest_spreads(rules) > budgets.MOVE:
        raise TooMuchWork(TOO_MANY_PLACINGS, "rules.cars")
    return rules


def log2_ratio(top: int, bottom: int) -> float:
    """For whole numbers of any size."""
    if abs(top.bit_length() - bottom.bit_length()) < _FLOAT_BITS:
        return math.log2(top / bottom)
    return math.log2(top) - math.log2(bottom)


def entropy(weights: Iterable[int]) -> float:
    """−Σ p·log₂ p, for chances in proportion to these weights."""
    counts = Counter(weights)
    total = sum(weight * count for weight, count in counts.items())
    return math.fsum(count * weight / total * log2_ratio(total, weight) for weight, count in counts.items() if weight)
