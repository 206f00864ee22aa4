"""A question that no chapter has answered, to see whether the idea carried over."""

from typing import Any

from app.core.rules import Rules
from app.pages import urls
from app.pages.charts import odds as odds_figures
from app.pages.forms import Form
from app.pages.learn.chapter import Chapter, Links, after, switch_chance
from app.pages.wording import formats as f

_RULES = Rules(doors=4)
_OPENED = 2


def explore(_: Form) -> dict[str, Any]:
    odds = after(_RULES, _OPENED)
    return {
        "answer": f.chance(switch_chance(odds)),
        "links": Links(_RULES, urls.lab_view("posterior", rules=_RULES, pick=1, opened=_OPENED)),
        "own_chance": odds.chances[0],
        "working": odds_figures.working(odds),
    }


CHAPTER = Chapter(
    title="One last question",
    blurb="Four doors. Did the idea carry over?",
    question="You switch to door 4. What is your chance of the car?",
    choices=("1/4", "1/3", "3/8", "3/4"),
    explore=explore,
)
