"""A question on the pages."""

from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from app.classroom.model import Player
from app.classroom.progress import Standing
from app.classroom.questions import QUESTIONS
from app.classroom.steps.question import QuestionStep
from app.pages import forms
from app.pages.classes.steps.base import OnPhone, StepView
from app.pages.forms import Form
from app.pages.wording import formats as f
from app.pages.wording import words


class Asking(NamedTuple):
    title: str
    prompt: str
    story: str
    premise: str
    options: dict[str, str]
    answer: str | None
    said: str | None  # the answer, in words
    may_change: str
    is_hidden: bool


class QuestionView(StepView[QuestionStep]):
    template = "class/steps/question.html"
    add_label = "Add a question"
    text_fields = ("question",)
    starts_with: ClassVar = {"question": QuestionStep().question}
    questions = QUESTIONS

    def form_values(self) -> dict[str, str]:
        rules = forms.rules_values(self.step.rules)
        return super().form_values() | {f"rules.{name}": value for name, value in rules.items()}

    @classmethod
    def read_form(cls, form: Form, at: str) -> dict[str, Any]:
        return super().read_form(form, at) | {"rules": forms.playable_rules_from(form, at + "rules.")}

    def on_phone(self, standing: Standing, _prefix: str, /) -> OnPhone:
        if standing.state == "ended" or standing.player.removed:
            return OnPhone()

        may_change = "You can change it until the class moves on."
        if standing.klass.self_paced:
            may_change = "You can change it until you go on."
        asking = Asking(
            title=self.step.title,
            prompt=self.step.prompt,
            story=self.story,
            premise=self.premise,
            options=self.step.options,
            answer=standing.answer,
            said=self._in_words(standing.answer),
            may_change=may_change,
            # While paused it stays in the page, out of sight, to keep what was typed.
            is_hidden=standing.state == "paused",
        )
        # So that going on takes along what is in the box.
        return OnPhone(asking, holds_the_ways=True)

    def _in_words(self, answer: str | None) -> str | None:
        if answer is None:
            return None
        if self.step.options:
            return self.step.options[answer]
        return f.percent(float(Fraction(answer)))

    @property
    def headline(self) -> str:
        return self.step.prompt

    @property
    def story(self) -> str:
        return words.story(self.step.rules)

    @property
    def premise(self) -> str:
        """Without it, the question has another answer for many hosts."""
        if self.step.asks_about is None:
            return ""
        return "He has shown only goats, and the choice is yours."

    def how_many_are_done(self, done: int, players: int) -> str:
        if done == 1:
            return f"1 of {players:,} has answered"
        return f"{done:,} of {players:,} have answered"

    def progress(self, _player: Player, _number: int, answer: str | None, /) -> str:
        return "thinking" if answer is None else "answered"
