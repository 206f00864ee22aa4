"""Hosts who do not steer, against whom fifty-fifty is right."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from app.core import closed_forms
from app.core.chance import Chance
from app.core.exact import ZERO
from app.core.rules import CLASSIC, PRESETS, Host, Rules
from app.pages import urls
from app.pages.charts.shapes import Crowd, Dots
from app.pages.forms import Form
from app.pages.learn.chapter import (
    NO_LINKS,
    Chapter,
    Links,
    after,
    headcount,
    preset,
    read_chance,
    switch_chance,
    switching_wins,
)
from app.pages.wording import formats as f

_GAMES = 300


@dataclass(frozen=True)
class _Variant:
    rules: Rules
    switch_wins: Chance


def _variant(rules: Rules) -> _Variant:
    opened = range(2, 2 + rules.opens[0])
    return _Variant(rules, switch_chance(after(rules, *opened)))


def _host_name(knows: Fraction) -> str:
    if knows == 0:
        return "The blind host"
    if knows == 1:
        return "A host who always knows"
    return f"A host who knows {f.chance(knows)} of the time"


def _endings(name: str, rules: Rules) -> Dots:
    """How many games each choice would win, and how many never come to a choice."""
    never_stay = (ZERO,)
    outcome = closed_forms.chain(rules, rules.prior_of(1), never_stay)
    switch = _GAMES * outcome.win
    spoiled = _GAMES * outcome.spoiled
    stay = _GAMES - switch - spoiled

    crowds = [
        Crowd("Staying wins", round(stay), round(stay), "stay", headcount(stay)),
        Crowd("Switching wins", round(switch), round(switch), "switch", headcount(switch)),
        Crowd("Spoiled", _GAMES - round(stay) - round(switch), 0, "other", headcount(spoiled)),
    ]
    given_a_goat = Chance.of(switch / (switch + stay))
    return Dots(f"{name}: given a goat, {switching_wins(given_a_goat)}", crowds, f"Of {_GAMES} games.")


def explore(form: Form) -> dict[str, Any]:
    knows = read_chance(form, "knows", "0")
    shown = {
        "answer": f.chance(switch_chance(after(preset("fall"), 3))),
        "games": _GAMES,
        "knowing": _endings("The knowing host", CLASSIC),
        "always_knows": knows == 1,
        "free": _variant(preset("free")),
        "reshuffle": _variant(Rules(reshuffle=True)),
        "deal": _variant(Rules(doors=26, opens=(24,), host=PRESETS["fall"])),
    }
    if knows is None:
        return shown | {"links": NO_LINKS, "second": None}

    rules = Rules(host=Host(knows=knows))
    links = Links(rules, urls.lab_view("strategies", rules=rules))
    return shown | {"links": links, "second": _endings(_host_name(knows), rules)}


CHAPTER = Chapter(
    title="It matters what the host knows",
    blurb="The games in which fifty-fifty is right.",
    question="What is the chance that switching wins?",
    choices=("1/3", "1/2", "2/3"),
    explore=explore,
    fields=("knows",),
)
