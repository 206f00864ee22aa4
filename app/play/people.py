"""Intervals on shares of choices. One person's choices go together, so the sample is of people, not of games."""

from collections.abc import Iterable
from dataclasses import replace

from app.core.chance import Chance


def effective_people(by_game: Iterable[int], unplaced: int = 0) -> float:
    """The fewest equally weighted people that a pool of decisions can be worth.

    `by_game` counts the decisions made in someone's 1st, 2nd, … game, so each count is of different people.
    `unplaced` counts the rest, which may all be one person's.

    If person i made mᵢ decisions and always chose alike, the pool is worth (Σmᵢ)² ÷ Σmᵢ² people. That is least when
    the same people made as many of the decisions as they could, which is assumed here.
    """
    counts = sorted(by_game, reverse=True)
    decisions = sum(counts) + unplaced

    # The k-th busiest game adds a k-th decision for each of its players, and k² − (k − 1)² = 2k − 1.
    squares = sum((2 * rank - 1) * count for rank, count in enumerate(counts, 1))
    busiest = sum(count > 0 for count in counts)
    squares += (busiest + unplaced) ** 2 - busiest**2
    return decisions**2 / squares


def share(hits: int, decisions: int, people: float) -> Chance:
    """The share of the decisions, with Wilson's interval for a sample of that many people."""
    rate = hits / decisions
    return replace(Chance.estimate(rate * people, people), value=rate)
