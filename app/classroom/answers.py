"""Answers to question steps. An answer can be changed while its step is open."""

import re
from collections import defaultdict

from sqlalchemy import select

from app.classroom.games import check_open, check_step
from app.classroom.lessons import OPTIONS, Question
from app.classroom.model import Class, Player
from app.core import numbers
from app.core.errors import Invalid, OutOfTurn
from app.core.fields import word
from app.store.tables import answers
from app.store.transaction import Transaction, matching, upsert

_SAVE = upsert(answers)
_ONE = select(answers.c.answer).where(matching(answers, "player_id", "step"))
_ALL = select(answers.c.step, answers.c.player_id, answers.c.answer).where(matching(answers, "class_code"))

Answers = dict[int, dict[str, str]]  # step → player id → answer


def _read(question: Question, raw: object) -> str:
    if options := OPTIONS.get(question):
        given = {True: "yes", False: "no"}[raw] if isinstance(raw, bool) else word(raw)
        if not isinstance(given, str) or given not in options:
            raise Invalid(f"Answer with one of {', '.join(options)}.", "answer")
        return given
    if re.fullmatch(r"(50|fifty)\W+\1", str(raw)[:40].strip().lower()):
        return "1/2"
    try:
        value = numbers.number(re.sub(r"\s+(in|out of)\s+", "/", raw[:200].lower()) if isinstance(raw, str) else raw)
        # Asked for a chance, people who write 67 mean 67%.
        return str(numbers.probability(value / 100 if value > 1 and not set("%/") & set(str(raw)) else value))
    except ValueError as error:
        raise Invalid(str(error), "answer") from None


def answer(tx: Transaction, klass: Class, player: Player, step: int | None, raw: object) -> None:
    check_open(klass, tx.now)
    number = step if step and _just_missed(tx, klass, player, step) else check_step(klass, player, step)
    if klass.step_at(number).kind != "question":
        raise OutOfTurn(f"Step {number} asks no question.")
    given = _read(klass.step_at(number).question, raw)
    tx.run(_SAVE, player_id=player.id, step=number, class_code=klass.code, answer=given, answered_at=tx.now)
    tx.announce(klass.topic)


def _just_missed(tx: Transaction, klass: Class, player: Player, step: int) -> bool:
    """A first answer that crossed the instructor's Next still counts, unless results have come up since."""
    on_the_next = not klass.self_paced and step == klass.step - 1
    return on_the_next and not klass.shows_results() and of_player(tx, player, step) is None


def of_player(tx: Transaction, player: Player, number: int) -> str | None:
    row = tx.row(_ONE, player_id=player.id, step=number)
    return row[0] if row else None


def of_class(tx: Transaction, code: str) -> Answers:
    found: Answers = defaultdict(dict)
    for step, player_id, given in tx.rows(_ALL, class_code=code):
        found[step][player_id] = given
    return found
