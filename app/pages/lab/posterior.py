"""The posterior, with its working."""

from collections.abc import Sized
from typing import Any

from app.core import explanation
from app.core.chance import Chance
from app.core.explanation import Row
from app.core.posterior import Posterior
from app.core.rules import MAX_DOORS, Rules
from app.pages import formats as f
from app.pages import words
from app.pages.charts import Bar, Bars, Branch, Figure, Tree
from app.pages.figures import odds as odds_figures
from app.pages.forms import Form
from app.pages.lab.observation import observed

_MOST_BRANCHES = 10


def build(rules: Rules, form: Form) -> dict[str, Any]:
    seen = observed(rules, form)
    found = seen.found
    working = odds_figures.working(found, MAX_DOORS)
    shown: dict[str, Figure] = {"bayes-table": working.table, "posterior": _bars(found, working.told.rows)}
    if found.seen:
        shown["tree"] = tree(found)
    return {"observed": seen, "working": working, "odds": explanation.odds_form(found), "figures": shown}


def _bars(found: Posterior, rows: list[Row]) -> Bars:
    most = sorted(sorted(rows, key=lambda row: -row.posterior.value)[:_MOST_BRANCHES], key=lambda row: row.doors)
    bars = [
        Bar(
            f.sentence(words.row_doors(row)),
            found.chances[row.doors[0] - 1],
            odds_figures.tone(found, row.doors),
            row.prior,
        )
        for row in most
    ]
    return Bars(words.verdict(found).partition(". ")[0].rstrip("."), bars, "Posterior chance", _cut(rows), mark="prior")


def tree(found: Posterior) -> Tree:
    rules, seen = found.rules, found.seen
    assert seen
    branches = []
    whole = rules.cars == 1 and rules.doors <= 5 and len(seen.opened) <= 1
    for doors, prior, twigs in explanation.game_tree(found, whole):
        drawn = [
            Branch(
                _twig_name(move, doors[0]),
                Chance.of(chance, found.likelihoods.exact),
                Chance.of(prior * chance, found.likelihoods.exact),
                fits,
            )
            for move, chance, fits in twigs
        ]
        name = f"Car {doors[0]}" if len(doors) == 1 else f"Each of {len(doors)}"
        branches.append(Branch(name, Chance.of(prior), alive=any(twig.alive for twig in drawn), twigs=drawn))
    alive = sum(twig.alive for branch in branches for twig in branch.twigs)
    title = f"{alive} of {sum(len(branch.twigs) for branch in branches)} branches fit what was seen"
    ranked = sorted(branches, key=lambda branch: -sum(t.product.value for t in branch.twigs if t.alive and t.product))
    kept = {id(branch) for branch in ranked[:_MOST_BRANCHES]}
    note = f"The grey ones are ruled out. The posterior is in proportion to the other products. {_cut(branches)}"
    return Tree(title, [branch for branch in branches if id(branch) in kept], note.strip())


def _cut(rows: Sized) -> str:
    return f"The {_MOST_BRANCHES} likeliest of {len(rows)} places are drawn." * (len(rows) > _MOST_BRANCHES)


def _twig_name(move: int | str | None, car: int) -> str:
    if isinstance(move, int):
        return "shows car" if move == car else f"opens {move}"
    return move or "no offer"
