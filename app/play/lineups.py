"""The hosts that a mystery is drawn from. Whatever draws one stores its candidates, so these lists can change."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from app.core import canonical
from app.core.rules import PRESETS, Host, Rules

LINEUPS = {"three": ("classic", "fall", "crawl"), "six": ("classic", "fall", "crawl", "hell", "angel", "free")}
FOR_A_CLASS = "six"


@dataclass(frozen=True)
class Candidates:
    hosts: tuple[Host, ...]

    @classmethod
    def in_lineup(cls, name: str) -> Self:
        return cls(tuple(PRESETS[preset] for preset in LINEUPS[name]))

    @classmethod
    def from_facts(cls, stored: list[canonical.Facts]) -> Self:
        return cls(tuple(map(canonical.host_from, stored)))

    @property
    def facts(self) -> list[canonical.Facts]:
        return [canonical.facts(host) for host in self.hosts]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(map(name_of, self.hosts))

    @cached_property
    def rules(self) -> list[Rules]:
        return [Rules(host=host) for host in self.hosts]


def name_of(host: Host) -> str:
    assert host.preset, "A host who has ever been a candidate must keep a preset."
    return host.preset
