"""A class's results as figures, one screenful each."""

import json
from dataclasses import dataclass
from functools import lru_cache

from app.classroom import charts
from app.classroom.model import Class
from app.classroom.results import GroupResults, Results, StepResults
from app.core import explanation, observations
from app.core.chance import Chance
from app.core.rules import Rules
from app.core.spec import stored_rules
from app.pages.charts import Bar, Bars, Dots, Figure
from app.pages.classes import beliefs
from app.pages.figures import hosts as host_figures
from app.pages.figures import odds as odds_figures
from app.pages.figures import outcomes
from app.play.tally import Breakdown

_MOST_BARS = 6


@dataclass(frozen=True)
class Panel:
    name: str
    step: int
    figure: Figure


@lru_cache(maxsize=64)
def _why(rules: Rules, prefix: str) -> list[Dots]:
    """With three doors, one picture for each way that the odds can come out. Otherwise a typical game."""
    cases = observations.first_few(rules, 1, 3)[0] if rules.doors == 3 else []
    distinct = {(each.fractions[0], max(each.fractions)): each.seen for each in reversed(cases)}
    pictures = []
    for seen in list(distinct.values())[::-1] or [explanation.example(rules)]:
        working = odds_figures.cached_working(rules, seen)
        dots = working.dots or Dots("", [])
        pictures.append(Dots(prefix + working.verdict, dots.crowds, working.counts, dots.per_row))
    return pictures


def _sightings(results: Breakdown, prefix: str) -> Bars | None:
    most = sorted(
        sorted(results.sightings, key=lambda each: -each.games)[:_MOST_BARS], key=lambda s: (s.pick, s.opened)
    )
    bars = [
        Bar(
            f"Picked {each.pick}, opened {', '.join(map(str, each.opened)) or 'none'}",
            Chance.estimate(each.cars[each.pick - 1], each.games),
            "stay",
            each.posterior[each.pick - 1] if each.posterior else None,
            " · ".join(f"door {door}: {count:,}" for door, count in enumerate(each.cars, 1) if door not in each.opened),
        )
        for each in most
    ]
    own = sum(each.cars[each.pick - 1] for each in results.sightings)
    games = sum(each.games for each in results.sightings)
    title = f"{prefix}The car was behind the first pick in {own:,} of {games:,}"
    note = f"The {_MOST_BARS} commonest cases." * (len(results.sightings) > _MOST_BARS)
    return Bars(title, bars, "Games with the car behind the pick", note, mark="exact posterior") if bars else None


def _group(group: GroupResults) -> dict[str, Figure | None]:
    results, prefix = group.results, f"{group.name}: " if group.name else ""
    shown: dict[str, Figure | None] = {
        "Stay against switch": outcomes.stay_against_switch(results, prefix),
        "Every deal, both ways": outcomes.both_ways(results, prefix) if results.if_stayed.games else None,
        "Plans": outcomes.plans(results, prefix) if results.plans else None,
        "Where the car was": _sightings(results, prefix),
    }
    why = [] if group.rules is None else _why(stored_rules(json.dumps(group.rules)), prefix)
    return shown | {f"Why, in counts{f' ({n})' * (len(why) > 1)}": each for n, each in enumerate(why, 1)}


def _points(gap: float) -> str:
    return f"{gap * 100:+z.0f}".replace("-", "−")


def _side_by_side(step: StepResults) -> Bars | None:
    bars = [outcomes.line_bar(group.name or "", group.results.if_switched, "switch") for group in step.groups]
    gaps = [
        f"{gap.group} against {gap.against}: {_points(gap.difference.value)} points "
        f"(95% interval {_points(low)} to {_points(high)})"
        for gap in step.differences
        for low, high in [gap.difference.interval]
    ]
    note = " ".join([*(f"{gap}." for gap in gaps[1:]), "Every deal that came to a free choice is scored as a switch."])
    return (
        Bars(gaps[0] if gaps else "Groups side by side", bars, "Games that switching wins", note)
        if len(bars) > 1
        else None
    )


def _of_step(found: Results, step: StepResults) -> dict[str, Figure | None]:
    if step.question:
        return beliefs.of_question(found, step, step.question)
    shown: dict[str, Figure | None] = {"Groups side by side": _side_by_side(step)}
    if hosts := step.mystery:
        shown["Who is the host?"] = host_figures.host_belief(hosts.candidates, hosts.posterior, hosts.host)
    for group in step.groups:
        shown |= {f"{group.name}: {name.lower()}" if group.name else name: each for name, each in _group(group).items()}
    return shown


def up_to(found: Results, number: int) -> dict[str, Panel]:
    """Every panel of the steps up to this one. The keys name them in links and in the API."""
    shown = {}
    for step in found.steps[:number]:
        for index, (name, figure) in enumerate(_of_step(found, step).items()):
            if figure:
                shown[f"{step.step}.{index}"] = Panel(name, step.step, figure)
    if found.switching:
        shown["switching"] = Panel("Who switches, game by game", number, outcomes.switching(found.switching))
    return shown


def for_step(found: Results, number: int) -> dict[str, Panel]:
    """What a step is about: its own results or, in a discussion, those since the last one, games first."""
    first = number
    if found.steps[number - 1].kind == "discuss":
        first = 1 + max((step.step for step in found.steps[: max(0, number - 2)] if step.kind == "discuss"), default=0)
    chosen = {key: panel for key, panel in up_to(found, number).items() if panel.step >= first}

    def order(key: str) -> tuple[bool, bool]:
        step = found.steps[chosen[key].step - 1]
        # Where the odds depend on which door opens, that is the lesson.
        cases = step.groups[0].results.sightings if step.groups and not step.mystery else []
        varies = len({each.posterior[each.pick - 1] for each in cases if each.posterior and each.opened}) > 1
        return not step.groups, not (varies and chosen[key].name.lower().endswith("where the car was"))

    return {key: chosen[key] for key in sorted(chosen, key=order)}


def on_screen(found: Results, number: int, chosen: str) -> tuple[str, Panel] | None:
    everything = up_to(found, number) if chosen else {}
    return (chosen, everything[chosen]) if chosen in everything else next(iter(for_step(found, number).items()), None)


def for_phone(klass: Class, results: Results, number: int) -> list[Panel]:
    """In a live class, the projector's chart if it has one. In homework, at most three."""
    wanted = charts.for_phone(klass, results, number)
    drawn = up_to(results, number) if wanted else {}
    return [drawn[chart.key] for chart in wanted if chart.key in drawn]
