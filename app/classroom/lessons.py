"""A lesson is a list of steps."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from app.core.errors import Invalid
from app.core.fields import FieldError, Spec, Word, line, paragraphs, whole
from app.core.posterior import check_playable
from app.core.rules import Rules
from app.core.spec import RulesField
from app.core.text import folded

MAX_STEPS = 40
MAX_GROUPS = 6
MAX_GAMES_EACH = 1000
MAX_TITLE = 100
MAX_SUMMARY = 1000
MAX_NOTES = 5000

Kind = Literal["question", "play", "discuss", "mystery"]
Question = Literal["seen_before", "choice", "chance"]
QUESTIONS: dict[Question, str] = {
    "seen_before": "Have you seen this before?",
    "choice": "Stay, switch, or no difference?",
    "chance": "What is the chance that switching wins?",
}
OPTIONS: dict[Question, dict[str, str]] = {
    "seen_before": {"yes": "Yes, I have", "no": "No, it is new to me"},
    "choice": {"stay": "Stay", "switch": "Switch", "no_difference": "No difference"},
}
_HEADINGS: dict[Kind, str] = {"play": "Play", "discuss": "What happened?", "mystery": "Who is the host?"}


def _playable(rules: Rules) -> Rules:
    try:
        return check_playable(rules)
    except Invalid as error:
        raise FieldError(str(error.field).removeprefix("rules."), error.message) from None


Playable = Annotated[RulesField, AfterValidator(_playable)]
Title = Annotated[str, line(MAX_TITLE)]


class Group(Spec):
    name: Annotated[str, line(40)]
    rules: Playable = Field(default_factory=Rules)


class Step(Spec):
    kind: Annotated[Kind, Word]
    title: Annotated[str, line(MAX_TITLE, least=0)] = ""
    notes: Annotated[str, paragraphs(MAX_NOTES)] = Field("", description="For the instructor alone.")
    minutes: Annotated[int, whole(0, 600)] = 0
    question: Annotated[Question, Word] = "choice"
    rules: Playable = Field(default_factory=Rules, description="The game to play, or that a question is about.")
    groups: list[Group] = Field([], max_length=MAX_GROUPS, description="Balanced random groups, in place of rules.")
    games: Annotated[int, whole(1, MAX_GAMES_EACH)] | None = Field(
        None, description="For each player. Absent: no limit."
    )
    odds: bool = Field(False, description="Show the live odds during play.")

    @model_validator(mode="after")
    def _groups_make_sense(self) -> Self:
        if self.groups and (self.kind != "play" or len(self.groups) < 2):
            raise FieldError("groups", "Groups are for a play step, and it takes at least two.")
        if self.kind == "mystery" and self.rules != Rules():
            raise FieldError("rules", "A mystery step plays three doors against a secret host. Leave the rules out.")
        return self

    @model_validator(mode="after")
    def _groups_can_be_told_apart(self) -> Self:
        names = [folded(group.name) for group in self.groups]
        for index, name in enumerate(names):
            if name in names[:index]:
                raise FieldError(f"groups.{index}.name", "An earlier group has this name. Give each its own.")
        return self

    @property
    def heading(self) -> str:
        return self.title or _HEADINGS.get(self.kind) or QUESTIONS[self.question]

    @property
    def is_played(self) -> bool:
        return self.kind in ("play", "mystery")


class Lesson(Spec):
    title: Title
    summary: Annotated[str, line(MAX_SUMMARY, least=0)] = ""
    steps: list[Step] = Field(min_length=1, max_length=MAX_STEPS)

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)
