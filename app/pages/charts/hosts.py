"""What is believed about an unknown host."""

from collections.abc import Sequence

from app.core.chance import Chance
from app.core.inference import Belief, BiasEstimate, beta_density
from app.pages.charts.shapes import Axis, Bar, Bars, Plot, Series, nth_series, share_axis
from app.pages.wording import formats as f
from app.pages.wording.hosts import HOST_NAMES, SUSPECTS

_CURVE_POINTS = 100
_HEADROOM = 1.25  # above the curve's peak
_INTERVAL_HEIGHT = 0.92  # of the plot, which is clear of the curve


def host_belief(names: Sequence[str], chances: Sequence[Chance], truth: str | None = None) -> Bars:
    """`truth` is the host's preset, once he has been revealed."""
    bars = [_suspect_bar(name, chance, truth) for name, chance in zip(names, chances, strict=True)]
    if truth:
        return Bars(f"The host was: {HOST_NAMES[truth]}", bars, "Posterior chance")
    return Bars(_who_leads(names, chances), bars, "Posterior chance")


def _suspect_bar(name: str, chance: Chance, truth: str | None) -> Bar:
    if truth is None:
        return Bar(SUSPECTS[name], chance, text=_belief(chance))
    if name == truth:
        # In words too, since his bar may be too short to show its colour.
        return Bar(SUSPECTS[name], chance, text=f"the true host · {_belief(chance)}")
    return Bar(SUSPECTS[name], chance, "other", text=_belief(chance))


def _belief(chance: Chance) -> str:
    if f.is_impossible(chance):
        return "ruled out"
    if f.is_certain(chance):
        return "100%"
    if chance.value < 0.001:
        return "under 0.1%"
    if chance.value > 0.999:
        return "over 99.9%"
    return f.percent(chance.value)


def _who_leads(names: Sequence[str], chances: Sequence[Chance]) -> str:
    best = max(chances, key=lambda chance: chance.value)
    leaders = [HOST_NAMES[name] for name, chance in zip(names, chances, strict=True) if chance.value == best.value]
    if len(leaders) == len(names):
        return "Every host is equally likely"
    if len(leaders) == 1:
        return f"{leaders[0]} is likeliest, at {_belief(best)}"
    return f"{f.series(leaders)} are likeliest, at {_belief(best)} each"


def belief_trail(names: Sequence[str], beliefs: Sequence[Belief]) -> Plot:
    """`beliefs` holds the one before any game, and the one after each."""
    trail = [belief.chances for belief in beliefs]
    series = []
    for index, name in enumerate(names):
        points = [(games, chances[index].value) for games, chances in enumerate(trail)]
        series.append(nth_series(index, HOST_NAMES[name], points))

    across = Axis("Games finished", 0, len(beliefs) - 1, whole=True)
    return Plot("How the belief moved", across, share_axis("Posterior chance"), series, tall=10)


def bias_belief(bias: BiasEstimate, truth: float | None = None) -> Plot:
    grid, density = beta_density(bias.lower, bias.higher, _CURVE_POINTS)
    curve = list(zip(grid.tolist(), density.tolist(), strict=True))
    top = float(density.max()) * _HEADROOM

    series = [Series(f"Posterior: Beta({bias.lower + 1}, {bias.higher + 1})", curve)]
    if bias.frequentist:
        ends = [(end, top * _INTERVAL_HEIGHT) for end in bias.frequentist.interval]
        series.append(Series("Frequentist 95% interval", ends, "third", dash=1))
    if truth is not None:
        series.append(Series("The true bias", [(truth, 0), (truth, top)], "ink", dash=2))

    low, high = bias.bayesian.interval
    return Plot(
        _choices_seen(bias),
        Axis("Bias q: the chance of the lower door", 0, 1),
        Axis("Density", 0, top),
        series,
        "From finished games. Shaded: the central 95% of the posterior.",
        band=[(x, 0, y) for x, y in curve if low <= x <= high],
        tall=9,
    )


def _choices_seen(bias: BiasEstimate) -> str:
    choices = bias.lower + bias.higher
    if not choices:
        return "No free choice seen yet"
    return f"The lower door opened in {bias.lower} of {f.count(choices, 'free choice')}"
