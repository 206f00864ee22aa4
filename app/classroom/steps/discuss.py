"""A step that looks back at those before it."""

from typing import Literal

from app.classroom.steps.base import Step


class DiscussStep(Step):
    """Shows the results of the steps before it, and asks nothing."""

    kind: Literal["discuss"] = "discuss"

    is_task = False
    is_discussion = True
    opens_with_results = True

    @property
    def default_heading(self) -> str:
        return "What happened?"

    def is_done(self, _games: int, _answer: str | None, /) -> bool:
        return True
