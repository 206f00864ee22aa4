"""How finished games came out, and how often people switched."""

from collections.abc import Sequence

from app.pages import formats as f
from app.pages.charts import Axis, Bar, Bars, Plot, Series, share_axis
from app.play.tally import LAST_ORDINAL, Breakdown, Line, Switching

# The share who switch in their first game.
PUBLISHED = (("Granberg & Brown 1995", 0.12), ("Krauss & Wang 2003", 0.21), ("Kemmann 2023", 6 / 40))


def line_bar(label: str, line: Line, tone: str) -> Bar:
    text = f"{line.wins:,} of {line.games:,} · {f.percent(line.rate.value, 0)}" if line.rate else "no games yet"
    return Bar(label, line.rate, tone, line.expected, text)


def _finding(stay: Line, switch: Line, tense: str = "won") -> str:
    parts = [
        f"{name} {tense} {f.percent(line.rate.value, 0)}"
        for name, line in (("switching", switch), ("staying", stay))
        if line.rate
    ]
    return f.sentence(", ".join(parts)) or "No decisions yet"


def _exact_note(stay: Line, switch: Line) -> str:
    parts = [
        f"{name} {f.chance(line.expected, 6)}" for name, line in (("stay", stay), ("switch", switch)) if line.expected
    ]
    return f"Exact chance in these same games: {', '.join(parts)}." if parts else ""


def stay_against_switch(results: Breakdown, prefix: str = "") -> Bars:
    bars = [line_bar("Stayed", results.stay, "stay"), line_bar("Switched", results.switch, "switch")]
    bars += [line_bar("Forced to move", results.forced, "other")] * bool(results.forced.games)
    bars += [line_bar("No offer", results.no_offer, "other")] * bool(results.no_offer.games)
    spoiled = f" {f.count(results.spoiled.games, 'game')} spoiled by a shown car." * bool(results.spoiled.games)
    note = _exact_note(results.stay, results.switch) + spoiled
    return Bars(prefix + _finding(results.stay, results.switch), bars, "Games won", note)


def both_ways(results: Breakdown, prefix: str = "") -> Bars:
    stay, switch = results.if_stayed, results.if_switched
    bars = [line_bar("If all had stayed", stay, "stay"), line_bar("If all had switched", switch, "switch")]
    note = f"Every deal that came to a free choice, scored both ways. {_exact_note(stay, switch)}"
    return Bars(prefix + _finding(stay, switch, "would have won"), bars, "Games won", note)


def plans(results: Breakdown, prefix: str = "") -> Bars:
    most = sorted(results.plans.items(), key=lambda item: -item[1].games)[:6]
    bars = [line_bar(f.sentence(plan), line, plan.rpartition(" ")[2].replace("forced", "other")) for plan, line in most]
    return Bars(f"{prefix}The most played plan was “{most[0][0]}”", bars, "Games won")


def switching(games: Sequence[Switching]) -> Plot:
    first, last = games[0], games[-1]
    title = f"{f.percent(first.rate.value, 0)} switched in game {first.game}"
    if last is not first:
        title += f", and {f.percent(last.rate.value, 0)} in game {last.game}{' or later' * (last.game == LAST_ORDINAL)}"
    own = Series("These games, with 95% intervals", [(g.game, g.rate.value) for g in games], "switch")
    own.intervals = [each.rate.interval for each in games]
    published = Series(
        "Published first games, classic rules", [(0.7, rate) for _, rate in PUBLISHED], "ink", joined=False
    )
    note = f"Published: {'; '.join(f'{rate:.0%} ({source})' for source, rate in PUBLISHED)}."
    axis = Axis("Each player’s 1st, 2nd, … game", 0.5, max(last.game, 5) + 0.3, whole=True)
    return Plot(title, axis, share_axis("Share who switched"), [own, published], note, tall=11)
