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
from app.pages.charts.shapes import Axis, Bar, Bars, Cells, Figure, Plot, Series, Table, short_number
from app.pages.forms import Form
from app.pages.lab.observation import observed
from app.pages.lab.simulation import MAX_SEED
from app.pages.wording import formats as f
from app.pages.wording import lab_phrases as phrases

_TONES: dict[Method, str] = {"rejection": "third", "importance": "accent"}
_MOST_LISTED = 10
_MOST_BARS = 6
_FORWARD_SAMPLES = 8
_FEWEST_FOR_ERRORS = 10
_STEPS = 1_500_000
_ERROR_STEPS = 200_000


def build(rules: Rules, form: Form) -> dict[str, Any]:
    seen = observed(rules, form)
    samples = form.whole("samples", 1, MAX_SAMPLES, 1000)
    seed = form.whole("seed", 0, MAX_SEED, 1)
    return {"observed": seen, **compare(seen.found, seen.seen or Seen(1), samples, seed)}


def compare(exact: Posterior, seen: Seen, samples: int, seed: int) -> dict[str, Any]:
    drawn: dict[Method, Samples] = {}
    notes = []
    for method in _TONES:
        try:
            drawn[method] = sample(exact, method, samples, seed, steps=_STEPS)
        except Invalid as error:
            notes.append(f"{method.title()} sampling: {error.message}")

    figures: dict[str, Figure] = {
        "table": _conditional(exact.rules, seen.pick),
        "forward": _forward(exact.rules, seen, seed),
    }
    for method, each in drawn.items():
        figures[method] = _estimates(exact, method, each, samples)
    if drawn and samples >= _FEWEST_FOR_ERRORS and max(exact.fractions) < 1:
        figures["error"] = _errors(exact, drawn, samples, seed)
    return {"notes": notes, "figures": figures}


def _conditional(rules: Rules, pick: int) -> Table:
    spend(_MOST_LISTED * rules.doors * 2)
    places = [cars for cars, _ in islice(placings(rules), _MOST_LISTED + 1)]
    moves = {cars: explanation.first_moves(rules, pick, cars, _MOST_LISTED) for cars in places[:_MOST_LISTED]}
    used = [move for move in moves[places[0]] if any(chances[move] for chances in moves.values())]
    rows: list[Cells] = [
        [f.sentence(f.doors(cars)), *(Chance.of(chances[move]) for move in used)] for cars, chances in moves.items()
    ]

    notes = []
    if len(places) > _MOST_LISTED:
        notes.append(f"Only the first {_MOST_LISTED} placings are listed.")
    if any(sum(chances.values()) < 1 for chances in moves.values()):
        notes.append(f"Only the first {_MOST_LISTED} doors that he may open are looked at.")
    columns = ["Car behind", *(f"Opens {move}" if move else "No offer" for move in used)]
    return Table(f"P(first door opened | car, pick {pick})", columns, rows, " ".join(notes))


def _forward(rules: Rules, seen: Seen, seed: int) -> Table:
    spend(_FORWARD_SAMPLES * rules.doors * rules.opens[0] * (0.3 if rules.chooses_evenly else 1))
    rng = Random(seed)
    rows: list[Cells] = []
    for number in range(1, _FORWARD_SAMPLES + 1):
        game = games.pick(games.deal(rules, rng), seen.pick, rng)
        assert game.seen
        opened = phrases.door_numbers(game.seen.opened) or "no offer"
        fate = "kept" if _fits(rules, game.seen, seen) else "thrown out"
        rows.append([number, phrases.door_numbers(game.placed), seen.pick, opened, fate])

    table = Table("Forward samples", ["Sample", "Car", "Pick", "He opens", "Rejection"], rows)
    if rules.stages > 1:
        table.note = "The first stage only."
    return table


def _fits(rules: Rules, sampled: Seen, seen: Seen) -> bool:
    """Whether a sampled first stage agrees with as much of it as was seen."""
    if not seen.offered:
        return not sampled.offered

    compared = min(len(seen.opened), rules.opens[0])
    if compared == 0:
        return True
    if sampled.opened[:compared] != seen.opened[:compared]:
        return False

    sample_shows_car = sampled.spoiled and len(sampled.opened) == compared
    car_was_seen = seen.spoiled and len(seen.opened) == compared
    return sample_shows_car == car_was_seen


def _estimates(exact: Posterior, method: Method, drawn: Samples, samples: int) -> Bars:
    held = exact.seen.holding if exact.seen else None
    ranked = sorted(exact.rules.all_doors, key=lambda door: (door != held, -exact.weights[door - 1]))
    bars = []
    for door in sorted(ranked[:_MOST_BARS]):
        estimate = drawn.posterior[door - 1]
        bars.append(Bar(f"Door {door}", estimate, _TONES[method], exact.chances[door - 1], f.percent(estimate.value)))

    notes = [_given(exact), f"Effective sample size: {drawn.effective:,.0f}."]
    if len(ranked) > _MOST_BARS:
        notes.append(f"Only {_MOST_BARS} of the {len(ranked):,} doors are drawn.")
    return Bars(_what_it_did(method, drawn, samples), bars, "Posterior chance", " ".join(notes))


def _given(exact: Posterior) -> str:
    if not exact.seen:
        return "Each door’s chance before the host moves."
    return f"Each door’s chance, given a pick of door {exact.seen.pick} and what was seen."


def _what_it_did(method: Method, drawn: Samples, samples: int) -> str:
    if method == "rejection":
        return f"Rejection sampling kept {drawn.kept:,} of {f.count(samples, 'sample')}"
    if samples == 1:
        return "Importance sampling weighed the only sample"
    return f"Importance sampling weighed all {samples:,} samples"


def _errors(exact: Posterior, drawn: dict[Method, Samples], samples: int, seed: int) -> Plot:
    affordable = 200_000 if exact.rules.cars == 1 else 2000
    more = max(samples, min(samples * RUNS, affordable))
    series = []
    for dash, (method, each) in enumerate(drawn.items()):
        errors = each.errors
        with suppress(Invalid):
            errors = sample(exact, method, more, seed, steps=_ERROR_STEPS).errors
        series.append(Series(method.title(), errors, _TONES[method], dash))

    most = max((size for each in series for size, _ in each.points), default=1)
    return Plot(
        "In the long run, a hundred times the samples buys a tenth of the error",
        Axis("Samples", 1, max(most, _FEWEST_FOR_ERRORS), short_number, log=True),
        Axis("Largest error in a door’s chance", 1e-3, 1, log=True),
        series,
        "Each point is the mean of the runs in which a sample fitted.",
        tall=10,
    )
