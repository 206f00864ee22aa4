import random

import pytest

from app.core.posterior import posterior
from app.core.sampling import sample
from tests.core.cases import play_at_random, random_rules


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
