import math
from fractions import Fraction

import pytest

from app.core import closed_forms
from app.core.analysis import analyse, outcome, wins_by_first_door
from app.core.posterior import possible, posterior
from app.core.rules import CLASSIC
from app.core.seen import Seen
from app.core.spec import parse_rules
from app.core.strategy import SWITCH
from app.core.walk import Walk
from tests.core.cases import random_plan, random_rules


def brute_win(rules, seen, plan):
    """The chance of this history and then a win, from posteriors alone."""
    if not (found := possible(rules, seen)):
        return 0

    shut = seen.shut(rules)
    stage = len(seen.held)
    if len(seen.opened) < rules.stage_ends[stage]:
        return sum(brute_win(rules, Seen(seen.pick, (*seen.opened, door), seen.held), plan) for door in shut)
    if stage + 1 == rules.stages:
        wins = {door: found.evidence * found.fractions[door - 1] for door in shut}
    else:
        wins = {door: brute_win(rules, Seen(seen.pick, seen.opened, (*seen.held, door)), plan) for door in shut}

    if plan is None:
        return max(wins.values())
    own = wins.pop(seen.holding, None)
    switch = sum(wins.values()) / Fraction(len(wins))
    return switch if own is None else plan[stage] * own + (1 - plan[stage]) * switch


def test_the_walk_equals_the_sum_over_posteriors():
    for seed in range(120):
        rules = random_rules(seed, 5)
        for plan in (None, random_plan(rules, seed)):
            assert Walk(rules, plan).outcome(2).win == brute_win(rules, Seen(2), plan), rules


def test_every_shortcut_equals_the_walk():
    for seed in range(400):
        rules = random_rules(seed)
        for plan in (None, random_plan(rules, seed)):
            quick = outcome(rules, {2: 1}, plan)
            plain = Walk(rules, plan).outcome(2)
            assert (quick.win, quick.spoiled) == (plain.win, plain.spoiled), rules


def test_the_shortcut_for_best_play_leaves_the_same_doubt_as_the_walk():
    drawn = [random_rules(seed) for seed in range(400)]
    shortened = [rules for rules in drawn if rules.cars == rules.stages == 1 and rules.chooses_evenly]
    assert len(shortened) > 40
    for rules in shortened:
        plain = Walk(rules, None).outcome(2)
        assert outcome(rules, {2: 1}, None).entropy_bits == pytest.approx(plain.entropy_bits), rules


@pytest.mark.parametrize(("doors", "opens"), [(3, 1), (10, 1), (10, 8), (7, 3)])
def test_classic_closed_forms_equal_the_posterior(doors, opens):
    found = posterior(parse_rules({"doors": doors, "opens": opens}), Seen(1, tuple(range(2, 2 + opens))))
    assert closed_forms.classic_chances(doors, opens) == (found.fractions[0], found.fractions[-1])
    assert closed_forms.classic_gain_bits(doors, opens) == pytest.approx(found.gain_bits)


def test_even_rules_are_exact_at_every_size():
    staged = analyse(parse_rules({"doors": 1000, "cars": 7, "opens": [1] * 992}))
    assert staged.win.stay.exact == "7/1000"
    assert staged.win.switch.low is None
    assert staged.win.best is None
    assert "cost too much" in staged.notes["best"]
    assert analyse(parse_rules({"doors": 1000, "cars": 100, "opens": 499})).win.best.exact == "999/5000"


def test_what_costs_too_much_is_a_labelled_estimate_whose_interval_covers_the_truth():
    covered = 0
    for doors in range(21, 61):
        host = {"knows": 0, "prefers": list(range(1, doors + 1))}
        found = analyse(parse_rules({"doors": doors, "opens": [5, 5], "host": host}), steps=60_000)
        assert found.win.stay.exact is None
        assert "Estimated" in found.notes["stay"]
        covered += found.win.stay.low < 1 / doors < found.win.stay.high
    assert covered >= 35


def written(wins):
    return [chance and chance.exact for chance in (wins.stay, wins.switch, wins.best)]


def test_wins_are_given_over_all_games_over_offers_and_over_decisions():
    found = analyse(parse_rules({"host": {"knows": 0, "offers_if_right": "1/2"}}))
    assert (found.no_offer.exact, found.spoiled.exact) == ("1/6", "1/3")
    assert written(found.win) == ["1/3", "1/2", "1/2"]
    assert written(found.win_given_offer) == ["1/5", "2/5", "2/5"]
    assert written(found.win_given_decision) == ["1/3", "2/3", "2/3"]


def test_with_no_offer_ever_there_is_no_rate_given_one():
    found = analyse(parse_rules({"host": {"offers_if_right": 0, "offers_if_wrong": 0}}))
    assert written(found.win_given_offer) == written(found.win_given_decision) == [None] * 3


def test_the_classic_host_tells_two_thirds_of_a_bit():
    found = analyse(CLASSIC)
    assert found.prior_entropy_bits == pytest.approx(math.log2(3))
    assert found.mutual_information_bits == pytest.approx(2 / 3)
    assert found.notes == {}


def test_no_offer_leaves_doubt_too():
    # The host from hell declines in two games of three, which leaves two doors alike.
    assert analyse(parse_rules({"host": "hell"})).conditional_entropy_bits == pytest.approx(2 / 3)


def test_information_is_left_out_where_it_has_no_meaning():
    assert analyse(parse_rules({"doors": 4, "cars": 2})).prior_entropy_bits is None
    assert analyse(parse_rules({"reshuffle": True})).mutual_information_bits is None
    staged = analyse(parse_rules({"doors": 4, "opens": [1, 1]}))
    assert staged.conditional_entropy_bits is None
    assert staged.notes == {"conditional_entropy_bits": "For one car, one stage."}


def test_the_lazy_hosts_higher_door_gives_the_car_away():
    lazy = parse_rules({"host": "crawl"})
    by_door = wins_by_first_door(lazy, {1: 3}, SWITCH.plan(lazy), steps=10_000)
    assert {door: chance.exact for door, chance in by_door.items()} == {2: "1/2", 3: "1"}
    assert wins_by_first_door(lazy, {1: 3}, SWITCH.plan(lazy), steps=1) == {}


def test_estimates_given_an_offer_and_a_decision_are_near_the_exact_ones():
    host = {"knows": 0, "prefers": list(range(1, 9)), "offers_if_right": "1/2"}
    rules = parse_rules({"doors": 8, "opens": [2, 1], "host": host})
    exact = analyse(rules)
    rough = analyse(rules, steps=60_000)
    assert "Estimated" in rough.notes["switch"]
    for name in ("win", "win_given_offer", "win_given_decision", "spoiled_by_strategy"):
        truth = getattr(exact, name).switch
        estimate = getattr(rough, name).switch
        assert truth.low is None
        assert estimate.value == pytest.approx(truth.value, abs=estimate.high - estimate.low), name


def test_the_best_door_looks_ahead_and_a_tie_goes_to_staying():
    staged = Walk(parse_rules({"doors": 4, "opens": [1, 1]}), None)
    assert staged.best_door(Seen(1, (2,))) == 1
    assert staged.best_door(Seen(1, (2, 3), (1,))) == 4
    assert Walk(parse_rules({"host": "fall"}), None).best_door(Seen(3, (2,))) == 3
