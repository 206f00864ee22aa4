"""The plain walk over a whole game: every door he may open and every door the player may hold."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from app.core import costs
from app.core.exact import ONE, ZERO, common_multiple, on_common_denominator
from app.core.host import door_weights, minds_the_pick
from app.core.posterior import entropy
from app.core.rules import Doors, Rules
from app.core.seen import Seen, chance_given, placings
from app.core.strategy import Plan, moves
from app.core.work import spend

_Case = tuple[Doors, bool]  # where the cars are, and whether he knows it
_Belief = dict[_Case, int]  # the weight of each case that is still possible


class Outcome(NamedTuple):
    """Chances of a win after a decision and of a spoiled game, and the doubt left at the end."""

    win: Fraction = ZERO
    spoiled: Fraction = ZERO
    entropy_bits: float = 0.0


Branches = list[tuple[int, Outcome]]  # each with its weight

_SPOILED = Outcome(spoiled=ONE)


def mix(branches: Branches, total: int) -> Outcome:
    """The sum of the outcomes, each taken `weight / total` times."""
    weights = [weight for weight, _ in branches]
    return Outcome(
        win=_weighted_sum(weights, [outcome.win for _, outcome in branches], total),
        spoiled=_weighted_sum(weights, [outcome.spoiled for _, outcome in branches], total),
        entropy_bits=sum(weight / total * outcome.entropy_bits for weight, outcome in branches),
    )


def _weighted_sum(weights: list[int], values: list[Fraction], total: int) -> Fraction:
    numerators, denominator = on_common_denominator(values)
    spend(costs.weighted_sum(len(values), denominator))
    numerator = sum(weight * value for weight, value in zip(weights, numerators, strict=True))
    return Fraction(numerator, denominator * total)


class Walk:
    """Follows a plan or, with none, best play. Positions that come round again are worked out once.

    A position is the first pick, the door held, the shut doors and a belief.
    """

    def __init__(self, rules: Rules, plan: Plan | None) -> None:
        spend(costs.walk_start(rules))
        self.rules = rules
        self.plan = plan
        self._stage_by_doors_shut = {rules.doors - end: stage for stage, end in enumerate(rules.stage_ends)}
        self._minds_pick = minds_the_pick(rules)
        self._relabels = rules.chooses_evenly and rules.cars == 1
        self._known: dict[object, Outcome] = {}

    def outcome(self, pick: int) -> Outcome:
        """Over all games with this pick. Games with no offer add nothing."""
        return mix([(1, part) for _, _, part in self.by_first_door(pick)], total=1)

    def by_first_door(self, pick: int) -> Iterator[tuple[int, Fraction, Outcome]]:
        """Each door that can open first, its chance, and its part of the outcome."""
        shut = self.rules.all_doors
        belief, denominator = self._belief(Seen(pick))
        by_door, scale = self._split_by_door(pick, pick, shut, belief)
        total = denominator * scale

        for door, given_door in sorted(by_door.items()):
            chance = Fraction(sum(given_door.values()), total)
            branches = self._after_opening(pick, pick, shut, door, given_door)
            yield door, chance, mix(branches, total)

    def best_door(self, seen: Seen) -> int:
        """The door to hold now, with every later stage in mind. A tie goes to staying."""
        shut = seen.shut(self.rules)
        belief, _ = self._belief(seen)

        worth: dict[int, int] | dict[int, Fraction]
        if len(seen.held) + 1 == self.rules.stages:
            worth, _ = self._final_weights(shut, belief)
        else:
            worth = {door: self._host_to_move(seen.pick, door, shut, belief).win for door in shut}
        return max(shut, key=lambda door: (worth[door], door == seen.holding))

    def _belief(self, seen: Seen) -> tuple[_Belief, int]:
        """The joint chance of each case and what was seen, as weights and their denominator."""
        priors = dict(placings(self.rules))
        joint = {
            (cars, knows): prior * mind * chance_given(self.rules, seen, cars, knows)
            for cars, prior in priors.items()
            for knows, mind in self.rules.host.minds
        }
        weights, denominator = on_common_denominator(joint.values())
        belief = {case: weight for case, weight in zip(joint, weights, strict=True) if weight}
        return belief, denominator * sum(priors.values())

    # --- The host's moves

    def _host_to_move(self, pick: int, held: int, shut: Doors, belief: _Belief) -> Outcome:
        if self._relabels:
            held, shut, belief = _relabel(held, shut, belief)
        spend(costs.walk_position(len(belief), max(belief.values()), len(shut), self._relabels))
        divisor = math.gcd(*belief.values())
        belief = {case: weight // divisor for case, weight in belief.items()}

        telling_pick = pick if self._minds_pick else None
        position = (telling_pick, held, shut, frozenset(belief.items()))
        if known := self._known.get(position):
            return known

        by_door, scale = self._split_by_door(pick, held, shut, belief)
        branches = []
        for door, alike in self._distinct_doors(held, by_door, belief).items():
            for weight, outcome in self._after_opening(pick, held, shut, door, by_door[door]):
                branches.append((alike * weight, outcome))

        outcome = mix(branches, sum(belief.values()) * scale)
        self._known[position] = outcome
        return outcome

    def _split_by_door(self, pick: int, held: int, shut: Doors, belief: _Belief) -> tuple[dict[int, _Belief], int]:
        """The belief once each door is chosen, and what all weights were multiplied by to keep them whole."""
        spend(costs.walk_host_rule(len(belief), len(shut)))
        choices = {
            (cars, knows): door_weights(self.rules, pick, held, shut, cars, knows=knows) for cars, knows in belief
        }
        scale = common_multiple([sum(weights.values()) for weights in choices.values()])

        spend(costs.walk_branching(len(belief), len(shut), scale))
        by_door: dict[int, _Belief] = defaultdict(dict)
        for case, weights in choices.items():
            unit = belief[case] * (scale // sum(weights.values()))
            for door, weight in weights.items():
                by_door[door][case] = unit * weight
        return by_door, scale

    def _after_opening(self, pick: int, held: int, shut: Doors, door: int, belief: _Belief) -> Branches:
        """The door shows a car, or the game goes on."""
        shows_goat = {(cars, knows): weight for (cars, knows), weight in belief.items() if door not in cars}
        branches = []
        if len(shows_goat) < len(belief):
            branches.append((sum(belief.values()) - sum(shows_goat.values()), _SPOILED))
        if not shows_goat:
            return branches

        still_shut = tuple([other for other in shut if other != door])
        ends_stage = len(still_shut) in self._stage_by_doors_shut
        go_on = self._player_to_move if ends_stage else self._host_to_move

        if not self.plan:
            branches.append((sum(shows_goat.values()), go_on(pick, held, still_shut, shows_goat)))
            return branches

        # A fixed plan ignores what is seen, so each case can go on alone, and far more positions come round again.
        for case, weight in shows_goat.items():
            branches.append((weight, go_on(pick, held, still_shut, {case: weight})))
        return branches

    # --- The player's moves

    def _player_to_move(self, pick: int, held: int, shut: Doors, belief: _Belief) -> Outcome:
        spend(costs.walk_decision(len(belief), len(shut)))
        stage = self._stage_by_doors_shut[len(shut)]
        if stage + 1 == self.rules.stages:
            return self._last_decision(held, shut, belief)

        if self.plan:
            options = moves(self.plan[stage], held, shut)
            branches = [(weight, self._host_to_move(pick, door, shut, belief)) for door, weight in options.items()]
            return mix(branches, sum(options.values()))

        # The door held comes first, so that a tie goes to staying.
        doors = sorted(self._distinct_doors(held, shut, belief), key=lambda door: door != held)
        outcomes = [self._host_to_move(pick, door, shut, belief) for door in doors]
        return max(outcomes, key=lambda outcome: outcome.win)

    def _last_decision(self, held: int, shut: Doors, belief: _Belief) -> Outcome:
        has_car, total = self._final_weights(shut, belief)
        spend(costs.reducing(total))

        if self.plan:
            options = moves(self.plan[-1], held, shut)
            wins = sum(has_car[door] * weight for door, weight in options.items())
            return Outcome(win=Fraction(wins, total * sum(options.values())))

        best = Fraction(max(has_car.values()), total)
        if self.rules.stages > 1:
            return Outcome(win=best)
        return Outcome(win=best, entropy_bits=entropy(has_car.values()))

    def _final_weights(self, shut: Doors, belief: _Belief) -> tuple[dict[int, int], int]:
        """Each shut door's chance of a car at the last decision, as weights and their denominator."""
        if self.rules.reshuffle:
            return dict.fromkeys(shut, self.rules.cars), len(shut)

        has_car = dict.fromkeys(shut, 0)
        for (cars, _), weight in belief.items():
            for car in cars:
                has_car[car] += weight
        return has_car, sum(belief.values())

    def _distinct_doors(self, held: int, doors: Iterable[int], belief: _Belief) -> dict[int, int]:
        """One door of each kind, with how many are like it."""
        if not self._relabels:
            return dict.fromkeys(doors, 1)

        kinds = defaultdict(list)
        for door in doors:
            kinds[_standing(door, held, belief)].append(door)
        return {alike[0]: len(alike) for alike in kinds.values()}


def _standing(door: int, held: int, belief: _Belief) -> tuple[bool, int, int]:
    """All that sets a door apart, with one car and an even host."""
    if_he_knows = belief.get(((door,), True), 0)
    if_he_is_blind = belief.get(((door,), False), 0)
    return door != held, if_he_knows, if_he_is_blind


def _relabel(held: int, shut: Doors, belief: _Belief) -> tuple[int, Doors, _Belief]:
    """An even host ignores door numbers, so number the doors by what is believed of them.

    A door held that has been opened becomes door 0.
    """
    in_order = sorted(shut, key=lambda door: _standing(door, held, belief))
    labels = {door: label for label, door in enumerate(in_order, 1)}
    relabelled: _Belief = {((labels[cars[0]],), knows): weight for (cars, knows), weight in belief.items()}
    return labels.get(held, 0), tuple(labels.values()), relabelled
