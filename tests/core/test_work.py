import math

import pytest

from app.core import budgets
from app.core.errors import TooMuchWork
from app.core.work import Ration, affordable, allowance, rationed, spend


def test_an_allowance_pays_for_exactly_its_steps():
    with allowance(10, TooMuchWork("spent")):
        spend(4)
        spend(6)
        with pytest.raises(TooMuchWork, match="spent"):
            spend(1)
    spend(math.inf)


def test_inner_work_counts_outside_too_unless_it_was_refused():
    with allowance(10, TooMuchWork("outer")):
        with allowance(5, TooMuchWork("inner")):
            spend(4)
            with pytest.raises(TooMuchWork, match="inner"):
                spend(100)
        spend(6)
        with pytest.raises(TooMuchWork, match="outer"):
            spend(1)


def test_a_ration_cuts_finite_budgets_down_to_what_is_left_of_it():
    with rationed(Ration(5000)):
        spend(2000)
        assert [affordable(steps) for steps in (100, 9000, math.inf)] == [100, 3000, math.inf]
        spend(3000)
        assert affordable(9000) == budgets.CLOSED_FORM


@pytest.mark.parametrize(("budget", "ran_short"), [(900, False), (1000, False), (1001, True)])
def test_a_ration_runs_short_only_when_it_is_the_cause_of_a_refusal(budget, ran_short):
    ration = Ration(1000)
    with rationed(ration), allowance(budget, TooMuchWork("")), pytest.raises(TooMuchWork):
        spend(2000)
    assert ration.ran_short == ran_short
