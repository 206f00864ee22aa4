"""What the live part of the console says, ready to be laid out."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from app.classroom import charts, completion, seats
from app.classroom.lessons import Step
from app.classroom.model import Class, Player
from app.classroom.results import Overview, Results, StepResults
from app.classroom.seats import MAX_PLAYERS
from app.core.text import folded
from app.pages import forms
from app.pages.classes import panels
from app.pages.classes.panels import Panel
from app.pages.forms import Form
from app.pages.wording import class_sentences as sentences
from app.pages.wording import formats as f
from app.play.export import moment

_LISTED = 60
_FEW_ENOUGH_TO_SCAN = 12
_LONG_NOTES = 500
_BLANK_LINES = re.compile(r"\n\s*\n")


@dataclass(frozen=True)
class Search:
    """Which students the console lists."""

    find: str = ""
    skip: int = 0

    @classmethod
    def read(cls, query: Form) -> "Search":
        return cls(query.get("find")[:40], query.whole("skip", 0, MAX_PLAYERS, 0))

    def link(self, path: str) -> str:
        return forms.link(path, find=self.find, skip=self.skip or None)

    def matches(self, player: Player) -> bool:
        wanted = folded(self.find)
        return wanted == str(player.seat) or wanted in folded(f"{player.name} {player.student_id}")


@dataclass(frozen=True)
class Button:
    name: str
    value: str
    label: str
    warning: str | None = None


@dataclass(frozen=True)
class ChartButton:
    key: str
    label: str


@dataclass(frozen=True)
class StudentRow:
    player: Player
    progress: str
    same_id: str | None


def _toggle(name: str, is_on: bool, turn_on: str, turn_off: str, warning: str | None = None) -> Button:
    if is_on:
        return Button(name, "no", turn_off)
    return Button(name, "yes", turn_on, warning)


class Console:
    def __init__(self, overview: Overview, search: Search) -> None:
        self._overview = overview
        self.klass: Class = overview.klass
        self.results: Results = overview.results
        self.search = search
        self.path = f"/teach/{self.klass.code}"
        self.step: Step = self.klass.step_at(self.klass.step)
        self.closes_at: datetime | None = moment(self.klass.closes_at)

        chart = charts.chosen(self.klass, self.results)
        self.panel = Panel(chart, self.results) if chart else None

        self._sharing_an_id = seats.sharing_an_id({player.seat: player.student_id for player in overview.present})
        self._matching = overview.roster
        if search.find:
            self._matching = [player for player in overview.roster if search.matches(player)]

    @property
    def following(self) -> StepResults | None:
        later = self.results.steps[self.klass.step :]
        return later[0] if later else None

    @property
    def position(self) -> str:
        if self.klass.self_paced:
            return "Homework"
        place = f"Step {self.klass.step} of {len(self.results.steps)}"
        if self.step.minutes:
            return f"{place} · about {self.step.minutes} min"
        return place

    @property
    def notes(self) -> list[str]:
        return [paragraph for paragraph in _BLANK_LINES.split(self.step.notes.strip()) if paragraph]

    @property
    def has_long_notes(self) -> bool:
        return len(self.step.notes) > _LONG_NOTES or self.step.notes.count("\n") > 6

    @property
    def done(self) -> int:
        return self.results.steps[self.klass.step - 1].done

    @property
    def how_many_are_done(self) -> str:
        return sentences.how_many_are_done(self.step, self.done, self.results.players)

    @property
    def switches(self) -> list[Button]:
        buttons = [_toggle("paused", bool(self.klass.paused), "Pause", "Resume"), *self._showing()]

        secrets = [step for step in self.results.steps[: self.klass.reach] if step.mystery and not step.mystery.host]
        if secrets:
            question = "Every student will see who the host is. Reveal him?"
            buttons.append(Button("reveal_host", "yes", "Reveal the host", question))

        warning = None
        if any(step.games for step in secrets):
            warning = "Ending the class reveals the mystery host. End it?"
        buttons.append(_toggle("locked", bool(self.klass.locked), "Lock joining", "Unlock joining"))
        buttons.append(_toggle("ended", self.results.state == "ended", "End the class", "Reopen the class", warning))
        return buttons

    def _showing(self) -> list[Button]:
        klass = self.klass
        if klass.self_paced:
            results = bool(klass.results_override)
            odds = bool(klass.odds_override)
            return [
                _toggle("show_results", results, "Show results on every step", "Results as the lesson says"),
                _toggle("show_odds", odds, "Show odds on every step", "Odds as the lesson says"),
            ]
        buttons = [_toggle("show_results", klass.shows_results(), "Show results", "Hide results")]
        if self.step.kind == "play":
            buttons.append(_toggle("show_odds", klass.shows_odds(klass.step), "Show odds", "Hide odds"))
        return buttons

    @property
    def chart_status(self) -> str:
        if self.panel is None:
            return "Results"
        if charts.on_projector(self.klass, self.results):
            return "On the projector now"
        if self.klass.self_paced and not self.klass.results_override:
            return "Results, not on the projector"
        if self.klass.shows_results():
            return "On the projector after the first game"
        return "Results, hidden from the room"

    def chart_buttons(self) -> tuple[list[ChartButton], list[ChartButton]]:
        """The few for the step in hand, and all the others."""
        number = charts.step_in_hand(self.klass, self.results)
        main = [Panel(chart, self.results) for chart in charts.main(self.results, number)]
        uses = Counter(panel.name for panel in main)
        few = [ChartButton(panel.key, panel.name if uses[panel.name] == 1 else panel.full_name) for panel in main]

        others = panels.up_to(self.results, self.klass.reach)
        for panel in main:
            del others[panel.key]
        return few, [ChartButton(panel.key, panel.full_name) for panel in others.values()]

    @property
    def head_count(self) -> str:
        return sentences.head_count(self.results.players, "student", self.results.games)

    @property
    def has_test_students(self) -> bool:
        return len(self._overview.everyone) > len(self._overview.roster)

    @property
    def offers_search(self) -> bool:
        return len(self._overview.roster) > _FEW_ENOUGH_TO_SCAN or bool(self.search.find)

    @property
    def students(self) -> list[StudentRow]:
        listed = self._matching[self.search.skip : self.search.skip + _LISTED]
        return [StudentRow(player, self._progress(player), self._same_id(player)) for player in listed]

    @property
    def repeated_ids(self) -> str | None:
        """The list shows only some of a large class, so the seats are named above it too."""
        if not self._sharing_an_id:
            return None
        named = ", ".join(map(str, sorted(self._sharing_an_id)[:_FEW_ENOUGH_TO_SCAN]))
        if len(self._sharing_an_id) > _FEW_ENOUGH_TO_SCAN:
            named += ", …"
        return (
            f"Some seats repeat a student ID: {named}. "
            "If a student has joined twice, move their first seat to the new device and remove the second."
        )

    def _same_id(self, player: Player) -> str | None:
        other = self._sharing_an_id.get(player.seat)
        return None if other is None else f"Same ID as seat {other}"

    @property
    def no_students(self) -> str:
        return "Nobody matches." if self._overview.roster else "Nobody has joined yet."

    @property
    def earlier_seats(self) -> str | None:
        if not self.search.skip:
            return None
        return Search(self.search.find, max(0, self.search.skip - _LISTED)).link(self.path)

    @property
    def later_seats(self) -> str | None:
        skip = self.search.skip + _LISTED
        if len(self._matching) <= skip:
            return None
        return Search(self.search.find, skip).link(self.path)

    def _progress(self, player: Player) -> str:
        if player.removed:
            return "removed"
        if self.klass.self_paced:
            return self._homework_progress(player)

        number = self.klass.step
        if self.step.kind == "question":
            return "answered" if player.id in self._overview.answers[number] else "thinking"
        if self.step.kind == "discuss":
            return f.count(player.games, "game")
        if self.step.games:
            return f"{player.games_in(number):,} of {self.step.games:,}"
        return f"{player.games_in(number):,} played"

    def _homework_progress(self, player: Player) -> str:
        number = self.klass.position(player)
        given = self._overview.answers
        if completion.has_finished(self.klass, player, player.id in given[number]):
            return "finished"
        done = len(completion.tasks_done(self.klass, player, given))
        tasks = len(completion.tasks(self.klass))
        if not tasks:
            return f"step {number}"
        return f"step {number}, {done} of {tasks} done"
