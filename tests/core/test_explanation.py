import random

import pytest

from app.core import explanation
from app.core.posterior import posterior
from app.core.rules import CLASSIC
from app.core.seen import Seen
from app.core.spec import parse_rules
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


def test_the_classic_game_is_told_in_300_games():
    told = explanation.explain(posterior(CLASSIC, Seen(1, (2,))))
    assert (told.games, told.alike, told.rounded, told.alike_is_rounded, told.relative) == (
        300,
        150,
        False,
        False,
        False,
    )
    assert [(row.placed, row.alike, row.factor.exact) for row in told.rows] == [
        (100, 50, "1"),
        (100, 0, "0"),
        (100, 100, "2"),
    ]
    assert [(row.is_possible, row.is_rounded) for row in told.rows] == [(True, False), (False, False), (True, False)]


def test_many_alike_doors_share_a_row_and_their_likelihoods_are_relative():
    found = posterior(parse_rules({"doors": 100, "opens": 97}), Seen(1, tuple(range(2, 99))))
    told = explanation.explain(found)
    assert (told.relative, told.games) == (True, None)
    assert [(len(row.doors), row.likelihood.exact) for row in told.rows] == [(1, "2/99"), (97, "0"), (2, "1")]
    assert explanation.relative_likelihoods(found)[0].exact == "2/99"


def test_the_odds_set_the_likeliest_other_door_against_the_one_held():
    rules = parse_rules({"doors": 4, "prior": [5, 1, 1, 2]})
    odds = explanation.odds_form(posterior(rules, Seen(1, (2,))))
    assert odds == explanation.OddsForm(doors=(4, 1), prior=(2, 5), likelihood=(3, 2), posterior=(3, 5))


@pytest.mark.parametrize("every_move", [False, True])
def test_a_trees_twigs_cover_every_game_and_those_that_fit_are_the_evidence(explained, every_move):
    small = [found for found, _ in explained if found.rules.cars == 1 and len(found.seen.opened) <= 1]
    assert len(small) > 100
    for found in small:
        evidence = 0
        for doors, prior, twigs in explanation.game_tree(found, every_move):
            assert sum(twig.chance for twig in twigs) == 1
            evidence += len(doors) * prior * sum(twig.chance for twig in twigs if twig.fits)
        assert evidence == found.evidence


def test_an_example_reaches_the_last_decision_by_staying():
    rules = parse_rules({"doors": 5, "opens": [1, 2], "host": "fall"})
    seen = explanation.example(rules, pick=2)
    assert (seen.holdings, seen.at_last_decision(rules)) == ((2, 2), True)


@pytest.mark.parametrize(("document", "doors"), [({}, [2]), ({"host": "crawl"}, [2, 3]), ({"doors": 4}, [0])])
def test_there_is_a_telling_case_for_each_way_the_odds_come_out(document, doors):
    assert list(explanation.telling_cases(parse_rules(document))) == doors
