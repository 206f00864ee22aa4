"""Figures that several pages share, each with a title that states its finding."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from app.core.chance import Chance, sampling_band
from app.core.explanation import Explanation, explain
from app.core.inference import BiasEstimate, beta_density
from app.core.posterior import Posterior
from app.core.rules import Doors, Rules
from app.core.seen import Seen
from app.core.simulation import Simulation
from app.pages import formats as f
from app.pages import words
from app.pages.charts import Axis, Bar, Bars, Cell, Crowd, Dots, Plot, Series, Table, share_axis, short_number
from app.play.records import cached_posterior
from app.play.tally import LAST_ORDINAL, Breakdown, Line, Switching

# The share who switch in their first game.
PUBLISHED = (("Granberg & Brown 1995", 0.12), ("Krauss & Wang 2003", 0.21), ("Kemmann 2023", 6 / 40))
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


def line_bar(label: str, line: Line, tone: str) -> Bar:
    text = f"{line.wins:,} of {line.games:,} · {f.percent(line.rate.value, 0)}" if line.rate else "no games yet"
    return Bar(label, line.rate, tone, line.expected, text)


def _finding(stay: Line, switch: Line, tense: str = "won") -> str:
    parts = [
        f"{name} {tense} {f.percent(line.rate.value, 0)}"
        for name, line in (("switching", switch), ("staying", stay))
        if line.rate
    ]
    return f.sentence(", ".join(parts)) or "No decisions yet"


def _exact_note(stay: Line, switch: Line) -> str:
    parts = [
        f"{name} {f.chance(line.expected, 6)}" for name, line in (("stay", stay), ("switch", switch)) if line.expected
    ]
    return f"Exact chance in these same games: {', '.join(parts)}." if parts else ""


def stay_against_switch(results: Breakdown, prefix: str = "") -> Bars:
    bars = [line_bar("Stayed", results.stay, "stay"), line_bar("Switched", results.switch, "switch")]
    bars += [line_bar("Forced to move", results.forced, "other")] * bool(results.forced.games)
    bars += [line_bar("No offer", results.no_offer, "other")] * bool(results.no_offer.games)
    spoiled = f" {f.count(results.spoiled.games, 'game')} spoiled by a shown car." * bool(results.spoiled.games)
    note = _exact_note(results.stay, results.switch) + spoiled
    return Bars(prefix + _finding(results.stay, results.switch), bars, "Games won", note)


def both_ways(results: Breakdown, prefix: str = "") -> Bars:
    stay, switch = results.if_stayed, results.if_switched
    bars = [line_bar("If all had stayed", stay, "stay"), line_bar("If all had switched", switch, "switch")]
    note = f"Every deal that came to a free choice, scored both ways. {_exact_note(stay, switch)}"
    return Bars(prefix + _finding(stay, switch, "would have won"), bars, "Games won", note)


def plans(results: Breakdown, prefix: str = "") -> Bars:
    most = sorted(results.plans.items(), key=lambda item: -item[1].games)[:6]
    bars = [line_bar(f.sentence(plan), line, plan.rpartition(" ")[2].replace("forced", "other")) for plan, line in most]
    return Bars(f"{prefix}The most played plan was “{most[0][0]}”", bars, "Games won")


def switching(games: Sequence[Switching]) -> Plot:
    first, last = games[0], games[-1]
    title = f"{f.percent(first.rate.value, 0)} switched in game {first.game}"
    if last is not first:
        title += f", and {f.percent(last.rate.value, 0)} in game {last.game}{' or later' * (last.game == LAST_ORDINAL)}"
    own = Series("These games, with 95% intervals", [(g.game, g.rate.value) for g in games], "switch")
    own.intervals = [each.rate.interval for each in games]
    published = Series(
        "Published first games, classic rules", [(0.7, rate) for _, rate in PUBLISHED], "ink", joined=False
    )
    note = f"Published: {'; '.join(f'{rate:.0%} ({source})' for source, rate in PUBLISHED)}."
    axis = Axis("Each player’s 1st, 2nd, … game", 0.5, max(last.game, 5) + 0.3, whole=True)
    return Plot(title, axis, share_axis("Share who switched"), [own, published], note, tall=11)


def convergence(run: Simulation, exact: Chance | None, name: str, tone: str) -> Plot:
    points = [(float(each.games), each.wins / each.games) for each in run.convergence]
    series, games = [Series(f"{f.sentence(name)}, so far", points, tone)], max(run.games, 10)
    if exact:
        series.append(
            Series(f"Exact, {f.chance(exact)}, with its 95% band", [(1, exact.value), (games, exact.value)], "ink", 1)
        )
    return Plot(
        f"{f.sentence(name)} won {f.percent(run.rate.value, 2)} of {f.count(run.games, 'game')}",
        Axis("Games played", 1, games, short_number, log=True),
        share_axis("Share of all games won"),
        series,
        band=[(x, *sampling_band(exact.value, x)) for x, _ in points] if exact else (),
    )


def host_belief(names: Sequence[str], chances: Sequence[Chance], truth: str | None = None) -> Bars:
    top = max(each.value for each in chances)
    leaders = [words.HOSTS[name][0] for name, each in zip(names, chances, strict=True) if each.value == top]
    best = _belief(max(chances, key=lambda each: each.value))
    title = f"{f.series(leaders)} {'leads' if len(leaders) == 1 else 'lead'}, at {best}"
    if truth:
        title = f"The host was: {words.HOSTS[truth][0]}"
    elif len(leaders) == len(names):
        title = "Every host is equally likely"
    bars = [Bar(words.SUSPECTS[name], each, text=_belief(each)) for name, each in zip(names, chances, strict=True)]
    return Bars(title, bars, "Posterior chance")


def _belief(chance: Chance) -> str:
    if chance.exact in ("0", "1"):
        return "ruled out" if chance.exact == "0" else "100%"
    return "under 0.1%" if chance.value < 0.001 else "over 99.9%" if chance.value > 0.999 else f.percent(chance.value)


def bias_belief(bias: BiasEstimate, truth: float | None = None) -> Plot:
    grid, density = beta_density(bias.lower, bias.higher, 100)
    top, chose = float(density.max()) * 1.25, bias.lower + bias.higher
    curve = Series(
        f"Posterior: Beta({bias.lower + 1}, {bias.higher + 1})", list(zip(grid.tolist(), density.tolist(), strict=True))
    )
    series, (low, high) = [curve], bias.bayesian.interval
    if bias.frequentist:
        ends = bias.frequentist.interval
        series.append(Series("Frequentist 95% interval", [(end, top * 0.92) for end in ends], "third", 1))
    if truth is not None:
        series.append(Series("The true bias", [(truth, 0), (truth, top)], "ink", 2))
    return Plot(
        f"The lower door in {bias.lower} of {f.count(chose, 'free choice')}" if chose else "No free choice seen yet",
        Axis("Bias q: the chance of the lower door", 0, 1),
        Axis("Density", 0, top),
        series,
        "Shaded: the central 95% of the posterior.",
        band=[(x, 0, y) for x, y in curve.points if low <= x <= high],
        tall=9,
    )
