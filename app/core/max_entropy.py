"""The host who gives away least. His weights are those of Tillé's elimination method of sampling."""

from fractions import Fraction
from typing import Literal, NamedTuple

from app.core.rules import Rules, Weights

Obstacle = Literal["cars", "stages", "knows", "may_open_pick"]


def obstacle(rules: Rules) -> Obstacle | None:
    """The setting, if any, for which this host is not defined."""
    if rules.cars > 1:
        return "cars"
    if rules.stages > 1:
        return "stages"
    if rules.host.knows != 1:
        return "knows"
    if rules.host.may_open_pick:
        return "may_open_pick"
    return None


class _Inclusion(NamedTuple):
    """Door d stays shut with the chance `parts[d − 1]` / `total`."""

    parts: list[int]
    total: int
    places: int  # shared among the doors that are not certain to stay shut


def _inclusion(rules: Rules, pick: int, shut: int) -> _Inclusion:
    """π(shut): min(1, c·p) for each unpicked door, with c set so that they sum to `shut`."""
    prior = list(rules.prior_weights)
    prior[pick - 1] = 0
    positive = sorted((weight for weight in prior if weight), reverse=True)

    if shut >= len(positive):
        # Every door that can hide the car stays shut, and the rest share the places left over.
        total = max(rules.doors - 1 - len(positive), 1)
        places = shut - len(positive)
        parts = [total if weight else places for weight in prior]
        parts[pick - 1] = 0
        return _Inclusion(parts, total, places)

    # A door whose share would pass 1 takes a whole place, and drops out of the sharing.
    total = sum(positive)
    places = shut
    for weight in positive:
        if places * weight <= total:
            break
        total -= weight
        places -= 1
    return _Inclusion([min(total, places * weight) for weight in prior], total, places)


def left_shut(rules: Rules, pick: int) -> list[Fraction]:
    """Each door's chance of staying shut when the car is behind the pick."""
    inclusion = _inclusion(rules, pick, rules.doors - 1 - rules.stage_ends[-1])
    return [Fraction(part, inclusion.total) for part in inclusion.parts]


def weights(rules: Rules, pick: int, shut: int) -> Weights:
    """1 − π(s−1)/π(s) for each door, in whole numbers, with s unpicked doors still shut."""
    before = _inclusion(rules, pick, shut)
    after = _inclusion(rules, pick, shut - 1)

    # On this scale every ratio is a whole number.
    scale = before.total * max(before.places, 1)
    one = scale * after.total

    def ratio(earlier: int, later: int) -> int:
        if not earlier:
            return 0
        return later * before.total * scale // earlier

    return tuple(one - ratio(earlier, later) for earlier, later in zip(before.parts, after.parts, strict=True))
