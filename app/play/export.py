"""Finished games as rows, and rows as CSV."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from app.play import records, solo
from app.play.records import Record
from app.store.transaction import Transaction

Value = str | int | float | datetime | None
Row = Sequence[Value]

GAME_COLUMNS = (
    *("game", "pick", "offered", "opened", "held", "final_door", "cars", "ending", "choice", "plan", "won"),
    *("stay_wins", "switch_wins", "odds_shown", "seconds_to_decide", "finished_at", "source", "rules", "proof"),
)


@dataclass(frozen=True)
class Sheet:
    """`page` gives the rows after a position, and the position to go on from if there are more."""

    columns: Sequence[str]
    page: Callable[[Transaction, int], tuple[list[Row], int | None]]


def moment(timestamp: float | None) -> datetime | None:
    return None if timestamp is None else datetime.fromtimestamp(round(timestamp), UTC)


def _doors(doors: Sequence[int]) -> Value:
    return doors[0] if len(doors) == 1 else " ".join(map(str, doors)) or None


def game_row(record: Record, secret_host: bool = False) -> Row:
    game, seen = record.game, record.game.seen
    assert seen
    assert record.finished_at
    decided = game.ending == "decided"
    return (
        *(record.ordinal, seen.pick, int(seen.offered), _doors(seen.opened), _doors(seen.held), seen.holding),
        *(
            _doors(game.cars),
            game.ending,
            game.outcome if decided else None,
            " ".join(game.plan) or None,
            int(game.won),
        ),
        *(int(door in game.cars) if door else None for door in (game.stay_door, game.switch_door)),
        int(record.odds_shown),
        round(record.finished_at - record.revealed_at, 3) if decided and record.revealed_at else None,
        *(moment(record.finished_at), record.source, None if secret_host else game.rules.text, game.proof),
    )


def history(owner: str) -> Sheet:
    def page(tx: Transaction, after: int) -> tuple[list[Row], int | None]:
        rows = tx.rows(solo.FINISHED_PAGE, owner=owner, after=after)
        return [game_row(records.from_row(row)) for row in rows], rows[-1][0] if rows else None

    return Sheet(GAME_COLUMNS, page)


def _csv_value(value: Value) -> Value:
    if isinstance(value, str):
        # A spreadsheet would run such text as a formula.
        return f"'{value}" if value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
    return value.isoformat().replace("+00:00", "Z") if isinstance(value, datetime) else value


def to_csv(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_value, row) for row in rows)
    return text.getvalue()
