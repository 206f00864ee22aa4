"""The working behind a posterior: the Bayes table, and the same sum in whole games."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple

from app.core.bayes import whole_cases
from app.core.chance import Chance
from app.core.game import deal, decide
from app.core.game import pick as make_pick
from app.core.observations import first_few, openable
from app.core.posterior import Posterior
from app.core.rules import Doors, Rules
from app.core.seen import Seen, likelihood_of
from app.core.work import spend

_ROUGH_GAMES = 1000
_FEW_DOORS = 4  # each has a row of its own
# A rough count starts from all games only if enough of them look like this one.
_ROUGH_DOORS = 10
_ROUGH_EVIDENCE = Fraction(1, 20)


@dataclass(frozen=True)
class Row:
    """Figures for each one of these doors."""

    doors: Doors
    prior: Chance
    likelihood: Chance
    product: Chance
    posterior: Chance  # before any reshuffle
    factor: Chance | None  # posterior ÷ prior
    placed: int | None  # of the games counted, those with a car here
    alike: int  # and of those, the ones that look like this game
    is_rounded: bool  # whether `alike` is

    @property
    def is_possible(self) -> bool:
        """Even if the chance is too small for a float."""
        return self.posterior.exact != "0"


@dataclass(frozen=True)
class Explanation:
    rows: list[Row]
    relative: bool  # likelihoods and products are given relative to the largest likelihood
    evidence: Chance
    divisor: Chance  # product ÷ divisor = posterior. Unless the likelihoods are relative, it is the evidence
    games: int | None  # None when so few games look like this one that the count starts from those that do
    alike: int
    alike_is_rounded: bool
    rounded: bool  # whether any count is


def relative_likelihoods(found: Posterior) -> list[Chance]:
    parts, _, exact = found.likelihoods
    top, distinct = max(parts), set(parts)
    spend(len(distinct) * (4 + top.bit_length() ** 2 / 200_000))
    chances = {part: Chance.of(Fraction(part, top), exact) for part in distinct}
    return [chances[part] for part in parts]


class _Kind(NamedTuple):
    """What doors must share to share a row."""

    alone: int | None  # a door that has a row to itself
    opened: bool
    weight: int  # in the prior
    part: int  # in proportion to the likelihood


def _group_alike_doors(found: Posterior) -> dict[_Kind, list[int]]:
    rules = found.rules
    seen = found.seen
    opened = set(seen.opened) if seen else set()
    own = {seen.pick, seen.holding} if seen else set()

    groups: dict[_Kind, list[int]] = defaultdict(list)
    for door, weight, part in zip(rules.all_doors, rules.prior_weights, found.likelihoods.parts, strict=True):
        alone = door if rules.doors <= _FEW_DOORS or door in own else None
        groups[_Kind(alone, door in opened, weight, part)].append(door)
    return groups


class _Count(NamedTuple):
    games: int | None
    alike: Fraction
    rounded: bool


def _count_games(found: Posterior, priors: list[Fraction], joints: list[Fraction], shares: list[Fraction]) -> _Count:
    """How many games to picture, so that each count is whole if it can be."""
    exact = found.likelihoods.exact
    evidence = found.evidence
    if exact and (games := whole_cases([*priors, *joints, evidence])):
        if games * evidence == 1:
            games *= 10  # one game cannot be shared out
        return _Count(games, games * evidence, rounded=False)
    if evidence >= _ROUGH_EVIDENCE and found.rules.doors <= _ROUGH_DOORS:
        return _Count(_ROUGH_GAMES, _ROUGH_GAMES * evidence, rounded=True)
    if exact and (alike := whole_cases(shares)):
        return _Count(None, Fraction(alike), rounded=False)
    return _Count(None, Fraction(_ROUGH_GAMES), rounded=True)


def explain(found: Posterior) -> Explanation:
    rules = found.rules
    parts, scale, exact = found.likelihoods
    groups = _group_alike_doors(found)
    total = sum(found.joint)
    spend(len(groups) * (60 + (total.bit_length() + scale.denominator.bit_length()) ** 2 / 50_000))

    priors = [rules.prior_of(doors[0]) for doors in groups.values()]
    joints = [prior * kind.part * scale for prior, kind in zip(priors, groups, strict=True)]
    shares = [Fraction(kind.weight * kind.part * rules.cars, total) for kind in groups]
    count = _count_games(found, priors, joints, shares)

    # The chance of a long run of doors is tiny, and only its ratios matter.
    relative = found.seen is not None and len(found.seen.opened) > 1
    unit = Fraction(1, max(parts)) if relative else scale
    rows = [
        Row(
            doors=tuple(doors),
            prior=Chance.of(prior),
            likelihood=Chance.of(kind.part * unit, exact),
            product=Chance.of(prior * kind.part * unit, exact),
            posterior=Chance.of(share, exact),
            factor=Chance.of(share / prior, exact) if prior else None,
            placed=round(count.games * prior) if count.games else None,
            alike=round(count.alike * share),
            is_rounded=(count.alike * share).denominator > 1,
        )
        for (kind, doors), prior, share in zip(groups.items(), priors, shares, strict=True)
    ]
    return Explanation(
        rows=rows,
        relative=relative,
        evidence=Chance.of(found.evidence, exact),
        divisor=Chance.of(found.evidence * unit / scale, exact),
        games=count.games,
        alike=round(count.alike),
        alike_is_rounded=count.alike.denominator > 1,
        rounded=count.rounded,
    )


@dataclass(frozen=True)
class OddsForm:
    """Prior odds × likelihood ratio = posterior odds, for one door against another."""

    doors: tuple[int, int]
    prior: tuple[int, int]
    likelihood: tuple[int, int]
    posterior: tuple[int, int]


def odds_form(found: Posterior) -> OddsForm | None:
    """The likeliest other door against the door held."""
    if not (seen := found.seen) or seen.spoiled:
        return None
    ranked = sorted(seen.shut(found.rules), key=lambda door: (door != seen.holding, -found.joint[door - 1]))
    own, other = ranked[:2]

    def ratio(values: Sequence[int]) -> tuple[int, int]:
        divisor = math.gcd(values[other - 1], values[own - 1]) or 1
        return values[other - 1] // divisor, values[own - 1] // divisor

    return OddsForm((other, own), ratio(found.rules.prior_weights), ratio(found.likelihoods.parts), ratio(found.joint))


def first_moves(rules: Rules, pick: int, cars: Doors, most: int | None = None) -> dict[int | None, Fraction]:
    """The chance of each door opening first, and under None of no offer, with the cars here."""
    moves: dict[int | None, Fraction] = {
        door: likelihood_of(rules, Seen(pick, (door,), spoiled=door in cars), cars)
        for door in openable(rules, pick)[:most]
    }
    return moves | {None: likelihood_of(rules, Seen(pick, offered=False), cars)}


def example(rules: Rules, pick: int = 1) -> Seen:
    """A game as it typically stands at the last decision, for a player who has stayed so far."""
    rng = Random(1)
    for _ in range(max(1, min(50, 300_000 // (rules.doors * rules.stage_ends[-1])))):
        spend(rules.doors * rules.stage_ends[-1] * 0.3)
        game = make_pick(deal(rules, rng), pick, rng)
        while (seen := game.seen) and not game.ending and not seen.at_last_decision(rules):
            door = seen.holding if seen.holding not in seen.opened else seen.shut(rules)[0]
            game = decide(game, door, len(seen.held) + 1, rng)
        if not game.ending:
            break
    assert game.seen
    return game.seen


@lru_cache(maxsize=64)
def telling_cases(rules: Rules) -> dict[int, Seen]:
    """With three doors, a game for each way that the odds can come out, by the door opened.

    Otherwise one typical game, under 0.
    """
    by_odds: dict[tuple[Fraction, Fraction], Seen] = {}
    if rules.doors == 3:
        posteriors, _ = first_few(rules, pick=1, most=3)
        for each in posteriors:
            assert each.seen
            by_odds.setdefault((each.fractions[0], max(each.fractions)), each.seen)
    return {seen.opened[0]: seen for seen in by_odds.values()} or {0: example(rules)}


Twig = tuple[int | str | None, Fraction, bool]  # the host's move, its chance, and whether it fits what was seen


def game_tree(found: Posterior, every_move: bool) -> list[tuple[Doors, Fraction, list[Twig]]]:
    """For each place of the car: every first move of the host, or just what was seen against all else."""
    rules, seen, (parts, scale, _) = found.rules, found.seen, found.likelihoods
    assert seen
    kinds = [(door,) for door in rules.all_doors] if every_move else [row.doors for row in explain(found).rows]
    tree = []
    for doors in kinds:
        prior, likelihood = rules.prior_of(doors[0]), scale * parts[doors[0] - 1]
        twigs: list[Twig] = [("as seen", likelihood, bool(prior)), ("otherwise", 1 - likelihood, False)]
        if every_move:
            made, moves = seen.opened[0] if seen.opened else None, first_moves(rules, seen.pick, doors)
            twigs = [(move, chance, move == made and bool(prior * likelihood)) for move, chance in moves.items()]
        tree.append((doors, prior, [twig for twig in twigs if twig[1]]))
    return tree
