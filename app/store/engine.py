"""Connections, and how each database begins a transaction."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from app.store.transaction import Transaction

LOCK_WAIT_SECONDS = 3
CHANNEL = "monty"

# Writers take turns on both databases, so a move reads and writes with no rival and nothing can deadlock.
# A server that hangs while it holds the turn loses it after ten seconds.
BEGIN_WRITE = {
    "sqlite": "BEGIN IMMEDIATE",
    "postgresql": f"BEGIN; SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'; "
    "SET LOCAL idle_in_transaction_session_timeout = '10s'; SELECT pg_advisory_xact_lock(1963)",
}
_BEGIN_READ = {
    "sqlite": "BEGIN",
    "postgresql": f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'",
}


class CannotStart(Exception):
    """Its message is for the operator."""


def database_url(text: str) -> URL:
    try:
        # Hosting services hand out postgres://, which SQLAlchemy rejects.
        url = make_url(text.replace("postgres://", "postgresql://", 1))
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.drivername not in ("sqlite", "postgresql", "postgresql+psycopg"):
        raise CannotStart("Give the database as sqlite:///path/to/file.sqlite or postgresql://user@host/name.")
    if url.drivername == "sqlite" and url.database in (None, "", ":memory:"):
        raise CannotStart("A database in memory would lose every move. Name a file: sqlite:///monty.sqlite.")
    return url


def open_engine(text: str) -> Engine:
    url = database_url(text)
    if url.drivername == "sqlite":
        return _open_sqlite(url)
    return _open_postgresql(url)


def _open_postgresql(url: URL) -> Engine:
    options = {"connect_timeout": LOCK_WAIT_SECONDS, "tcp_user_timeout": 10_000}
    try:
        return create_engine(url, isolation_level="AUTOCOMMIT", pool_pre_ping=True, connect_args=options)
    except ImportError:
        raise CannotStart('PostgreSQL needs its driver. In the project folder: pip install ".[postgres]"') from None


def _open_sqlite(url: URL) -> Engine:
    Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(
        url, isolation_level="AUTOCOMMIT", paramstyle="named", connect_args={"timeout": LOCK_WAIT_SECONDS}
    )
    event.listen(engine, "connect", lambda connection, _: connection.execute("PRAGMA synchronous = FULL"))
    return engine


@contextmanager
def transaction(engine: Engine, write: bool = False) -> Iterator[Transaction]:
    name = engine.dialect.name
    with closing(engine.raw_connection()) as connection:
        cursor: Any = connection.cursor()
        try:
            cursor.execute(BEGIN_WRITE[name] if write else _BEGIN_READ[name])
            tx = Transaction(cursor, engine.dialect)
            yield tx
            tx.flush_counts()
            if name == "postgresql":
                for topic in tx.topics:
                    cursor.execute("SELECT pg_notify(%s, %s)", (CHANNEL, topic))
            cursor.execute("COMMIT")
        except engine.dialect.loaded_dbapi.Error:
            connection.invalidate()  # closing it rolls back, and the next request starts afresh
            raise
        except BaseException:
            with suppress(engine.dialect.loaded_dbapi.Error):
                cursor.execute("ROLLBACK")
            raise
