"""Wording that the console, the projector and their charts share."""

import unicodedata

from app.classroom.lessons import Step
from app.classroom.results import StepResults
from app.pages.wording import formats as f

_RIGHT_TO_LEFT = {"R", "AL", "AN"}


def isolated(name: str) -> str:
    """For a name inside a sentence of plain text, where there can be no <bdi>."""
    if any(unicodedata.bidirectional(character) in _RIGHT_TO_LEFT for character in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def group_names(step: StepResults) -> list[str]:
    """No two alike, though an older lesson may give two groups one name. A room that is not split has no name."""
    names = [group.name or "" for group in step.groups]
    return [
        f"{isolated(name)} (group {number})" if names.count(name) > 1 else isolated(name)
        for number, name in enumerate(names, 1)
    ]


def premise(step: Step) -> str | None:
    """What a question takes as given. Without it, many hosts' questions have another answer."""
    if step.kind != "question" or step.question == "seen_before":
        return None
    return "He has shown only goats, and the choice is yours."


def how_many_are_done(step: Step, done: int, players: int) -> str:
    if not players:
        return "Nobody has joined yet"
    share = f"{done:,} of {players:,}"
    if step.kind == "question":
        return f"{share} has answered" if done == 1 else f"{share} have answered"
    if step.games:
        return f"{share} has finished" if done == 1 else f"{share} have finished"
    return f"{share} has played" if done == 1 else f"{share} have played"


def head_count(people: int, noun: str, games: int) -> str:
    return f"{f.count(people, noun)} · {f.count(games, 'game')}"
