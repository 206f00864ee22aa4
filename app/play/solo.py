"""Games outside classes. The id of such a game is all it takes to play it."""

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


def start(
    tx: Transaction, key: str, rules: Rules, pick: int | None, owner: str | None, source: Source, odds_shown: bool
) -> Record:
    if record := records.find(tx, game_id(key)):
        if record.game.rules != rules:
            raise Invalid("This key started a game with other rules. Use a new key for a new game.", "Idempotency-Key")
        return record
    game = sealed_deal(tx, key, rules) if source == "browser" else deal(rules, RANDOM)
    record = Record(game_id(key), game, owner, None, None, None, source, odds_shown, 0, tx.now)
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
    if (record := records.load(tx, game_id)).class_code:
        raise NotFound("That game belongs to a class. Join the class to play it.")
    return record


def _save(tx: Transaction, record: Record, new: bool = False) -> None:
    if record.finished_at:
        record.ordinal = stats.games_played(tx, record.owner, record.game.rules) + 1 if record.owner else 0
        stats.count(tx, record)
    records.save(tx, record, new)


async def erase(database: Database, owner: str) -> None:
    """A page at a time, so that a long history never holds up other people's moves."""
    while await database.write(_erase_some, owner):
        pass


def _erase_some(tx: Transaction, owner: str) -> bool:
    """Erase a page of the owner's games, from everyone's statistics too. True while more remain."""
    finished = [records.from_row(row) for row in tx.rows(FINISHED_PAGE, owner=owner, after=0)]
    for record in finished:
        stats.count(tx, record, -1)
    for record in finished or records.in_hand(tx, owner):
        tx.run(_DELETE_GAME, id=record.id)
    if not finished:
        tx.flush_counts()
        tx.run(_DELETE_TALLIES, scope=owner)
        tx.run(_DELETE_MATCHES, owner=owner)
    return bool(finished)
