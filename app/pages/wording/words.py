"""Sentences about hosts and rules, generated for the rules in force."""

from fractions import Fraction
from functools import lru_cache

from app.core import host_names
from app.core.host_names import host_name as host_name
from app.core.rules import Host, Rules, Weights
from app.pages.wording import formats as f
from app.pages.wording.verdicts import row_doors as row_doors
from app.pages.wording.verdicts import the_car as the_car
from app.pages.wording.verdicts import verdict as verdict

_ABOUT = {
    "classic": "Knows, shows a goat and always offers a switch. Given a choice, he flips a coin.",
    "fall": "Has no idea where the car is, and may show it by accident. Papers call him Monty Fall.",
    "crawl": "Knows, and always opens the lowest door that he can. Papers call him Monty Crawl.",
    "hell": "Offers a switch only when you already hold the car.",
    "angel": "Offers a switch only when you hold a goat.",
    "free": "Knows, and may open any goat’s door, even yours.",
    "max_entropy": "Chooses so as to give least away. Papers call him the maximum-entropy host.",
}
HOST_NAMES = host_names.NAMES
CUSTOM_HOST = host_names.CUSTOM
HOSTS = {preset: (HOST_NAMES[preset], about) for preset, about in _ABOUT.items()}
_TELLS = {
    "classic": "knows, always offers",
    "fall": "opens at random",
    "crawl": "opens the lowest goat",
    "hell": "offers if you are right",
    "angel": "offers if you are wrong",
    "free": "may open yours",
}
SUSPECTS = {preset: f"{HOST_NAMES[preset]}: {tell}" for preset, tell in _TELLS.items()}
_HABITS = {
    "even": "Given a choice, he chooses evenly.",
    "lowest": "He opens the lowest door that he can.",
    "highest": "He opens the highest door that he can.",
    "max_entropy": "He chooses so as to give least away.",
}
_LONGEST_WEIGHTS = 40  # characters


def _short_weights(weights: Weights) -> str | None:
    text = " : ".join(map(str, weights))
    return text if len(text) <= _LONGEST_WEIGHTS else None


def title(rules: Rules) -> str:
    parts = [host_name(rules.host), f"{rules.doors:,} doors"]
    if rules.cars > 1:
        parts.append(f"{rules.cars} cars")
    if rules.stages > 1:
        parts.append(f"{rules.stages} stages")
    elif rules.opens[0] > 1:
        parts.append(f"{rules.opens[0]} opened")
    if rules.prior:
        weights = _short_weights(rules.prior)
        parts.append(f"prior {weights}" if weights else "uneven prior")
    if rules.reshuffle:
        parts.append("reshuffled")
    return " · ".join(parts)


@lru_cache(maxsize=256)
def story(rules: Rules) -> str:
    """The rules in full."""
    host = rules.host
    sentences = _placing(rules)
    if not host.offers_if_right and not host.offers_if_wrong:
        sentences.append("You pick a door, and it stands: the host never opens a door or offers a switch.")
        return " ".join(sentences)

    sentences.append(_opening(rules))
    sentences += _table(host) if host.table else _habits(rules)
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
    if weights := _short_weights(rules.prior):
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
    rows = [(pick, car, row) for pick, rows in enumerate(host.table or ()) for car, row in enumerate(rows)]
    sentences = ["He follows a table that weighs each door, for every pick and place of the car."]
    if any(row[car] for _, car, row in rows):
        sentences.append("The table lets him show the car.")
    if any(row[pick] for pick, _, row in rows):
        sentences.append("It lets him open your own door, and then you must move.")
    return sentences


def _habits(rules: Rules) -> list[str]:
    sentences = [_knowledge(rules), _choice(rules.host)]
    if rules.host.may_open_pick:
        sentences.append("He may open your own door, and then you must move.")
    return sentences


def _knowledge(rules: Rules) -> str:
    knows = rules.host.knows
    where = "where the car is" if rules.cars == 1 else "where the cars are"
    if knows == 1:
        return f"He knows {where} and shows only goats."
    if knows == 0:
        return f"He does not know {where}, so he may show {the_car(rules)}."
    return f"In {f.chance(knows)} of games he knows {where}; in the rest he opens blind."


def _choice(host: Host) -> str:
    if host.bias == 1:
        return "Given a choice, he always opens the lower door."
    if host.bias == 0:
        return "Given a choice, he always opens the higher door."
    if host.bias is not None:
        return f"Given a choice, he opens the lower door with chance {f.chance(host.bias)}."
    if not isinstance(host.prefers, tuple):
        return _HABITS[host.prefers]
    if weights := _short_weights(host.prefers):
        return f"He chooses among the doors with weights {weights}."
    return "He favours some doors over others."


def _offers(rules: Rules) -> list[str]:
    right = rules.host.offers_if_right
    wrong = rules.host.offers_if_wrong
    if right == wrong == 1:
        return ["He always offers a switch."]

    if right == wrong:
        offer = f"He offers a switch with chance {f.chance(right)}."
    else:
        offer = f"If you picked {the_car(rules)}, {_offer(right)}. If you picked a goat, {_offer(wrong)}."
    return [offer, "With no offer, no door opens and your pick stands."]


def _offer(chance: Fraction) -> str:
    if chance == 1:
        return "he always offers a switch"
    if chance == 0:
        return "he never offers a switch"
    return f"he offers a switch with chance {f.chance(chance)}"
