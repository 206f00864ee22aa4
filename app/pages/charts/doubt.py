"""How much a host's door gives away: by his bias with three doors, and by the number of doors."""

import math
from collections.abc import Sequence

from app.core import closed_forms, information
from app.core.information import Curve
from app.core.rules import CLASSIC, Rules
from app.pages.charts.shapes import Axis, Cells, Mark, Plot, Series, Table, nth_series, short_number
from app.pages.wording import formats as f
from app.pages.wording import lab_phrases as phrases

PER_BIT = {"bits": 1.0, "nats": math.log(2)}
_BIAS_NAMES = {"0": "At q = 0", "1": "At q = 1", "1/2": "At q = 1/2", "best": "At q*"}
_TOP_BITS = 1.15  # two shut doors leave at most one bit, and a mark needs room above it
_ROOM_FOR_A_BIAS = 7  # characters
_SIZES_DRAWN = 24


def in_unit(unit: str, bits: float | None) -> float | None:
    if bits is None:
        return None
    return bits * PER_BIT[unit]


def by_bias(rules: Rules, unit: str = "bits", picks: tuple[int, ...] = (1, 2, 3)) -> Plot:
    """H(car | door) against the host's bias, with a curve for each pick."""
    scale = PER_BIT[unit]
    curves = [curve for curve in information.curves(rules) if curve.pick in picks]
    title = _least_telling(curves)
    if not rules.prior:
        curves = curves[:1]  # the others lie under it

    series = []
    for index, curve in enumerate(curves):
        points = [(bias, bits * scale) for bias, bits in curve.points]
        series.append(nth_series(index, f"Pick door {curve.pick}", points))

    peaks = {_peak(curve, scale) for curve in curves if not _is_flat(curve)}
    flat_picks = [curve.pick for curve in curves if _is_flat(curve)]

    notes = [f"A knowing host who always offers, with {_prior_name(rules)}."]
    if flat_picks:
        notes.append(f"After a pick of {f.any_of_doors(flat_picks)}, his bias makes no difference.")
    if peaks:
        notes.append("A dot marks the most doubt.")

    return Plot(
        title,
        Axis("Bias q: the chance of the lower door", 0, 1),
        Axis(f"Doubt left, H(car | door), in {unit}", 0, _TOP_BITS * scale),
        series,
        " ".join(notes),
        marks=sorted(peaks),
    )


def _is_flat(curve: Curve) -> bool:
    return math.isclose(min(curve.table.values()), curve.most_bits, rel_tol=1e-12)


def _peak(curve: Curve, scale: float) -> Mark:
    """Rounded, so that curves with the same peak share one mark."""
    height = round(curve.most_bits * scale, 9)
    return Mark(curve.best_bias.value, height, f.chance(curve.best_bias, _ROOM_FOR_A_BIAS))


def _least_telling(curves: Sequence[Curve]) -> str:
    peaked = [curve for curve in curves if not _is_flat(curve)]
    if not peaked:
        return "With three doors and this prior, his bias gives nothing away"

    biases = [phrases.bias(curve.best_bias) for curve in peaked]
    picks = [curve.pick for curve in peaked]
    if len(set(biases)) > 1:
        in_turn = f.series(biases)
        return f"With three doors, he gives least away at q = {in_turn}, after picks of {f.doors(picks)} in turn"
    if len(picks) == 3:
        return f"With three doors, he gives least away at q = {biases[0]}, whichever door is picked"
    return f"With three doors, he gives least away at q = {biases[0]}, after a pick of {f.any_of_doors(picks)}"


def _prior_name(rules: Rules) -> str:
    if not rules.prior:
        return "an even prior"
    if weights := f.short_weights(rules.prior):
        return f"the prior {weights}"
    return "your prior"


def at_chosen_biases(rules: Rules, unit: str) -> Table:
    even = information.curves(CLASSIC)[0]
    curves = [even, *information.curves(rules)]

    rows: list[Cells] = []
    for bias, label in _BIAS_NAMES.items():
        rows.append([label, *(in_unit(unit, curve.table[bias]) for curve in curves)])
    rows.append(["q* is", *(curve.best_bias for curve in curves)])

    table = Table(
        f"Three doors: H(car | door) in {unit}",
        ["Bias", "Even prior", "Pick 1", "Pick 2", "Pick 3"],
        rows,
        f"The picks use {_prior_name(rules)}. q* is the least telling bias.",
    )
    if not rules.prior:
        most = f.bits(in_unit(unit, even.most_bits), unit)
        least = f.bits(in_unit(unit, even.table["0"]), unit)
        table.summary = f"With an even prior it is {most} at q = 1/2, and {least} at q = 0 or 1, after any pick."
    return table


def gain_by_doors(unit: str = "bits", most: int = 1000) -> Plot:
    scale = PER_BIT[unit]
    # Evenly spaced on the log axis.
    sizes = sorted({round(3 * (most / 3) ** (step / _SIZES_DRAWN)) for step in range(_SIZES_DRAWN + 1)})
    sweep = [(doors, closed_forms.classic_gain_bits(doors, doors - 2) * scale) for doors in sizes]
    one_goat = [(doors, closed_forms.classic_gain_bits(doors, 1) * scale) for doors in sizes]
    _, largest_gain = sweep[-1]

    return Plot(
        "With more doors, one goat gives less information and a sweep gives more",
        Axis("Doors", 3, most, short_number, log=True),
        Axis(f"Information gained, in {unit}", 0, largest_gain * 1.05),
        [Series("All but one other door opened", sweep), Series("One door opened", one_goat, "third", dash=1)],
        "The classic host and an even prior, after any pick.",
        tall=10,
    )
