"""What the page shows of a match against a mystery host."""

from dataclasses import dataclass
from fractions import Fraction

from app.core.game import Game
from app.pages import urls
from app.pages.charts import hosts
from app.pages.charts.shapes import Figure, Plot
from app.pages.game import stage
from app.pages.game.stage import Stage
from app.pages.wording import matches
from app.pages.wording.matches import Unmasking
from app.play import mystery
from app.play.mystery import Mystery


@dataclass(frozen=True)
class MysteryView:
    address: str
    next_game: str | None  # once the game on the stage is over, if the match has room for another
    number: int  # of the game on the stage
    stage: Stage
    unmasking: Unmasking | None
    belief: Figure
    trail: Plot | None


def view(match: Mystery, wants_next: bool) -> MysteryView:
    next_game = urls.mystery_match(match.id, next=1)
    game = _game_on_stage(match, wants_next)
    if game:
        address = urls.mystery_match(match.id)
        number = len(match.games)
    else:
        address = next_game
        number = match.due

    can_go_on = game and game.ending and not match.is_full
    return MysteryView(
        address=address,
        next_game=next_game if can_go_on else None,
        number=number,
        stage=_stage(match, game, number),
        unmasking=matches.unmasking(match),
        belief=_belief(match),
        trail=_trail(match),
    )


def _game_on_stage(match: Mystery, wants_next: bool) -> Game | None:
    """None is the next game, before its pick."""
    if match.in_hand:
        return match.in_hand
    if not match.games:
        return None
    if wants_next and not match.is_full:
        return None
    return match.games[-1]


def _stage(match: Mystery, game: Game | None, number: int) -> Stage:
    rules = mystery.stated_rules(match.lineup)
    shown = stage.for_game(rules, game, match.odds(game), game=number)

    if match.bias and game is None:
        shown.headline = "Pick door 1."
        shown.says = "A die placed the car. In this match you always start on door 1."
        for door in shown.doors[1:]:
            door.enabled = False
            door.mark("", "")
    return shown


def _belief(match: Mystery) -> Figure:
    if match.bias and match.truth:
        return hosts.bias_belief(match.bias, float(Fraction(match.truth)))
    if match.bias:
        return hosts.bias_belief(match.bias)

    bars = hosts.host_belief(match.names, match.belief_now.chances, match.truth)
    if match.in_hand:
        bars.note = "This takes in the door that he opened in the unfinished game."
    return bars


def _trail(match: Mystery) -> Plot | None:
    if not match.names or not match.finished_games:
        return None
    return hosts.belief_trail(match.names, match.beliefs)
