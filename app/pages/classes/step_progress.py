"""How far the room has come in its step, as the console and the projector both say it."""

from typing import NamedTuple

from app.classroom.results import Results
from app.pages.classes.steps import view_of


class StepProgress(NamedTuple):
    sentence: str
    done: int
    out_of: int  # never 0, which a progress bar cannot take


def step_progress(results: Results) -> StepProgress | None:
    """None on a step that asks nothing."""
    step = results.steps[results.step - 1]
    if not step.in_lesson.is_task:
        return None
    if not results.players:
        return StepProgress("Nobody has joined yet", 0, 1)
    sentence = view_of(step.in_lesson).how_many_are_done(step.done, results.players)
    return StepProgress(sentence, step.done, results.players)
