"""Bayes' rule over any list of hypotheses, and the same sum told in whole counts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from app.core.errors import Impossible, Invalid
from app.core.numbers import ZERO, on_common_denominator
from app.core.work import spend

MAX_HYPOTHESES = 100
_MOST_CASES = 100_000


@dataclass(frozen=True)
class Update:
    prior: list[Fraction]
    likelihood: list[Fraction]
    product: list[Fraction]
    posterior: list[Fraction]
    evidence: Fraction


def update(weights: Sequence[int], likelihood: Sequence[Fraction]) -> Update:
    if len(weights) != len(likelihood):
        raise Invalid(f"Give one likelihood for each hypothesis: {len(weights)}, not {len(likelihood)}.", "likelihood")
    spend(len(weights) * sum(each.denominator.bit_length() for each in likelihood) / 20)
    prior = [Fraction(weight, sum(weights)) for weight in weights]
    product = [before * each for before, each in zip(prior, likelihood, strict=True)]
    if not (evidence := sum(product, ZERO)):
        raise Impossible("No hypothesis can produce this evidence. Give a possible one a likelihood above 0.")
    return Update(prior, list(likelihood), product, [each / evidence for each in product], evidence)


def whole_cases(shares: Sequence[Fraction], least: int = 100) -> int | None:
    """A round number of cases of which each share is a whole count, if there is one small enough to picture."""
    if any(share.denominator > _MOST_CASES for share in shares):
        return None
    common = on_common_denominator(shares)[1]
    rounds = (math.lcm(common, step) for step in (least, 10))
    cases = next((each for each in rounds if each <= 10 * least), common)
    while cases < least:
        cases *= 10
    return cases if cases <= _MOST_CASES else None
