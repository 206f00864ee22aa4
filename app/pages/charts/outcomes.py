"""How finished games came out, and how often people switched. Each headline names what it measures."""

from collections.abc import Sequence

from app.core.chance import Chance
from app.pages.charts.shapes import Axis, Bar, Bars, Cell, Plot, Series, Table, share_axis
from app.pages.wording import formats as f
from app.play import tally
from app.play.tally import LAST_ORDINAL, Breakdown, Line, Switching

# The share who switch in their first game.
PUBLISHED = (("Granberg & Brown 1995", 0.12), ("Krauss & Wang 2003", 0.21), ("Kemmann 2023", 6 / 40))
_MOST_PLANS = 6


def _percent(rate: Chance) -> str:
    return f.percent(rate.value, 0)


def line_bar(label: str, line: Line, tone: str) -> Bar:
    if line.rate is None:
        return Bar(label, None, tone, line.expected, "no games yet")
    return Bar(label, line.rate, tone, line.expected, f"{line.wins:,} of {line.games:,} · {_percent(line.rate)}")


def _exact_notes(stay: Line, switch: Line) -> list[str]:
    lines = {"stay": stay, "switch": switch}
    chances = [f"{name} {f.chance(line.expected, 6)}" for name, line in lines.items() if line.expected]
    if not chances:
        return []
    return [f"Exact chance of winning in these same games: {', '.join(chances)}."]


def _wins_headline(stay: Chance | None, switch: Chance | None) -> str:
    if stay and switch:
        return f"Switching won {_percent(switch)} of its games, and staying {_percent(stay)}"
    if switch:
        return f"Switching won {_percent(switch)} of its games"
    if stay:
        return f"Staying won {_percent(stay)} of its games"
    return "No game has come to a free choice yet"


def stay_against_switch(results: Breakdown, prefix: str = "") -> Bars:
    bars = [line_bar("Stayed", results.stay, "stay"), line_bar("Switched", results.switch, "switch")]
    if results.forced.games:
        bars.append(line_bar("Forced to move", results.forced, "other"))
    if results.no_offer.games:
        bars.append(line_bar("No offer", results.no_offer, "other"))

    notes = _exact_notes(results.stay, results.switch)
    if results.spoiled.games:
        notes.append(f"A shown car spoiled {f.count(results.spoiled.games, 'game')}.")
    return Bars(prefix + _wins_headline(results.stay.rate, results.switch.rate), bars, "Games won", " ".join(notes))


def _both_ways_headline(stay: Chance | None, switch: Chance | None) -> str:
    if stay and switch:
        return f"Switching would have won {_percent(switch)} of the deals, and staying {_percent(stay)}"
    return "No game has come to a free choice yet"


def both_ways(results: Breakdown, prefix: str = "") -> Bars:
    stay = results.if_stayed
    switch = results.if_switched
    bars = [line_bar("If all had stayed", stay, "stay"), line_bar("If all had switched", switch, "switch")]
    notes = ["Every deal that came to a free choice, scored both ways.", *_exact_notes(stay, switch)]
    return Bars(prefix + _both_ways_headline(stay.rate, switch.rate), bars, "Games won", " ".join(notes))


def _plan_tone(plan: str) -> str:
    last_move = plan.rsplit(maxsplit=1)[-1]
    return "other" if last_move == "forced" else last_move


def plans(results: Breakdown, prefix: str = "") -> Bars:
    most_played = sorted(results.plans.items(), key=lambda item: -item[1].games)[:_MOST_PLANS]
    bars = [line_bar(f.sentence(plan), line, _plan_tone(plan)) for plan, line in most_played]
    plan, line = most_played[0]
    title = f"{prefix}The plan “{plan}” won {line.wins:,} of its {f.count(line.games, 'game')}"
    note = "The most played plans come first."
    if len(results.plans) > _MOST_PLANS:
        note = f"The {_MOST_PLANS} most played of {len(results.plans)} plans."
    return Bars(title, bars, "Games won", note)


def every_outcome(results: Breakdown) -> Table:
    lines = {
        "Stayed": results.stay,
        "Switched": results.switch,
        "Forced to move": results.forced,
        "No offer": results.no_offer,
        "Spoiled": results.spoiled,
    }
    rows: list[list[Cell]] = [[name, line.games, line.wins, line.rate, line.expected] for name, line in lines.items()]
    note = "Exact is the mean chance, given what was seen, of the door that was chosen in these same games."
    return Table("Games won, by outcome", ["Outcome", "Games", "Won", "Share won (95%)", "Exact"], rows, note)


def _switching_headline(games: Sequence[Switching]) -> str:
    early = tally.unpooled(games)
    if not early:
        return f"From game {LAST_ORDINAL} on, {_percent(games[0].rate)} of choices were to switch"

    # The very last games belong to a few keen players, who do not speak for the rest.
    most_players = max(each.decisions for each in early)
    first = early[0]
    last = [each for each in early if 2 * each.decisions >= most_players][-1]
    opening = f"{_percent(first.rate)} of {f.count(first.decisions, 'player')} switched in their game {first.game}"
    if last is first:
        return opening
    return f"{opening}, and {_percent(last.rate)} of {last.decisions:,} in game {last.game}"


def _game_axis(label: str, games: Sequence[Switching]) -> Axis:
    return Axis(label, 0.5, max(games[-1].game, 5) + 0.3, whole=True)


def switching(games: Sequence[Switching]) -> Plot:
    points = [(each.game, each.rate.value) for each in games]
    intervals = [each.rate.interval for each in games]
    own = Series("These players, with 95% intervals", points, "switch", intervals=intervals)
    firsts = [(0.7, rate) for _, rate in PUBLISHED]
    published = Series("Published first games, classic rules", firsts, "ink", joined=False)

    notes = ["Each point counts the players who had a free choice."]
    if games[-1].game == LAST_ORDINAL:
        notes.append(f"The last pools game {LAST_ORDINAL} and all later ones, so its interval counts just one player.")
    sources = "; ".join(f"{rate:.0%} ({source})" for source, rate in PUBLISHED)
    notes.append(f"Published: {sources}.")

    across = _game_axis("Each player’s 1st, 2nd, … game", games)
    up = share_axis("Share who switched")
    return Plot(_switching_headline(games), across, up, [own, published], " ".join(notes), tall=11)


def own_switching(games: Sequence[Switching]) -> Plot:
    """One person's choices are a record and not a sample, so they have no interval."""
    switches = sum(each.switches for each in games)
    decisions = sum(each.decisions for each in games)
    title = f"You switched in {switches:,} of {f.count(decisions, 'free choice')}"
    note = ""
    if games[-1].game == LAST_ORDINAL:
        note = f"The last point pools game {LAST_ORDINAL} and all later ones."
    own = Series("Your choices", [(each.game, each.rate.value) for each in games], "switch", joined=False)
    return Plot(title, _game_axis("Your 1st, 2nd, … game", games), share_axis("Switched"), [own], note, tall=6)


def _early_bar(label: str, results: Breakdown) -> Bar:
    early = tally.unpooled(results.switching)
    switches = sum(each.switches for each in early)
    decisions = sum(each.decisions for each in early)
    share = tally.switch_share(switches, decisions, early)
    return Bar(label, share, "switch", text=f"{switches:,} of {decisions:,}" if share else "none yet")


def _own_bar(label: str, results: Breakdown) -> Bar:
    if results.switch_share is None:
        return Bar(label, None, "switch", text="none yet")
    share = Chance(results.switch_share.value, None)
    return Bar(label, share, "switch", text=f"{results.switch.games:,} of {results.if_stayed.games:,}")


def _odds_headline(shown: Chance | None, hidden: Chance | None) -> str:
    if shown and hidden:
        return f"{_percent(shown)} of choices were to switch with the odds showing, and {_percent(hidden)} without"
    if shown:
        return f"{_percent(shown)} of choices were to switch with the odds showing"
    if hidden:
        return f"{_percent(hidden)} of choices were to switch with the odds hidden"
    return "No choices to compare yet"


def _odds_chart(shown: Bar, hidden: Bar, note: str) -> Bars:
    return Bars(_odds_headline(shown.value, hidden.value), [shown, hidden], "Choices to switch", note)


def with_and_without_odds(shown: Breakdown, hidden: Breakdown) -> Bars:
    note = (
        f"Each player’s first {LAST_ORDINAL - 1} games, so that no long run outweighs the rest. "
        "The intervals count people, not games, since one person’s choices go together."
    )
    return _odds_chart(_early_bar("Odds showing", shown), _early_bar("Odds hidden", hidden), note)


def own_with_and_without_odds(shown: Breakdown, hidden: Breakdown) -> Bars:
    note = "These are all one person’s choices, so there is no interval."
    return _odds_chart(_own_bar("Odds showing", shown), _own_bar("Odds hidden", hidden), note)
