"""Statistics of games outside classes, everyone's or one visitor's, kept apart by rules."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, func, select

from app.core.rules import Rules
from app.core.spec import stored_rules
from app.play import tally
from app.play.records import Record, Source
from app.play.tally import Breakdown
from app.store.tables import rule_sets, tallies
from app.store.transaction import Transaction, matching, upsert

EVERYONE = "everyone"
PAGE = 20
_INDEX, _TOTAL = "index", "total"  # books that hold a count of games for each rule set, and for all of them

_NAME_RULES = upsert(rule_sets)
_sum = func.sum(tallies.c.amount)
_COUNT = select(_sum).where(matching(tallies, "scope", "book", "line"), tallies.c.part.like(bindparam("source")))
_MOST_PLAYED = (
    select(tallies.c.line, _sum)
    .where(matching(tallies, "scope", "book"), tallies.c.part.like(bindparam("source")))
    .group_by(tallies.c.line)
    .having(_sum > 0)
    .order_by(_sum.desc(), tallies.c.line)
    .limit(PAGE)
    .offset(bindparam("skip"))
)
_RULES = select(rule_sets.c.rules).where(matching(rule_sets, "id"))


@dataclass(frozen=True)
class RulesStats:
    """`odds_shown` and `odds_hidden` divide the browser games."""

    rules: dict[str, Any]
    games: int
    all: Breakdown
    browser: Breakdown
    api: Breakdown
    odds_shown: Breakdown
    odds_hidden: Breakdown


@dataclass(frozen=True)
class Stats:
    games: int
    by_rules: list[RulesStats]


def count(tx: Transaction, record: Record, sign: int = 1) -> None:
    """Enter a finished game in everyone's tallies and its owner's, or with sign −1 take it out."""
    rules, part = record.game.rules, f"{record.source}:{'shown' if record.odds_shown else 'hidden'}"
    if sign > 0:
        tx.run(_NAME_RULES, id=rules.id, rules=rules.text)
    for scope in (EVERYONE, record.owner) if record.owner else (EVERYONE,):
        tx.count(tally.cells(record, scope, rules.id, part, sign))
        tx.count(
            ((scope, book, record.source, line, "games"), sign) for book, line in ((_INDEX, rules.id), (_TOTAL, ""))
        )
        tx.announce(scope)


def games_played(tx: Transaction, scope: str, rules: Rules | None = None, source: Source | None = None) -> int:
    tx.flush_counts()
    book, line = (_INDEX, rules.id) if rules else (_TOTAL, "")
    return int(tx.rows(_COUNT, scope=scope, book=book, line=line, source=source or "%")[0][0] or 0)


def most_played(tx: Transaction, scope: str, source: Source | None = None, skip: int = 0) -> list[tuple[Rules, int]]:
    rows = tx.rows(_MOST_PLAYED, scope=scope, book=_INDEX, source=source or "%", skip=skip)
    return [(stored_rules(tx.rows(_RULES, id=rules_id)[0][0]), int(games)) for rules_id, games in rows]


def overall(tx: Transaction, scope: str, rules: Rules) -> Breakdown:
    return tally.breakdown(tally.merge(tally.read(tx, scope, rules.id).values()), rules)


def for_rules(tx: Transaction, scope: str, rules: Rules, source: Source | None = None) -> RulesStats:
    parts = {
        part: lines for (_, part), lines in tally.read(tx, scope, rules.id).items() if part.startswith(source or "")
    }

    def of(prefix: str) -> Breakdown:
        return tally.breakdown(tally.merge(lines for part, lines in parts.items() if part.startswith(prefix)), rules)

    everything = of("")
    shown, hidden = of("browser:shown"), of("browser:hidden")
    return RulesStats(rules.document, everything.games, everything, of("browser"), of("api"), shown, hidden)


def stats(tx: Transaction, scope: str, rules: Rules | None, source: Source | None, skip: int = 0) -> Stats:
    chosen = [rules] if rules else [each for each, _ in most_played(tx, scope, source, skip)]
    return Stats(games_played(tx, scope, rules, source), [for_rules(tx, scope, each, source) for each in chosen])
