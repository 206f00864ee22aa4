"""Answers to question steps. An answer can be changed while its step is open."""

import re
from collections import defaultdict
from fractions import Fraction

from sqlalchemy import select

from app.classroom.games import check_open, check_step
from app.classroom.lessons import OPTIONS, Question
from app.classroom.model import Class, Player
from app.core import numbers
from app.core.errors import Invalid, OutOfTurn
from app.core.fields import word
from app.core.text import folded
from app.store.tables import answers
from app.store.transaction import Transaction, matching, upsert

_SAVE = upsert(answers)
_ONE = select(answers.c.answer).where(matching(answers, "player_id", "step"))
_ALL = select(answers.c.step, answers.c.player_id, answers.c.answer).where(matching(answers, "class_code"))

_LONGEST = 200
_FIFTY_FIFTY = re.compile(r"(50|fifty)\W+\1")
_ONE_GLYPH_FRACTION = re.compile("[¼-¾⅐-⅞]")
_OUT_OF = re.compile(r"(?<=\S)\s+(in|out of)\s+", re.IGNORECASE)
# A number that does not say what it is out of: 67, 66.7 or 66 2/3.
_BARE = re.compile(r"\+?[0-9.,\N{ARABIC DECIMAL SEPARATOR}]+( [0-9]+[/\N{FRACTION SLASH}][0-9]+)?")

Answers = dict[int, dict[str, str]]  # step → player id → answer


def _read(question: Question, raw: object) -> str:
    if options := OPTIONS.get(question):
        return _option(options, raw)
    try:
        return str(read_chance(raw))
    except ValueError as error:
        raise Invalid(str(error), "answer") from None


def _option(options: dict[str, str], raw: object) -> str:
    if isinstance(raw, bool):
        raw = "yes" if raw else "no"
    given = word(raw)
    if not isinstance(given, str) or given not in options:
        raise Invalid(f"Answer with one of {', '.join(options)}.", "answer")
    return given


def read_chance(raw: object) -> Fraction:
    """Any number, and the ways in which people speak of a chance: fifty-fifty, 2 in 3, and 67 for 67%."""
    # Without the space, 66⅔ would be folded into 662/3.
    spelling = folded(_ONE_GLYPH_FRACTION.sub(r" \g<0>", str(raw)[:_LONGEST]))
    if _FIFTY_FIFTY.fullmatch(spelling):
        return Fraction(1, 2)

    if isinstance(raw, str) and len(raw) <= _LONGEST:
        raw = _OUT_OF.sub("/", raw)
    value = numbers.number(raw)
    if value > 1 and _BARE.fullmatch(spelling):
        value /= 100
    if not 0 <= value <= 1:
        raise ValueError("A chance lies between 0% and 100%. Give a percentage or a fraction, such as 10% or 1/10.")
    return numbers.probability(value)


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


def is_saved(tx: Transaction, klass: Class, player: Player, number: int, raw: object) -> bool:
    """Whether this very answer is the one that the player has given to a step."""
    saved = of_player(tx, player, number)
    return saved is not None and saved == _read(klass.step_at(number).question, raw)


def of_player(tx: Transaction, player: Player, number: int) -> str | None:
    given: str | None = tx.value(_ONE, player_id=player.id, step=number)
    return given


def of_class(tx: Transaction, code: str) -> Answers:
    found: Answers = defaultdict(dict)
    for row in tx.rows(_ALL, class_code=code):
        found[row["step"]][row["player_id"]] = row["answer"]
    return found
