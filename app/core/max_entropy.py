"""The host who gives away least. His weights are those of Tillé's elimination method of sampling."""

from fractions import Fraction
from typing import NamedTuple

from app.core.rules import Rules, Weights


class _Inclusion(NamedTuple):
    parts: list[int]
    whole: int
    places: int  # shared among the doors that are not certain to stay shut


def _inclusion(rules: Rules, pick: int, shut: int) -> _Inclusion:
    """min(1, c·p) for each unpicked door, with c set so that they sum to `shut`."""
    prior = [0 if door == pick else weight for door, weight in enumerate(rules.prior_weights, 1)]
    possible = sorted((weight for weight in prior if weight), reverse=True)
    if shut >= len(possible):
        whole, places = max(rules.doors - 1 - len(possible), 1), shut - len(possible)
        parts = [whole if weight else places for weight in prior]
        parts[pick - 1] = 0
        return _Inclusion(parts, whole, places)
    whole, places = sum(possible), shut
    for weight in possible:
        if places * weight <= whole:
            break
        whole, places = whole - weight, places - 1
    return _Inclusion([min(whole, places * weight) for weight in prior], whole, places)


def left_shut(rules: Rules, pick: int) -> list[Fraction]:
    """Each door's chance of staying shut when the car is behind the pick."""
    parts, whole, _ = _inclusion(rules, pick, rules.doors - 1 - rules.stage_ends[-1])
    return [Fraction(part, whole) for part in parts]


def weights(rules: Rules, pick: int, shut: int) -> Weights:
    """1 − π(s−1)/π(s) for each door, in whole numbers, with s unpicked doors still shut."""
    now, after = _inclusion(rules, pick, shut), _inclusion(rules, pick, shut - 1)
    scale = now.whole * max(now.places, 1)
    one = scale * after.whole
    pairs = zip(now.parts, after.parts, strict=True)
    return tuple(one - later * now.whole * scale // earlier if earlier else one for earlier, later in pairs)
