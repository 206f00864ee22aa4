"""The rules in words: a title, and their story in full."""

from fractions import Fraction
from functools import lru_cache

from app.core.host_names import host_name
from app.core.rules import Host, Rules, Weights
from app.pages.wording import formats as f
from app.pages.wording.hosts import HOSTS

__all__ = ["HOSTS", "story", "title"]

_HABITS = {
    "even": "Given a choice, he chooses evenly.",
    "lowest": "He opens the lowest door that he can.",
    "highest": "He opens the highest door that he can.",
    "max_entropy": "He chooses so as to give least away.",
}


def title(rules: Rules) -> str:
    parts = [host_name(rules.host), f"{rules.doors:,} doors"]
    if rules.cars > 1:
        parts.append(f"{rules.cars} cars")
    if rules.stages > 1:
        parts.append(f"{rules.stages} stages")
    elif rules.opens[0] > 1:
        parts.append(f"{rules.opens[0]} opened")
    if rules.prior:
        parts.append(_prior_in_a_title(rules.prior))
    if rules.reshuffle:
        parts.append("reshuffled")
    return " · ".join(parts)


def _prior_in_a_title(prior: Weights) -> str:
    if weights := f.short_weights(prior):
        return f"prior {weights}"
    return "uneven prior"


@lru_cache(maxsize=256)
def story(rules: Rules) -> str:
    host = rules.host
    sentences = _placing(rules)
    never_offers = not host.offers_if_right and not host.offers_if_wrong
    if never_offers:
        sentences.append("You pick a door, and it stands: the host never opens a door or offers a switch.")
        return " ".join(sentences)

    sentences.append(_opening(rules))
    if host.table:
        sentences += _table(host)
    else:
        sentences += _habits(rules)
    sentences += _offers(rules)

    if rules.reshuffle and rules.stages > 1:
        sentences.append("Before your last decision, everything behind the shut doors is shuffled.")
    elif rules.reshuffle:
        sentences.append("Before you decide, everything behind the shut doors is shuffled.")
    return " ".join(sentences)


def _placing(rules: Rules) -> list[str]:
    if rules.cars > 1:
        return [f"There are {rules.doors:,} doors, and {rules.cars} of them hide a car."]

    hidden = f"There are {rules.doors:,} doors, with a car behind one."
    if not rules.prior:
        return [hidden]
    possible = [door for door, weight in enumerate(rules.prior, 1) if weight]
    if len(possible) == 1:
        return [hidden, f"It is always behind door {possible[0]}."]
    if weights := f.short_weights(rules.prior):
        return [hidden, f"The car is placed with odds {weights}."]
    return [hidden, "Some doors are likelier to hide it than others."]


def _opening(rules: Rules) -> str:
    total = rules.stage_ends[-1]
    if rules.stages > 1:
        return f"You pick a door, and the host opens {total} doors in {rules.stages} stages. You decide after each."
    if total > 1:
        return f"You pick a door, and the host opens {total} doors."
    return "You pick a door, and the host opens one."


def _table(host: Host) -> list[str]:
    by_pick = host.table or ()
    may_show_car = any(weights[car] for by_car in by_pick for car, weights in enumerate(by_car))
    may_open_pick = any(weights[pick] for pick, by_car in enumerate(by_pick) for weights in by_car)

    sentences = ["He follows a table that weighs each door, for every pick and place of the car."]
    if may_show_car:
        sentences.append("The table lets him show the car.")
    if may_open_pick:
        sentences.append("It lets him open your own door, and then you must move.")
    return sentences


def _habits(rules: Rules) -> list[str]:
    if rules.cars == 1:
        sentences = [_knowledge_of_the_car(rules.host.knows)]
    else:
        sentences = [_knowledge_of_the_cars(rules.host.knows)]

    sentences.append(_choice(rules.host))
    if rules.host.may_open_pick:
        sentences.append("He may open your own door, and then you must move.")
    return sentences


def _knowledge_of_the_car(knows: Fraction) -> str:
    if knows == 1:
        return "He knows where the car is and shows only goats."
    if knows == 0:
        return "He does not know where the car is, so he may show the car."
    return f"In {f.chance(knows)} of games he knows where the car is; in the rest he opens blind."


def _knowledge_of_the_cars(knows: Fraction) -> str:
    if knows == 1:
        return "He knows where the cars are and shows only goats."
    if knows == 0:
        return "He does not know where the cars are, so he may show a car."
    return f"In {f.chance(knows)} of games he knows where the cars are; in the rest he opens blind."


def _choice(host: Host) -> str:
    if host.bias == 1:
        return "Given a choice, he always opens the lower door."
    if host.bias == 0:
        return "Given a choice, he always opens the higher door."
    if host.bias is not None:
        return f"Given a choice, he opens the lower door with chance {f.chance(host.bias)}."
    if not isinstance(host.prefers, tuple):
        return _HABITS[host.prefers]
    if weights := f.short_weights(host.prefers):
        return f"He chooses among the doors with weights {weights}."
    return "He favours some doors over others."


def _offers(rules: Rules) -> list[str]:
    if_right = rules.host.offers_if_right
    if_wrong = rules.host.offers_if_wrong
    if if_right == if_wrong == 1:
        return ["He always offers a switch."]

    if if_right == if_wrong:
        offer = f"He offers a switch with chance {f.chance(if_right)}."
    elif rules.cars == 1:
        offer = f"If you picked the car, {_offer(if_right)}. If you picked a goat, {_offer(if_wrong)}."
    else:
        offer = f"If you picked a car, {_offer(if_right)}. If you picked a goat, {_offer(if_wrong)}."
    return [offer, "With no offer, no door opens and your pick stands."]


def _offer(chance: Fraction) -> str:
    """A whole clause."""
    if chance == 1:
        return "he always offers a switch"
    if chance == 0:
        return "he never offers a switch"
    return f"he offers a switch with chance {f.chance(chance)}"
