"""Coming back to a match: the offer to continue it, and the notice that it has moved on."""

from dataclasses import dataclass

from fastapi import Request

from app.pages import forms, render
from app.play import hosting, mystery
from app.play.hosting import Hosting, Mode
from app.play.mystery import Lineup, Mystery
from app.web.services import database

OVERTAKEN = "That did not count: the match had moved on in another tab. This is where it stands."
MODE_NAMES: dict[Mode, str] = {"practice": "Learn the job", "contest": "The contest", "bits": "Keep a poker face"}
LINEUP_NAMES: dict[Lineup, str] = {
    "three": "One of three hosts",
    "six": "One of six hosts",
    "bias": "A host with a secret habit",
}


@dataclass(frozen=True)
class Offer:
    action: str
    match: str
    address: str


def _hosting_offer(match: Hosting) -> Offer:
    action = f"Continue, game {len(match.played) + 1} of {match.length}"
    return Offer(action, f"Be the host · {MODE_NAMES[match.mode]}", f"/host/{match.id}")


def _mystery_offer(match: Mystery) -> Offer:
    action = "Continue, and name him" if match.is_full else f"Continue, game {match.due}"
    address = forms.link(f"/mystery/{match.id}", next=1)
    return Offer(action, f"The mystery host · {LINEUP_NAMES[match.lineup]}", address)


async def hostings(request: Request) -> list[Offer]:
    owner = render.visitor(request)
    if owner is None:
        return []
    return [_hosting_offer(match) for match in await database(request).read(hosting.unfinished, owner)]


async def mysteries(request: Request) -> list[Offer]:
    owner = render.visitor(request)
    if owner is None:
        return []
    return [_mystery_offer(match) for match in await database(request).read(mystery.unfinished, owner)]
