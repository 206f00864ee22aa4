"""Answers that need no walk, because all that matters is whether the door held hides a car."""

import math
from fractions import Fraction

from app.core.numbers import ZERO, on_common_denominator
from app.core.rules import Rules
from app.core.strategy import Plan
from app.core.walk import Outcome
from app.core.work import spend


def chain_applies(rules: Rules) -> bool:
    host = rules.host
    if rules.chooses_evenly:
        return True
    if host.may_open_pick or host.table:
        return False
    # A knowing host only removes goats, whichever he likes. A blind one needs the other doors to be alike.
    return host.knows == 1 or (not rules.prior and rules.stages == 1)


def chain(rules: Rules, pick_is_car: Fraction, plan: Plan) -> Outcome:
    """The outcome of a fixed plan over all games, by a two-state recurrence across the stages."""
    right, wrong = pick_is_car * rules.host.offers_if_right, (1 - pick_is_car) * rules.host.offers_if_wrong
    win = spoiled = ZERO
    for knows, mind in rules.host.minds:
        (car, goat), whole = on_common_denominator([right, wrong])
        shut, cars = rules.doors, rules.cars
        for opens, stay in zip(rules.opens, plan, strict=True):
            spend(25 + whole.bit_length() / 100)
            car_kept, goat_kept, goat_opened = _survival(rules, shut, opens, knows)
            shut -= opens
            car_to_car = stay + (1 - stay) * Fraction(cars - 1, shut - 1)
            goat_to_car = (1 - stay) * goat_kept * cars / (shut - 1) + goat_opened * cars / shut
            moves = [car_kept * car_to_car, goat_to_car, car_kept, goat_kept + goat_opened]
            (a, b, c, d), common = on_common_denominator(moves)
            car, goat, whole = car * a + goat * b, car * (c - a) + goat * (d - b), whole * common
        spend(whole.bit_length() ** 2 / 100_000)
        decided = Fraction(car + goat, whole)
        win += mind * (decided * cars / shut if rules.reshuffle else Fraction(car, whole))
        spoiled += mind * (right + wrong - decided)
    return Outcome(win, spoiled)


def _survival(rules: Rules, shut: int, opens: int, knows: bool) -> tuple[Fraction, Fraction, Fraction]:
    """Chances that a stage shows only goats: holding a car, holding a goat that stays shut, and one that opens."""

    def misses(doors: int, cars: int) -> Fraction:
        return Fraction(1) if knows else Fraction(math.comb(doors - cars, opens), math.comb(doors, opens))

    if not rules.host.may_open_pick:
        return misses(shut - 1, rules.cars - 1), misses(shut - 1, rules.cars), ZERO
    clear, opened = misses(shut, rules.cars), Fraction(opens, shut - rules.cars)
    return clear, clear * (1 - opened), clear * opened


def classic_chances(doors: int, opens: int) -> tuple[Fraction, Fraction]:
    """The classic host, any number of doors: the chance of the pick, and of each other shut door."""
    return Fraction(1, doors), Fraction(doors - 1, doors * (doors - 1 - opens))


def classic_gain_bits(doors: int, opens: int) -> float:
    return (doors - 1) / doors * math.log1p(opens / (doors - 1 - opens)) / math.log(2)
