"""A simulated run beside the exact answer."""

from typing import NamedTuple

from app.core.chance import Chance, sampling_band
from app.core.simulation import Simulation
from app.core.strategy import BEST, STAY, SWITCH, Strategy
from app.pages.charts.shapes import Axis, Plot, Series, share_axis, short_number
from app.pages.wording import formats as f

_SHORTEST_AXIS = 10


class Player(NamedTuple):
    """A way of playing, as charts name and colour it."""

    name: str
    tone: str


_PLAYERS = {
    STAY: Player("always staying", "stay"),
    SWITCH: Player("always switching", "switch"),
    BEST: Player("best play", "accent"),
}


def player_of(strategy: Strategy) -> Player:
    return _PLAYERS.get(strategy, Player("your plan", "accent"))


def convergence(run: Simulation, exact: Chance | None, player: Player, assumes: str) -> Plot:
    """`assumes` is a whole sentence, such as the one that names the first pick."""
    points = [(float(so_far.games), so_far.wins / so_far.games) for so_far in run.convergence]
    last = max(run.games, _SHORTEST_AXIS)
    plot = Plot(
        f.capitalised(_finding(run, player)),
        Axis("Games played", 1, last, short_number, log=True),
        share_axis("Share of all games won"),
        [Series(f.capitalised(f"{player.name}, so far"), points, player.tone, joined=run.games > 1)],
        assumes,
    )

    if exact:
        level = [(1, exact.value), (last, exact.value)]
        plot.series.append(Series(_exact_label(exact), level, "ink", dash=1))
        plot.band = [(games, *sampling_band(exact.value, games)) for games, _ in points]
    return plot


def _finding(run: Simulation, player: Player) -> str:
    if run.games > 1:
        return f"{player.name} won {f.percent(run.rate.value, 2)} of {run.games:,} games"
    if run.wins:
        return f"{player.name} won the only game"
    return f"{player.name} lost the only game"


def _exact_label(exact: Chance) -> str:
    if f.is_settled(exact):
        return f"Exact, {f.percent(exact.value)}"
    return f"Exact, {f.chance(exact)}, with its 95% band"
