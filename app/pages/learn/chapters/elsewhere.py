"""The same sum in a screening test, and for the three prisoners."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from app.core import bayes
from app.core.exact import HALF, ONE, ZERO, on_common_denominator
from app.core.rules import CLASSIC
from app.pages import urls
from app.pages.charts.shapes import Crowd, Dots
from app.pages.forms import Form
from app.pages.lab import bayes as bayes_view
from app.pages.lab.hypotheses import Problem
from app.pages.learn.chapter import NO_LINKS, Chapter, Links, headcount, read_chance
from app.pages.wording import formats as f

_PEOPLE = 1000
_DOTS_IN_A_ROW = 50
_STARTS = {"ill": "0.05", "caught": "0.8", "false_alarms": "0.1"}
_PRISONERS = Problem(
    evidence="B is named",
    names=["A is pardoned", "B is pardoned", "C is pardoned"],
    weights=(1, 1, 1),
    likelihoods=[HALF, ZERO, ONE],
)


@dataclass(frozen=True)
class _Screening:
    ill: Fraction
    caught: Fraction
    false_alarms: Fraction

    @property
    def true_positives(self) -> Fraction:
        return self.ill * self.caught

    @property
    def false_positives(self) -> Fraction:
        return (1 - self.ill) * self.false_alarms

    @property
    def ill_if_positive(self) -> Fraction | None:
        if not self.true_positives and not self.false_positives:
            return None
        weights, _ = on_common_denominator([self.ill, 1 - self.ill])
        return bayes.update(weights, [self.caught, self.false_alarms]).posterior[0]


def _headline(right: Fraction | None) -> str:
    if right is None:
        return "Nobody tests positive, so there is no positive test to judge"
    if right == 0:
        return "Every positive test is a false alarm"
    if right == 1:
        return "Every positive test is right"
    return f"The chance that a positive test is right: {f.both(right)}"


def _crowd(name: str, share: Fraction, positive_share: Fraction, tone: str) -> Crowd:
    people = _PEOPLE * share
    positives = _PEOPLE * positive_share
    caption = f"Positive tests: {headcount(positives)}"
    return Crowd(f"{name}: {headcount(people)}", round(people), round(positives), tone, caption)


def _note(test: _Screening) -> str:
    shares = (test.ill, test.true_positives, test.false_positives)
    if all((_PEOPLE * share).denominator == 1 for share in shares):
        return f"Of {_PEOPLE:,} people."
    return f"Of {_PEOPLE:,} people. The dots are rounded to whole people, and the headline is not."


def _dots(test: _Screening) -> Dots:
    crowds = [
        _crowd("People who are ill", test.ill, test.true_positives, "fifth"),
        _crowd("People who are well", 1 - test.ill, test.false_positives, "third"),
    ]
    return Dots(_headline(test.ill_if_positive), crowds, _note(test), _DOTS_IN_A_ROW)


def _links(test: _Screening) -> Links:
    if test.ill_if_positive is None:
        return Links(CLASSIC, note="The lab needs evidence that can happen, so let someone test positive.")

    problem = {
        "evidence": "a positive test",
        "name1": "Ill",
        "prior_1": test.ill,
        "likelihood_1": test.caught,
        "name2": "Well",
        "prior_2": 1 - test.ill,
        "likelihood_2": test.false_alarms,
    }
    return Links(CLASSIC, urls.with_query(urls.lab_view("bayes"), problem))


def explore(form: Form) -> dict[str, Any]:
    in_the_question = _Screening(**{name: Fraction(start) for name, start in _STARTS.items()})
    answer = in_the_question.ill_if_positive
    assert answer
    shown = {"answer": f.percent(float(answer), 0), "prisoners": bayes_view.figures_for(_PRISONERS)}

    ill, caught, false_alarms = (read_chance(form, name, start) for name, start in _STARTS.items())
    if ill is None or caught is None or false_alarms is None:
        return shown | {"links": NO_LINKS, "dots": None}
    test = _Screening(ill, caught, false_alarms)
    return shown | {"links": _links(test), "dots": _dots(test)}


CHAPTER = Chapter(
    title="The same mistake elsewhere",
    blurb="A screening test and three prisoners.",
    question="You test positive. What is the chance that you are ill?",
    choices=("30%", "50%", "80%"),
    explore=explore,
    fields=tuple(_STARTS),
)
