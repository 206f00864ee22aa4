"""What the engines count, and the draws that they share."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Key = TypeVar("Key")


class Counts:
    """Games and wins by the first door opened. Index 0 is no offer."""

    def __init__(self, doors: int) -> None:
        self.games = np.zeros(doors + 1, np.int64)
        self.wins = np.zeros(doors + 1, np.int64)
        self.spoiled = 0


def shares(weights: Iterable[int]) -> NDArray[np.float64]:
    weights = list(weights)
    total = sum(weights)
    return np.array([weight / total for weight in weights])


def split(games: int, weights: Mapping[Key, int], rng: np.random.Generator) -> Iterator[tuple[Key, int]]:
    """Games that share a history, shared out among what can happen next."""
    weights = {key: weight for key, weight in weights.items() if weight}
    drawn = rng.multinomial(games, shares(weights.values())).tolist() if len(weights) > 1 else [games]
    return ((key, count) for key, count in zip(weights, drawn, strict=True) if count)
