from fractions import Fraction

import pytest

from app.core.errors import Invalid
from app.core.rules import CLASSIC
from app.pages.forms import Form
from app.pages.lab import bayes
from app.pages.lab.hypotheses import example_address


def problem(*hypotheses):
    values = {"evidence": "a positive test"}
    for row, (name, prior, likelihood) in enumerate(hypotheses, 1):
        values |= {f"name{row}": name, f"prior_{row}": prior, f"likelihood_{row}": likelihood}
    return Form(values)


def figures(*hypotheses):
    return bayes.build(CLASSIC, problem(*hypotheses)).figures


def test_a_rare_illness_is_still_counted():
    counts = figures(("Ill", "1 in 100,000", "99%"), ("Well", "99.999%", "1%"))["counts"]
    assert counts.rows == [["Ill", 100, 99], ["Well", 9_999_900, 99_999], ["All", 10_000_000, 100_098]]
    assert counts.note == ""


@pytest.mark.parametrize("power", range(1, 20))
def test_no_possible_case_is_counted_as_none(power):
    rare = Fraction(1, 7 * 10**power)
    counts = figures(("Ill", str(rare), "0.937"), ("Well", str(1 - rare), "1/13"))["counts"]
    (_, _, ill), _, (_, _, positive) = counts.rows
    posterior = rare * Fraction("0.937") / (rare * Fraction("0.937") + (1 - rare) / 13)
    if power < 10:
        assert ill / positive == pytest.approx(posterior, rel=0.06)
    assert ill != 0


@pytest.mark.parametrize(
    ("likelihoods", "title"),
    [
        ("1 1/2 0", "Likeliest: A, at 2/3 (66.7%)"),
        ("1 1 0", "Tied for likeliest: A and B, at 1/2 (50%) each"),
        ("1 1 1", "Every hypothesis is equally likely, at 1/3 (33.3%)"),
        ("1 1 1 1 0", "4 hypotheses tie for likeliest, at 1/4 (25%) each"),
        ("0 1/9", "Certain: B"),
    ],
)
def test_the_headline_says_when_there_is_a_tie(likelihoods, title):
    hypotheses = [(name, "", each) for name, each in zip("ABCDE", likelihoods.split(), strict=False)]
    assert figures(*hypotheses)["posterior"].title == title


@pytest.mark.parametrize(
    ("priors", "field", "words"),
    [
        (["1%", "99"], "prior_2", "mix percentages with plain numbers"),
        (["5%", "90%"], "prior_2", "add up to 95%, not 100%"),
        (["5%", ""], "prior_2", "leave them all blank"),
        (["-1", "2"], "prior_1", "negative"),
        (["0", "0"], "prior_2", "above 0"),
        (["5%"], "name2", "One hypothesis alone"),
        ([""], "name2", "One hypothesis alone"),
        ([], "name1", "two or more"),
    ],
)
def test_doubtful_priors_get_a_message_at_a_field_on_screen(server, priors, field, words):
    form = problem(*(("A", prior, "1/2") for prior in priors))
    with pytest.raises(Invalid, match=words) as caught:
        bayes.build(CLASSIC, form)
    assert caught.value.field == field
    assert f'name="{field}" aria-invalid="true"' in server.http.get("/lab/bayes", params=form.values).text


def test_an_example_replaces_the_problem_and_keeps_the_rules():
    form = problem(*[("A", "1", "1")] * 4)
    form.values["doors"] = "5"
    address = example_address(form, "The screening test")
    assert "doors=5" in address
    assert "name3" not in address
