"""A step in which the whole class plays one secret host."""

from dataclasses import replace
from typing import TYPE_CHECKING, Literal, Self

from pydantic import model_validator

from app.classroom import outcomes
from app.classroom.steps.play import GameStep
from app.core.fields import FieldError
from app.core.rules import Rules

if TYPE_CHECKING:
    from app.classroom.results import Overview, StepResults


class MysteryStep(GameStep):
    """Three doors against a host who is drawn when the class starts. It uses `games`."""

    kind: Literal["mystery"] = "mystery"

    has_secret_host = True
    opens_with_results = True

    @model_validator(mode="after")
    def _has_no_rules_of_its_own(self) -> Self:
        if self.rules != Rules():
            raise FieldError("rules", "A mystery step plays three doors against a secret host. Leave the rules out.")
        return self

    @property
    def default_heading(self) -> str:
        return "Who is the host?"

    def add_results(self, summary: "StepResults", overview: "Overview", /) -> "StepResults":
        with_games = super().add_results(summary, overview)
        return replace(with_games, mystery=outcomes.host_belief(overview, summary.step))
