"""Games outside classes. The id of such a game is all it takes to play it."""

from dataclasses import dataclass
from random import Random

from sqlalchemy import select

from app.core import canonical
from app.core.errors import Invalid, NotFound
from app.core.game import Game, deal
from app.core.rules import Rules
from app.play import records, stats
from app.play.records import RANDOM, Move, Record, Source
from app.store import tables
from app.store.database import Database
from app.store.tokens import derive, derive_id
from app.store.transaction import Transaction, delete_by

FINISHED_PAGE = records.finished_page("owner").where(tables.games.c.class_code.is_(None))
_SECRET = select(tables.server_secret)
_DELETE_GAME = delete_by(tables.games, "id")
_DELETE_TALLIES = delete_by(tables.tallies, "scope")
_DELETE_MATCHES = delete_by(tables.matches, "owner")


def game_id(key: str) -> str:
    return derive_id(key, "game")


def sealed_deal(tx: Transaction, key: str, rules: Rules) -> Game:
    """The game that a browser's key will start, so that a page can show its fingerprint with nothing stored."""
    secret = tx.value(_SECRET)
    return deal(rules, Random(derive(secret, f"deal {canonical.rules_id(rules)} {key}")))


@dataclass(frozen=True)
class Starter:
    """Who starts a game, and how they see it."""

    owner: str | None
    source: Source
    sees_odds: bool


def start(tx: Transaction, key: str, rules: Rules, pick: int | None, starter: Starter) -> Record:
    if record := records.find(tx, game_id(key)):
        if record.game.rules != rules:
            raise Invalid("This key started a game with other rules. Use a new key for a new game.", "Idempotency-Key")
        return record

    record = Record(
        id=game_id(key),
        game=sealed_deal(tx, key, rules) if starter.source == "browser" else deal(rules, RANDOM),
        owner=starter.owner,
        class_code=None,
        step=None,
        group_number=None,
        source=starter.source,
        odds_shown=starter.sees_odds,
        ordinal=0,
        started_at=tx.now,
    )
    if pick is not None:
        records.advance(tx, record, Move("pick", pick))
    _save(tx, record, new=True)
    return record


def move(tx: Transaction, record: Record, move: Move) -> Record:
    if records.advance(tx, record, move):
        _save(tx, record)
    return record


def note_odds_shown(tx: Transaction, game_id: str) -> None:
    record = records.find(tx, game_id)
    if record and not record.finished_at:
        record.odds_shown = True
        records.save(tx, record)


def load(tx: Transaction, game_id: str) -> Record:
    record = records.load(tx, game_id)
    if record.class_code:
        raise NotFound("That game belongs to a class. Join the class to play it.")
    return record


def _save(tx: Transaction, record: Record, new: bool = False) -> None:
    if record.finished_at:
        if record.owner:
            record.ordinal = stats.games_played(tx, record.owner, record.game.rules) + 1
        stats.count(tx, record)
    records.save(tx, record, new)


async def erase(database: Database, owner: str) -> None:
    """A page at a time, so that a long history never holds up other people's moves."""
    while await database.write(erase_some, owner):
        pass


def erase_some(tx: Transaction, owner: str) -> bool:
    """Erase a page of the owner's games, from everyone's statistics too. True while more may remain."""
    page = tx.rows(FINISHED_PAGE, owner=owner, after=0)
    for record in map(records.from_row, page):
        stats.count(tx, record, sign=-1)
        tx.run(_DELETE_GAME, id=record.id)
    if page:
        return True

    for record in records.in_hand(tx, owner):
        tx.run(_DELETE_GAME, id=record.id)
    tx.flush_counts()
    tx.run(_DELETE_TALLIES, scope=owner)
    tx.run(_DELETE_MATCHES, owner=owner)
    return False
