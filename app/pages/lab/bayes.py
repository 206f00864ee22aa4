"""Any Bayes problem."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from app.core import bayes, numbers
from app.core.chance import Chance
from app.core.errors import Invalid
from app.core.rules import Rules
from app.core.text import is_blank, visible
from app.pages.charts.shapes import Bar, Bars, Cell, Table
from app.pages.forms import Form, link
from app.pages.wording import formats as f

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
_LONGEST_NAME = 60
_LONGEST_EVIDENCE = 100
_MOST_WHOLE_CASES = 10**8
_ROUNDED_CASES: list[int] = [10**power for power in range(4, 13)]
_FEWEST_WORTH_ROUNDING = 10
_MOST_TIES_NAMED = 3


def example_values(title: str) -> dict[str, str]:
    evidence, hypotheses = EXAMPLES[title]
    values = {"evidence": evidence}
    for row, hypothesis in enumerate(hypotheses, 1):
        values |= {f"{part}{row}": text for part, text in zip(_PARTS, hypothesis, strict=True)}
    return values


def example_address(form: Form, title: str) -> str:
    """An example replaces the problem, and leaves the rest of the lab's settings."""
    problem = {"evidence", *(f"{part}{row}" for row in used_rows(form) for part in _PARTS)}
    others = {name: text for name, text in form.shared.items() if name not in problem}
    return link("/lab/bayes", None, **(others | example_values(title)))


def used_rows(form: Form) -> list[int]:
    rows = range(1, bayes.MAX_HYPOTHESES + 1)
    return [row for row in rows if any(form.get(f"{part}{row}") for part in _PARTS)]


def shown_rows(form: Form) -> range:
    """At least two, and a blank one to go on with."""
    last = max(used_rows(form), default=1)
    return range(1, min(last + 1, bayes.MAX_HYPOTHESES) + 1)


def _text(form: Form, name: str, default: str, longest: int) -> str:
    text = " ".join(visible(form.get(name)).split())
    if len(text) > longest:
        raise Invalid(f"That is too long. Use at most {longest} characters.", name)
    return default if is_blank(text) else text


def _priors(form: Form, rows: list[int]) -> tuple[int, ...]:
    typed = [form.get(f"prior_{row}") for row in rows]
    if not any(typed):
        return (1,) * len(rows)

    for row, text in zip(rows, typed, strict=True):
        if not text:
            raise Invalid("Give every hypothesis a prior, or leave them all blank for even ones.", f"prior_{row}")
        form.read(f"prior_{row}", numbers.weight)
    try:
        return bayes.read_priors(typed)
    except ValueError as error:
        raise Invalid(str(error), f"prior_{rows[-1]}") from None


def _check_rivals(rows: list[int]) -> None:
    if not rows:
        raise Invalid("Give two or more hypotheses, each with a likelihood, or try an example.", "name1")
    if len(rows) == 1:
        free_row = 2 if rows == [1] else 1
        raise Invalid(bayes.ONE_HYPOTHESIS, f"name{free_row}")


def build(_: Rules, form: Form) -> dict[str, Any]:
    if not used_rows(form) and "evidence" not in form.values:
        form.values |= example_values(next(iter(EXAMPLES)))
    rows = used_rows(form)
    _check_rivals(rows)

    evidence = _text(form, "evidence", "", _LONGEST_EVIDENCE)
    names = [_text(form, f"name{row}", f"Hypothesis {row}", _LONGEST_NAME) for row in rows]
    weights = _priors(form, rows)
    likelihoods = [form.read(f"likelihood_{row}", numbers.probability) for row in rows]
    return solve(names, weights, likelihoods, evidence)


def solve(
    names: Sequence[str], weights: Sequence[int], likelihoods: Sequence[Fraction], evidence: str
) -> dict[str, Any]:
    found = bayes.update(weights, likelihoods)
    figures = {
        "counts": _counts(names, found, evidence),
        "bayes-table": _table(names, found),
        "posterior": _bars(names, found),
    }
    return {"found": found, "figures": figures}


def _enough_cases(shares: Sequence[Fraction]) -> int:
    """Enough that the rarest case does not round away."""
    rarest = min(share for share in shares if share)
    enough = (cases for cases in _ROUNDED_CASES if cases * rarest >= _FEWEST_WORTH_ROUNDING)
    return next(enough, _ROUNDED_CASES[-1])


def _count(cases: int, share: Fraction) -> Cell:
    if 0 < cases * share < 1:
        return "fewer than 1"
    return round(cases * share)


def _counts(names: Sequence[str], found: bayes.Update, evidence: str) -> Table:
    shares = [*found.prior, *found.product]
    fewest = 1000 if len(names) == 2 else 100
    cases = bayes.whole_cases(shares, fewest, _MOST_WHOLE_CASES) or _enough_cases(shares)

    rows: list[list[Cell]] = [
        [name, _count(cases, prior), _count(cases, product)]
        for name, prior, product in zip(names, found.prior, found.product, strict=True)
    ]
    rows.append(["All", cases, _count(cases, found.evidence)])

    with_evidence = f"With the evidence ({f.isolated(evidence)})" if evidence else "With the evidence"
    is_rounded = any((cases * share).denominator > 1 for share in shares)
    note = "The counts are rounded, so they may not add up." if is_rounded else ""
    return Table(f"Of {cases:,} cases", ["Hypothesis", "Cases", with_evidence], rows, note)


def _table(names: Sequence[str], found: bayes.Update) -> Table:
    figures = zip(found.prior, found.likelihood, found.product, found.posterior, strict=True)
    rows: list[list[Cell]] = [[name, *map(Chance.of, row)] for name, row in zip(names, figures, strict=True)]
    columns = ["Hypothesis", "Prior", "Likelihood", "Product", "Posterior"]
    return Table("Bayes table", columns, rows, f"The chance of the evidence is {f.both(found.evidence)}.")


def _headline(names: Sequence[str], posterior: Sequence[Fraction]) -> str:
    top = max(posterior)
    leaders = [f.isolated(name) for name, chance in zip(names, posterior, strict=True) if chance == top]
    if top == 1:
        return f"Certain: {leaders[0]}"
    if len(leaders) == 1:
        return f"Likeliest: {leaders[0]}, at {f.both(top)}"
    if len(leaders) == len(names):
        return f"Every hypothesis is equally likely, at {f.both(top)}"
    if len(leaders) > _MOST_TIES_NAMED:
        return f"{len(leaders)} hypotheses tie for likeliest, at {f.both(top)} each"
    return f"Tied for likeliest: {f.series(leaders)}, at {f.both(top)} each"


def _bars(names: Sequence[str], found: bayes.Update) -> Bars:
    bars = [
        Bar(name, Chance.of(posterior), exact=Chance.of(prior))
        for name, prior, posterior in zip(names, found.prior, found.posterior, strict=True)
    ]
    return Bars(_headline(names, found.posterior), bars, "Posterior chance", mark="prior")
