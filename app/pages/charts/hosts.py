"""What is believed about an unknown host."""

from collections.abc import Sequence

from app.core.chance import Chance
from app.core.inference import BiasEstimate, beta_density
from app.pages.charts.shapes import Axis, Bar, Bars, Plot, Series
from app.pages.wording import formats as f
from app.pages.wording import words


def _belief(chance: Chance) -> str:
    if chance.exact == "0":
        return "ruled out"
    if chance.exact == "1":
        return "100%"
    if chance.value < 0.001:
        return "under 0.1%"
    if chance.value > 0.999:
        return "over 99.9%"
    return f.percent(chance.value)


def _headline(names: Sequence[str], chances: Sequence[Chance]) -> str:
    best = max(chances, key=lambda each: each.value)
    leaders = [words.HOST_NAMES[name] for name, each in zip(names, chances, strict=True) if each.value == best.value]
    if len(leaders) == len(names):
        return "Every host is equally likely"
    if len(leaders) == 1:
        return f"{leaders[0]} is likeliest, at {_belief(best)}"
    return f"{f.series(leaders)} are likeliest, at {_belief(best)} each"


def host_belief(names: Sequence[str], chances: Sequence[Chance], truth: str | None = None) -> Bars:
    title = f"The host was: {words.HOST_NAMES[truth]}" if truth else _headline(names, chances)
    bars = [Bar(words.SUSPECTS[name], each, text=_belief(each)) for name, each in zip(names, chances, strict=True)]
    return Bars(title, bars, "Posterior chance")


def _choices_seen(bias: BiasEstimate) -> str:
    choices = bias.lower + bias.higher
    if not choices:
        return "No free choice seen yet"
    return f"The lower door opened in {bias.lower} of {f.count(choices, 'free choice')}"


def bias_belief(bias: BiasEstimate, truth: float | None = None) -> Plot:
    grid, density = beta_density(bias.lower, bias.higher, 100)
    points = list(zip(grid.tolist(), density.tolist(), strict=True))
    top = float(density.max()) * 1.25

    series = [Series(f"Posterior: Beta({bias.lower + 1}, {bias.higher + 1})", points)]
    if bias.frequentist:
        ends = [(end, top * 0.92) for end in bias.frequentist.interval]
        series.append(Series("Frequentist 95% interval", ends, "third", 1))
    if truth is not None:
        series.append(Series("The true bias", [(truth, 0), (truth, top)], "ink", 2))

    low, high = bias.bayesian.interval
    return Plot(
        _choices_seen(bias),
        Axis("Bias q: the chance of the lower door", 0, 1),
        Axis("Density", 0, top),
        series,
        "From finished games. Shaded: the central 95% of the posterior.",
        band=[(x, 0, y) for x, y in points if low <= x <= high],
        tall=9,
    )
