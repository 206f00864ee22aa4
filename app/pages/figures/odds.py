"""The odds panel: a posterior in words, in dots and as a Bayes table."""

from dataclasses import dataclass
from functools import lru_cache

from app.core.explanation import Explanation, explain
from app.core.posterior import Posterior
from app.core.rules import Doors, Rules
from app.core.seen import Seen
from app.pages import formats as f
from app.pages import words
from app.pages.charts import Cell, Crowd, Dots, Table
from app.play.records import cached_posterior

_MOST_ROWS = 40


@dataclass(frozen=True, eq=False)
class Working:
    """All that the odds panel says."""

    found: Posterior
    told: Explanation
    verdict: str
    counts: str
    dots: Dots | None
    table: Table


def working(found: Posterior, most_rows: int = _MOST_ROWS) -> Working:
    told = explain(found)
    return Working(
        found,
        told,
        words.verdict(found),
        words.in_counts(found, told),
        _dots(found, told),
        _table(found, told, most_rows),
    )


@lru_cache(maxsize=256)
def cached_working(rules: Rules, seen: Seen | None) -> Working:
    return working(cached_posterior(rules, seen))


def tone(found: Posterior, doors: Doors) -> str:
    return "other" if not found.seen else "stay" if found.seen.holding in doors else "switch"


def _alike_only(found: Posterior, told: Explanation) -> Dots | None:
    """With many doors, picture just the games that look like this one."""
    rows = [(row, row.alike * len(row.doors)) for row in told.rows if row.alike]
    if not found.seen or found.rules.cars > 1 or told.rounded or told.alike > 400 or len(rows) > 3:
        return None
    crowds = [
        Crowd(
            f"Car behind {f.doors(row.doors, 'or')}",
            games,
            games,
            tone(found, row.doors),
            f"{games:,} of {told.alike:,}",
        )
        for row, games in rows
    ]
    return Dots("", crowds, per_row=10 if told.alike <= 150 else 20)


def _dots(found: Posterior, told: Explanation) -> Dots | None:
    seen, car = found.seen, "Car" if found.rules.cars == 1 else "A car"
    if not told.games or told.games > 1000 or found.rules.doors > 4:
        return _alike_only(found, told)
    crowds = [
        Crowd(
            f"{car} behind {row.doors[0]}",
            row.placed or 0,
            row.alike,
            tone(found, row.doors),
            f"{row.alike:,} of {row.placed:,}" if seen else f"{row.alike:,} games",
        )
        for row in told.rows
    ]
    return Dots("", crowds, per_row=10 if told.games <= 400 else 20)


def _table(found: Posterior, told: Explanation, most_rows: int) -> Table:
    rows: list[list[Cell]] = [
        [f.sentence(words.row_doors(row)), row.prior, row.likelihood, row.product, row.posterior, row.factor]
        for row in told.rows[:most_rows]
    ]
    notes = [
        f"Likelihoods are relative to the largest, so divide each product by {f.chance(told.divisor)}." * told.relative,
        f"The chance of what was seen is {f.chance(told.evidence)}.",
        f"With {found.rules.cars} cars the posteriors add up to {found.rules.cars}." * (found.rules.cars > 1),
        "These are the chances before the reshuffle." * found.reshuffled,
        f"The first {most_rows} of {len(told.rows)} rows are shown." * (len(told.rows) > most_rows),
    ]
    columns = ["Car behind", "Prior", "Likelihood", "Product", "Posterior", "Update factor"]
    return Table("Bayes table", columns, rows, " ".join(note for note in notes if note))
