"""Offers to go on with a visitor's unfinished matches."""

from dataclasses import dataclass

from app.pages import urls
from app.pages.wording import matches
from app.play import hosting, mystery
from app.play.hosting import Hosting
from app.play.mystery import Mystery
from app.store.transaction import Transaction


@dataclass(frozen=True)
class Offer:
    action: str
    match: str
    address: str


def hostings(tx: Transaction, owner: str) -> list[Offer]:
    return [_hosting_offer(match) for match in hosting.unfinished(tx, owner)]


def mysteries(tx: Transaction, owner: str) -> list[Offer]:
    return [_mystery_offer(match) for match in mystery.unfinished(tx, owner)]


def of_both_kinds(tx: Transaction, owner: str) -> list[Offer]:
    return hostings(tx, owner) + mysteries(tx, owner)


def _hosting_offer(match: Hosting) -> Offer:
    return Offer(
        action=f"Continue, game {len(match.played) + 1} of {match.length}",
        match=f"Be the host · {matches.MODE_NAMES[match.mode]}",
        address=urls.hosting_match(match.id),
    )


def _mystery_offer(match: Mystery) -> Offer:
    action = f"Continue, game {match.due}"
    if match.is_full:
        action = "Continue, and name him"

    return Offer(
        action=action,
        match=f"The mystery host · {matches.mystery_name(match)}",
        address=urls.mystery_match(match.id, next=1),
    )
