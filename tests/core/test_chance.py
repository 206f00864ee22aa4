from fractions import Fraction

import pytest
from scipy.stats import binomtest, norm

from app.core.chance import Chance, difference, sampling_band


def test_a_fraction_is_written_out_only_if_it_is_exact_and_short():
    assert Chance.of(Fraction(1, 4)) == Chance(0.25, "1/4")
    assert Chance.of(Fraction(1, 4), exact=False) == Chance(0.25, None)
    assert Chance.of(Fraction(1, 10**60)) == Chance(1e-60, None)
    assert [Chance.of(certain, exact=False).exact for certain in (0, 1)] == ["0", "1"]


@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (1, 1), (3, 10), (0, 50), (667, 1000)])
def test_wilson_intervals_equal_scipys(hits, trials):
    expected = binomtest(hits, trials).proportion_ci(method="wilson")
    assert Chance.estimate(hits, trials).interval == pytest.approx(expected)


def test_the_interval_of_a_difference_matches_newcombes_example():
    gap = difference(Chance.estimate(56, 70), Chance.estimate(48, 80))
    assert gap.interval == pytest.approx((0.0524, 0.3339), abs=1e-4)


def test_the_sampling_band_is_the_normal_one_kept_between_0_and_1():
    assert sampling_band(0.2, 100) == pytest.approx(norm(0.2, 0.04).interval(0.95))
    assert sampling_band(0.5, 1) == (0, 1)
