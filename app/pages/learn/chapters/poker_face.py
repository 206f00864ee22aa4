"""The die-roll game, in which the least telling host is also the hardest to beat."""

from fractions import Fraction
from typing import Any

from app.core import information
from app.core.equilibrium import equilibrium, held_to, least_telling_bias
from app.core.exact import HALF
from app.core.rules import DIE_ROLL
from app.pages import urls
from app.pages.charts import doubt
from app.pages.charts.shapes import Axis, Mark, Plot, Series, share_axis
from app.pages.forms import Form
from app.pages.learn.chapter import NO_LINKS, Chapter, Links, after, biased, read_chance
from app.pages.wording import formats as f

_PICK = 1
_SEGMENTS = 12  # a multiple of 3, so that the line has a point at its corner


def _best_play(bias: Fraction) -> Fraction:
    return information.best_play(DIE_ROLL, _PICK, bias)


def _wins(best_bias: Fraction, own_bias: Fraction | None) -> Plot:
    grid = [Fraction(step, _SEGMENTS) for step in range(_SEGMENTS + 1)]
    line = Series("Best play", [(float(bias), float(_best_play(bias))) for bias in grid])
    plot = Plot(
        f"Best play wins least at q = {f.chance(best_bias)}",
        Axis("Bias q: the chance of door 2", 0, 1),
        share_axis("Wins, all games"),
        [line],
        tall=9,
    )
    if own_bias is not None:
        plot.marks.append(Mark(float(own_bias), float(_best_play(own_bias)), "your q"))
    return plot


def explore(form: Form) -> dict[str, Any]:
    bias = read_chance(form, "bias", "1/2")
    best_bias = least_telling_bias(DIE_ROLL, _PICK)
    shown = {
        "answer": f.chance(_best_play(HALF)),
        "own_door_after": {door: after(DIE_ROLL, door).chances[_PICK - 1] for door in (2, 3)},
        "countered": held_to(DIE_ROLL, _PICK, None),
        "value": equilibrium(DIE_ROLL, _PICK).value,
        "best_bias": best_bias,
        "wins": _wins(best_bias, bias),
        "doubt": doubt.by_bias(DIE_ROLL, picks=(_PICK,)),
    }
    if bias is None:
        return shown | {"links": NO_LINKS, "scores": None}

    rules = biased(DIE_ROLL, bias)
    scores = {
        "Best play wins": f.both(_best_play(bias)),
        "Doubt left": f.bits(information.doubt_left(DIE_ROLL, _PICK, bias)),
    }
    return shown | {"links": Links(rules, urls.lab_view("game-theory", rules=rules, pick=_PICK)), "scores": scores}


CHAPTER = Chapter(
    title="The host who gives nothing away",
    blurb="A die, a coin, and an equilibrium.",
    question="If you play as well as you can, how often do you win?",
    choices=("1/2", "7/12", "2/3"),
    explore=explore,
    fields=("bias",),
)
