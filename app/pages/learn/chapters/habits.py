"""The odds in one game, against the share of all games won."""

from dataclasses import dataclass
from typing import Any

from app.core.analysis import analyse
from app.core.rules import CLASSIC, Rules
from app.pages import urls
from app.pages.charts.shapes import Bar, Bars
from app.pages.forms import Form
from app.pages.learn.chapter import (
    NO_LINKS,
    Chapter,
    Links,
    after,
    biased,
    preset,
    read_chance,
    switch_chance,
    switching_wins,
)
from app.pages.wording import formats as f
from app.pages.wording import hosts


@dataclass(frozen=True)
class _Motive:
    rules: Rules
    name: str
    habit: str
    this_game: str
    long_run: str


def _motive(host: str) -> _Motive:
    rules = preset(host)
    name, habit = hosts.HOSTS[host]
    return _Motive(
        rules=rules,
        name=name,
        habit=habit,
        this_game=f"Once door 2 opens, {switching_wins(switch_chance(after(rules, 2)))}.",
        long_run=f"Over all games, {switching_wins(analyse(rules).win.switch)}.",
    )


def _bars(rules: Rules) -> Bars:
    bars = []
    for door in (2, 3):
        odds = after(rules, door)
        how_often = f.chance(odds.evidence, room=7)
        bars.append(Bar(f"He opens {door} ({how_often} of games)", switch_chance(odds), "switch"))

    overall = analyse(rules).win.switch
    bars.append(Bar("Over all games", overall, "other"))
    title = f"Whatever his bias, switching wins {f.chance(overall)} of all games"
    return Bars(title, bars, "Chance that switching wins")


def explore(form: Form) -> dict[str, Any]:
    bias = read_chance(form, "bias", "3/4")
    shown = {
        "answer": f.chance(switch_chance(after(preset("crawl"), 3))),
        "motives": [_motive(host) for host in ("crawl", "hell", "angel")],
    }
    if bias is None:
        return shown | {"links": NO_LINKS, "bars": None}

    rules = biased(CLASSIC, bias)
    return shown | {"links": Links(rules, urls.lab_view("strategies", rules=rules, pick=1)), "bars": _bars(rules)}


CHAPTER = Chapter(
    title="Hosts with habits and motives",
    blurb="This game’s odds against the long run.",
    question="What is the chance that switching wins?",
    choices=("1/2", "2/3", "1"),
    explore=explore,
    fields=("bias",),
)
