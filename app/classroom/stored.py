"""Lessons and drawn hosts as they are stored. They are read back with no check, so no later limit can refuse them."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic import BaseModel

from app.classroom import steps
from app.classroom.lessons import Lesson
from app.classroom.steps.base import Group, Step
from app.core import canonical
from app.core.rules import Rules
from app.play import lineups
from app.play.lineups import Candidates
from app.play.records import RANDOM
from app.store.tokens import hashed


def _facts(value: object) -> object:
    if isinstance(value, BaseModel):
        return {name: _facts(field) for name, field in value}
    if isinstance(value, list):
        return [_facts(item) for item in value]
    if isinstance(value, Rules):
        return canonical.facts(value)
    return value


def lesson_text(lesson: Lesson) -> str:
    return canonical.to_json(_facts(lesson))


def revision(lesson: Lesson) -> str:
    return hashed(lesson_text(lesson))[:16]


@lru_cache(maxsize=256)
def read_lesson(text: str) -> Lesson:
    facts = json.loads(text)
    facts["steps"] = [_step(step) for step in facts["steps"]]
    return Lesson.model_construct(**facts)


def _step(facts: dict[str, Any]) -> Step:
    values = _with_rules(facts)
    values["groups"] = [Group.model_construct(**_with_rules(group)) for group in facts["groups"]]
    return steps.TYPES[facts["kind"]].model_construct(**values)


def _with_rules(facts: dict[str, Any]) -> dict[str, Any]:
    return facts | {"rules": canonical.rules_from(facts["rules"])}


@dataclass(frozen=True)
class DrawnHost:
    """A mystery step's host, and those that he was drawn from."""

    candidates: Candidates
    rules: Rules

    @property
    def name(self) -> str:
        return lineups.name_of(self.rules.host)


def draw_hosts(lesson: Lesson) -> str:
    """A host for each mystery step, by its number."""
    candidates = Candidates.in_lineup(lineups.FOR_A_CLASS).facts
    drawn = {
        str(number): {"candidates": candidates, "host": RANDOM.choice(candidates)}
        for number, step in enumerate(lesson.steps, 1)
        if step.has_secret_host
    }
    return canonical.to_json(drawn)


@lru_cache(maxsize=256)
def read_hosts(text: str) -> dict[int, DrawnHost]:
    drawn = {}
    for number, facts in json.loads(text).items():
        rules = Rules(host=canonical.host_from(facts["host"]))
        drawn[int(number)] = DrawnHost(Candidates.from_facts(facts["candidates"]), rules)
    return drawn
