"""A simulated run beside the exact answer."""

from app.core.chance import Chance, sampling_band
from app.core.simulation import Simulation
from app.pages.charts.shapes import Axis, Plot, Series, share_axis, short_number
from app.pages.wording import formats as f

_SHORTEST_AXIS = 10


def convergence(run: Simulation, exact: Chance | None, name: str, tone: str, assumes: str = "") -> Plot:
    """`assumes` is a whole sentence, such as the one that names the first pick."""
    points = [(float(each.games), each.wins / each.games) for each in run.convergence]
    last = max(run.games, _SHORTEST_AXIS)
    plot = Plot(
        _finding(run, f.sentence(name)),
        Axis("Games played", 1, last, short_number, log=True),
        share_axis("Share of all games won"),
        [Series(f"{f.sentence(name)}, so far", points, tone, joined=run.games > 1)],
        assumes,
    )
    if exact:
        plot.series.append(Series(_exact_label(exact), [(1, exact.value), (last, exact.value)], "ink", 1))
        plot.band = [(games, *sampling_band(exact.value, games)) for games, _ in points]
    return plot


def _finding(run: Simulation, player: str) -> str:
    if run.games > 1:
        return f"{player} won {f.percent(run.rate.value, 2)} of {run.games:,} games"
    if run.wins:
        return f"{player} won the only game"
    return f"{player} lost the only game"


def _exact_label(exact: Chance) -> str:
    if exact.exact in ("0", "1"):
        return f"Exact, {f.percent(exact.value)}"
    return f"Exact, {f.chance(exact)}, with its 95% band"
