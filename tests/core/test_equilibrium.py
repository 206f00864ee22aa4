import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linprog

from app.core import equilibrium_wording as words
from app.core.analysis import analyse
from app.core.equilibrium import equilibrium, held_to, least_telling
from app.core.errors import Invalid
from app.core.rules import DIE_ROLL
from app.core.spec import parse_rules


def random_game(seed):
    rng = random.Random(seed)
    doors = rng.randint(3, 6)
    prior = [rng.choice([0, 1, 2, 3, 10]) for _ in range(doors - 1)] + [rng.randint(1, 5)]
    return parse_rules({"doors": doors, "opens": rng.randint(1, doors - 2), "prior": prior}), rng.randint(1, doors)


def linear_programme(rules, picks, hides_car, may_decline):
    """The least that the host can hold the player to. Variables are joint chances of car and opened set."""
    index = {}

    def at(*name):
        return index.setdefault(name, len(index))

    equal = []
    at_most = []
    for pick in picks:
        shown = list(combinations([door for door in rules.all_doors if door != pick], rules.opens[0]))
        for car in rules.all_doors:
            row = {at("x", pick, car, opened): 1 for opened in shown if car not in opened}
            equal.append((row | ({at("decline", pick, car): 1} if may_decline else {}) | {at("car", car): -1}, 0))
            at_most += [
                {at("x", pick, car, opened): 1, at("best", pick, opened): -1} for opened in shown if car not in opened
            ]
        total = {at("best", pick, opened): 1 for opened in shown}
        at_most.append(total | ({at("decline", pick, pick): 1} if may_decline else {}) | {at("value"): -1})
    if hides_car:
        equal.append(({at("car", car): 1 for car in rules.all_doors}, 1))
    else:
        equal += [({at("car", car): 1}, float(rules.prior_of(car))) for car in rules.all_doors]

    def dense(rows):
        return [[row.get(column, 0) for column in range(len(index))] for row in rows]

    rows, sums = zip(*equal, strict=True)
    return linprog(dense([{at("value"): 1}])[0], dense(at_most), [0] * len(at_most), dense(rows), sums).fun


@pytest.mark.parametrize("hides_car", [False, True])
@pytest.mark.parametrize("may_decline", [False, True])
@pytest.mark.parametrize("free_pick", [False, True])
def test_the_value_equals_a_linear_programme(hides_car, may_decline, free_pick):
    for seed in range(25):
        rules, pick = random_game(seed)
        found = equilibrium(rules, None if free_pick else pick, hides_car, may_decline)
        expected = linear_programme(rules, rules.all_doors if free_pick else [pick], hides_car, may_decline)
        assert found.value.value == pytest.approx(expected, abs=1e-9), rules


@pytest.mark.parametrize("hides_car", [False, True])
def test_the_hosts_strategy_holds_best_play_to_the_value(hides_car):
    for seed in range(60):
        rules, pick = random_game(seed)
        found = equilibrium(rules, pick, hides_car)
        hidden = parse_rules(rules.document | {"prior": [chance.exact for chance in found.host.car]})
        assert analyse(least_telling(hidden), pick).win.best == found.value


def test_no_host_leaves_more_doubt_than_the_maximum_entropy_host():
    for seed in range(20):
        rules, pick = random_game(seed)
        shown = combinations([door for door in rules.all_doors if door != pick], rules.opens[0])
        allowed = np.array([[car not in opened for car in rules.all_doors] for opened in shown], float)
        prior = np.array([float(rules.prior_of(door)) for door in rules.all_doors])

        # Alternating maximisation finds the joint chances of opening and car that leave the most doubt.
        joint = allowed.copy()
        for _ in range(4000):
            joint = allowed * (joint.sum(1, keepdims=True) + 1e-100)
            joint = joint / joint.sum(0) * (prior + 1e-30)
        best = -(joint * np.log2(joint / joint.sum(1, keepdims=True) + 1e-300)).sum()
        assert analyse(least_telling(rules), pick).conditional_entropy_bits == pytest.approx(best, abs=1e-3)


@pytest.mark.parametrize("host", ["classic", "hell", "angel", {"offers_if_wrong": "1/2"}])
def test_the_symmetric_best_reply_equals_the_one_found_door_by_door(host):
    for doors, opens in ((3, 1), (5, 1), (5, 2), (6, 4)):
        rules = parse_rules({"doors": doors, "opens": opens, "host": host})
        assert held_to(rules, 2, None) == held_to(replace(rules, prior=(1,) * doors), 2, None)


def test_best_replies_on_the_die_roll():
    assert equilibrium(DIE_ROLL, 1).host.bias.exact == "1/3"
    assert held_to(DIE_ROLL, 1, None) == Fraction(1, 3)
    assert held_to(DIE_ROLL, 1, (Fraction(0), Fraction(1), Fraction(0))) == Fraction(1, 3)
    assert held_to(DIE_ROLL, 1, (Fraction(2, 7),)) == Fraction(1, 2)


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        ({"doors": 4, "cars": 2}, "several cars"),
        ({"doors": 4, "opens": [1, 1]}, "stages"),
        ({"host": "fall"}, "know"),
        ({"host": "free"}, "open your door"),
        ({"reshuffle": True}, "reshuffle"),
        ({"host": {"table": [[[1, 1, 1]] * 3] * 3}}, "table"),
    ],
)
def test_what_the_theory_does_not_cover_is_refused_by_name(document, reason):
    with pytest.raises(Invalid, match=reason):
        equilibrium(parse_rules(document), 1)


@pytest.mark.parametrize(
    ("document", "pick", "summary", "alternative"),
    [
        ({}, 2, "Pick door 2, then switch evenly among the other shut doors.", words.HOST_MAY_SHIFT),
        ({"prior": [8, 1, 1]}, 1, "Pick door 1, then stay.", words.HOST_MAY_SHIFT),
        (
            {"prior": [0, 1, 1]},
            None,
            "Pick door 1, then switch evenly among the other shut doors.",
            words.HOST_IS_FREE_IF_RIGHT,
        ),
        (
            {"prior": [1, 2, 0]},
            1,
            "Pick door 1, then switch evenly among the other shut doors.",
            words.PLAYER_IS_FREE_AFTER_UNUSED_DOORS,
        ),
        (
            {"doors": 4, "prior": [1, 1, 9, 1]},
            1,
            "Pick door 1, then move to door 3, or anywhere if it is open.",
            words.PLAYER_IS_FREE_IF_LIKELIEST_OPENS,
        ),
        (
            {"prior": [3, 2, 1]},
            1,
            "Pick door 1, then stay.",
            "The player does as well to pick door 1 and switch evenly among the other shut doors, "
            "or to mix the two in any proportion.",
        ),
    ],
)
def test_the_player_is_told_the_best_move_and_what_else_would_do(document, pick, summary, alternative):
    found = equilibrium(parse_rules(document), pick)
    assert (found.player.summary, found.alternatives, found.unique) == (summary, alternative, False)


@pytest.mark.parametrize(
    ("pick", "may_decline", "picks", "move", "host_move"),
    [
        (None, False, ["1/3"] * 3, "switch", words.OPEN_EVENLY),
        (None, True, ["1/3"] * 3, "stay", words.NEVER_OFFER),
        (2, False, ["0", "1", "0"], "any", words.OPEN_LEAST_TELLINGLY),
        (2, True, ["0", "1", "0"], "stay", words.NEVER_OFFER),
    ],
)
def test_against_a_host_who_hides_the_car_the_player_mixes_what_they_can(pick, may_decline, picks, move, host_move):
    found = equilibrium(DIE_ROLL, pick, hides_car=True, may_decline=may_decline)
    assert [chance.exact for chance in found.player.pick] == picks
    assert (found.player.move, found.player.door) == (move, None)
    assert found.host.summary == f"{words.HIDE_THE_CAR} {host_move}"
    assert found.host.offers != may_decline


def test_the_host_leaves_doors_shut_in_proportion_to_their_prior():
    sides = [equilibrium(DIE_ROLL, pick).host for pick in (1, 2, 3)]
    assert [chance.exact for chance in sides[1].leaves_shut] == ["3/4", "1", "1/4"]
    assert [side.bias.exact for side in sides] == ["1/3", "1/4", "2/5"]
