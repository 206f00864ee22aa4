"""The odds panel: a posterior in words, in dots and as a Bayes table."""

from dataclasses import dataclass
from functools import lru_cache

from app.core.explanation import Explanation, Row, explain
from app.core.posterior import Posterior
from app.core.rules import Doors, Rules
from app.core.seen import Seen
from app.pages.charts.shapes import Cell, Crowd, Dots, Ratio, Table
from app.pages.wording import formats as f
from app.pages.wording import verdicts
from app.play.records import cached_posterior

_MOST_ROWS = 40
_MOST_DOTS = 1000
_MOST_ALIKE_DOTS = 400
_MOST_CROWDS = 4


@dataclass(frozen=True, eq=False)
class Working:
    """All that the odds panel says."""

    found: Posterior
    told: Explanation
    verdict: str
    counts: str
    dots: Dots | None
    table: Table

    def heading(self, finished: bool) -> str:
        """The moment that the odds are for."""
        seen = self.found.seen
        if seen is None:
            return "The odds at the start"
        if seen.spoiled:
            return f"The odds once he had shown {verdicts.the_car(self.found.rules)}"
        if not seen.offered:
            return "The odds once no offer came"
        if finished:
            return "The odds when you decided"
        return "The odds, given what you have seen"


def working(found: Posterior, most_rows: int = _MOST_ROWS) -> Working:
    told = explain(found)
    return Working(
        found,
        told,
        verdicts.verdict(found),
        verdicts.in_counts(found, told),
        _dots(found, told),
        _table(found, told, most_rows),
    )


@lru_cache(maxsize=256)
def cached_working(rules: Rules, seen: Seen | None) -> Working:
    return working(cached_posterior(rules, seen))


def tone(found: Posterior, doors: Doors) -> str:
    if not found.seen:
        return "other"
    return "stay" if found.seen.holding in doors else "switch"


def _alike_only(found: Posterior, told: Explanation) -> Dots | None:
    """With many doors, picture just the games that look like this one."""
    rows = [row for row in told.rows if row.alike]
    is_simple = found.rules.cars == 1 and not told.rounded and len(rows) < _MOST_CROWDS
    if not found.seen or not is_simple or told.alike > _MOST_ALIKE_DOTS:
        return None

    crowds = []
    for row in rows:
        games = row.alike * len(row.doors)
        label = f"Car behind {f.doors(row.doors, 'or')}"
        crowds.append(Crowd(label, games, games, tone(found, row.doors), f"{games:,} of {told.alike:,}"))
    return Dots("", crowds, per_row=10 if told.alike <= 150 else 20)


def _crowd(found: Posterior, row: Row) -> Crowd:
    """The games with a car behind one door. Those that look like this game are lit."""
    car = "Car" if found.rules.cars == 1 else "A car"
    placed = row.placed or 0
    caption = f"{row.alike:,} of {placed:,}" if found.seen else f.count(row.alike, "game")
    if row.is_rounded:
        caption = f"≈{caption}"
    return Crowd(f"{car} behind {row.doors[0]}", placed, row.alike, tone(found, row.doors), caption)


def _dots(found: Posterior, told: Explanation) -> Dots | None:
    if not told.games or told.games > _MOST_DOTS or found.rules.doors > _MOST_CROWDS:
        return _alike_only(found, told)
    crowds = [_crowd(found, row) for row in told.rows]
    return Dots("", crowds, per_row=10 if told.games <= 400 else 20)


def _rows_to_list(found: Posterior, told: Explanation, most_rows: int) -> list[Row]:
    """If some must go, the player's own door stays, and then the likeliest."""
    own = found.seen.holding if found.seen else None
    ranked = sorted(told.rows, key=lambda row: (own not in row.doors, -row.posterior.value))
    return sorted(ranked[:most_rows], key=lambda row: row.doors)


def _notes(found: Posterior, told: Explanation, most_rows: int) -> list[str]:
    notes = []
    if told.relative:
        notes.append(f"Likelihoods are relative to the largest, so divide each product by {f.chance(told.divisor)}.")
    if found.seen:
        notes.append(f"The chance of what was seen is {f.chance(told.evidence)}.")
    else:
        notes.append("Nothing has been seen yet, so each posterior is its prior.")
    if found.rules.cars > 1:
        notes.append(f"With {found.rules.cars} cars, the posteriors of all the doors add up to {found.rules.cars}.")
    if found.reshuffled:
        notes.append("These are the chances before the reshuffle.")
    if len(told.rows) > most_rows:
        notes.append(f"Of {len(told.rows):,} rows, the {most_rows} that matter most are shown.")
    return notes


def _factor(row: Row) -> Ratio | None:
    return Ratio(row.factor.value, row.factor.exact) if row.factor else None


def _table(found: Posterior, told: Explanation, most_rows: int) -> Table:
    rows: list[list[Cell]] = [
        [f.sentence(verdicts.row_doors(row)), row.prior, row.likelihood, row.product, row.posterior, _factor(row)]
        for row in _rows_to_list(found, told, most_rows)
    ]
    columns = ["Car behind", "Prior", "Likelihood", "Product", "Posterior", "Update factor"]
    return Table("Bayes table", columns, rows, " ".join(_notes(found, told, most_rows)))
