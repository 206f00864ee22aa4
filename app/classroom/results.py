"""A class's results. They come from tallies and one row a player, so they cost the same after any number of games."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from app.classroom import access, answers, completion, model
from app.classroom.answers import Answers
from app.classroom.model import Class, Player, State
from app.classroom.opinions import QuestionResults
from app.classroom.outcomes import Difference, GroupResults, MysteryResults
from app.classroom.secrecy import Viewer
from app.classroom.steps.base import Kind, Step
from app.play import tally
from app.play.tally import Lines, Switching
from app.store.transaction import Transaction


@dataclass(frozen=True)
class StepResults:
    step: int
    kind: Kind
    title: str
    done: int  # players who have answered, or played their games
    games: int
    groups: list[GroupResults]
    differences: list[Difference]
    question: QuestionResults | None
    mystery: MysteryResults | None
    in_lesson: Annotated[Step, Field(exclude=True), SkipJsonSchema()]  # never sent, since it has the teaching notes


@dataclass(frozen=True)
class Results:
    code: str
    title: str
    state: State
    step: int
    rehearsal: bool
    players: int
    games: int
    steps: list[StepResults]
    switching: list[Switching]


@dataclass(frozen=True, eq=False)
class Overview:
    """All that the console, the projector and the results stream draw from."""

    viewer: Viewer
    everyone: list[Player]
    answers: Answers
    books: dict[tuple[str, str], Lines]

    @property
    def klass(self) -> Class:
        return self.viewer.klass

    def lines(self, number: int, group: int = 1) -> Lines:
        return self.books[str(number), str(group)]

    @cached_property
    def roster(self) -> list[Player]:
        return [player for player in self.everyone if not player.is_test]

    @cached_property
    def present(self) -> list[Player]:
        return [player for player in self.roster if not player.removed]

    @cached_property
    def results(self) -> Results:
        """As the viewer may see them."""
        steps = [self._sum_up(number) for number in range(1, self.viewer.last_step + 1)]
        return Results(
            code=self.klass.code,
            title=self.klass.title,
            state=self.klass.state(self.viewer.now),
            step=self.klass.step,
            rehearsal=bool(self.klass.rehearsal),
            players=len(self.present),
            games=sum(step.games for step in steps),
            steps=steps,
            switching=tally.switching(tally.merge(self.books.values())),
        )

    @cached_property
    def for_room(self) -> Results:
        """As students and the projector may see them. Only the steps that differ are summed up again."""
        room = replace(self, viewer=replace(self.viewer, is_instructor=False))
        steps = self.results.steps[: room.viewer.last_step]
        for index, step in enumerate(steps):
            if step.groups and not room.viewer.knows_exact_chances(step.step):
                steps[index] = room._sum_up(step.step)
        return replace(self.results, steps=steps, games=sum(step.games for step in steps))

    def _sum_up(self, number: int) -> StepResults:
        step = self.klass.step_at(number)
        summary = StepResults(
            step=number,
            kind=step.kind,
            title=step.heading,
            done=completion.count_done(self.klass, self.present, number, self.answers),
            games=0,
            groups=[],
            differences=[],
            question=None,
            mystery=None,
            in_lesson=step,
        )
        return step.add_results(summary, self)


def read(tx: Transaction, viewer: Viewer) -> Overview:
    klass = viewer.klass
    everyone = model.everyone(tx, klass.code)
    given = answers.of_class(tx, klass.code)
    return Overview(viewer, everyone, given, tally.read(tx, klass.topic))


def overview(tx: Transaction, code: str, own_step: int | None = None) -> Overview:
    """For the instructor or, with `own_step`, for a homework student."""
    klass = access.load_class(tx, code)
    view = read(tx, Viewer(klass, tx.now, own_step, is_instructor=own_step is None))
    # Summed up here, on the thread that read the rows, so that the event loop is left to moves.
    _ = view.for_room
    return view
