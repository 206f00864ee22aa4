"""A class's results. They come from tallies and one row a player, so they cost the same after any number of games."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from app.classroom import access, answers, completion, model, opinions
from app.classroom.answers import Answers
from app.classroom.lessons import Kind
from app.classroom.model import Class, Player, State
from app.classroom.opinions import QuestionResults
from app.classroom.secrecy import Viewer
from app.classroom.secrecy import own_step as own_step
from app.core.chance import Chance, difference
from app.core.inference import infer
from app.core.rules import Rules
from app.play import tally
from app.play.tally import Breakdown, Lines, Switching
from app.store.transaction import Transaction


@dataclass(frozen=True)
class GroupResults:
    name: str | None
    rules: dict[str, Any] | None  # null while the host is a secret
    players: int
    results: Breakdown
    known_rules: Annotated[Rules | None, Field(exclude=True), SkipJsonSchema()] = None  # `rules`, for the charts


@dataclass(frozen=True)
class Difference:
    """How much more often switching wins in one group than in the first, with every deal scored both ways."""

    group: str | None
    against: str | None
    difference: Chance


@dataclass(frozen=True)
class MysteryResults:
    candidates: tuple[str, ...]
    posterior: list[Chance]
    host: str | None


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

    @cached_property
    def roster(self) -> list[Player]:
        return [player for player in self.everyone if not player.is_test]

    @cached_property
    def present(self) -> list[Player]:
        return [player for player in self.roster if not player.removed]

    @cached_property
    def results(self) -> Results:
        """As the viewer may see them."""
        steps = [_step(self, number) for number in range(1, self.viewer.last_step + 1)]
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
                steps[index] = _step(room, step.step)
        return replace(self.results, steps=steps, games=sum(step.games for step in steps))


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


def _step(view: Overview, number: int) -> StepResults:
    step = view.klass.step_at(number)
    groups = _groups(view, number) if step.is_played else []

    question = None
    if step.kind == "question":
        question = opinions.sum_up(view.viewer, number, view.present, view.answers[number])

    return StepResults(
        step=number,
        kind=step.kind,
        title=step.heading,
        done=_done(view, number),
        games=sum(group.results.games for group in groups),
        groups=groups,
        differences=_differences(groups),
        question=question,
        mystery=_mystery(view, number) if step.kind == "mystery" else None,
    )


def _done(view: Overview, number: int) -> int:
    klass = view.klass
    if klass.step_at(number).kind == "discuss":
        return 0
    said = view.answers[number]
    return sum(completion.is_done(klass, player, number, player.id in said) for player in view.present)


def _lines(view: Overview, number: int, group: int = 1) -> Lines:
    return view.books[str(number), str(group)]


def _knows_host(view: Overview, number: int) -> bool:
    return view.viewer.knows_host(number, was_played=any(_lines(view, number).values()))


def _groups(view: Overview, number: int) -> list[GroupResults]:
    klass = view.klass
    knows_host = _knows_host(view, number)
    hides_chances = not (knows_host and view.viewer.knows_exact_chances(number))

    names: list[str | None] = [None]
    sizes = Counter({1: len(view.present)})
    if klass.step_at(number).groups:
        names = [group.name for group in klass.step_at(number).groups]
        sizes = Counter(klass.group_of(player, number) for player in view.present)

    groups = []
    for group, name in enumerate(names, 1):
        rules = klass.rules_of(number, group)
        played = tally.breakdown(_lines(view, number, group), rules, hides_chances)
        if knows_host:
            groups.append(GroupResults(name, rules.document, sizes[group], played, rules))
        else:
            groups.append(GroupResults(name, None, sizes[group], played))
    return groups


def _differences(groups: list[GroupResults]) -> list[Difference]:
    differences = []
    for other in groups[1:]:
        first_rate = groups[0].results.if_switched.rate
        other_rate = other.results.if_switched.rate
        if first_rate and other_rate:
            differences.append(Difference(other.name, groups[0].name, difference(other_rate, first_rate)))
    return differences


def _mystery(view: Overview, number: int) -> MysteryResults:
    drawn = view.klass.mystery_host(number)
    belief = infer(drawn.candidates.rules, tally.history(_lines(view, number)))
    name = drawn.name if _knows_host(view, number) else None
    return MysteryResults(drawn.candidates.names, belief.chances, name)
