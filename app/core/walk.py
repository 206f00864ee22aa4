"""The plain walk over a whole game: every door he may open and every door the player may hold."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from app.core.host import door_weights, minds_the_pick
from app.core.numbers import ZERO, common_multiple, on_common_denominator
from app.core.posterior import entropy
from app.core.rules import Doors, Rules
from app.core.seen import Seen, chance_given, placings
from app.core.strategy import Plan, moves
from app.core.work import spend

MAX_DEPTH = 120  # doors opened; each takes a few frames of Python's stack

Belief = dict[tuple[Doors, bool], int]  # (cars, whether he knows) → weight


class Outcome(NamedTuple):
    """Chances of a win after a decision and of a spoiled game, and the doubt left at the end."""

    win: Fraction = ZERO
    spoiled: Fraction = ZERO
    entropy_bits: float = 0.0


def mix(parts: Iterable[tuple[int, Outcome]], total: int) -> Outcome:
    """The sum of the outcomes, each taken `weight / total` times."""
    parts = list(parts)
    bits = sum(weight / total * outcome.entropy_bits for weight, outcome in parts)
    sums = []
    for values in ([outcome.win for _, outcome in parts], [outcome.spoiled for _, outcome in parts]):
        tops, common = on_common_denominator(values)
        spend(2 + len(parts) * (1 + common.bit_length() ** 2 / 400_000))
        sums.append(Fraction(sum(weight * top for (weight, _), top in zip(parts, tops, strict=True)), common * total))
    return Outcome(sums[0], sums[1], bits)


_SPOILED = Outcome(spoiled=Fraction(1))


class Walk:
    """Follows a plan or, with none, best play. Positions that come round again are worked out once."""

    def __init__(self, rules: Rules, plan: Plan | None) -> None:
        spend(math.inf if rules.stage_ends[-1] > MAX_DEPTH else min(math.comb(rules.doors, rules.cars), 10**9) * 20)
        self.rules, self.plan = rules, plan
        self._stage_at = {rules.doors - end: stage for stage, end in enumerate(rules.stage_ends)}
        self._minds_pick = minds_the_pick(rules)
        self._relabels = rules.chooses_evenly and rules.cars == 1
        self._known: dict[object, Outcome] = {}

    def outcome(self, pick: int) -> Outcome:
        """Over all games with this pick. Games with no offer add nothing."""
        return mix(((1, outcome) for _, _, outcome in self.by_first_door(pick)), 1)

    def by_first_door(self, pick: int) -> Iterator[tuple[int, Fraction, Outcome]]:
        """Each door that can open first, its chance, and its part of the outcome."""
        belief, whole = self._belief(Seen(pick))
        children, scale = self._children(pick, pick, self.rules.all_doors, belief)
        for door, child in sorted(children.items()):
            parts = self._after(pick, pick, self.rules.all_doors, door, child)
            yield door, Fraction(sum(child.values()), whole * scale), mix(parts, whole * scale)

    def best_door(self, seen: Seen) -> int:
        """The door to hold now, with every later stage in mind. A tie goes to staying."""
        shut, belief = seen.shut(self.rules), self._belief(seen)[0]
        if len(seen.held) + 1 == self.rules.stages:
            return max(shut, key=lambda door: (self._last(shut, belief)[0][door], door == seen.holding))
        return max(shut, key=lambda door: (self._open(seen.pick, door, shut, belief).win, door == seen.holding))

    def _belief(self, seen: Seen) -> tuple[Belief, int]:
        placed = list(placings(self.rules))
        chances = {
            (cars, knows): weight * mind * chance_given(self.rules, seen, cars, knows)
            for cars, weight in placed
            for knows, mind in self.rules.host.minds
        }
        tops, common = on_common_denominator(chances.values())
        belief = {case: top for case, top in zip(chances, tops, strict=True) if top}
        return belief, common * sum(weight for _, weight in placed)

    def _children(self, pick: int, held: int, shut: Doors, belief: Belief) -> tuple[dict[int, Belief], int]:
        spend(len(belief) * (4 + len(shut) * 0.6))
        options = {case: door_weights(self.rules, pick, held, shut, *case) for case in belief}
        scale = common_multiple(sum(weights.values()) for weights in options.values())
        spend(len(belief) * len(shut) * scale.bit_length() / 200)
        children: dict[int, Belief] = defaultdict(dict)
        for case, weights in options.items():
            unit = belief[case] * (scale // sum(weights.values()))
            for door, weight in weights.items():
                children[door][case] = unit * weight
        return children, scale

    def _after(self, pick: int, held: int, shut: Doors, door: int, belief: Belief) -> Iterator[tuple[int, Outcome]]:
        goat = {case: weight for case, weight in belief.items() if door not in case[0]}
        if len(goat) < len(belief):
            yield sum(belief.values()) - sum(goat.values()), _SPOILED
        shut = tuple(other for other in shut if other != door)
        go_on = self._decide if len(shut) in self._stage_at else self._open
        # A fixed plan ignores what is seen, so each case can go on alone, and far more positions come round again.
        for group in [{case: weight} for case, weight in goat.items()] if self.plan else [goat] if goat else []:
            yield sum(group.values()), go_on(pick, held, shut, group)

    def _open(self, pick: int, held: int, shut: Doors, belief: Belief) -> Outcome:
        if self._relabels:
            held, shut, belief = _relabel(held, shut, belief)
        bits = max(belief.values()).bit_length()
        spend(4 + len(belief) * (1 + bits / 100) + bits**2 / 200_000 + len(shut) * (self._relabels + 0.1))
        divisor = math.gcd(*belief.values())
        belief = {case: weight // divisor for case, weight in belief.items()}
        key = (pick * self._minds_pick, held, shut, frozenset(belief.items()))
        if key not in self._known:
            children, scale = self._children(pick, held, shut, belief)
            parts = [
                (count * weight, outcome)
                for door, count in self._distinct(held, children, belief).items()
                for weight, outcome in self._after(pick, held, shut, door, children[door])
            ]
            self._known[key] = mix(parts, sum(belief.values()) * scale)
        return self._known[key]

    def _decide(self, pick: int, held: int, shut: Doors, belief: Belief) -> Outcome:
        stage = self._stage_at[len(shut)]
        spend(8 + len(belief) + len(shut) / 3)
        options = moves(self.plan[stage], held, shut) if self.plan else None
        if stage + 1 < self.rules.stages:
            if options:
                parts = ((weight, self._open(pick, door, shut, belief)) for door, weight in options.items())
                return mix(parts, sum(options.values()))
            doors = sorted(self._distinct(held, shut, belief), key=lambda door: door != held)
            return max((self._open(pick, door, shut, belief) for door in doors), key=lambda outcome: outcome.win)
        cars, total = self._last(shut, belief)
        spend(total.bit_length() ** 2 / 200_000)
        if options:
            return Outcome(Fraction(sum(cars[door] * w for door, w in options.items()), total * sum(options.values())))
        return Outcome(Fraction(max(cars.values()), total), ZERO, entropy(cars.values()) if stage == 0 else 0.0)

    def _distinct(self, held: int, doors: Iterable[int], belief: Belief) -> dict[int, int]:
        """One door of each kind, with how many are like it."""
        if not self._relabels:
            return dict.fromkeys(doors, 1)
        kinds = defaultdict(list)
        for door in doors:
            kinds[_standing(door, held, belief)].append(door)
        return {alike[0]: len(alike) for alike in kinds.values()}

    def _last(self, shut: Doors, belief: Belief) -> tuple[dict[int, int], int]:
        """Each shut door's chance at the last decision, over a common denominator."""
        if self.rules.reshuffle:
            return dict.fromkeys(shut, self.rules.cars), len(shut)
        chances = dict.fromkeys(shut, 0)
        for (cars, _), weight in belief.items():
            for car in cars:
                chances[car] += weight
        return chances, sum(belief.values())


def _standing(door: int, held: int, belief: Belief) -> tuple[bool, int, int]:
    return door != held, belief.get(((door,), True), 0), belief.get(((door,), False), 0)


def _relabel(held: int, shut: Doors, belief: Belief) -> tuple[int, Doors, Belief]:
    """An even host ignores door numbers, so number the doors by what is believed of them."""
    order = sorted(shut, key=lambda door: _standing(door, held, belief))
    names = {door: name for name, door in enumerate(order, 1)}
    renamed: Belief = {((names[cars[0]],), knows): weight for (cars, knows), weight in belief.items()}
    return names.get(held, 0), tuple(names.values()), renamed
