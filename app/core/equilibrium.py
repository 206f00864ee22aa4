"""The game between a player who wants the car and a host who wants to keep it."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, permutations
from typing import Literal

from app.core import max_entropy
from app.core.chance import Chance
from app.core.errors import Invalid, TooMuchWork
from app.core.numbers import ONE, ZERO
from app.core.observations import openable
from app.core.posterior import possible
from app.core.rules import PRESETS, Doors, Rules
from app.core.seen import Seen, check_door
from app.core.spec import outside_theory
from app.core.strategy import moves
from app.core.work import REQUEST_STEPS, allowance, spend

Move = Literal["stay", "switch", "likeliest", "any"]
_MOVES: dict[Move, str] = {
    "stay": "stay",
    "switch": "switch evenly among the other shut doors",
    "likeliest": "move to door {door}, or anywhere if it is open",
    "any": "take any shut door at random, the pick included",
}


@dataclass(frozen=True)
class PlayerSide:
    pick: list[Chance]
    move: Move
    door: int | None
    summary: str


@dataclass(frozen=True)
class HostSide:
    car: list[Chance]
    offers: bool
    leaves_shut: list[Chance] | None  # when the pick hides the car; null if the pick is random or he declines
    bias: Chance | None  # q, for three doors
    summary: str


@dataclass(frozen=True)
class Equilibrium:
    value: Chance
    player: PlayerSide
    host: HostSide
    unique: bool
    alternatives: str


def check_theory(rules: Rules) -> None:
    reason = outside_theory(rules) or (
        "with a reshuffle. Turn it off"
        if rules.reshuffle
        else "for a table. Leave it out"
        if rules.host.table
        else None
    )
    if reason:
        raise Invalid(f"The equilibrium is not worked out {reason}.", "rules")


def equilibrium(rules: Rules, pick: int | None, hides_car: bool = False, may_decline: bool = False) -> Equilibrium:
    """The host's habits in `rules` play no part: choosing them is his move."""
    check_theory(rules)
    if pick is not None:
        check_door(rules, pick, "pick")
    if hides_car:
        rules = replace(rules, prior=None)
        if pick and may_decline:
            rules = replace(rules, prior=tuple(int(door != pick) for door in rules.all_doors))
        elif pick:
            # This makes the pick exactly as likely as each other door left shut.
            own, other = rules.doors - 1, _others_left(rules)
            rules = replace(rules, prior=tuple(own if door == pick else other for door in rules.all_doors))
    options = _options(rules, [pick] if pick else list(rules.all_doors), may_decline)
    value = max(options.values())
    best = [option for option, secured in options.items() if secured == value]
    first, move = best[0]
    random_pick = hides_car and pick is None
    if hides_car and pick and not may_decline:
        move = "any"
    door = _likeliest_other(rules, first) if move == "likeliest" else None
    picks = [Fraction(1, rules.doors) if random_pick else Fraction(each == first) for each in rules.all_doors]
    opening = "Pick evenly at random" if random_pick else f"Pick door {first}"
    summary = f"{opening}, then {_MOVES[move].format(door=door)}."
    return Equilibrium(
        value=Chance.of(value),
        player=PlayerSide([Chance.of(each) for each in picks], move, door, summary),
        host=_host_side(rules, None if random_pick else first, hides_car, may_decline),
        unique=False,
        alternatives=_alternatives(rules, best, hides_car, may_decline, fixed=pick is not None),
    )


def _others_left(rules: Rules) -> int:
    return rules.doors - 1 - rules.opens[0]


def _likeliest_other(rules: Rules, pick: int) -> int:
    prior = rules.prior_weights
    return max((door for door in rules.all_doors if door != pick), key=lambda door: prior[door - 1])


def _options(rules: Rules, picks: list[int], may_decline: bool) -> dict[tuple[int, Move], Fraction]:
    """What each simple strategy secures, whatever the host does."""
    prior, options = rules.prior_weights, dict[tuple[int, Move], Fraction]()
    total, (second, top) = sum(prior), sorted(prior)[-2:]
    for pick in picks:
        own = prior[pick - 1]
        options[pick, "stay"] = Fraction(own, total)
        if not may_decline:
            options[pick, "switch"] = Fraction(total - own, total * _others_left(rules))
            if _others_left(rules) > 1:
                options[pick, "likeliest"] = Fraction(second if own == top else top, total)
    return options


def least_telling_bias(rules: Rules, pick: int) -> Fraction:
    """q* for three doors: he opens the lower door when he leaves the higher one shut."""
    return max_entropy.left_shut(rules, pick)[1 if pick == 3 else 2]


def _host_side(rules: Rules, pick: int | None, hides_car: bool, may_decline: bool) -> HostSide:
    car = [Chance.of(rules.prior_of(door)) for door in rules.all_doors]
    hide = "Hide the car with the chances shown. " if hides_car else ""
    if may_decline:
        return HostSide(car, False, None, None, f"{hide}Never offer a switch.")
    if pick is None:
        return HostSide(car, True, None, None, f"{hide}Choose evenly among the doors that can be opened.")
    shut = [Chance.of(ONE if door == pick else each) for door, each in enumerate(max_entropy.left_shut(rules, pick), 1)]
    bias = Chance.of(least_telling_bias(rules, pick)) if rules.doors == 3 else None
    return HostSide(car, True, shut, bias, f"{hide}Open doors as the maximum-entropy host does.")


def _alternatives(rules: Rules, best: list[tuple[int, Move]], hides_car: bool, may_decline: bool, fixed: bool) -> str:
    (pick, move), others = best[0], best[1:]
    if may_decline:
        return "The host does as well by offering a switch only when the pick hides the car."
    if hides_car:
        if fixed:
            return "The host can hide the car unevenly among the other doors, if he changes his opening to match."
        return "The host must hide the car evenly, but can favour one door a little when he opens."
    if others:
        other_pick, other = others[0]
        words = _MOVES[other].format(door=_likeliest_other(rules, other_pick))
        return f"The player does as well to pick door {other_pick} and {words}, or to mix the two in any proportion."
    if move == "likeliest":
        return "The player may do anything when the likeliest door is opened."
    if not rules.prior_of(pick):
        return "The host may do anything when the pick hides the car, since it never does."
    if move == "switch" and sum(map(bool, rules.prior_weights)) == 2:
        return "The player may do anything after doors that this host never opens."
    return "The host can shift his choice of doors a little without changing the player's best move."


def left_shut_evenly(rules: Rules) -> Fraction:
    """The chance that a coin-flipping host leaves a given door shut when the car is behind the pick."""
    return Fraction(_others_left(rules), rules.doors - 1)


def least_telling(rules: Rules) -> Rules:
    return replace(rules, host=PRESETS["max_entropy"])


def held_to(rules: Rules, pick: int, stays: tuple[Fraction, ...] | None) -> Fraction:
    """The least that a host who knows the player's habits can hold them to, always offering a switch.

    `stays` is the chance of staying, or one for each door that may open first. With none, the player
    makes the best reply to the host in `rules`, and a tie goes to staying.
    """
    check_theory(rules)
    if not stays and rules.symmetric:
        # Every opening is like every other, so the best reply is simply to stay or to switch.
        usual = Seen(pick, openable(rules, pick)[: rules.opens[0]])
        stays = (Fraction(pick in _best_reply(rules, usual, usual.shut(rules))),)
    if stays and len(stays) == 1:
        own = rules.prior_of(pick)
        return own * stays[0] + (1 - own) * (1 - stays[0]) / _others_left(rules)
    if stays and len(stays) != rules.doors:
        raise Invalid(f"Give one chance of staying, or {rules.doors}: one for each door opened first.", "stays")
    doors, opens = openable(rules, pick), rules.opens[0]
    unordered = not stays and (rules.chooses_evenly or rules.host.prefers == "max_entropy")
    worst: dict[int, Fraction] = defaultdict(lambda: ONE)
    with allowance(REQUEST_STEPS / 6, TooMuchWork("There are too many ways to open these doors. Use fewer.", "rules")):
        spend(min((math.comb if unordered else math.perm)(len(doors), opens), 10**9) * (60 + rules.doors * 12))
        for opened in (combinations if unordered else permutations)(doors, opens):
            seen = Seen(pick, opened)
            shut = seen.shut(rules)
            options = moves(stays[opened[0] - 1], pick, shut) if stays else _best_reply(rules, seen, shut)
            total = sum(options.values())
            for car in shut:
                worst[car] = min(worst[car], Fraction(options.get(car, 0), total))
    return sum((rules.prior_of(car) * chance for car, chance in worst.items()), ZERO)


def _best_reply(rules: Rules, seen: Seen, shut: Doors) -> dict[int, int]:
    """After doors that the expected host would never open, the player switches evenly."""
    if not (found := possible(rules, seen)):
        return moves(ZERO, seen.pick, shut)
    return {seen.pick: 1} if seen.pick in found.likeliest else dict.fromkeys(found.likeliest, 1)
