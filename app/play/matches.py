"""A run of games against one opponent, stored whole. These never enter the statistics."""

import json
from dataclasses import dataclass
from typing import Any

from app.core.errors import NotFound
from app.store.tables import matches
from app.store.transaction import Transaction, select_by, storable, upsert

_BY_ID, _SAVE = select_by(matches, "id", "kind"), upsert(matches)


@dataclass
class Match:
    id: str
    kind: str
    state: dict[str, Any]
    owner: str | None


def find(tx: Transaction, kind: str, match_id: str) -> Match | None:
    row = tx.row(_BY_ID, id=storable(match_id), kind=kind)
    return Match(match_id, kind, json.loads(row[2]), row[3]) if row else None


def load(tx: Transaction, kind: str, match_id: str) -> Match:
    if match := find(tx, kind, match_id):
        return match
    raise NotFound("There is no such match. Start a new one.")


def save(tx: Transaction, match: Match, finished: bool = False) -> None:
    state = json.dumps(match.state)
    tx.run(
        _SAVE, id=match.id, kind=match.kind, state=state, owner=match.owner, finished=int(finished), updated_at=tx.now
    )
