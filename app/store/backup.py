"""Copies of an SQLite database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from app.store.engine import CannotStart, database_url


def back_up(database: str, target: Path) -> None:
    """A consistent copy, taken while the server goes on."""
    url = database_url(database)
    if url.drivername != "sqlite":
        raise CannotStart("This command copies SQLite databases. For PostgreSQL, use pg_dump.")
    if not Path(url.database or "").is_file():
        raise CannotStart(f"There is no database at {url.database}.")
    if target.exists():
        raise CannotStart(f"{target} already exists. Name a new file.")
    try:
        with closing(sqlite3.connect(url.database or "")) as source:
            source.execute("VACUUM INTO ?", (str(target),))
    except sqlite3.Error as error:
        target.unlink(missing_ok=True)
        raise CannotStart(f"Could not write {target}: {error}") from None
