import math
import random

import pytest

from app.core.errors import Invalid, TooMuchWork
from app.core.posterior import posterior
from app.core.rules import CLASSIC
from app.core.sampling import sample
from app.core.seen import Seen
from app.core.spec import parse_rules
from tests.core.cases import play_at_random, random_rules, within_noise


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


def test_rejection_keeps_the_samples_that_look_like_this_game_at_equal_weight():
    drawn = sample(posterior(CLASSIC, Seen(1, (2,))), "rejection", 10_000, seed=1)
    assert within_noise(drawn.kept, 10_000, 1 / 2)
    assert drawn.effective == pytest.approx(drawn.kept)


def test_uneven_weights_are_worth_fewer_samples():
    # Weights of 1/2, 0 and 1 are equally likely, so (Σw)² / Σw² is 3/5 of the samples.
    drawn = sample(posterior(CLASSIC, Seen(1, (2,))), "importance", 10_000, seed=1)
    assert within_noise(drawn.kept, 10_000, 2 / 3)
    assert drawn.effective == pytest.approx(6000, rel=0.03)


def test_the_error_falls_as_the_root_of_the_samples():
    errors = dict(sample(posterior(CLASSIC, Seen(1, (2,))), "rejection", 20_000, seed=1).errors)
    assert list(errors) == [1, 2, 3, 6, 10, 18, 32, 56, 100, 178, 316, 562, 1000]
    for size in (100, 1000):
        deviation = math.sqrt(2 / 9 / (size / 2))
        assert errors[size] == pytest.approx(deviation * math.sqrt(2 / math.pi), rel=0.35)


@pytest.mark.parametrize(
    ("method", "samples", "message"),
    [
        ("rejection", 1, "The only sample does not fit what was seen. Use more samples, or importance sampling."),
        ("importance", 1000, "None of 1,000 samples fits what was seen. Use more samples."),
        ("rejection", 10**6, "None of 1,000,000 samples fits what was seen. Use importance sampling."),
        ("importance", 10**6, "None of 1,000,000 samples fits what was seen. Use the exact posterior."),
    ],
)
def test_when_no_sample_fits_the_advice_is_what_is_left_to_try(method, samples, message):
    rare = posterior(parse_rules({"prior": [1, 10**15, 1]}), Seen(1, (2,)))
    with pytest.raises(Invalid) as refusal:
        sample(rare, method, samples, seed=1)
    assert refusal.value.message == message


def test_too_many_samples_are_refused_with_what_would_fit():
    exact = posterior(parse_rules({"doors": 30, "cars": 5}), Seen(1, (2,)))
    with pytest.raises(TooMuchWork, match="Up to 100 would fit"):
        sample(exact, "importance", 1000, seed=1, steps=10_000)
    assert sample(exact, "importance", 100, seed=1, steps=10_000).kept > 50
