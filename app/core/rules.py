"""The rules of a game and the settings of its host. `spec` builds them from outside input."""

import json
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Any, Literal

from app.core.exact import ONE, ZERO
from app.core.numbers import plain

MAX_DOORS = 1000
MAX_PLAY_DOORS = 100
MAX_TABLE_DOORS = 10

Habit = Literal["even", "lowest", "highest", "max_entropy"]
Weights = tuple[int, ...]
Doors = tuple[int, ...]


@dataclass(frozen=True)
class Host:
    knows: Fraction = ONE
    prefers: Habit | Weights = "even"
    bias: Fraction | None = None
    offers_if_right: Fraction = ONE
    offers_if_wrong: Fraction = ONE
    may_open_pick: bool = False
    table: tuple[tuple[Weights, ...], ...] | None = None

    def offers(self, pick_is_car: bool) -> Fraction:
        return self.offers_if_right if pick_is_car else self.offers_if_wrong

    @property
    def minds(self) -> list[tuple[bool, Fraction]]:
        """Whether he knows where the cars are, with its chance, for each case that can arise."""
        if self.knows == 1:
            return [(True, ONE)]
        if self.knows == 0:
            return [(False, ONE)]
        return [(True, self.knows), (False, 1 - self.knows)]

    @property
    def preset(self) -> str | None:
        return next((name for name, host in PRESETS.items() if host == self), None)


PRESETS = {
    "classic": Host(),
    "fall": Host(knows=ZERO),
    "crawl": Host(prefers="lowest"),
    "hell": Host(offers_if_wrong=ZERO),
    "angel": Host(offers_if_right=ZERO),
    "free": Host(may_open_pick=True),
    "max_entropy": Host(prefers="max_entropy"),
}


@dataclass(frozen=True)
class Rules:
    doors: int = 3
    cars: int = 1
    prior: Weights | None = None
    opens: tuple[int, ...] = (1,)
    reshuffle: bool = False
    host: Host = Host()

    def __hash__(self) -> int:
        return hash(self.text)

    @cached_property
    def document(self) -> dict[str, Any]:
        """The shortest `rules` object that means these rules. It names presets, so it is never stored."""
        document = _changes(self, CLASSIC)
        if "opens" in document and self.stages == 1:
            document["opens"] = self.opens[0]
        return document

    @cached_property
    def text(self) -> str:
        return json.dumps(self.document, separators=(",", ":"))

    @cached_property
    def stage_ends(self) -> tuple[int, ...]:
        """How many doors stand open at each decision."""
        return tuple(accumulate(self.opens))

    @property
    def stages(self) -> int:
        return len(self.opens)

    @property
    def all_doors(self) -> Doors:
        return tuple(range(1, self.doors + 1))

    @property
    def prior_weights(self) -> Weights:
        return self.prior or (1,) * self.doors

    def prior_of(self, door: int) -> Fraction:
        """The chance that this door hides a car, before anything is seen."""
        if self.prior:
            return Fraction(self.prior[door - 1], sum(self.prior))
        return Fraction(self.cars, self.doors)

    @property
    def chooses_evenly(self) -> bool:
        """Whether the host is as likely to open any allowed door as any other."""
        host = self.host
        if host.bias is not None or host.table is not None:
            return False
        if host.prefers == "max_entropy":
            return not self.prior
        return host.prefers == "even"

    @property
    def symmetric(self) -> bool:
        """Whether door numbers are mere labels."""
        return self.chooses_evenly and not self.prior


CLASSIC = Rules()
DIE_ROLL = Rules(prior=(3, 2, 1))


def host_document(host: Host) -> str | dict[str, Any]:
    return host.preset or _changes(host, PRESETS["classic"])


def _changes(settings: Rules | Host, defaults: Rules | Host) -> dict[str, Any]:
    changes = {}
    for field in fields(settings):
        value = getattr(settings, field.name)
        if value != getattr(defaults, field.name):
            changes[field.name] = _as_json(value)
    return changes


def _as_json(value: object) -> object:
    match value:
        case Host():
            return host_document(value)
        case tuple():
            return [_as_json(item) for item in value]
        case Fraction() | int() if not isinstance(value, bool):
            return plain(value)
    return value
