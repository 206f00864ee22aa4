"""What counts as done. Participation, the console, the API and the student's page all ask here."""

from app.classroom.answers import Answers
from app.classroom.model import Class, Player


def is_done(klass: Class, player: Player, number: int, has_answered: bool) -> bool:
    """A question takes an answer. Play takes all its games, or one if it has no limit. A discussion takes nothing."""
    step = klass.step_at(number)
    if step.kind == "question":
        return has_answered
    if step.is_played:
        return player.games_in(number) >= (step.games or 1)
    return True


def tasks(klass: Class) -> list[int]:
    """The steps that ask something of a student."""
    return [number for number, step in enumerate(klass.lesson.steps, 1) if step.kind != "discuss"]


def tasks_done(klass: Class, player: Player, given: Answers) -> list[int]:
    return [number for number in tasks(klass) if is_done(klass, player, number, player.id in given[number])]


def left_unfinished(klass: Class, player: Player) -> list[int]:
    """The steps that a homework student has passed without doing. A question cannot be passed unanswered."""
    if not klass.self_paced:
        return []
    passed = range(1, player.position)
    return [number for number in passed if not is_done(klass, player, number, has_answered=True)]


def has_finished(klass: Class, player: Player, has_answered: bool) -> bool:
    """Homework is finished on its last step, with every step done. `has_answered` is about that last step."""
    last = len(klass.lesson.steps)
    if not klass.self_paced or klass.position(player) != last:
        return False
    return is_done(klass, player, last, has_answered) and not left_unfinished(klass, player)
