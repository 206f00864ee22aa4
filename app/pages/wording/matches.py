"""What the two kinds of match are called, and how a mystery's ending is told."""

from fractions import Fraction
from typing import NamedTuple

from app.pages.wording import formats as f
from app.pages.wording.hosts import HOSTS
from app.play.hosting import Mode
from app.play.lineups import LINEUPS
from app.play.mystery import Mystery

OVERTAKEN = "That did not count: the match had moved on in another tab. This is where it stands."
MODE_NAMES: dict[Mode, str] = {
    "practice": "Learn the job",
    "contest": "The contest",
    "bits": "Keep a poker face",
}
SECRET_HABIT = "A host with a secret habit"


def lineup_name(suspects: int) -> str:
    return f"One of {f.in_letters(suspects)} hosts"


def mystery_name(match: Mystery) -> str:
    """From the match's own suspects, since a lineup may have changed since it began."""
    if not match.names:
        return SECRET_HABIT
    return lineup_name(len(match.names))


class LineupCard(NamedTuple):
    lineup: str
    name: str
    suspects: tuple[str, ...]
    button: str


def lineup_cards() -> list[LineupCard]:
    return [
        LineupCard(lineup, lineup_name(len(suspects)), suspects, f"Meet one of {f.in_letters(len(suspects))}")
        for lineup, suspects in LINEUPS.items()
    ]


class Unmasking(NamedTuple):
    kicker: str
    headline: str
    detail: str = ""


def unmasking(match: Mystery) -> Unmasking | None:
    """None until the guess."""
    if match.truth is None or match.guess is None:
        return None

    kicker = f"After {f.count(len(match.finished_games), 'game')}"
    if match.bias:
        return Unmasking(kicker, f"His bias was {_bias(match.truth)}. You said {_bias(match.guess)}.")

    host = HOSTS[match.truth]
    if match.guess == match.truth:
        return Unmasking(kicker, f"Right! The host was: {host.name}.", host.about)
    return Unmasking(kicker, f"Not this time: {host.name}.", f"{host.about} You said: {HOSTS[match.guess].name}.")


def _bias(fraction: str) -> str:
    return f.percent(float(Fraction(fraction)))
