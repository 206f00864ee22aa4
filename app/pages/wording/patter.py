"""What the host says on the stage."""

from typing import NamedTuple

from app.core.game import Game
from app.core.rules import Rules
from app.core.seen import Seen
from app.pages.wording import formats as f
from app.pages.wording import words


class Patter(NamedTuple):
    headline: str
    says: str


def welcome(rules: Rules) -> Patter:
    if rules.cars == 1:
        return Patter("Pick a door.", "One hides a car; the rest, goats.")
    return Patter("Pick a door.", f"{rules.cars} of them hide a car; the rest, goats.")


def offer(rules: Rules, seen: Seen) -> Patter:
    return Patter(_question(rules, seen), _what_he_did(rules, seen))


def _question(rules: Rules, seen: Seen) -> str:
    if seen.holding in seen.opened:
        return "That was your door. Choose another."
    others = _other_doors(rules, seen)
    if len(others) == 1:
        return f"Stay with {seen.holding}, or switch to {others[0]}?"
    return f"Stay with {seen.holding}, or switch?"


def _what_he_did(rules: Rules, seen: Seen) -> str:
    decisions = len(seen.held)
    latest = seen.opened[-rules.opens[decisions] :]
    sentences = []
    if rules.stages > 1:
        sentences.append(f"Stage {decisions + 1} of {rules.stages}.")
    if len(latest) == 1:
        sentences.append(f"I opened door {latest[0]}: a goat.")
    else:
        sentences.append(f"I opened {f.doors(latest)}: all goats.")
    if rules.reshuffle and seen.at_last_decision(rules):
        sentences.append("Then I shuffled the rest.")
    return " ".join(sentences)


def result(game: Game, seen: Seen) -> Patter:
    the_car = words.the_car(game.rules)
    if seen.spoiled:
        says = f"I opened door {seen.opened[-1]} and showed {the_car}. Nobody wins it."
        return Patter("Oops. This game is spoiled.", says)
    headline = f"You win {the_car}!" if game.won else "You get a goat."
    return Patter(headline, _how_it_went(game, seen))


def _how_it_went(game: Game, seen: Seen) -> str:
    own = seen.holding
    if not seen.offered:
        return f"No offer this time, so your pick of door {own} stands."
    if game.outcome == "forced":
        return f"You had to move, and took door {own}."
    if game.outcome == "switch":
        return f"You switched to door {own}. Staying would have won {_prize(game, game.stay_door)}."

    others = _other_doors(game.rules, seen)
    lucky = sum(door in game.cars for door in others)
    if lucky in (0, len(others)):
        return f"You stayed with door {own}. Switching would have won {_prize(game, others[0])}."
    return f"You stayed with door {own}. Switching would have won with {lucky} of the {len(others)} other doors."


def _other_doors(rules: Rules, seen: Seen) -> list[int]:
    return [door for door in seen.shut(rules) if door != seen.holding]


def _prize(game: Game, door: int | None) -> str:
    return words.the_car(game.rules) if door in game.cars else "a goat"
