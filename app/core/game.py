"""One game, move by move. Every function returns a new game; chance comes from the generator passed in."""

import hashlib
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Literal

from app.core.errors import Invalid, OutOfTurn
from app.core.host import door_weights
from app.core.rules import Doors, Rules
from app.core.seen import Seen, check_door

State = Literal["picking", "deciding", "finished"]
Ending = Literal["decided", "no_offer", "spoiled"]
Choice = Literal["stay", "switch", "forced"]


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    placed: Doors  # the first placing, which the proof covers
    cars: Doors  # differs from it only after a reshuffle
    knows: bool
    salt: str
    seen: Seen | None = None
    switch_door: int | None = None  # where a switch went, or would have gone, at the last decision

    @property
    def ending(self) -> Ending | None:
        seen = self.seen
        if seen is None:
            return None
        if not seen.offered:
            return "no_offer"
        return "spoiled" if seen.spoiled else "decided" if len(seen.held) == self.rules.stages else None

    @property
    def state(self) -> State:
        return "picking" if self.seen is None else "finished" if self.ending else "deciding"

    @property
    def won(self) -> bool:
        return self.seen is not None and self.ending in ("decided", "no_offer") and self.seen.holding in self.cars

    @property
    def plan(self) -> tuple[Choice, ...]:
        """What each decision was. A move off an opened door is forced, not a switch."""
        if (seen := self.seen) is None:
            return ()
        moves = zip((seen.pick, *seen.held), seen.held, self.rules.stage_ends, strict=False)
        return tuple(
            "stay" if new == old else "forced" if old in seen.opened[:end] else "switch" for old, new, end in moves
        )

    @property
    def outcome(self) -> str | None:
        """The last decision, or the ending of a game that never got that far."""
        return self.plan[-1] if self.ending == "decided" else self.ending

    @property
    def stay_door(self) -> int | None:
        """The door held going into the last decision, if the player was free to keep it."""
        return (self.seen.pick, *self.seen.held)[-2] if self.seen and self.switch_door else None

    @property
    def proof(self) -> str:
        return f"cars={','.join(map(str, self.placed))};salt={self.salt}"

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.proof.encode()).hexdigest()


def draw(weights: Mapping[int, int], rng: Random) -> int:
    """In whole numbers, so that the chances played are exactly the chances stated."""
    totals = list(accumulate(weights.values()))
    return list(weights)[bisect_right(totals, rng.randrange(totals[-1])) if len(totals) > 1 else 0]


def happens(chance: Fraction, rng: Random) -> bool:
    return bool(chance) if chance.denominator == 1 else rng.randrange(chance.denominator) < chance.numerator


def deal(rules: Rules, rng: Random) -> Game:
    if rules.prior:
        cars: Doors = (draw(dict(enumerate(rules.prior, 1)), rng),)
    else:
        cars = tuple(sorted(rng.sample(rules.all_doors, rules.cars)))
    return Game(rules, cars, cars, happens(rules.host.knows, rng), f"{rng.getrandbits(128):032x}")


def pick(game: Game, door: int, rng: Random) -> Game:
    check_door(game.rules, door, "door")
    if game.seen:
        if game.seen.pick == door:
            return game
        if game.ending:
            raise OutOfTurn("This game is over. Start a new one.")
        raise OutOfTurn(f"Door {game.seen.pick} is already picked. Make a decision, or start a new game.")
    if not happens(game.rules.host.offers(door in game.cars), rng):
        return replace(game, seen=Seen(door, offered=False))
    return _open_doors(game, Seen(door), rng)


def decide(game: Game, door: int, stage: int | None, rng: Random) -> Game:
    rules, seen = game.rules, game.seen
    check_door(rules, door, "door")
    if stage is None and rules.stages > 1:
        raise Invalid(f"This game has {rules.stages} stages. Say which one the decision is for, from 1.", "stage")
    if (stage := stage or 1) > rules.stages:
        raise Invalid(f"There is no stage {stage}. This game has {rules.stages}.", "stage")
    if seen is None:
        raise OutOfTurn("No door is picked yet. Pick one first.")
    if stage <= len(seen.held):
        if seen.held[stage - 1] == door:
            return game
        raise OutOfTurn(f"That decision is already made, for door {seen.held[stage - 1]}.")
    if game.ending:
        raise OutOfTurn("This game is over. Start a new one.")
    if stage > len(seen.held) + 1:
        raise OutOfTurn(f"The game is at stage {len(seen.held) + 1}. Decide that one first.")
    if door in seen.opened:
        raise Invalid(f"Door {door} is open. Choose a shut door.", "door")
    decided = Seen(seen.pick, seen.opened, (*seen.held, door))
    if stage < rules.stages:
        return _open_doors(game, decided, rng)
    return replace(game, seen=decided, switch_door=_switch_door(rules, seen, door, rng))


def _switch_door(rules: Rules, seen: Seen, door: int, rng: Random) -> int | None:
    if seen.holding in seen.opened:
        return None
    return door if door != seen.holding else rng.choice([other for other in seen.shut(rules) if other != door])


def _open_doors(game: Game, seen: Seen, rng: Random) -> Game:
    rules, shut, opened = game.rules, list(seen.shut(game.rules)), list(seen.opened)
    for _ in range(rules.opens[len(seen.held)]):
        door = draw(door_weights(rules, seen.pick, seen.holding, tuple(shut), game.cars, game.knows), rng)
        opened.append(door)
        shut.remove(door)
        if door in game.cars:
            break
    seen = Seen(seen.pick, tuple(opened), seen.held, spoiled=opened[-1] in game.cars)
    reshuffled = rules.reshuffle and seen.at_last_decision(rules)
    return replace(game, seen=seen, cars=tuple(sorted(rng.sample(shut, rules.cars))) if reshuffled else game.cars)
