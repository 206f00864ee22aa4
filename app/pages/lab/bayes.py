"""Any Bayes problem."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from app.core import bayes, numbers
from app.core.chance import Chance
from app.core.errors import Invalid
from app.core.rules import Rules
from app.core.text import visible
from app.pages import formats as f
from app.pages.charts import Bar, Bars, Cell, Table
from app.pages.forms import Form

Hypothesis = tuple[str, str, str]  # name, prior and likelihood, as typed

EXAMPLES: dict[str, tuple[str, list[Hypothesis]]] = {
    "The screening test": ("a positive test", [("Ill", "5%", "80%"), ("Well", "95%", "10%")]),
    "Three prisoners": (
        "the warden tells A that B will die",
        [("A is pardoned", "1", "1/2"), ("B is pardoned", "1", "0"), ("C is pardoned", "1", "1")],
    ),
    "Bertrand’s box": (
        "a gold coin is drawn",
        [("Two gold coins", "1", "1"), ("One of each", "1", "1/2"), ("Two silver coins", "1", "0")],
    ),
}
_PARTS = ("name", "prior_", "likelihood_")


def example_values(title: str) -> dict[str, str]:
    evidence, hypotheses = EXAMPLES[title]
    rows = enumerate(hypotheses, 1)
    return {"evidence": evidence} | {f"{p}{n}": text for n, row in rows for p, text in zip(_PARTS, row, strict=True)}


def used_rows(form: Form) -> list[int]:
    return [n for n in range(1, bayes.MAX_HYPOTHESES + 1) if any(form.get(f"{part}{n}") for part in _PARTS)]


def _weight(text: str) -> Fraction:
    if (value := numbers.number(text)) < 0:
        raise ValueError("A weight cannot be negative. Use 0 or more.")
    return value


def build(_: Rules, form: Form) -> dict[str, Any]:
    if not used_rows(form) and "evidence" not in form.values:
        form.values |= example_values(next(iter(EXAMPLES)))
    rows = used_rows(form)
    even = not any(form.get(f"prior_{n}") for n in rows)
    priors = [form.read(f"prior_{n}", _weight, "1" * even) for n in rows]
    likelihoods = [form.read(f"likelihood_{n}", numbers.probability) for n in rows]
    weights = form.read("prior_1", lambda _: numbers.weights(priors, bayes.MAX_HYPOTHESES))
    if not any(weights):
        raise Invalid("Give at least one hypothesis a prior above 0.", "prior_1")
    names = [visible(form.get(f"name{n}", f"Hypothesis {n}")[:60]) for n in rows]
    return solve(names, weights, likelihoods, visible(form.get("evidence", "the evidence")[:100]))


def solve(
    names: Sequence[str], weights: Sequence[int], likelihoods: Sequence[Fraction], evidence: str
) -> dict[str, Any]:
    found = bayes.update(weights, likelihoods)
    whole = bayes.whole_cases([*found.prior, *found.product], least=1000 if len(names) == 2 else 100)
    cases, parts = whole or 10_000, (found.prior, found.likelihood, found.product, found.posterior)
    table: list[list[Cell]] = [[name, *(Chance.of(part[i]) for part in parts)] for i, name in enumerate(names)]
    counts: list[list[Cell]] = [
        [name, round(cases * prior), round(cases * product)]
        for name, prior, product in zip(names, found.prior, found.product, strict=True)
    ]
    counts.append(["All", cases, round(cases * found.evidence)])
    top = max(range(len(names)), key=lambda index: found.posterior[index])
    bars = [Bar(name, Chance.of(found.posterior[i]), exact=Chance.of(found.prior[i])) for i, name in enumerate(names)]
    note = f"The evidence has chance {f.both(found.evidence)}."
    return {
        "found": found,
        "figures": {
            "counts": Table(
                f"Of {cases:,} cases",
                ["Hypothesis", "Cases", f"With the evidence ({evidence})"],
                counts,
                "" if whole else "Rounded.",
            ),
            "bayes-table": Table(
                "Bayes table", ["Hypothesis", "Prior", "Likelihood", "Product", "Posterior"], table, note
            ),
            "posterior": Bars(
                f"Likeliest: {names[top]}, at {f.both(found.posterior[top])}", bars, "Posterior chance", mark="prior"
            ),
        },
    }
