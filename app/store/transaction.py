"""Statements, compiled once by SQLAlchemy and run straight on the driver's cursor, which is several times cheaper."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import Any

from sqlalchemy import (
    ClauseElement,
    ColumnElement,
    Dialect,
    Insert,
    Table,
    and_,
    bindparam,
    delete,
    select,
    true,
    update,
)

from app.store.tables import tallies

Statement = ClauseElement | Callable[[Dialect], ClauseElement]
Row = dict[str, Any]
Cell = tuple[str, str, str, str, str]  # the primary key of `tallies`

_column_names: dict[Statement, list[str]] = {}
_ID = re.compile(r"[\w-]{1,64}", re.ASCII)


def storable(key: str) -> str:
    """An id from outside, or one that matches nothing. PostgreSQL raises on a NUL even in a search."""
    return key if _ID.fullmatch(key) else ""


def matching(table: Table, *columns: str) -> ColumnElement[bool]:
    return and_(true(), *(table.c[name] == bindparam(name) for name in columns))


def select_by(table: Table, *columns: str) -> Any:
    return select(table).where(matching(table, *columns))


def delete_by(table: Table, *columns: str) -> Statement:
    return delete(table).where(matching(table, *columns))


def update_by(table: Table, key: str, columns: Iterable[str]) -> Statement:
    return update(table).where(matching(table, key)).values({name: bindparam(name) for name in columns})


def insert_into(table: Table, *without: str) -> Insert:
    names = (column.name for column in table.c if column.name not in without)
    return table.insert().inline().values({name: bindparam(name) for name in names})


def upsert(table: Table, adding: str | None = None) -> Statement:
    """Insert, or on a clash replace the other columns. The column `adding` is added to instead."""

    def build(dialect: Dialect) -> ClauseElement:
        insert = import_module(f"sqlalchemy.dialects.{dialect.name}").insert(table).inline()
        changes = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
        if adding:
            changes[adding] += table.c[adding]
        statement: ClauseElement = insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
        return statement

    return build


_ADD_TO_TALLY = upsert(tallies, adding="amount")


@cache
def _compiled(statement: Statement, dialect: Dialect) -> tuple[str, dict[str, Any]]:
    """The SQL, and the values that were written into the statement itself."""
    clause = statement if isinstance(statement, ClauseElement) else statement(dialect)
    compiled = clause.compile(dialect=dialect)
    constants = {name: value for name, value in (compiled.params or {}).items() if value is not None}
    return str(compiled), constants


class Transaction:
    def __init__(self, cursor: Any, dialect: Dialect) -> None:
        self._cursor = cursor
        self._dialect = dialect
        self._counts: Counter[Cell] = Counter()
        self.now = time.time()
        self.changes = 0
        self.topics: set[str] = set()

    def _execute(self, statement: Statement, values: Mapping[str, Any]) -> Any:
        sql, constants = _compiled(statement, self._dialect)
        return self._cursor.execute(sql, {**constants, **values} if constants else values)

    def _names(self, statement: Statement) -> list[str]:
        """Of the columns that the statement has just selected."""
        if statement not in _column_names:
            _column_names[statement] = [column[0] for column in self._cursor.description]
        return _column_names[statement]

    def rows(self, statement: Statement, /, **values: Any) -> list[Row]:
        selected = self._execute(statement, values).fetchall()
        names = self._names(statement)
        return [dict(zip(names, row, strict=False)) for row in selected]

    def row(self, statement: Statement, /, **values: Any) -> Row | None:
        selected = self._execute(statement, values).fetchall()
        if not selected:
            return None
        return dict(zip(self._names(statement), selected[0], strict=False))

    def value(self, statement: Statement, /, **values: Any) -> Any:
        """For a statement that selects one column. None if it finds no row."""
        rows = self._execute(statement, values).fetchall()
        return rows[0][0] if rows else None

    def run(self, statement: Statement, /, **values: Any) -> int:
        self.changes += 1
        return int(self._execute(statement, values).rowcount)

    def count(self, cells: Iterable[tuple[Cell, int]]) -> None:
        """Add to tallies. A batch of moves writes each cell once, before it commits."""
        self.changes += 1
        for cell, amount in cells:
            self._counts[cell] += amount

    def flush_counts(self) -> None:
        if not self._counts:
            return
        names = tallies.c.keys()
        rows = [dict(zip(names, (*cell, amount), strict=True)) for cell, amount in self._counts.items()]
        sql, _ = _compiled(_ADD_TO_TALLY, self._dialect)
        self._cursor.executemany(sql, rows)
        self._counts.clear()

    def announce(self, *topics: str) -> None:
        """Wake the pages that follow these topics, on every server, once this commits."""
        self.topics.update(topics)
