"""For each door, the chance of what was seen given a car behind it, without visiting every placing.

Shut doors that the host weighed alike at every step are interchangeable, so it is enough to count
how many cars fall in each such kind. The plain walk in `seen` is the reference for all of this.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from app.core.host import allowed_doors, taste
from app.core.numbers import ONE, ZERO, on_common_denominator
from app.core.rules import Doors, Rules
from app.core.seen import Seen, likelihood_of
from app.core.work import spend

# Fractions this long are far past what is ever shown, and cost quadratic time. They are rounded to 28 digits.
EXACT_BITS = 4000

Shares = list[tuple[Sequence[int], Fraction]]  # doors, and the summed likelihood of the placings with a car in one


class Likelihoods(NamedTuple):
    """Door d has the likelihood `scale` × `parts[d − 1]`."""

    parts: list[int]
    scale: Fraction
    exact: bool = True


class _Trail(NamedTuple):
    """The host's steps, as they would have gone with no car to avoid."""

    rows: list[list[int]]  # for each step, the weight of each door that was in the running
    totals: list[int]
    passed_over: set[int]  # doors he likes better than one he opened: only a car explains that
    chance: Fraction


class _TooLong(Exception):
    pass


def likelihoods(rules: Rules, seen: Seen) -> Likelihoods:
    if rules.host.table:
        parts, common = on_common_denominator(likelihood_of(rules, seen, (car,)) for car in rules.all_doors)
        return Likelihoods(parts, Fraction(1, common))
    trail = _trail(rules, seen)
    try:
        return _combine(rules, seen, trail, exact=True)
    except _TooLong:
        return _combine(rules, seen, trail, exact=False)


def _trail(rules: Rules, seen: Seen) -> _Trail:
    spend(30 + rules.doors * (1 + len(seen.opened) * (0.3 if rules.chooses_evenly else 1)))
    rows, totals, passed_over, top = [], [], set(), 1
    for held, shut, opened in seen.openings(rules):
        ranks, weights = taste(rules, seen.pick, len(shut))
        row, rank = [0] * rules.doors, ranks[opened - 1]
        for door in allowed_doors(rules, held, shut):
            if ranks[door - 1] == rank:
                row[door - 1] = weights[door - 1]
            elif ranks[door - 1] < rank:
                passed_over.add(door)
        rows.append(row)
        totals.append(sum(row) or 1)
        top *= row[opened - 1]
    bottom = math.prod(totals)
    spend(bottom.bit_length() ** 2 / 200_000)
    return _Trail(rows, totals, passed_over, Fraction(top, bottom))


def _combine(rules: Rules, seen: Seen, trail: _Trail, exact: bool) -> Likelihoods:
    shares: Shares = []
    shut = set(seen.shut(rules))
    for knows, chance in rules.host.minds if trail.chance else ():
        if knows and not seen.spoiled and trail.passed_over <= shut:
            if rules.cars > 1 and rules.chooses_evenly:
                found = _even_host(rules, seen, trail, shut)
            else:
                found = _by_kind(rules, seen, trail, shut - trail.passed_over, trail.passed_over, exact)
        elif not knows and not trail.passed_over:
            blind = _Trail([], [], set(), ONE)
            found = _by_kind(rules, seen, blind, shut, set(seen.opened[-1:] if seen.spoiled else ()), exact)
        else:
            continue
        shares += [(doors, share if chance is ONE else share * chance) for doors, share in found]
    tops, common = on_common_denominator(share for _, share in shares)
    parts = [0] * rules.doors
    for (doors, _), top in zip(shares, tops, strict=True):
        for door in doors:
            parts[door - 1] += top
    return Likelihoods(parts, trail.chance / (common * math.comb(rules.doors - 1, rules.cars - 1)), exact)


def _offer(rules: Rules, seen: Seen, pick_is_car: bool) -> Fraction:
    offer = rules.host.offers(pick_is_car)
    return offer if seen.offered else 1 - offer


def _by_kind(rules: Rules, seen: Seen, trail: _Trail, free: set[int], certain: set[int], exact: bool) -> Shares:
    """`certain` doors hide a car, and the other cars are somewhere among the `free` ones."""
    columns = list(zip(*trail.rows, strict=True)) or [()] * rules.doors
    grouped = defaultdict(list)
    for door in free:
        grouped[door == seen.pick, columns[door - 1]].append(door)
    kinds, cars = list(grouped.values()), rules.cars - len(certain)
    sizes = [len(kind) for kind in kinds]
    spend(_cost(sizes, cars, len(trail.rows)))
    left = [total - sum(row[door - 1] for door in certain) for total, row in zip(trail.totals, trail.rows, strict=True)]
    shares, everything, common = [ZERO] * len(kinds), ZERO, 1
    for spread in _spreads(sizes, cars):
        rest = left
        for kind, count in spread:
            rest = [total - count * weight for total, weight in zip(rest, columns[kinds[kind][0] - 1], strict=True)]
        pick_is_car = seen.pick in certain or any(kinds[kind][0] == seen.pick for kind, _ in spread)
        term = _ratio(trail.totals, rest, exact) * _offer(rules, seen, pick_is_car)
        if exact and (common := math.lcm(common, term.denominator)).bit_length() > EXACT_BITS:
            raise _TooLong
        ways = math.prod(math.comb(sizes[kind], count) for kind, count in spread)
        if certain:
            everything += term * ways
        for kind, count in spread:
            shares[kind] += term * (ways * count // sizes[kind])
    return [*zip(kinds, shares, strict=True), (tuple(certain), everything)]


def _ratio(totals: list[int], rests: list[int], exact: bool) -> Fraction:
    """How much likelier his choices become when the cars take some doors out of the running."""
    if not exact:
        return Fraction(math.prod(Decimal(total) / rest for total, rest in zip(totals, rests, strict=True)))
    top = bottom = 1
    for total, rest in zip(totals, rests, strict=True):
        top, bottom = top * total, bottom * rest
        if bottom.bit_length() > EXACT_BITS:
            top, bottom = Fraction(top, bottom).as_integer_ratio()
            if bottom.bit_length() > EXACT_BITS * 3 // 4:
                raise _TooLong
    return Fraction(top, bottom)


def _spreads(sizes: list[int], cars: int) -> Iterator[tuple[tuple[int, int], ...]]:
    """Every way to share the cars among kinds of these sizes, as (kind, cars in it) pairs."""
    room = [0] * (len(sizes) + 1)
    for kind in reversed(range(len(sizes))):
        room[kind] = room[kind + 1] + sizes[kind]
    stack: list[tuple[int, int, tuple[tuple[int, int], ...]]] = [(0, cars, ())] if cars >= 0 else []
    while stack:
        start, left, spread = stack.pop()
        if not left:
            yield spread
            continue
        for kind in range(start, len(sizes)):
            for count in range(max(1, left - room[kind + 1]), min(left, sizes[kind]) + 1):
                stack.append((kind + 1, left - count, (*spread, (kind, count))))


def _cost(sizes: list[int], cars: int, steps: int) -> float:
    if cars <= 1:
        return len(sizes) * (15 + 1.5 * steps)
    spend(len(sizes) * cars / 4)
    ways = [1] + [0] * cars
    for size in sizes:
        running, before = 0, ways[:]
        for count in range(cars + 1):
            running += before[count] - (before[count - size - 1] if count > size else 0)
            ways[count] = min(running, 10**12)
    depth = min(cars, len(sizes))
    return ways[cars] * (15 + 1.5 * steps + depth * (6 + steps / 8 + len(sizes) / 10))


def worst_cost(rules: Rules) -> float:
    """The most that a posterior can cost at any point of a game."""
    if rules.cars == 1 or not rules.host.knows or not isinstance(rules.host.prefers, tuple):
        return 0
    kinds = [*Counter(rules.host.prefers).values(), *[1] * rules.stages]
    apart = [_cost([1] * (rules.doors - opened), rules.cars, opened) for opened in rules.stage_ends]
    return min(max(apart), _cost(kinds, rules.cars, rules.stage_ends[-1]))


def _even_host(rules: Rules, seen: Seen, trail: _Trail, shut: set[int]) -> Shares:
    """With an even host only the doors once held matter, each by a factor of its own.

    So the sum over placings is a coefficient of the product of (goat factor + car factor × x).
    """
    cars, base = rules.cars, ONE
    factors: dict[int, Fraction] = defaultdict(lambda: ONE)
    for (held, _, _), row, total in zip(seen.openings(rules), trail.rows, trail.totals, strict=True):
        base *= Fraction(total, total - cars)
        if not row[held - 1]:
            factors[held] *= Fraction(total - cars, total - cars + 1)
    special = sorted(shut & {seen.pick, *factors})
    ordinary = sorted(shut.difference(special))
    kinds: list[Doors] = [*((door,) for door in special), *([tuple(ordinary)] if ordinary else [])]
    spend(len(kinds) * cars * (3 + len(seen.opened) / 40))
    pairs = []
    for door, *_ in kinds:
        goat, car = (_offer(rules, seen, is_car) if door == seen.pick else ONE for is_car in (False, True))
        pair, common = on_common_denominator([goat, car * factors[door]])
        pairs.append(pair)
        base /= common
    if seen.pick not in shut:
        base *= _offer(rules, seen, False)
    before = _products([1] + [0] * (cars - 1), pairs)
    after = _products([math.comb(max(len(ordinary) - 1, 0), count) for count in range(cars)], pairs[::-1])[::-1]
    return [
        (kind, base * car * sum(a * b for a, b in zip(before[index], reversed(after[index + 1]), strict=True)))
        for index, (kind, (_, car)) in enumerate(zip(kinds, pairs, strict=True))
    ]


def _products(polynomial: list[int], pairs: list[list[int]]) -> list[list[int]]:
    products = [polynomial]
    for goat, car in pairs:
        last = products[-1]
        products.append([goat * same + car * lower for same, lower in zip(last, [0, *last], strict=False)])
    return products
