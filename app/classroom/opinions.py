"""What a class answered to a question, and what those who gave each answer then did."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from app.classroom.questions import OPTIONS, Question
from app.core import budgets
from app.core.analysis import win_when_deciding
from app.core.chance import Chance
from app.core.rules import Rules
from app.core.strategy import SWITCH

if TYPE_CHECKING:
    from app.classroom.model import Class, Player
    from app.classroom.results import Overview

# Each band holds the answers below its bound that no earlier band holds.
CHANCE_BANDS = {"Under 30%": 0.3, "30–44%": 0.45, "45–54%": 0.55, "55–74%": 0.75, "75% or more": 2.0}


@dataclass(frozen=True)
class Behaviour:
    """Of the players who gave an answer, how many then switched at their first free decision."""

    answer: str
    players: int
    switched: int
    rate: Chance


@dataclass(frozen=True)
class QuestionResults:
    question: Question
    rules: dict[str, Any]
    answers: dict[str, int]
    mean: float | None
    switch_wins: Chance | None
    behaviour: list[Behaviour]


@lru_cache(maxsize=256)
def switch_wins(rules: Rules) -> Chance | None:
    """The chance that always switching wins, given that the game comes to a choice."""
    return win_when_deciding(rules, SWITCH.plan(rules), budgets.CLASS_ANSWER)


def sum_up(overview: "Overview", number: int) -> QuestionResults:
    viewer = overview.viewer
    step = viewer.klass.step_at(number)
    said = overview.answers[number]
    answered = [player for player in overview.present if player.id in said]
    texts = [said[player.id] for player in answered]

    mean = None
    categories = texts
    if step.question == "chance" and texts:
        mean = sum(map(_value, texts)) / len(texts)
        categories = [_band(text) for text in texts]

    counts = dict.fromkeys(OPTIONS.get(step.question, CHANCE_BANDS), 0) | Counter(categories)
    choices = _first_choices(viewer.klass, number, list(zip(answered, categories, strict=True)))
    return QuestionResults(
        question=step.question,
        rules=step.rules.document,
        answers=counts,
        mean=mean,
        switch_wins=switch_wins(step.rules) if viewer.knows_answer(number) else None,
        behaviour=[_behaviour(answer, choices[answer]) for answer in counts if answer in choices],
    )


@lru_cache(maxsize=4096)
def _value(text: str) -> float:
    return float(Fraction(text))


@lru_cache(maxsize=4096)
def _band(text: str) -> str:
    return next(band for band, bound in CHANCE_BANDS.items() if _value(text) < bound)


def _first_choices(klass: "Class", number: int, answers: list[tuple["Player", str]]) -> dict[str, list[int]]:
    """By answer: 1 for each player who switched at their first free choice in the next games, and 0 for a stay."""
    later = range(number + 1, len(klass.lesson.steps) + 1)
    played_next = next((step for step in later if klass.step_at(step).is_played), None)
    if played_next is None:
        return {}

    choices: dict[str, list[int]] = {}
    for player, answer in answers:
        switched = player.in_step(played_next).get("switched_first")
        if switched is not None:
            choices.setdefault(answer, []).append(switched)
    return choices


def _behaviour(answer: str, choices: list[int]) -> Behaviour:
    return Behaviour(answer, len(choices), sum(choices), Chance.estimate(sum(choices), len(choices)))
