"""With three doors: what a player wins, by the host's bias and by the player's own chance of staying."""

import math

from app.core import information
from app.core.chance import Chance
from app.core.rules import Rules
from app.pages.charts.shapes import Figure, Heat
from app.pages.wording import formats as f
from app.pages.wording import lab_phrases as phrases

_SQUARES_ACROSS = 7


def heat_maps(rules: Rules, pick: int) -> dict[str, Figure]:
    grids = information.win_grid(rules, pick, _SQUARES_ACROSS)
    return {"picture": _ignoring(rules, pick, grids["any"]), "reacting": _reacting(pick, grids["lower"])}


def _ignoring(rules: Rules, pick: int, wins: list[list[float]]) -> Heat:
    """Its columns are always equal, which is the point."""
    own = rules.prior_of(pick)
    staying = phrases.wins("staying", Chance.of(own))
    switching = phrases.wins("switching", Chance.of(1 - own))
    return Heat(
        "Ignore which door opens, and his bias cannot change your chance of winning",
        wins,
        "Host’s bias q",
        "Chance of staying",
        f"Wins, in percent, with door {pick} picked first.",
        summary=f"With door {pick} picked first and an offer in every game, {staying} and {switching} at any bias.",
    )


def _reacting(pick: int, wins: list[list[float]]) -> Heat:
    lower, higher = (door for door in (1, 2, 3) if door != pick)
    least = f.percent(min(map(min, wins)), 0)
    most = f.percent(max(map(max, wins)), 0)

    title = f"React to which door opens, and you win from {least} to {most} of games"
    if least == most:
        title = f"React to which door opens, and you win {most} of games"

    summary = ""
    if all(math.isclose(min(row), max(row)) for row in wins):
        summary = (
            f"With door {pick} picked first, you treat doors {lower} and {higher} in opposite ways. "
            "His bias makes no difference."
        )

    return Heat(
        title,
        wins,
        "Host’s bias q",
        f"Chance of staying after door {lower}, and of switching after door {higher}",
        f"Wins, in percent, with door {pick} picked first and an offer in every game.",
        summary=summary,
    )
