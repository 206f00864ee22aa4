"""What a student's page shows, made ready for its templates."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from app.classroom import games
from app.classroom.lessons import OPTIONS, QUESTIONS
from app.classroom.progress import Standing
from app.core.game import Game
from app.core.rules import CLASSIC, Rules
from app.pages import forms, render
from app.pages.charts import odds as odds_figures
from app.pages.classes import cookies
from app.pages.game import stage
from app.pages.game.seal import Seal, seal
from app.pages.wording import class_sentences as sentences
from app.pages.wording import formats as f
from app.pages.wording import words
from app.play import records
from app.play.export import moment


class _Drawn(NamedTuple):
    turn: str
    scene: Markup
    odds: Markup


class Table(NamedTuple):
    drawn: _Drawn
    seal: Seal
    fields: dict[str, object]
    caption: str
    again: str | None


class Question(NamedTuple):
    text: str
    story: str
    premise: str | None
    options: dict[str, str]
    said: str | None
    may_change: str


class Message(NamedTuple):
    heading: str
    text: str


class Way(NamedTuple):
    """A button that takes a homework student to another step."""

    step: int
    label: str
    primary: bool = False


class Discussion(NamedTuple):
    """A link to one that a homework student has passed."""

    step: int
    heading: str
    path: str


class OwnGames(NamedTuple):
    stayed: int
    stay_wins: int
    switched: int
    switch_wins: int
    others: list[str]  # a sentence for each other way in which games ended


@dataclass(frozen=True)
class Seat:
    path: str
    address: str
    scene: str
    place: str
    closes_at: datetime | None
    message: Message | None
    table: Table | None
    question: Question | None
    story: str | None
    suspects: list[tuple[str, str]]
    own_games: OwnGames | None
    has_finished: bool
    ways: list[Way]
    discussions: list[Discussion]
    about_charts: list[str]


def is_at_the_table(now: Standing) -> bool:
    has_game = now.record is not None or now.games_left != 0
    return now.step.is_played and _takes_part(now) and has_game


def shows_charts(now: Standing) -> bool:
    return now.shows_results and not is_at_the_table(now)


def _takes_part(now: Standing) -> bool:
    return now.state == "open" and not now.player.removed


def seat(now: Standing, prefix: str) -> Seat:
    path = cookies.seat_path(now.klass.code, now.player.id)
    table = _table(now, prefix) if is_at_the_table(now) else None
    result = now.record.id if now.record and table and table.again else None
    state = "removed" if now.player.removed else now.state
    return Seat(
        path=path,
        address=forms.link(path, game=result) if result else path,
        scene=f"{now.number}-{state}",
        place=_place(now),
        closes_at=moment(now.klass.closes_at) if _takes_part(now) else None,
        message=None if table else _message(now),
        table=table,
        question=_question(now),
        story=words.story(now.rules) if table and now.rules else None,
        suspects=_suspects(now) if table and not now.rules else [],
        own_games=_own_games(now),
        has_finished=now.has_finished and not now.player.removed,
        ways=_ways(now) if _takes_part(now) else [],
        discussions=[
            Discussion(number, now.klass.step_at(number).heading, forms.link(path, read=number))
            for number in now.passed_discussions
        ],
        about_charts=about_charts(now, now.number) if shows_charts(now) else [],
    )


def about_charts(now: Standing, number: int) -> list[str]:
    notes = []
    if now.klass.self_paced:
        notes.append("The charts show the whole class’s games and answers so far.")
    if now.player.is_test:
        notes.append("A test student’s games and answers count nowhere, so yours are not in the charts.")
        if any(step.kind == "mystery" for step in now.klass.lesson.steps[:number]):
            notes.append("A mystery host is named only once a real student has played him, or you reveal him.")
    return notes


def _own_games(now: Standing) -> OwnGames | None:
    counts = Counter(now.player.in_step(now.number))
    if not counts["games"] or now.player.removed:
        return None

    others = []
    if counts["forced"]:
        others.append(f"You had to move in {f.count(counts['forced'], 'game')}, and won {counts['forced_wins']:,}.")
    if counts["no_offer"]:
        others.append(
            f"You had no offer in {f.count(counts['no_offer'], 'game')}, and won {counts['no_offer_wins']:,}."
        )
    if counts["spoiled"]:
        others.append(f"A shown car spoiled {f.count(counts['spoiled'], 'game')}.")
    return OwnGames(counts["stay"], counts["stay_wins"], counts["switch"], counts["switch_wins"], others)


def _suspects(now: Standing) -> list[tuple[str, str]]:
    return [words.HOSTS[name] for name in now.klass.mystery_host(now.number).candidates.names]


def _place(now: Standing) -> str:
    if now.player.is_test:
        return "not counted"
    if now.klass.rehearsal:
        return f"seat {now.player.seat} · rehearsal"
    return f"seat {now.player.seat}"


def _message(now: Standing) -> Message | None:
    if now.player.removed:
        return Message("You have been removed", "If the instructor lets you back in, this page carries on by itself.")
    if now.state == "paused":
        return Message("Paused", "This page carries on by itself when the instructor does.")
    if now.state == "ended":
        return Message("The class has ended", "Thank you for playing. Your work is saved.")
    if now.step.kind == "question":
        return None
    if now.step.is_played:
        text = "" if now.klass.self_paced else "Wait here: this page follows the instructor."
        return Message("All played", text)
    return Message(now.step.heading, "" if now.klass.self_paced else "Look at the big screen.")


def _question(now: Standing) -> Question | None:
    step = now.step
    if step.kind != "question" or now.state == "ended" or now.player.removed:
        return None
    may_change = "You can change it until the class moves on."
    if now.klass.self_paced:
        may_change = "You can change it until you go on."
    return Question(
        text=QUESTIONS[step.question],
        story=words.story(step.rules),
        premise=sentences.premise(step),
        options=OPTIONS.get(step.question, {}),
        said=_said(now),
        may_change=may_change,
    )


def _said(now: Standing) -> str | None:
    if now.answer is None:
        return None
    if options := OPTIONS.get(now.step.question):
        return options[now.answer]
    return f.percent(float(Fraction(now.answer)))


def _ways(now: Standing) -> list[Way]:
    ways = []
    if now.next_step and now.may_go_on:
        ways.append(Way(now.next_step, "Next step", primary=True))
    elif now.next_step and now.can_skip:
        ways.append(Way(now.next_step, "Leave this step for later"))
    ways += [Way(number, f"Go back and finish step {number}") for number in now.unfinished_steps]
    return ways


def _table(now: Standing, prefix: str) -> Table:
    fields: dict[str, object] = {"step": now.number}
    if now.record:
        game = now.record.game
        fields["game"] = now.record.id
    else:
        game = games.next_deal(now.klass, now.player, now.number)
        fields["key"] = games.next_key(now.player, now.number)

    number = now.player.games_in(now.number)
    again = None
    if game.ending:
        again = "Done" if now.games_left == 0 else "Play again"
    else:
        number += 1
    drawn = _draw(prefix, _as_seen(game, now.rules or CLASSIC), now.klass.shows_odds(now.number))
    return Table(drawn, seal(game), fields, _caption(number, now.step.games), again)


def _caption(number: int, limit: int | None) -> str:
    if limit is None:
        return f"Game {number}"
    return f"Game {number} of {limit}"


def _as_seen(game: Game, stated: Rules) -> Game:
    """Without its secrets a game is like many others in the room, so its stage is drawn once for them all."""
    cars = game.cars if game.ending else ()
    return Game(stated, placed=(), cars=cars, knows=True, salt="", seen=game.seen, switch_door=game.switch_door)


@lru_cache(maxsize=256)
def _draw(prefix: str, game: Game, shows_odds: bool) -> _Drawn:
    templates = render.environment(prefix)
    stage_macros: Any = templates.get_template("macros/stage.html").module
    odds_macros: Any = templates.get_template("macros/odds.html").module
    chances = None
    panel = Markup()
    if shows_odds:
        found = records.odds(game)
        chances = found.chances
        panel = odds_macros.panel(odds_figures.cached_working(game.rules, found.seen), game.ending is not None)
    shown = stage.for_game(game.rules, game, chances)
    return _Drawn(shown.turn, stage_macros.scene(shown), panel)
