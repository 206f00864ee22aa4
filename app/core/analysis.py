"""What each strategy wins over all games: exact where that fits, otherwise an estimate or a reason."""

import math
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from app.core import closed_forms, observations
from app.core.chance import Chance
from app.core.errors import TooMuchWork
from app.core.numbers import ZERO
from app.core.posterior import entropy, possible
from app.core.rules import Rules, Weights
from app.core.seen import Seen
from app.core.simulation import games_that_fit, simulate
from app.core.strategy import STAY, SWITCH, Plan, Strategy, pick_weights
from app.core.walk import Outcome, Walk, mix
from app.core.work import REQUEST_STEPS, affordable, allowance, spend

ALWAYS_EXACT_DOORS = 6
TOO_COSTLY = "An exact answer would cost too much. Use fewer doors or stages. Up to 6 doors are always exact."


@dataclass(frozen=True)
class Wins:
    stay: Chance | None
    switch: Chance | None
    best: Chance | None
    plan: Chance | None = None


@dataclass(frozen=True)
class Analysis:
    """`win` is over all games. `win_given_decision` counts only games with an offer and no car shown."""

    win: Wins
    win_given_offer: Wins
    win_given_decision: Wins
    no_offer: Chance
    spoiled: Chance | None  # under the plan if there is one, otherwise for a player who stays
    spoiled_by_strategy: Wins
    prior_entropy_bits: float | None
    conditional_entropy_bits: float | None
    mutual_information_bits: float | None
    notes: dict[str, str]  # why a figure is an estimate or null


@dataclass(frozen=True)
class _Figures:
    win: Chance | None = None
    given_offer: Chance | None = None
    given_decision: Chance | None = None
    spoiled: Chance | None = None
    entropy_bits: float | None = None
    note: str | None = None


def analyse(
    rules: Rules, pick: int | Weights | None = 1, plan: Strategy | None = None, steps: float | None = None
) -> Analysis:
    """`steps` bounds the work, for an answer that is only one figure among many."""
    steps = steps or REQUEST_STEPS * (100 if rules.doors <= ALWAYS_EXACT_DOORS else 1)
    picks = pick_weights(rules, pick)
    plans = {"stay": STAY.plan(rules), "switch": SWITCH.plan(rules), "best": None}
    if plan:
        plans["plan"] = plan.plan(rules, "plan")
    figures = {each: _figures(rules, picks, each, steps / (6 if each else 3)) for each in dict.fromkeys(plans.values())}
    found = {name: figures[each] for name, each in plans.items()}
    notes = {name: each.note for name, each in found.items() if each.note}
    before = entropy(rules.prior_weights) if rules.cars == 1 else None
    after = found["best"].entropy_bits if rules.cars == rules.stages == 1 else None
    if after is None:
        notes["conditional_entropy_bits"] = TOO_COSTLY if rules.cars == rules.stages == 1 else "For one car, one stage."
    return Analysis(
        win=Wins(**{name: each.win for name, each in found.items()}),
        win_given_offer=Wins(**{name: each.given_offer for name, each in found.items()}),
        win_given_decision=Wins(**{name: each.given_decision for name, each in found.items()}),
        no_offer=Chance.of(_no_offer(rules, picks)[0]),
        spoiled=found["plan" if plan else "stay"].spoiled,
        spoiled_by_strategy=Wins(**{name: each.spoiled for name, each in found.items()}),
        prior_entropy_bits=before,
        conditional_entropy_bits=after,
        mutual_information_bits=None if before is None or after is None or rules.reshuffle else max(0, before - after),
        notes=notes,
    )


def exact_win(rules: Rules, picks: dict[int, int], plan: Plan | None, steps: float) -> Chance | None:
    return (_exact(rules, picks, plan, steps) or _Figures()).win


def win_when_deciding(rules: Rules, plan: Plan | None, steps: float) -> Chance | None:
    """Given an offer and no car shown, with the pick made at random."""
    return _figures(rules, pick_weights(rules, None), plan, steps).given_decision


def wins_by_first_door(rules: Rules, picks: dict[int, int], plan: Plan | None, steps: float) -> dict[int, Chance]:
    """The chance of a win given the first door opened. Empty if it would cost too much."""
    opens, wins = defaultdict[int, Fraction](Fraction), defaultdict[int, Fraction](Fraction)
    try:
        with allowance(steps, TooMuchWork(TOO_COSTLY)):
            walk = Walk(rules, plan)
            for pick, weight in picks.items():
                for door, chance, part in walk.by_first_door(pick):
                    opens[door] += weight * chance
                    wins[door] += weight * part.win
    except TooMuchWork:
        return {}
    return {door: Chance.of(wins[door] / chance) for door, chance in opens.items()}


def _figures(rules: Rules, picks: dict[int, int], plan: Plan | None, steps: float) -> _Figures:
    if found := _exact(rules, picks, plan, steps):
        return found
    if plan is None or (games := min(10**6, games_that_fit(rules, picks, plan, affordable(steps) / 2))) < 100:
        return _Figures(note=TOO_COSTLY)
    run = simulate(rules, picks, plan, games, seed=0)
    wins, offers = sum(door.wins for door in run.by_first_opened), games - run.no_offer
    return _Figures(
        Chance.estimate(run.wins, games),
        Chance.estimate(wins, offers) if offers else None,
        Chance.estimate(wins, offers - run.spoiled) if offers > run.spoiled else None,
        Chance.estimate(run.spoiled, games),
        note=f"Estimated from {games:,} simulated games. {TOO_COSTLY}",
    )


def _exact(rules: Rules, picks: dict[int, int], plan: Plan | None, steps: float) -> _Figures | None:
    always = rules.symmetric and (plan or rules.stages == 1)
    try:
        with allowance(math.inf if always else steps, TooMuchWork(TOO_COSTLY)):
            win, spoiled, bits = outcome(rules, picks, plan)
            if plan is None and rules.cars == rules.stages == 1:
                bits += _doubt_without_offer(rules, picks)
    except TooMuchWork:
        return None
    no_offer, unoffered_win = _no_offer(rules, picks)
    offer = 1 - no_offer
    return _Figures(
        Chance.of(win + unoffered_win),
        Chance.of(win / offer) if offer else None,
        Chance.of(win / (offer - spoiled)) if offer > spoiled else None,
        Chance.of(spoiled),
        bits,
    )


def outcome(rules: Rules, picks: dict[int, int], plan: Plan | None) -> Outcome:
    """By the cheapest method that is right for these rules. Games with no offer add nothing."""
    if plan and closed_forms.chain_applies(rules):
        return closed_forms.chain(rules, _pick_is_car(rules, picks), plan)
    if rules.symmetric:
        picks = {1: 1}
    if plan is None and rules.stages == 1 and rules.chooses_evenly:
        each = [(weight, _best_in_one_stage(rules, pick)) for pick, weight in picks.items()]
    else:
        walk = Walk(rules, plan)
        each = [(weight, walk.outcome(pick)) for pick, weight in picks.items()]
    return mix(each, sum(picks.values()))


def _best_in_one_stage(rules: Rules, pick: int) -> Outcome:
    win, decided, bits = ZERO, ZERO, 0.0
    for count, found in observations.in_any_order(rules, pick):
        chance = count * found.evidence
        decided += chance
        win += chance * Fraction(max(found.weights) * rules.cars, sum(found.weights))
        bits += float(chance) * (found.entropy_bits or 0)
    return Outcome(win, 1 - _no_offer(rules, {pick: 1})[0] - decided, bits)


def _pick_is_car(rules: Rules, picks: dict[int, int]) -> Fraction:
    prior = rules.prior_weights
    hits = sum(weight * prior[pick - 1] for pick, weight in picks.items())
    return Fraction(hits * rules.cars, sum(picks.values()) * sum(prior))


def _no_offer(rules: Rules, picks: dict[int, int]) -> tuple[Fraction, Fraction]:
    """The chance of no offer, and of no offer with the car already in hand."""
    right = _pick_is_car(rules, picks)
    win = right * (1 - rules.host.offers_if_right)
    return win + (1 - right) * (1 - rules.host.offers_if_wrong), win


def _doubt_without_offer(rules: Rules, picks: dict[int, int]) -> float:
    if rules.host.offers_if_right == rules.host.offers_if_wrong == 1:
        return 0.0
    picks, bits = picks if rules.prior else {1: 1}, 0.0
    for pick, weight in picks.items():
        spend(rules.doors * 2)
        if found := possible(rules, Seen(pick, offered=False)):
            bits += weight / sum(picks.values()) * float(found.evidence) * (found.entropy_bits or 0)
    return bits
