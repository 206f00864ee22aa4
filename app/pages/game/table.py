"""The solo player's table: which game is on it, and how it is drawn."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from app.core import canonical
from app.core.errors import NotFound
from app.core.game import Game
from app.core.rules import Rules
from app.pages import forms
from app.pages.charts import odds as odds_figures
from app.pages.charts import outcomes
from app.pages.charts.shapes import Bars
from app.pages.game import stage
from app.pages.game.seal import seal
from app.play import records, solo, stats
from app.play.records import Move, Record
from app.play.tally import Breakdown, Line
from app.store.tokens import derive, hashed
from app.store.transaction import Transaction


@dataclass(frozen=True)
class Sitter:
    """Who is at the table. A browser that has sent no cookie is given a token, and may never send it back."""

    token: str
    deck: str
    keeps_cookies: bool
    hides_odds: bool

    @property
    def owner(self) -> str | None:
        return hashed(self.token) if self.keeps_cookies else None

    def key(self, rules: Rules, games_played: int) -> str:
        """The same on every load and in every tab, until that game is finished."""
        return derive(self.token, f"{self.deck} {canonical.rules_id(rules)} {games_played}")


@dataclass(frozen=True)
class Table:
    game: Game
    tally: Breakdown | None
    record: Record | None = None  # None until the pick, when the game is first stored
    key: str | None = None
    elsewhere: Record | None = None  # an unfinished game under other rules


def look(tx: Transaction, sitter: Sitter, rules: Rules, game_id: str) -> Table:
    """The game named, else the one in hand, else the next deal."""
    record = _own_game(tx, sitter, game_id)
    in_hand = records.in_hand(tx, sitter.owner) if sitter.owner and not record else []
    record = record or next((each for each in in_hand if each.game.rules == rules), None)
    if record:
        return _with_record(tx, sitter, record)
    tally = _tally(tx, sitter, rules)
    key = sitter.key(rules, tally.games if tally else 0)
    return Table(solo.sealed_deal(tx, key, rules), tally, key=key, elsewhere=next(iter(in_hand), None))


def _own_game(tx: Transaction, sitter: Sitter, game_id: str) -> Record | None:
    """Someone who shares their address means the rules, so another's game is passed over."""
    with suppress(NotFound):
        if game_id and (record := solo.load(tx, game_id)).owner in (None, sitter.owner):
            return record
    return None


def _tally(tx: Transaction, sitter: Sitter, rules: Rules) -> Breakdown | None:
    return stats.overall(tx, sitter.owner, rules) if sitter.owner else None


def _with_record(tx: Transaction, sitter: Sitter, record: Record) -> Table:
    return Table(record.game, _tally(tx, sitter, record.game.rules), record)


def start(tx: Transaction, sitter: Sitter, rules: Rules, key: str, pick: Move) -> Table:
    record = solo.start(tx, key, rules, pick.door, solo.Starter(sitter.owner, "browser", not sitter.hides_odds))
    # The key may have started this game already, in another tab and with another door.
    return _with_record(tx, sitter, solo.move(tx, record, pick))


def move(tx: Transaction, sitter: Sitter, game_id: str, made: Move) -> Table:
    return _with_record(tx, sitter, solo.move(tx, solo.load(tx, game_id), made))


def shows_odds_first_time(table: Table, sitter: Sitter) -> bool:
    """Whether drawing this table shows the odds of a game that is so far recorded as played blind."""
    if sitter.hides_odds or table.game.ending:
        return False
    return table.record is not None and not table.record.odds_shown


def address(table: Table, sitter: Sitter) -> str:
    """A game in hand is found through the cookie, so only a result needs naming."""
    needs_naming = table.game.ending or not sitter.keeps_cookies
    game_id = table.record.id if table.record and needs_naming else None
    return forms.link("/", table.game.rules, odds=_carried_choice(sitter), game=game_id)


def _carried_choice(sitter: Sitter) -> str | None:
    return "hidden" if sitter.hides_odds and not sitter.keeps_cookies else None


def _tally_chart(tally: Breakdown, with_exact: bool) -> Bars:
    """The exact chances in earlier games would give away hidden odds."""
    if not with_exact:
        lines = {name: replace(line, expected=None) for name, line in vars(tally).items() if isinstance(line, Line)}
        tally = replace(tally, **lines)  # type: ignore[arg-type]
    return outcomes.stay_against_switch(tally)


def context(table: Table, sitter: Sitter) -> dict[str, Any]:
    game = table.game
    finished = game.ending is not None
    working = None
    if finished or not sitter.hides_odds:
        working = odds_figures.cached_working(game.rules, records.odds(game).seen)

    fields = {
        "rules": game.rules.text,
        "odds": _carried_choice(sitter),
        "game": table.record.id if table.record else None,
        "key": table.key,
    }
    shown = stage.for_game(game.rules, game, working.found.chances if working else None, **fields)
    if not working:
        for door in shown.doors:
            door.odds = "?"
            door.width = "0"

    played = table.tally.games if table.tally else 0
    return {
        "address": address(table, sitter),
        "next_game": forms.link("/", game.rules, odds=_carried_choice(sitter)),
        "rules": game.rules,
        "finished": finished,
        "hides_odds": sitter.hides_odds,
        "stage": shown,
        "seal": seal(game),
        "working": working,
        "played": played,
        "tally": _tally_chart(table.tally, with_exact=working is not None) if table.tally and played else None,
        "unfinished_rules": table.elsewhere.game.rules if table.elsewhere else None,
    }
