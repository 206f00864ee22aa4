"""A posterior as a tree: each place of the car, what the host may then do, and which branches fit what was seen."""

from fractions import Fraction

from app.core import explanation
from app.core.chance import Chance
from app.core.explanation import Twig
from app.core.posterior import Posterior
from app.core.rules import Doors
from app.pages.charts.shapes import Branch, Tree

_MOST_BRANCHES = 10
_MOST_DOORS_WITH_EVERY_MOVE = 5


def game_tree(odds: Posterior) -> Tree:
    assert odds.seen
    is_small = odds.rules.cars == 1 and odds.rules.doors <= _MOST_DOORS_WITH_EVERY_MOVE
    every_move = is_small and len(odds.seen.opened) <= 1
    branches = [_branch(odds, doors, prior, twigs) for doors, prior, twigs in explanation.game_tree(odds, every_move)]

    ends = [twig for branch in branches for twig in branch.twigs]
    alive = sum(twig.alive for twig in ends)

    notes = [f"The first pick is door {odds.seen.pick}."]
    if alive < len(ends):
        notes.append("Dashed branches are ruled out.")
    if odds.reshuffled:
        notes.append("Before the reshuffle, the posterior is in proportion to the products that fit.")
    else:
        notes.append("The posterior is in proportion to the products that fit.")
    if len(branches) > _MOST_BRANCHES:
        notes.append(f"The {_MOST_BRANCHES} likeliest of {len(branches):,} places are drawn.")

    return Tree(_title(alive, len(ends)), _likeliest(branches), " ".join(notes))


def _title(alive: int, branches: int) -> str:
    if alive == branches:
        return "Every branch fits what was seen"
    if alive == 1:
        return f"1 of {branches:,} branches fits what was seen"
    return f"{alive:,} of {branches:,} branches fit what was seen"


def _branch(odds: Posterior, doors: Doors, prior: Fraction, twigs: list[Twig]) -> Branch:
    is_exact = odds.likelihoods.exact
    drawn = [
        Branch(_move_name(move, doors[0]), Chance.of(chance, is_exact), Chance.of(prior * chance, is_exact), fits)
        for move, chance, fits in twigs
    ]

    name = f"Car {doors[0]}"
    if len(doors) > 1:
        name = f"Each of {len(doors)}"
    return Branch(name, Chance.of(prior), alive=any(twig.alive for twig in drawn), twigs=drawn)


def _move_name(move: int | str | None, car: int) -> str:
    if move is None:
        return "no offer"
    if move == car:
        return "shows car"
    if isinstance(move, int):
        return f"opens {move}"
    return move


def _likeliest(branches: list[Branch]) -> list[Branch]:
    """As many as can be drawn, still in the order of their doors."""
    ranked = sorted(range(len(branches)), key=lambda index: -_live_product(branches[index]))
    return [branches[index] for index in sorted(ranked[:_MOST_BRANCHES])]


def _live_product(branch: Branch) -> float:
    return sum(twig.product.value for twig in branch.twigs if twig.alive and twig.product)
