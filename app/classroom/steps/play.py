"""Steps in which students play games."""

from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from app.classroom import outcomes
from app.classroom.steps.base import Step

if TYPE_CHECKING:
    from app.classroom.results import Overview, StepResults


class GameStep(Step):
    """What play and a mystery share."""

    is_played = True

    @property
    def can_be_skipped(self) -> bool:
        return self.games is None

    def is_done(self, games: int, _answer: str | None, /) -> bool:
        """It takes all its games, or one if it has no limit."""
        return games >= (self.games or 1)

    def add_results(self, summary: "StepResults", overview: "Overview", /) -> "StepResults":
        groups = outcomes.by_group(overview, summary.step)
        games = sum(group.results.games for group in groups)
        return replace(summary, games=games, groups=groups, differences=outcomes.differences(groups))


class PlayStep(GameStep):
    """Games under known rules. It uses `rules` or `groups`, `games` and `odds`."""

    kind: Literal["play"] = "play"

    takes_groups = True

    @property
    def default_heading(self) -> str:
        return "Play"
