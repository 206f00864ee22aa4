"""What is believed about an unknown host."""

from collections.abc import Sequence

from app.core.chance import Chance
from app.core.inference import BiasEstimate, beta_density
from app.pages import formats as f
from app.pages import words
from app.pages.charts import Axis, Bar, Bars, Plot, Series


def host_belief(names: Sequence[str], chances: Sequence[Chance], truth: str | None = None) -> Bars:
    top = max(each.value for each in chances)
    leaders = [words.HOSTS[name][0] for name, each in zip(names, chances, strict=True) if each.value == top]
    best = _belief(max(chances, key=lambda each: each.value))
    title = f"{f.series(leaders)} {'leads' if len(leaders) == 1 else 'lead'}, at {best}"
    if truth:
        title = f"The host was: {words.HOSTS[truth][0]}"
    elif len(leaders) == len(names):
        title = "Every host is equally likely"
    bars = [Bar(words.SUSPECTS[name], each, text=_belief(each)) for name, each in zip(names, chances, strict=True)]
    return Bars(title, bars, "Posterior chance")


def _belief(chance: Chance) -> str:
    if chance.exact in ("0", "1"):
        return "ruled out" if chance.exact == "0" else "100%"
    return "under 0.1%" if chance.value < 0.001 else "over 99.9%" if chance.value > 0.999 else f.percent(chance.value)


def bias_belief(bias: BiasEstimate, truth: float | None = None) -> Plot:
    grid, density = beta_density(bias.lower, bias.higher, 100)
    top, chose = float(density.max()) * 1.25, bias.lower + bias.higher
    curve = Series(
        f"Posterior: Beta({bias.lower + 1}, {bias.higher + 1})", list(zip(grid.tolist(), density.tolist(), strict=True))
    )
    series, (low, high) = [curve], bias.bayesian.interval
    if bias.frequentist:
        ends = bias.frequentist.interval
        series.append(Series("Frequentist 95% interval", [(end, top * 0.92) for end in ends], "third", 1))
    if truth is not None:
        series.append(Series("The true bias", [(truth, 0), (truth, top)], "ink", 2))
    return Plot(
        f"The lower door in {bias.lower} of {f.count(chose, 'free choice')}" if chose else "No free choice seen yet",
        Axis("Bias q: the chance of the lower door", 0, 1),
        Axis("Density", 0, top),
        series,
        "Shaded: the central 95% of the posterior.",
        band=[(x, 0, y) for x, y in curve.points if low <= x <= high],
        tall=9,
    )
