"""Lists of what a host can show in the first stage."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from app.core.errors import TooMuchWork
from app.core.host import allowed_doors
from app.core.posterior import Posterior, possible
from app.core.rules import Doors, Rules
from app.core.seen import Seen
from app.core.work import allowance, spend

_LISTING_STEPS = 200_000


def openable(rules: Rules, pick: int) -> Doors:
    return rules.all_doors if rules.host.table else tuple(allowed_doors(rules, pick, rules.all_doors))


def in_any_order(rules: Rules, pick: int) -> Iterator[tuple[int, Posterior]]:
    """One goat-only observation of each kind, with how many are like it.

    Right when order tells nothing: the host chooses evenly, or opens one door.
    """
    opens, others = rules.opens[0], tuple(door for door in rules.all_doors if door != pick)
    orders = math.factorial(opens)
    if rules.symmetric:
        kinds = [(math.comb(len(others), opens), others[:opens])]
        if rules.host.may_open_pick:
            kinds.append((math.comb(len(others), opens - 1), (pick, *others[: opens - 1])))
    else:
        doors = openable(rules, pick)
        spend(min(math.comb(len(doors), opens), 10**9) * (60 + rules.doors * 8))
        kinds = [(1, opened) for opened in combinations(doors, opens)]
    for count, opened in kinds:
        if found := possible(rules, Seen(pick, opened)):
            yield count * orders, found


def first_few(rules: Rules, pick: int, most: int) -> tuple[list[Posterior], bool]:
    """Goat-only runs of doors that can happen, lowest first, and whether there may be more."""
    found: list[Posterior] = []
    stack: list[Doors] = [()]
    with suppress(TooMuchWork), allowance(_LISTING_STEPS, TooMuchWork("")):
        while stack and len(found) < most:
            opened = stack[-1]
            each = possible(rules, Seen(pick, opened))
            stack.pop()
            if each and len(opened) == rules.opens[0]:
                found.append(each)
            elif each:
                stack += [(*opened, door) for door in reversed(openable(rules, pick)) if door not in opened]
    return found, bool(stack)
