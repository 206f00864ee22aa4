"""What a chapter is, and what the chapters share. The prose is in the templates, and every number is the core's."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from app.core import numbers
from app.core.chance import Chance
from app.core.errors import Invalid
from app.core.exact import HALF
from app.core.inference import with_bias
from app.core.posterior import Posterior, posterior
from app.core.rules import PRESETS, Rules
from app.core.seen import Seen
from app.pages.forms import Form
from app.pages.wording import formats as f


@dataclass(frozen=True)
class Links:
    """Ways to take what is on screen elsewhere. `note` says why one is missing."""

    play: Rules | None = None
    lab: str | None = None
    note: str = ""


NO_LINKS = Links(note="Mend the value marked above, and you can take it to the game and the lab.")


@dataclass(frozen=True)
class Chapter:
    """`explore` gives the template its values, with `answer` and `links` among them.

    It notes a bad field on the form, and leaves out only the figures that depend on that field.
    """

    title: str
    blurb: str
    question: str
    choices: tuple[str, ...]
    explore: Callable[[Form], dict[str, Any]]
    fields: tuple[str, ...] = ()


def read_chance(form: Form, name: str, default: str) -> Fraction | None:
    return form.attempt(lambda: form.read(name, numbers.probability, default))


def read_whole(form: Form, name: str, least: int, most: int, default: int) -> int | None:
    return form.attempt(lambda: form.whole(name, least, most, default))


def read_option(form: Form, name: str, *options: str) -> str:
    """Radio buttons cannot show a bad value, so the first is chosen in its place, on screen too."""
    if name not in form.values:
        return options[0]
    try:
        form.values[name] = form.choice(name, *options)
    except Invalid:
        form.values[name] = options[0]
    return form.values[name]


def preset(name: str) -> Rules:
    return Rules(host=PRESETS[name])


def biased(rules: Rules, bias: Fraction) -> Rules:
    """A fair coin is the classic host and a bias of 1 is the lazy one, so each keeps his name."""
    if bias == HALF:
        return rules
    if bias == 1:
        return replace(rules, host=PRESETS["crawl"])
    return with_bias(rules, bias)


def after(rules: Rules, *opened: int) -> Posterior:
    """With door 1 picked."""
    return posterior(rules, Seen(1, opened))


def switch_chance(odds: Posterior) -> Chance:
    """With door 1 picked, the chance of the last shut door."""
    assert odds.seen
    last_shut = odds.seen.shut(odds.rules)[-1]
    return odds.chances[last_shut - 1]


def switching_wins(chance: Chance | None) -> str:
    """A whole clause."""
    if chance and f.is_certain(chance):
        return "switching always wins"
    if chance and f.is_impossible(chance):
        return "switching never wins"
    return f"switching wins {f.chance(chance)} of the time"


def headcount(amount: Fraction) -> str:
    """An expected number of games or people, which is never rounded to nobody."""
    if amount.denominator == 1:
        return f"{amount.numerator:,}"
    if amount < 1:
        return "fewer than 1"
    return f"about {round(amount):,}"
