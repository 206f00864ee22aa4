"""Where the cars are, given what was seen: prior × likelihood ÷ evidence."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from app.core.chance import Chance
from app.core.errors import Impossible, Invalid, TooMuchWork
from app.core.likelihood import Likelihoods, likelihoods, worst_cost
from app.core.numbers import ONE
from app.core.rules import MAX_PLAY_DOORS, Doors, Rules
from app.core.seen import Seen
from app.core.work import REQUEST_STEPS, allowance, spend

MOVE_STEPS = 60_000
TOO_MANY_PLACINGS = (
    "With several cars and a host who weighs doors unevenly, there are too many placings to weigh. "
    "Use fewer cars or doors, fewer different weights, or a host who chooses evenly."
)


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
        return self.likelihoods.exact or self.reshuffled or len(set(self.likelihoods.parts) - {0}) == 1

    @cached_property
    def fractions(self) -> list[Fraction]:
        total = sum(self.weights)
        distinct = set(self.weights)
        spend(len(distinct) * (3 + total.bit_length() ** 2 / 200_000))
        shares = {weight: Fraction(weight * self.rules.cars, total) for weight in distinct}
        return [shares[weight] for weight in self.weights]

    @cached_property
    def chances(self) -> list[Chance]:
        shares = dict(zip(self.weights, self.fractions, strict=True))
        chances = {weight: Chance.of(share, self.exact) for weight, share in shares.items()}
        return [chances[weight] for weight in self.weights]

    @cached_property
    def evidence(self) -> Fraction:
        return self.likelihoods.scale * Fraction(sum(self.joint), sum(self.rules.prior_weights))

    @cached_property
    def likeliest(self) -> Doors:
        top = max(self.weights)
        return tuple(door for door, weight in enumerate(self.weights, 1) if weight == top)

    @property
    def entropy_bits(self) -> float | None:
        return entropy(self.weights) if self.rules.cars == 1 else None

    @property
    def gain_bits(self) -> float | None:
        """KL(posterior ‖ prior). After a reshuffle it has no meaning."""
        if self.rules.cars > 1 or self.reshuffled:
            return None
        prior, total = self.rules.prior_weights, sum(self.joint)
        prior_total = sum(prior)
        pairs = Counter(zip(self.joint, prior, strict=True)).items()
        terms = (n * now / total * log2_ratio(now * prior_total, was * total) for (now, was), n in pairs if now)
        return max(0.0, math.fsum(terms))


def posterior(rules: Rules, seen: Seen | None) -> Posterior:
    """With nothing seen, the prior."""
    with allowance(REQUEST_STEPS, TooMuchWork(TOO_MANY_PLACINGS, "rules")):
        found = likelihoods(rules, seen) if seen else Likelihoods([1] * rules.doors, ONE)
    joint = [weight * part for weight, part in zip(rules.prior_weights, found.parts, strict=True)]
    if not any(joint):
        what = "he always makes an offer here" if seen and not seen.offered else "it has chance 0 under these rules"
        raise Impossible(f"This host cannot do that: {what}. Change the doors, the offer or the rules.")
    return Posterior(rules, seen, found, joint)


def possible(rules: Rules, seen: Seen) -> Posterior | None:
    try:
        return posterior(rules, seen)
    except Impossible:
        return None


def check_playable(rules: Rules) -> Rules:
    if rules.doors > MAX_PLAY_DOORS:
        raise Invalid(f"A game can be played with up to {MAX_PLAY_DOORS} doors. The lab takes more.", "rules.doors")
    if worst_cost(rules) > MOVE_STEPS:
        raise TooMuchWork(TOO_MANY_PLACINGS, "rules.cars")
    return rules


def log2_ratio(top: int, bottom: int) -> float:
    """For whole numbers of any size."""
    near = abs(top.bit_length() - bottom.bit_length()) < 900
    return math.log2(top / bottom) if near else math.log2(top) - math.log2(bottom)


def entropy(weights: Iterable[int]) -> float:
    """In bits."""
    counts = Counter(weights)
    total = sum(weight * count for weight, count in counts.items())
    return math.fsum(count * weight / total * log2_ratio(total, weight) for weight, count in counts.items() if weight)
