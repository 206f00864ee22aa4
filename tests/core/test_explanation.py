import random

import pytest

from app.core import explanation
from app.core.posterior import posterior
from tests.core.cases import brute_posterior, play_at_random, random_rules


@pytest.fixture(scope="module")
def explained():
    """Posteriors from played games, each with its explanation."""
    pairs = []
    for seed in range(300):
        rules = random_rules(seed, 7)
        for game in play_at_random(rules, random.Random(seed)):
            found = posterior(rules, game.seen)
            pairs.append((found, explanation.explain(found)))
    return pairs


def test_each_door_is_in_one_row_which_has_its_posterior_before_any_reshuffle(explained):
    for found, told in explained:
        expected, _ = brute_posterior(found.rules, found.seen)
        by_door = sorted((door, row.posterior.exact) for row in told.rows for door in row.doors)
        assert by_door == [(door, str(chance)) for door, chance in enumerate(expected, 1)]


def test_each_row_follows_bayes_rule(explained):
    for _, told in explained:
        for row in told.rows:
            assert row.product.value == pytest.approx(row.prior.value * row.likelihood.value)
            assert row.product.value / told.divisor.value == pytest.approx(row.posterior.value)


def test_the_counts_tell_the_same_story_as_the_posterior(explained):
    for _, told in explained:
        for row in told.rows:
            assert row.alike / told.alike == pytest.approx(row.posterior.value, abs=0.03 * told.rounded)


def test_the_share_of_games_that_look_alike_is_the_evidence(explained):
    from_all_games = [(found, told) for found, told in explained if told.games]
    assert len(from_all_games) > 300
    for found, told in from_all_games:
        assert told.alike / told.games == pytest.approx(float(found.evidence), abs=0.001 * told.rounded)
