"""Entropy and information."""

import math
from typing import Any

from app.core import closed_forms, information
from app.core.analysis import analyse
from app.core.errors import Invalid
from app.core.information import Curve
from app.core.posterior import possible, posterior
from app.core.rules import CLASSIC, Rules
from app.core.seen import Seen
from app.pages.charts.shapes import TONES, Axis, Cells, Figure, Plot, Series, Table, in_words, short_number
from app.pages.forms import Form
from app.pages.lab import first_pick, openings
from app.pages.wording import formats as f
from app.pages.wording import lab_phrases as phrases

_PER_BIT = {"bits": 1.0, "nats": math.log(2)}
_STEPS = 2_000_000
_BIAS_NAMES = {"0": "At q = 0", "1": "At q = 1", "1/2": "At q = 1/2", "best": "At q*"}


def build(rules: Rules, form: Form) -> dict[str, Any]:
    unit = form.choice("unit", *_PER_BIT)
    pick = first_pick.read(rules, form)
    if rules.cars > 1:
        raise Invalid("Entropy here is the doubt about one car. Use one car.", "cars")

    three = CLASSIC
    if rules.doors == 3:
        three = Rules(prior=rules.prior)
    figures: dict[str, Figure] = {
        "gains": _gains(rules, pick.door, unit),
        "curves": curves(three, unit),
        "entropy-table": _table(three, unit),
        "doors": gain_by_doors(unit),
    }

    amounts, cost_notes = _amounts(rules, pick.door)
    notes = pick.one_door_notes
    if rules.stages > 1:
        notes.append("In stages, what is learnt over the whole game depends on how you play.")
    elif rules.reshuffle:
        notes.append("After a reshuffle, information gained has no meaning.")
    return {
        "heading": f"Doubt about the car, with door {pick.door} picked first",
        "facts": {name: f.bits(_in(unit, bits), unit) for name, bits in amounts.items() if bits is not None},
        "notes": notes,
        "cost_notes": cost_notes,
        "figures": figures,
    }


def _in(unit: str, bits: float | None) -> float | None:
    if bits is None:
        return None
    return bits * _PER_BIT[unit]


def _amounts(rules: Rules, pick: int) -> tuple[dict[str, float | None], list[str]]:
    """In bits, with a note if one of them costs too much."""
    amounts = {"Entropy before, H(car)": posterior(rules, None).entropy_bits}
    if rules.stages > 1:
        return amounts, []

    found = analyse(rules, pick, steps=_STEPS)
    if found.conditional_entropy_bits is None:
        return amounts, [f"Conditional entropy: {found.notes['conditional_entropy_bits']}"]

    amounts["Conditional entropy, H(car | seen)"] = found.conditional_entropy_bits
    amounts["Mutual information, the mean KL gain"] = found.mutual_information_bits
    return amounts, []


def _gains(rules: Rules, pick: int, unit: str) -> Table:
    title = f"What each opening tells you, after picking door {pick}"
    listed = openings.listed(rules, pick)
    cases = list(listed.cases)
    if no_offer := possible(rules, Seen(pick, offered=False)):
        cases.append(no_offer)
    if not cases:
        return in_words(title, listed.note)

    rows: list[Cells] = [
        [openings.name(case), openings.how_often(case), _in(unit, case.entropy_bits), _in(unit, case.gain_bits)]
        for case in cases
    ]
    notes = [listed.note]
    if rules.stages > 1:
        notes.append("This is the first stage only.")
    if rules.host.knows < 1 or rules.host.table:
        notes.append("Spoiled games, which end all doubt, are not listed.")
    columns = ["He opens", "How often", f"Entropy left ({unit})", f"KL gain ({unit})"]
    return Table(title, columns, rows, " ".join(notes).strip())


def curves(rules: Rules, unit: str = "bits", picks: tuple[int, ...] = (1, 2, 3)) -> Plot:
    scale = _PER_BIT[unit]
    found = [curve for curve in information.curves(rules) if curve.pick in picks]
    title = _least_telling(found)
    if not rules.prior:
        found = found[:1]  # the others lie under it

    series = []
    marks = set()
    notes = [f"A knowing host who always offers, with {_prior_name(rules)}."]
    for index, curve in enumerate(found):
        points = [(bias, bits * scale) for bias, bits in curve.points]
        series.append(Series(f"Pick door {curve.pick}", points, TONES[index], index))
        if not _is_flat(curve):
            marks.add((curve.best_bias.value, round(curve.most_bits * scale, 9), f.chance(curve.best_bias, 7)))
    if flat := [curve.pick for curve in found if _is_flat(curve)]:
        notes.append(f"After a pick of {f.doors(flat, 'or')}, his bias makes no difference.")
    if marks:
        notes.append("A dot marks the most doubt.")

    return Plot(
        title,
        Axis("Bias q: the chance of the lower door", 0, 1),
        Axis(f"Doubt left, H(car | door), in {unit}", 0, 1.15 * scale),
        series,
        " ".join(notes),
        marks=sorted(marks),
    )


def _is_flat(curve: Curve) -> bool:
    return math.isclose(min(curve.table.values()), curve.most_bits, rel_tol=1e-12)


def _least_telling(found: list[Curve]) -> str:
    peaked = [curve for curve in found if not _is_flat(curve)]
    if not peaked:
        return "With three doors and this prior, his bias gives nothing away"

    biases = [phrases.bias(curve.best_bias) for curve in peaked]
    if len(peaked) == 3 and len(set(biases)) == 1:
        return f"With three doors, he gives least away at q = {biases[0]}, whichever door is picked"
    picks = [curve.pick for curve in peaked]
    if len(set(biases)) == 1:
        return f"With three doors, he gives least away at q = {biases[0]}, after a pick of {f.doors(picks, 'or')}"
    return f"With three doors, he gives least away at q = {f.series(biases)}, after picks of {f.doors(picks)} in turn"


def _prior_name(rules: Rules) -> str:
    if not rules.prior:
        return "an even prior"
    weights = " : ".join(map(str, rules.prior))
    if len(weights) > 40:
        return "your prior"
    return f"the prior {weights}"


def _table(rules: Rules, unit: str) -> Table:
    columns = [information.curves(CLASSIC)[0], *information.curves(rules)]
    rows: list[Cells] = [
        [label, *(_in(unit, curve.table[name]) for curve in columns)] for name, label in _BIAS_NAMES.items()
    ]
    rows.append(["q* is", *(curve.best_bias for curve in columns)])
    table = Table(
        f"Three doors: H(car | door) in {unit}",
        ["Bias", "Even prior", "Pick 1", "Pick 2", "Pick 3"],
        rows,
        f"The picks use {_prior_name(rules)}. q* is the least telling bias.",
    )
    if not rules.prior:
        most = f.bits(_in(unit, columns[0].most_bits), unit)
        least = f.bits(_in(unit, columns[0].table["0"]), unit)
        table.summary = f"With an even prior it is {most} at q = 1/2, and {least} at q = 0 or 1, after any pick."
    return table


def gain_by_doors(unit: str = "bits", most: int = 1000) -> Plot:
    sizes = sorted({round(3 * (most / 3) ** (step / 24)) for step in range(25)})
    scale = _PER_BIT[unit]
    sweep = [(doors, closed_forms.classic_gain_bits(doors, doors - 2) * scale) for doors in sizes]
    one = [(doors, closed_forms.classic_gain_bits(doors, 1) * scale) for doors in sizes]
    return Plot(
        "With more doors, one goat gives less information and a sweep gives more",
        Axis("Doors", 3, most, short_number, log=True),
        Axis(f"Information gained, in {unit}", 0, sweep[-1][1] * 1.05),
        [Series("All but one other door opened", sweep), Series("One door opened", one, "third", 1)],
        "The classic host and an even prior, after any pick.",
        tall=10,
    )
