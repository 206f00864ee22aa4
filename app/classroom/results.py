"""A class's results. They come from tallies and one row a player, so they cost the same after any number of games."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from app.classroom import access, answers, completion, model
from app.classroom.answers import Answers
from app.classroom.lessons import OPTIONS, Kind, Question
from app.classroom.model import MYSTERY_HOSTS, Class, Player, State
from app.core.analysis import win_when_deciding
from app.core.chance import Chance, difference
from app.core.inference import infer
from app.core.rules import Rules
from app.core.strategy import SWITCH
from app.play import mystery, tally
from app.play.tally import Breakdown, Lines, Switching
from app.store.transaction import Transaction

CHANCE_BANDS = {"Under 30%": 0.3, "30–44%": 0.45, "45–54%": 0.55, "55–74%": 0.75, "75% or more": 2.0}


@dataclass(frozen=True)
class GroupResults:
    name: str | None
    rules: dict[str, Any] | None  # null while the host is a secret
    players: int
    results: Breakdown


@dataclass(frozen=True)
class Difference:
    """How much more often switching wins in one group than in the first, with every deal scored both ways."""

    group: str | None
    against: str | None
    difference: Chance


@dataclass(frozen=True)
class Behaviour:
    """Of the players who gave an answer, how many then switched at their first free decision."""

    answer: str
    players: int
    switched: int
    rate: Chance


@dataclass(frozen=True)
class QuestionResults:
    question: Question
    rules: dict[str, Any]
    answers: dict[str, int]
    mean: float | None
    switch_wins: Chance | None
    behaviour: list[Behaviour]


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

    klass: Class
    roster: list[Player]
    answers: Answers
    results: Results


def overview(tx: Transaction, code: str, own_step: int | None = None) -> Overview:
    klass = access.load_class(tx, code)
    roster, given = model.roster(tx, klass.code), answers.of_class(tx, klass.code)
    return Overview(klass, roster, given, gather(tx, klass, roster, given, own_step))


def own_step(klass: Class, player: Player | None) -> int | None:
    """A self-paced student sees the results as they stand at their own step."""
    return klass.position(player) if player and klass.self_paced else None


@dataclass(frozen=True)
class _Sources:
    klass: Class
    present: list[Player]
    given: Answers
    books: dict[tuple[str, str], Lines]
    reach: int
    ended: bool

    def may_tell(self, number: int) -> bool:
        return self.ended or self.klass.discussed(number, self.reach)


def gather(tx: Transaction, klass: Class, roster: list[Player], given: Answers, own_step: int | None) -> Results:
    present = [each for each in roster if not each.removed]
    books = tally.read(tx, klass.topic)
    state = klass.state(tx.now)
    sources = _Sources(klass, present, given, books, own_step or klass.step, state == "ended")
    steps = [_step(sources, number) for number in range(1, (own_step or len(klass.lesson.steps)) + 1)]
    games, switching = sum(step.games for step in steps), tally.switching(tally.merge(books.values()))
    return Results(
        klass.code, klass.title, state, klass.step, bool(klass.rehearsal), len(present), games, steps, switching
    )


def _step(sources: _Sources, number: int) -> StepResults:
    klass, present, given, books = sources.klass, sources.present, sources.given, sources.books
    step, groups, secret = klass.step_at(number), [], klass.hides_host(number) and not sources.may_tell(number)
    sizes = Counter(klass.group_of(player, number) for player in present) if step.groups else {1: len(present)}
    names: list[str | None] = [group.name for group in step.groups]
    for group, name in enumerate(names or [None], 1) if step.is_played else ():
        rules = klass.rules_of(number, group)
        found = tally.breakdown(books[str(number), str(group)], rules, secret)
        groups.append(GroupResults(name, None if secret else rules.document, sizes[group], found))
    differences = [
        Difference(other.name, groups[0].name, difference(rate, first))
        for other in groups[1:]
        if (first := groups[0].results.if_switched.rate) and (rate := other.results.if_switched.rate)
    ]
    question = _question(sources, number) if step.kind == "question" else None
    hosts = None
    if step.kind == "mystery":
        belief = infer(mystery.candidates(MYSTERY_HOSTS), tally.history(books[str(number), "1"]))
        hosts = MysteryResults(MYSTERY_HOSTS, belief.chances, None if secret else klass.mystery_host(number))
    done = 0
    if step.kind != "discuss":
        done = sum(completion.is_done(klass, player, number, player.id in given[number]) for player in present)
    games = sum(group.results.games for group in groups)
    return StepResults(number, step.kind, step.heading, done, games, groups, differences, question, hosts)


@lru_cache(maxsize=256)
def switch_wins(rules: Rules) -> Chance | None:
    return win_when_deciding(rules, SWITCH.plan(rules), 60_000)


def _question(sources: _Sources, number: int) -> QuestionResults:
    klass, present = sources.klass, sources.present
    step, said = klass.step_at(number), sources.given[number]
    later = [n for n in range(number + 1, len(klass.lesson.steps) + 1) if klass.step_at(n).is_played]
    options, raw = OPTIONS.get(step.question), Counter(said[player.id] for player in present if player.id in said)
    values = {} if options else {text: float(Fraction(text)) for text in raw}
    labels = {text: next(band for band, top in CHANCE_BANDS.items() if value < top) for text, value in values.items()}
    counts, deciders, switchers = dict.fromkeys(options or CHANCE_BANDS, 0), Counter[str](), Counter[str]()
    for text, count in raw.items():
        counts[labels.get(text, text)] += count
    for player in present if later else ():
        if player.id in said and (switched := player.in_step(later[0]).get("switched_first")) is not None:
            deciders[label := labels.get(said[player.id], said[player.id])] += 1
            switchers[label] += switched
    # The answer waits for a discussion after the last time that these rules are asked about.
    asked = [n for n, each in enumerate(klass.lesson.steps, 1) if each.kind == "question" and each.rules == step.rules]
    discussed = sources.may_tell(asked[-1])
    return QuestionResults(
        question=step.question,
        rules=step.rules.document,
        answers=counts,
        mean=sum(values[text] * count for text, count in raw.items()) / raw.total() if values else None,
        switch_wins=switch_wins(step.rules) if discussed and step.question != "seen_before" else None,
        behaviour=[
            Behaviour(label, deciders[label], switchers[label], Chance.estimate(switchers[label], deciders[label]))
            for label in counts
            if deciders[label]
        ],
    )
