"""A simulated run beside the exact answer."""

from app.core.chance import Chance, sampling_band
from app.core.simulation import Simulation
from app.pages import formats as f
from app.pages.charts import Axis, Plot, Series, share_axis, short_number


def convergence(run: Simulation, exact: Chance | None, name: str, tone: str) -> Plot:
    points = [(float(each.games), each.wins / each.games) for each in run.convergence]
    series, games = [Series(f"{f.sentence(name)}, so far", points, tone)], max(run.games, 10)
    if exact:
        series.append(
            Series(f"Exact, {f.chance(exact)}, with its 95% band", [(1, exact.value), (games, exact.value)], "ink", 1)
        )
    return Plot(
        f"{f.sentence(name)} won {f.percent(run.rate.value, 2)} of {f.count(run.games, 'game')}",
        Axis("Games played", 1, games, short_number, log=True),
        share_axis("Share of all games won"),
        series,
        band=[(x, *sampling_band(exact.value, x)) for x, _ in points] if exact else (),
    )
