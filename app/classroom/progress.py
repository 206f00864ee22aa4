"""Where each student stands, for one of them or for the whole room at once."""

from dataclasses import dataclass

from sqlalchemy import select

from app.classroom import access, answers, games, model, results
from app.classroom.lessons import Step
from app.classroom.model import Class, Player, State
from app.classroom.results import Results
from app.core.errors import Invalid, OutOfTurn
from app.core.rules import Rules
from app.play import records
from app.play.records import Record
from app.store import tables
from app.store.transaction import Transaction, matching

_UNFINISHED = (
    select(tables.games)
    .join(tables.players, tables.games.c.owner == tables.players.c.id)
    .where(matching(tables.players, "class_code"), tables.games.c.finished_at.is_(None))
)


@dataclass(frozen=True)
class Standing:
    klass: Class
    player: Player
    now: float
    record: Record | None = None
    answer: str | None = None

    @property
    def number(self) -> int:
        return self.klass.position(self.player)

    @property
    def step(self) -> Step:
        return self.klass.step_at(self.number)

    @property
    def state(self) -> State:
        return self.klass.state(self.now)

    @property
    def version(self) -> int:
        """Grows whenever this student's page must change."""
        return self.klass.cue + self.player.cue + (self.state == "ended")

    @property
    def group(self) -> str | None:
        return self.step.groups[self.klass.group_of(self.player, self.number) - 1].name if self.step.groups else None

    @property
    def rules(self) -> Rules | None:
        return self.klass.stated_rules(self.number, self.klass.group_of(self.player, self.number))

    @property
    def games_left(self) -> int | None:
        return games.games_left(self.klass, self.player, self.number)

    @property
    def shows_results(self) -> bool:
        return self.klass.shows_results(self.player) and not self.player.removed

    @property
    def may_go_on(self) -> bool:
        """In a self-paced class: this step is done, and there is another."""
        done = (
            self.answer is not None if self.step.kind == "question" else not (self.step.is_played and self.games_left)
        )
        return bool(self.klass.self_paced) and done and self.number < len(self.klass.lesson.steps)


def standing(tx: Transaction, klass: Class, player: Player, record: Record | None = None) -> Standing:
    """`record` is the game just played, which stays on show while the class is on its step."""
    number = klass.position(player)
    if klass.step_at(number).kind == "question":
        return Standing(klass, player, tx.now, answer=answers.of_player(tx, player, number))
    return Standing(
        klass, player, tx.now, record if record and record.step == number else games.in_hand(tx, player, number)
    )


def load(tx: Transaction, code: str, token: str | None, game_id: str | None = None) -> Standing:
    klass = access.load_class(tx, code)
    player = access.seated(tx, klass, token, even_if_removed=True)
    record = records.find(tx, game_id) if game_id else None
    return standing(tx, klass, player, record if record and record.owner == player.id else None)


def answer(tx: Transaction, code: str, token: str | None, step: int | None, raw: object) -> Standing:
    klass, player = access.as_player(tx, code, token)
    answers.answer(tx, klass, player, step, raw)
    return standing(tx, klass, player)


def go_on(tx: Transaction, code: str, token: str | None, number: int) -> Standing:
    """A self-paced student moves to the next step. There is no way back, so first answers stay first answers."""
    klass, player = access.as_player(tx, code, token)
    if not klass.self_paced:
        raise OutOfTurn("This class moves at the instructor's pace.")
    if number > len(klass.lesson.steps):
        raise Invalid(f"This lesson has {len(klass.lesson.steps)} steps.", "step")
    if number != player.position:
        games.check_open(klass, tx.now)
        if number != player.position + 1 or not standing(tx, klass, player).may_go_on:
            raise OutOfTurn(f"You are on step {player.position}. Finish it, then take the next.")
        player.position = number
        model.save_player(tx, klass, player, cue=False)
    return standing(tx, klass, player)


@dataclass(frozen=True, eq=False)
class Room:
    """Every student's standing from a few queries, so that a new step reaches a thousand pages at once."""

    standings: dict[str, Standing]
    results: dict[int | None, Results]  # by the step of a self-paced student


def room(tx: Transaction, code: str) -> Room:
    klass = access.load_class(tx, code)
    roster, given = model.roster(tx, klass.code), answers.of_class(tx, klass.code)
    unfinished = {(r.owner, r.step): r for r in map(records.from_row, tx.rows(_UNFINISHED, class_code=klass.code))}
    standings = {
        player.id: Standing(klass, player, tx.now, unfinished.get((player.id, number)), given[number].get(player.id))
        for player in roster
        for number in [klass.position(player)]
    }
    steps = {results.own_step(klass, each.player) for each in standings.values() if each.shows_results}
    return Room(standings, {step: results.gather(tx, klass, roster, given, step) for step in steps})
