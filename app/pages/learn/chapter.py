"""What a chapter is, and what the chapters share. The prose is in the templates, and every number is the core's."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from app.core import numbers
from app.core.chance import Chance
from app.core.errors import Invalid
from app.core.inference import with_bias
from app.core.posterior import Posterior, posterior
from app.core.rules import PRESETS, Rules
from app.core.seen import Seen
from app.pages import forms
from app.pages.forms import Form
from app.pages.wording import formats as f

T = TypeVar("T")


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


def _noting(form: Form, read: Callable[[], T]) -> T | None:
    try:
        return read()
    except Invalid as error:
        form.note(error)
        return None


def read_chance(form: Form, name: str, default: str) -> Fraction | None:
    return _noting(form, lambda: form.read(name, numbers.probability, default))


def read_whole(form: Form, name: str, least: int, most: int, default: int) -> int | None:
    return _noting(form, lambda: form.whole(name, least, most, default))


def read_option(form: Form, name: str, *options: str) -> str:
    """Radio buttons cannot show a bad value, so the first is chosen in its place, on screen too."""
    if name not in form.values:
        return options[0]
    try:
        form.values[name] = form.choice(name, *options)
    except Invalid:
        form.values[name] = options[0]
    return form.values[name]


def lab_link(view: str, rules: Rules | None, /, **values: object) -> str:
    return forms.link(f"/lab/{view}", rules, **values)


def preset(name: str) -> Rules:
    return Rules(host=PRESETS[name])


def biased(rules: Rules, bias: Fraction) -> Rules:
    """A fair coin is the classic host, and keeps his name."""
    return rules if bias == numbers.HALF else with_bias(rules, bias)


def after(rules: Rules, *opened: int) -> Posterior:
    """With door 1 picked."""
    return posterior(rules, Seen(1, opened))


def switch_chance(found: Posterior) -> Chance:
    """With door 1 picked, the chance of the last shut door."""
    assert found.seen
    return found.chances[found.seen.shut(found.rules)[-1] - 1]


def switching_wins(chance: Chance | None) -> str:
    if chance and chance.exact == "1":
        return "switching always wins"
    if chance and chance.exact == "0":
        return "switching never wins"
    return f"switching wins {f.chance(chance)} of the time"


def headcount(amount: Fraction) -> str:
    """An expected number of games or people, which is never rounded to nobody."""
    if amount.denominator == 1:
        return f"{amount.numerator:,}"
    if amount < 1:
        return "fewer than 1"
    return f"about {round(amount):,}"
