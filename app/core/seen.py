"""What the player has seen of a game, and its chance by the plain walk through the host's rule."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from app.core.errors import Impossible, Invalid
from app.core.host import door_weights
from app.core.numbers import ZERO
from app.core.rules import Doors, Rules
from app.core.work import spend


@dataclass(frozen=True, slots=True)
class Seen:
    pick: int
    opened: Doors = ()
    held: Doors = ()  # after each decision
    offered: bool = True
    spoiled: bool = False  # the last door opened showed a car

    @property
    def holding(self) -> int:
        return self.held[-1] if self.held else self.pick

    def shut(self, rules: Rules) -> Doors:
        opened = set(self.opened)
        return tuple(door for door in range(1, rules.doors + 1) if door not in opened)

    def openings(self, rules: Rules) -> Iterator[tuple[int, Doors, int]]:
        """For each opened door in turn: the door held at the time, the doors shut before it, and the door."""
        shut, held, stage = list(rules.all_doors), (self.pick, *self.held), 0
        for count, door in enumerate(self.opened):
            stage += count == rules.stage_ends[stage]
            yield held[stage], tuple(shut), door
            shut.remove(door)

    def at_last_decision(self, rules: Rules) -> bool:
        return len(self.opened) == rules.stage_ends[-1] and not self.spoiled


def check_door(rules: Rules, door: int, field: str) -> int:
    if not 1 <= door <= rules.doors:
        raise Invalid(f"There is no door {door}. Use a door from 1 to {rules.doors}.", field)
    return door


def observe(
    rules: Rules, pick: int, opened: Doors = (), held: Doors = (), offered: bool = True, spoiled: bool = False
) -> Seen:
    """Check an outside account of a game. Decisions that it leaves out are taken to be stays."""
    for field, doors in (("pick", (pick,)), ("opened", opened), ("held", held)):
        for door in doors:
            check_door(rules, door, field)
    if len(set(opened)) < len(opened):
        raise Invalid("A door cannot be opened twice. List each once.", "opened")
    if len(opened) > rules.stage_ends[-1]:
        raise Invalid(f"These rules open {rules.stage_ends[-1]} in all, not {len(opened)}.", "opened")
    if opened and not offered:
        raise Invalid("With no offer, no door opens. Leave out the opened doors.", "opened")
    if spoiled and not opened:
        raise Invalid("A spoiled game needs the door that showed the car.", "opened")
    decisions = sum(end <= len(opened) - spoiled for end in rules.stage_ends)
    if len(held) > decisions:
        raise Invalid(f"Give one door for each decision made so far: {decisions}, not {len(held)}.", "held")
    needed = sum(end < len(opened) for end in rules.stage_ends)
    held += (held[-1] if held else pick,) * (needed - len(held))
    seen = Seen(pick, opened, held, offered, spoiled)
    opened_at = {door: index for index, door in enumerate(opened)}
    for stage, (holding, end) in enumerate(zip((pick, *held), rules.stage_ends, strict=False)):
        if opened_at.get(holding, end) < end and not (rules.host.may_open_pick or rules.host.table):
            raise Impossible(f"This host cannot do that: he never opens the door held, {holding}.", "opened")
        if stage < len(held) and opened_at.get(held[stage], end) < end:
            raise Invalid(f"Door {held[stage]} is open at decision {stage + 1}. Hold a shut door.", "held")
    return seen


def placings(rules: Rules) -> Iterator[tuple[Doors, int]]:
    """Every way to place the cars, with its weight."""
    for cars in combinations(rules.all_doors, rules.cars):
        if weight := rules.prior[cars[0] - 1] if rules.prior else 1:
            yield cars, weight


def chance_given(rules: Rules, seen: Seen, cars: Doors, knows: bool) -> Fraction:
    """The chance of what was seen, if the cars were here and the host did or did not know it."""
    spend(6 + len(seen.opened) * (5 + rules.doors / 4))
    offer = rules.host.offers(seen.pick in cars)
    top, bottom = (offer if seen.offered else 1 - offer).as_integer_ratio()
    for held, shut, door in seen.openings(rules):
        weights = door_weights(rules, seen.pick, held, shut, cars, knows)
        if door not in weights or (door in cars) != (seen.spoiled and door == seen.opened[-1]):
            return ZERO
        top, bottom = top * weights[door], bottom * sum(weights.values())
    spend(bottom.bit_length() ** 2 / 200_000)
    return Fraction(top, bottom)


def likelihood_of(rules: Rules, seen: Seen, cars: Doors) -> Fraction:
    return sum((chance * chance_given(rules, seen, cars, knows) for knows, chance in rules.host.minds), ZERO)
