"""Approximate inference beside the exact posterior."""

from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from app.core import explanation
from app.core import game as games
from app.core.chance import Chance
from app.core.errors import Invalid
from app.core.posterior import Posterior
from app.core.rules import Rules
from app.core.sampling import MAX_SAMPLES, RUNS, Method, Samples, sample
from app.core.seen import Seen, placings
from app.core.work import spend
from app.pages import formats as f
from app.pages.charts import Axis, Bar, Bars, Cell, Figure, Plot, Series, Table, short_number
from app.pages.forms import Form
from app.pages.lab.observation import observed
from app.pages.lab.strategies import opened_name

_TONES: dict[Method, str] = {"rejection": "third", "importance": "accent"}
_MOST = 10


def build(rules: Rules, form: Form) -> dict[str, Any]:
    seen = observed(rules, form, None if form.has_any(("pick", "door", "action")) else explanation.example(rules))
    samples, seed = form.whole("samples", 1, MAX_SAMPLES, 1000), form.whole("seed", 0, 2**64 - 1, 1)
    return {"observed": seen, **compare(seen.found, seen.seen or Seen(1), samples, seed)}


def compare(exact: Posterior, seen: Seen, samples: int, seed: int) -> dict[str, Any]:
    drawn, notes = dict[Method, Samples](), []
    for method in _TONES:
        try:
            drawn[method] = sample(exact, method, samples, seed, steps=1_500_000)
        except Invalid as error:
            notes.append(f"{method.title()} sampling: {error.message}")
    shown: dict[str, Figure] = {
        "table": _conditional(exact.rules, seen.pick),
        "forward": _forward(exact.rules, seen, seed),
    }
    shown |= {method: _estimates(exact, method, each, samples) for method, each in drawn.items()}
    if drawn and samples >= 10 and max(exact.fractions) < 1:
        shown["error"] = _errors(exact, drawn, samples, seed)
    return {"notes": notes, "figures": shown}


def _conditional(rules: Rules, pick: int) -> Table:
    spend(_MOST * rules.doors * 2)
    moves = {cars: explanation.first_moves(rules, pick, cars, _MOST) for cars, _ in islice(placings(rules), _MOST)}
    used = [move for move in next(iter(moves.values())) if any(each[move] for each in moves.values())]
    rows: list[list[Cell]] = [
        [f.sentence(f.doors(cars)), *(Chance.of(each[move]) for move in used)] for cars, each in moves.items()
    ]
    columns = ["Car behind", *(f"Opens {move}" if move else "No offer" for move in used)]
    note = f"At most {_MOST} rows and doors are listed." * (rules.doors > _MOST or len(rows) == _MOST)
    return Table(f"P(first door opened | car, pick {pick})", columns, rows, note)


def _forward(rules: Rules, seen: Seen, seed: int) -> Table:
    spend(8 * rules.doors * rules.opens[0] * (0.3 if rules.chooses_evenly else 1))
    rng, rows = Random(seed), list[list[Cell]]()
    for number in range(1, 9):
        game = games.pick(games.deal(rules, rng), seen.pick, rng)
        assert game.seen
        opened, compared = game.seen.opened, min(len(seen.opened), rules.opens[0])
        shows_car = game.seen.spoiled and len(opened) == compared
        fits = seen == Seen(seen.pick) or game.seen.offered == seen.offered
        fits &= opened[:compared] == seen.opened[:compared]
        fits &= not compared or shows_car == (seen.spoiled and len(seen.opened) == compared)
        rows.append(
            [
                number,
                opened_name(game.placed),
                seen.pick,
                opened_name(opened) or "no offer",
                "kept" if fits else "thrown out",
            ]
        )
    columns = ["Sample", "Car", "Pick", "He opens", "Rejection"]
    return Table("Forward samples", columns, rows, "The first stage only." * (rules.stages > 1))


def _estimates(exact: Posterior, method: Method, drawn: Samples, samples: int) -> Bars:
    doors = sorted(sorted(exact.rules.all_doors, key=lambda door: -exact.weights[door - 1])[:6])
    bars = [
        Bar(f"Door {door}", guess, _TONES[method], exact.chances[door - 1], f.percent(guess.value))
        for door in doors
        for guess in [drawn.posterior[door - 1]]
    ]
    did = f"kept {drawn.kept:,} of {samples:,}" if method == "rejection" else f"weighed all {samples:,}"
    return Bars(
        f"{method.title()} sampling {did}", bars, "Posterior chance", f"Effective sample size: {drawn.effective:,.0f}."
    )


def _errors(exact: Posterior, drawn: dict[Method, Samples], samples: int, seed: int) -> Plot:
    series, more = [], max(samples, min(samples * RUNS, 200_000 if exact.rules.cars == 1 else 2000))
    for dash, (method, each) in enumerate(drawn.items()):
        errors = each.errors
        with suppress(Invalid):
            errors = sample(exact, method, more, seed, steps=200_000).errors
        series.append(Series(method.title(), errors, _TONES[method], dash))
    most = max((size for each in series for size, _ in each.points), default=1)
    across, up = Axis("Samples", 1, max(most, 10), short_number, log=True), Axis("Largest error", 1e-3, 1, log=True)
    title = "A hundred times the samples buys about a tenth of the error"
    return Plot(title, across, up, series, "Each point is the mean of many runs.", tall=10)
