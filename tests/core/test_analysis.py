import random
from fractions import Fraction

import numpy as np
import pytest

from app.core import closed_forms
from app.core.analysis import analyse, outcome
from app.core.errors import TooMuchWork
from app.core.posterior import possible, posterior
from app.core.sampling import sample
from app.core.seen import Seen
from app.core.simulation import ENGINES, simulate
from app.core.simulation.batch import Batch
from app.core.spec import parse_rules
from app.core.strategy import pick_weights
from app.core.walk import Walk
from tests.core.cases import play_at_random, random_rules, within_noise


def random_plan(rules, seed):
    rng = random.Random(seed)
    return tuple(Fraction(rng.choice([0, 0, 3, 1]), 3) for _ in rules.opens)


def brute_win(rules, seen, plan):
    """The chance of this history and then a win, from posteriors alone."""
    if not (found := possible(rules, seen)):
        return 0
    shut, stage = seen.shut(rules), len(seen.held)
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
            quick, plain = outcome(rules, {2: 1}, plan), Walk(rules, plan).outcome(2)
            assert quick[:2] == plain[:2], rules
            if plan is None and rules.cars == rules.stages == 1:
                assert quick.entropy_bits == pytest.approx(plain.entropy_bits)


@pytest.mark.parametrize(("doors", "opens"), [(3, 1), (10, 1), (10, 8), (7, 3)])
def test_classic_closed_forms_equal_the_posterior(doors, opens):
    found = posterior(parse_rules({"doors": doors, "opens": opens}), Seen(1, tuple(range(2, 2 + opens))))
    assert closed_forms.classic_chances(doors, opens) == (found.fractions[0], found.fractions[-1])
    assert closed_forms.classic_gain_bits(doors, opens) == pytest.approx(found.gain_bits)


@pytest.mark.parametrize("name", ENGINES)
def test_each_engine_matches_the_exact_answer_for_each_first_door(name):
    engine = ENGINES[name]
    tried, games = 0, 40_000
    for seed in range(400 if name == "by_role" else 120):
        rules, picks = random_rules(seed), {1: 1, 3: 2}
        plan = None if name == "by_history" and seed % 3 == 0 else random_plan(rules, seed)
        if engine.cost(Batch(rules, picks, plan, games)) == float("inf"):
            continue
        tried, walk = tried + 1, Walk(rules, plan)
        counts = engine.play(Batch(rules, picks, plan, games), np.random.default_rng(seed))
        parts = [(Fraction(w, 3), *part) for pick, w in picks.items() for part in walk.by_first_door(pick)]
        assert counts.games.sum() == games
        for door in rules.all_doors:
            assert within_noise(counts.games[door], games, sum(w * c for w, d, c, _ in parts if d == door)), rules
            assert within_noise(counts.wins[door], games, sum(w * o.win for w, d, _, o in parts if d == door)), rules
        if plan:
            assert within_noise(counts.spoiled, games, sum(w * o.spoiled for w, _, _, o in parts)), rules
        right = sum(weight * rules.prior_of(pick) for pick, weight in picks.items()) / 3
        assert within_noise(counts.wins[0], games, right * (1 - rules.host.offers_if_right))
    assert tried > 50


def test_a_seed_repeats_a_simulation_and_its_curve_ends_on_the_total():
    rules = parse_rules({"doors": 100, "opens": 98})
    first, again, other = (simulate(rules, pick_weights(rules, None), (Fraction(0),), 10**9, s) for s in (1, 1, 2))
    assert first == again != other
    assert within_noise(first.wins, 10**9, 0.99)
    assert (first.convergence[-1].games, first.convergence[-1].wins) == (10**9, first.wins)
    assert all(within_noise(point.wins, point.games, 0.99) for point in first.convergence)


def test_too_many_games_are_refused_with_what_would_fit():
    rules = parse_rules({"doors": 100, "opens": 98, "host": {"prefers": list(range(1, 101))}})
    with pytest.raises(TooMuchWork, match=r"Up to [\d,]+ games would fit"):
        simulate(rules, {1: 1}, (Fraction(0),), 10**9, 1)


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


@pytest.mark.parametrize("method", ["rejection", "importance"])
def test_sampling_intervals_cover_the_exact_posterior(method):
    covered = []
    for seed in range(120):
        rules = random_rules(seed, 4)
        exact = posterior(rules, next(play_at_random(rules, random.Random(seed))).seen)
        found = sample(exact, method, 3000, seed)
        assert sum(chance.value for chance in found.posterior) == pytest.approx(rules.cars)
        pairs = zip([*found.posterior, found.evidence], [*exact.fractions, exact.evidence], strict=True)
        covered += [guess.low - 1e-12 <= truth <= guess.high + 1e-12 for guess, truth in pairs if 0 < truth < 1]
    assert 0.92 < sum(covered) / len(covered) < 0.99
