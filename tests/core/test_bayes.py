from fractions import Fraction

import pytest

from app.core import bayes
from app.core.errors import Impossible, Invalid


def fractions(text):
    return [Fraction(part) for part in text.split()]


def test_a_rare_illness_stays_unlikely_after_a_positive_test():
    update = bayes.update([1, 19], fractions("4/5 1/10"))
    assert update.prior == fractions("1/20 19/20")
    assert update.product == fractions("8/200 19/200")
    assert update.evidence == Fraction(27, 200)
    assert update.posterior == fractions("8/27 19/27")


def test_evidence_that_no_possible_hypothesis_gives_is_refused():
    with pytest.raises(Impossible):
        bayes.update([1, 0], fractions("0 1"))


def test_each_hypothesis_needs_a_likelihood():
    with pytest.raises(Invalid, match="2, not 1"):
        bayes.update([1, 1], fractions("1/2"))


@pytest.mark.parametrize("third", ["33%", "33.3%", "33.33%"])
def test_rounded_percentages_need_not_add_up_exactly(third):
    assert bayes.read_priors([third] * 3) == (1, 1, 1)


@pytest.mark.parametrize(("priors", "words"), [(["0.5"], "One hypothesis alone"), ([0, 0], "above 0")])
def test_priors_that_pose_no_problem_are_refused(priors, words):
    with pytest.raises(ValueError, match=words):
        bayes.read_priors(priors)


@pytest.mark.parametrize(
    ("shares", "cases"),
    [("1/2", 100), ("1/3 1/6", 300), ("1/11", 110), ("1/101", 101), ("1/100000", 100_000), ("1/999 1/998", None)],
)
def test_shares_are_counted_in_the_roundest_number_of_cases_that_keeps_them_whole(shares, cases):
    assert bayes.whole_cases(fractions(shares)) == cases
