"""The posterior, with its working."""

from fractions import Fraction
from typing import Any

from app.core import explanation
from app.core.chance import Chance
from app.core.explanation import Row, Twig
from app.core.posterior import Posterior
from app.core.rules import MAX_DOORS, Doors, Rules
from app.pages.charts import odds as odds_figures
from app.pages.charts.shapes import Bar, Bars, Branch, Figure, Tree
from app.pages.forms import Form
from app.pages.lab.observation import observed
from app.pages.wording import formats as f
from app.pages.wording import words

_MOST_DRAWN = 10
_MOST_DOORS_WITH_EVERY_MOVE = 5


def build(rules: Rules, form: Form) -> dict[str, Any]:
    seen = observed(rules, form)
    found = seen.found
    working = odds_figures.working(found, MAX_DOORS)
    figures: dict[str, Figure] = {"bayes-table": working.table, "posterior": _bars(found, working.told.rows)}
    if found.seen:
        figures["tree"] = tree(found)

    odds = None
    if found.seen and found.seen.opened:
        odds = explanation.odds_form(found)
    return {"observed": seen, "given": _given(found), "working": working, "odds": odds, "figures": figures}


def _given(found: Posterior) -> str:
    if not found.seen:
        return "Before the host moves"
    return f"Given a pick of door {found.seen.pick}, and what was seen"


def _bars(found: Posterior, rows: list[Row]) -> Bars:
    held = found.seen.holding if found.seen else None
    ranked = sorted(rows, key=lambda row: (held not in row.doors, -row.posterior.value))
    bars = [
        Bar(
            f.sentence(words.row_doors(row)),
            found.chances[row.doors[0] - 1],
            odds_figures.tone(found, row.doors),
            row.prior,
        )
        for row in sorted(ranked[:_MOST_DRAWN], key=lambda row: row.doors)
    ]

    title = f"Each door’s chance of hiding {words.the_car(found.rules)}"
    notes = [f"{_given(found)}."]
    if len(rows) > _MOST_DRAWN and held:
        notes.append(f"Of {len(rows):,} places, the door held and the {_MOST_DRAWN - 1} likeliest others are drawn.")
    elif len(rows) > _MOST_DRAWN:
        notes.append(_likeliest_drawn(len(rows)))
    return Bars(title, bars, "Posterior chance", " ".join(notes), mark="prior")


def tree(found: Posterior) -> Tree:
    rules = found.rules
    assert found.seen
    every_move = rules.cars == 1 and rules.doors <= _MOST_DOORS_WITH_EVERY_MOVE and len(found.seen.opened) <= 1
    branches = [_branch(found, *each) for each in explanation.game_tree(found, every_move)]
    twigs = [twig for branch in branches for twig in branch.twigs]
    alive = sum(twig.alive for twig in twigs)

    notes = [f"The first pick is door {found.seen.pick}."]
    if alive < len(twigs):
        notes.append("Dashed branches are ruled out.")
    if found.reshuffled:
        notes.append("Before the reshuffle, the posterior is in proportion to the products that fit.")
    else:
        notes.append("The posterior is in proportion to the products that fit.")
    if len(branches) > _MOST_DRAWN:
        notes.append(_likeliest_drawn(len(branches)))

    ranked = sorted(range(len(branches)), key=lambda index: -_live_product(branches[index]))
    drawn = [branches[index] for index in sorted(ranked[:_MOST_DRAWN])]
    return Tree(_tree_title(alive, len(twigs)), drawn, " ".join(notes))


def _tree_title(alive: int, branches: int) -> str:
    if alive == branches:
        return "Every branch fits what was seen"
    if alive == 1:
        return f"1 of {branches:,} branches fits what was seen"
    return f"{alive:,} of {branches:,} branches fit what was seen"


def _branch(found: Posterior, doors: Doors, prior: Fraction, twigs: list[Twig]) -> Branch:
    exact = found.likelihoods.exact
    drawn = [
        Branch(_twig_name(move, doors[0]), Chance.of(chance, exact), Chance.of(prior * chance, exact), fits)
        for move, chance, fits in twigs
    ]
    name = f"Car {doors[0]}"
    if len(doors) > 1:
        name = f"Each of {len(doors)}"
    return Branch(name, Chance.of(prior), alive=any(twig.alive for twig in drawn), twigs=drawn)


def _live_product(branch: Branch) -> float:
    return sum(twig.product.value for twig in branch.twigs if twig.alive and twig.product)


def _likeliest_drawn(places: int) -> str:
    return f"The {_MOST_DRAWN} likeliest of {places:,} places are drawn."


def _twig_name(move: int | str | None, car: int) -> str:
    if move == car:
        return "shows car"
    if isinstance(move, int):
        return f"opens {move}"
    return move or "no offer"
