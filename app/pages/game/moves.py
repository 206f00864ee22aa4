"""A move as a form sends it, and what to tell a person whose move could not be made."""

from app.core.errors import Refusal
from app.core.game import Game
from app.core.rules import MAX_DOORS
from app.pages.forms import Form
from app.play.records import Move

OVERTAKEN = "This game went on in another tab. Here is how it stands now."
GONE = "That game is no longer here. It may have been erased, so here is a new one."
_MOST_GAMES_IN_A_MATCH = 1000


def read_move(form: Form) -> Move:
    door = form.whole("door", 1, MAX_DOORS)
    stage = form.whole("stage", 0, MAX_DOORS, default=0)
    if stage:
        return Move("decision", door, stage)
    return Move("pick", door)


def read_game_number(form: Form) -> int:
    """Which game of a match a move is for."""
    return form.whole("game", 1, _MOST_GAMES_IN_A_MATCH)


def was_overtaken(game: Game, move: Move) -> bool:
    """Whether the game has had decisions later than this move."""
    if game.seen is None:
        return False
    return len(game.seen.held) > (move.stage or 0)


def refused(refusal: Refusal) -> str:
    return f"That move was not made. {refusal.message}"
