"""A lesson is a list of steps."""

from typing import Annotated

from pydantic import Field

from app.classroom.steps import AnyStep
from app.classroom.steps.base import MAX_TITLE
from app.core.fields import Spec, line, whole

MAX_STEPS = 40
MAX_SUMMARY = 1000

Title = Annotated[str, line(MAX_TITLE)]
StepNumber = Annotated[int, whole(1, MAX_STEPS)]


class Lesson(Spec):
    title: Title
    summary: Annotated[str, line(MAX_SUMMARY, least=0)] = ""
    steps: list[AnyStep] = Field(min_length=1, max_length=MAX_STEPS)

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)
