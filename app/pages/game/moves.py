"""A move as a form sends it, and what to tell a person whose move could not be made."""

from app.core.errors import Refusal
from app.core.game import Game
from app.core.rules import MAX_DOORS
from app.pages.forms import Form
from app.play.records import Move

OVERTAKEN = "This game went on in another tab. Here is how it stands now."


def read_move(form: Form) -> Move:
    door = form.whole("door", 1, MAX_DOORS)
    if stage := form.whole("stage", 0, MAX_DOORS, 0):
        return Move("decision", door, stage)
    return Move("pick", door)


def was_overtaken(game: Game, move: Move) -> bool:
    """Whether the game has had decisions later than this move."""
    return game.seen is not None and len(game.seen.held) > (move.stage or 0)


def refused(refusal: Refusal) -> str:
    return f"That move was not made. {refusal.message}"
