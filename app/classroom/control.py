"""What an instructor does to a class."""

from dataclasses import asdict, dataclass
from typing import Annotated, Self

from pydantic import AwareDatetime, Field, model_validator

from app.classroom import access, bots, library
from app.classroom.lessons import MAX_STEPS, Lesson, Playable, Step, Title
from app.classroom.model import Class, save_class
from app.core.errors import Invalid, NotFound
from app.core.fields import FieldError, Spec, line, whole
from app.store import tables
from app.store.tokens import derive, hashed, new_code, new_key
from app.store.transaction import Transaction, delete_by, insert_into, select_by

CODE_LENGTH = 7
_BY_INSTRUCTOR = select_by(tables.classes, "instructor_hash")
_INSERT = insert_into(tables.classes)
_DELETIONS = [
    *(delete_by(table, "class_code") for table in (tables.answers, tables.players)),
    delete_by(tables.tallies, "scope"),
    delete_by(tables.classes, "code"),
    delete_by(tables.games, "class_code"),
]


class NewClass(Spec):
    title: Title
    lesson: str | None = Field(None, description="A ready lesson's name or a saved lesson's id.")
    steps: list[Step] | None = Field(None, min_length=1, max_length=MAX_STEPS, description="A lesson given in place.")
    rules: Playable | None = Field(None, description="One step of unlimited play, odds and results hidden.")
    self_paced: bool = False
    closes_at: AwareDatetime | None = None
    ask_student_id: bool = False
    password: str | None = Field(None, max_length=200, description="If the server asks for one.")

    @model_validator(mode="before")
    @classmethod
    def _lesson_in_place(cls, data: object) -> object:
        if isinstance(data, dict) and isinstance(lesson := data.get("lesson"), dict | list):
            return {**data, "lesson": None, "steps": lesson.get("steps", []) if isinstance(lesson, dict) else lesson}
        return data

    @model_validator(mode="after")
    def _one_lesson(self) -> Self:
        if sum(each is not None for each in (self.lesson, self.steps, self.rules)) > 1:
            raise FieldError("lesson", "Give one of lesson, steps and rules.")
        return self


class Changes(Spec):
    """Each field sets a state, so sending the same change twice is harmless."""

    step: Annotated[int, whole(1, MAX_STEPS)] | None = None
    paused: bool | None = None
    locked: bool | None = None
    ended: bool | None = None
    show_odds: bool | None = None
    show_results: bool | None = None
    reveal_host: bool | None = None
    closes_at: AwareDatetime | None = None
    panel: Annotated[str, line(40, least=0)] | None = Field(None, description="The chart on the projector.")
    title: Title | None = None


@dataclass(frozen=True)
class Created:
    code: str
    instructor_token: str
    projector_token: str


def projector_token(instructor_token: str) -> str:
    return derive(instructor_token, "projector")


def create(tx: Transaction, key: str, new: NewClass) -> Created:
    if new.lesson is None:
        step = Step(kind="play", rules=new.rules) if new.rules else Step(kind="play")
        lesson = Lesson(title=new.title, steps=new.steps or [step])
    else:
        try:
            lesson = library.load(tx, new.lesson)
        except NotFound as error:
            raise Invalid(error.message, "lesson") from None
    closes_at = new.closes_at.timestamp() if new.closes_at else None
    settings = {"self_paced": int(new.self_paced), "asks_id": int(new.ask_student_id)}
    return _insert(tx, derive(key, "instructor"), new.title, lesson, closes_at, settings)


def _insert(
    tx: Transaction, token: str, title: str, lesson: Lesson, closes_at: float | None, settings: dict[str, int]
) -> Created:
    projector = projector_token(token)
    if row := tx.row(_BY_INSTRUCTOR, instructor_hash=hashed(token)):
        return Created(row[0], token, projector)
    _check_closing(tx, closes_at)
    while access.find_class(tx, code := new_code(CODE_LENGTH)):
        pass
    klass = Class(code, hashed(token), hashed(projector), title, lesson.text, new_key(), tx.now, closes_at=closes_at)
    tx.run(_INSERT, **asdict(klass) | settings)
    return Created(code, token, projector)


def _check_closing(tx: Transaction, closes_at: float | None) -> None:
    if closes_at is not None and not tx.now < closes_at < tx.now + 5 * 366 * 86_400:
        raise Invalid("Give a closing time in the future, within five years.", "closes_at")


def rehearse(tx: Transaction, code: str, token: str | None, key: str) -> Created:
    """A separate class with the same lesson and a room of bots, so their games can never mix with real ones."""
    real = access.as_instructor(tx, code, token)
    settings = {"rehearsal": 1, "asks_id": real.asks_id}
    created = _insert(tx, derive(key, f"rehearsal {real.secret}"), real.title, real.lesson, None, settings)
    bots.act(tx, access.load_class(tx, created.code))
    return created


def change(tx: Transaction, code: str, token: str | None, changes: Changes) -> Class:
    klass = access.as_instructor(tx, code, token)
    before = _what_students_see(klass)
    if changes.step is not None and changes.step != klass.step:
        _go_to(klass, changes.step)
    if changes.closes_at:
        _check_closing(tx, changes.closes_at.timestamp())
        klass.closes_at = changes.closes_at.timestamp()
    elif changes.ended is False and klass.closes_at and klass.closes_at <= tx.now:
        klass.closes_at = None
    switches = {"odds_override": changes.show_odds, "results_override": changes.show_results}
    for name, value in (
        switches | {"paused": changes.paused, "locked": changes.locked, "ended": changes.ended}
    ).items():
        if value is not None:
            setattr(klass, name, int(value))
    if klass.self_paced:
        # With no next step to clear it, "hide" has to mean "as the lesson says", or it would hide them for good.
        klass.odds_override, klass.results_override = klass.odds_override or None, klass.results_override or None
    if changes.reveal_host or changes.ended:
        everything = klass.self_paced or changes.ended
        klass.revealed_through = max(klass.revealed_through, len(klass.lesson.steps) if everything else klass.step)
    klass.panel = klass.panel if changes.panel is None else changes.panel
    klass.title = changes.title or klass.title
    save_class(tx, klass, cue=_what_students_see(klass) != before)
    if klass.rehearsal:
        bots.act(tx, klass)
    return klass


def _what_students_see(klass: Class) -> dict[str, object]:
    seen = asdict(klass) | {"locked": None}
    phones_show_the_chart = klass.shows_results() and not klass.self_paced
    if not phones_show_the_chart:
        seen["panel"] = None
    return seen


def _go_to(klass: Class, number: int) -> None:
    if number > len(klass.lesson.steps):
        raise Invalid(f"This lesson has {len(klass.lesson.steps)} steps.", "step")
    klass.step, klass.paused, klass.panel = number, 0, ""
    klass.odds_override = klass.results_override = None
    if klass.step_at(number).kind == "discuss" and not klass.self_paced:
        klass.revealed_through = max(klass.revealed_through, number)


def delete(tx: Transaction, klass: Class) -> None:
    tx.flush_counts()
    for statement in _DELETIONS:
        tx.run(statement, class_code=klass.code, code=klass.code, scope=klass.topic)
    tx.announce(klass.topic, klass.cue_topic)
