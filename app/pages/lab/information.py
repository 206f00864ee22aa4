"""Entropy and information."""

import math
from typing import Any

from app.core import closed_forms, information, observations
from app.core.analysis import analyse
from app.core.chance import Chance
from app.core.errors import Invalid
from app.core.posterior import possible, posterior
from app.core.rules import CLASSIC, MAX_DOORS, Rules
from app.core.seen import Seen, check_door
from app.pages import formats as f
from app.pages.charts import TONES, Axis, Cell, Figure, Plot, Series, Table, short_number
from app.pages.forms import Form
from app.pages.lab.strategies import opened_name

_PER_BIT = {"bits": 1.0, "nats": math.log(2)}


def build(rules: Rules, form: Form) -> dict[str, Any]:
    unit, pick = form.choice("unit", *_PER_BIT), check_door(rules, form.whole("pick", 1, MAX_DOORS, 1), "pick")
    if rules.cars > 1:
        raise Invalid("Entropy here is the doubt about one car. Use one car.", "cars")
    found = analyse(rules, pick, steps=2_000_000) if rules.stages == 1 else None
    three = Rules(prior=rules.prior) if rules.doors == 3 else CLASSIC

    def amount(bits: float | None) -> str:
        return f.bits(None if bits is None else bits * _PER_BIT[unit], unit)

    facts = {
        "Entropy before, H(car)": amount(posterior(rules, None).entropy_bits),
        "Conditional entropy, H(car | seen)": amount(found.conditional_entropy_bits if found else None),
        "Mutual information, the mean KL gain": amount(found.mutual_information_bits if found else None),
    }
    shown: dict[str, Figure] = {
        "gains": _gains(rules, pick, unit),
        "curves": curves(three, unit),
        "entropy-table": _table(three, unit),
        "doors": gain_by_doors(unit),
    }
    note = (
        found.notes.get("conditional_entropy_bits") if found else "In stages, what is learnt depends on how you play."
    )
    note = note or "After a reshuffle, information gained has no meaning." * rules.reshuffle
    return {"facts": facts, "note": note, "figures": shown}


def _gains(rules: Rules, pick: int, unit: str) -> Table:
    found, more = observations.first_few(rules, pick, 12)
    rows: list[list[Cell]] = []
    for each in filter(None, [*found, possible(rules, Seen(pick, offered=False))]):
        assert each.seen
        amounts = (None if bits is None else bits * _PER_BIT[unit] for bits in (each.entropy_bits, each.gain_bits))
        rows.append(
            [opened_name(each.seen.opened) or "no offer", Chance.of(each.evidence, each.likelihoods.exact), *amounts]
        )
    note = "Only the first few cases are listed." * more
    note += " Spoiled games, which end all doubt, are not listed." * (rules.host.knows < 1 or bool(rules.host.table))
    columns = ["He opens", "How often", f"Entropy left ({unit})", f"KL gain ({unit})"]
    return Table("What each opening tells you", columns, rows, note.strip())


def curves(rules: Rules, unit: str = "bits", picks: tuple[int, ...] = (1, 2, 3)) -> Plot:
    scale, found = _PER_BIT[unit], [curve for curve in information.curves(rules) if curve.pick in picks]
    series = [
        Series(f"Pick door {curve.pick}", [(q, bits * scale) for q, bits in curve.points], TONES[index], index)
        for index, curve in enumerate(found)
    ]
    marks = sorted({(c.best_bias.value, round(c.most_bits * scale, 9), f.chance(c.best_bias, 7)) for c in found})
    peaks = f.series(list(dict.fromkeys(f.chance(curve.best_bias) for curve in found)))
    prior = " : ".join(map(str, rules.prior)) if rules.prior else "even"
    return Plot(
        f"With three doors, he gives least away at q = {peaks}",
        Axis("Bias q: the chance of the lower door", 0, 1),
        Axis(f"Doubt left, H(car | door), in {unit}", 0, 1.15 * scale),
        series,
        f"A knowing host, prior {prior}. Dots mark each maximum.",
        marks=marks,
    )


def _table(rules: Rules, unit: str) -> Table:
    columns = [information.curves(CLASSIC)[0], *information.curves(rules)]
    rows: list[list[Cell]] = [
        ["At q*" if name == "best" else f"At q = {name}", *(curve.table[name] * _PER_BIT[unit] for curve in columns)]
        for name in columns[0].table
    ]
    rows.append(["q* is", *(curve.best_bias for curve in columns)])
    heads = ["Bias", "Even prior", "Pick 1", "Pick 2", "Pick 3"]
    return Table(
        f"Three doors: H(car | door) in {unit}",
        heads,
        rows,
        "The picks use the prior in the chart. q* is the least telling bias.",
    )


def gain_by_doors(unit: str = "bits", most: int = 1000) -> Plot:
    sizes = sorted({round(3 * (most / 3) ** (step / 24)) for step in range(25)})
    lines = [
        Series(
            label, [(n, closed_forms.classic_gain_bits(n, opens or n - 2) * _PER_BIT[unit]) for n in sizes], tone, dash
        )
        for label, opens, tone, dash in (("All but one opened", 0, "accent", 0), ("One door opened", 1, "third", 1))
    ]
    up = Axis(f"Information gained, in {unit}", 0, lines[0].points[-1][1] * 1.05)
    title = "With more doors, one goat tells less and a sweep tells more"
    return Plot(title, Axis("Doors", 3, most, short_number, log=True), up, lines, "The classic host.", tall=10)
