"""Sentences about rules and posteriors, generated for the rules in force."""

from fractions import Fraction
from functools import lru_cache

from app.core.explanation import Explanation, Row
from app.core.posterior import Posterior
from app.core.rules import Host, Rules
from app.core.seen import Seen
from app.pages import formats as f

HOSTS = {
    "classic": ("Classic host", "Knows where the car is, shows a goat and always offers a switch."),
    "fall": ("Blind host", "Has no idea where the car is, and may show it by accident."),
    "crawl": ("Lazy host", "Knows, and always opens the lowest door that he can."),
    "hell": ("Host from hell", "Offers a switch only when you already hold the car."),
    "angel": ("Angel", "Offers a switch only when you hold a goat."),
    "free": ("Free hand", "Knows, and may open any goat’s door, even yours."),
    "max_entropy": ("Poker face", "Chooses so as to give least away, however the car was placed."),
}
SUSPECTS = {
    "classic": "Classic: knows, always offers",
    "fall": "Blind: opens at random",
    "crawl": "Lazy: opens the lowest goat",
    "hell": "Hell: offers if you are right",
    "angel": "Angel: offers if you are wrong",
    "free": "Free hand: may open yours",
}
HOST_NAMES = {preset: name for preset, (name, _) in HOSTS.items()}
_HABITS = {
    "lowest": "He opens the lowest door that he can.",
    "highest": "He opens the highest door that he can.",
    "max_entropy": "He chooses so as to give least away.",
}


def host_name(host: Host) -> str:
    return HOSTS[host.preset][0] if host.preset else "Custom host"


def _weights(weights: tuple[int, ...]) -> str:
    text = " : ".join(map(str, weights))
    return text if len(text) <= 40 else "set for each door"


def title(rules: Rules) -> str:
    parts = [host_name(rules.host), f"{rules.doors:,} doors"]
    parts += [f.count(rules.cars, "car")] * (rules.cars > 1)
    parts += [f"{rules.stages} stages" if rules.stages > 1 else f"{rules.opens[0]} opened"] * (rules.opens != (1,))
    parts += [f"prior {_weights(rules.prior)}"] if rules.prior else []
    return " · ".join(parts + ["reshuffled"] * rules.reshuffle)


def the_car(rules: Rules) -> str:
    return "the car" if rules.cars == 1 else "a car"


@lru_cache(maxsize=256)
def story(rules: Rules) -> str:
    """The rules in full."""
    cars = "a car behind one" if rules.cars == 1 else f"cars behind {rules.cars}"
    hidden = f"There are {rules.doors:,} doors, with {cars}."
    placed = f"The car is placed with odds {_weights(rules.prior)}." if rules.prior else ""
    opens = f"{rules.opens[0] if rules.opens[0] > 1 else 'one'}"
    if rules.stages > 1:
        opens = f"{rules.stage_ends[-1]} in {rules.stages} stages, with a decision after each"
    moves = f"You pick a door, and the host opens {opens}."
    shuffled = "Before your last decision, everything behind the shut doors is shuffled." * rules.reshuffle
    return " ".join(part for part in (hidden, placed, moves, *_host(rules), shuffled) if part)


def _host(rules: Rules) -> list[str]:
    host, where = rules.host, "where the car is" if rules.cars == 1 else "where the cars are"
    if host.table:
        told = ["He follows a table that weighs each door, for every pick and place of the car."]
    elif host.knows in (0, 1):
        told = [
            f"He knows {where} and shows only goats."
            if host.knows
            else f"He does not know {where}, so he may show {the_car(rules)}."
        ]
    else:
        told = [f"In {f.chance(host.knows)} of games he knows {where}; in the rest he opens blind."]
    if host.bias is not None:
        told.append(f"Given a choice, he opens the lower door with chance {f.chance(host.bias)}.")
    elif isinstance(host.prefers, tuple):
        told.append(f"He chooses among the doors with weights {_weights(host.prefers)}.")
    elif not host.table:
        told.append(_HABITS.get(host.prefers, "Given a choice, he chooses evenly."))
    told += ["He may open your own door, and then you must move."] * host.may_open_pick
    right, wrong = _how_often(host.offers_if_right), _how_often(host.offers_if_wrong)
    if right == wrong:
        return [*told, f"He {right} offers a switch." if " " not in right else f"He offers a switch {right}."]
    return [*told, f"He offers a switch {right} if you picked {the_car(rules)}, and {wrong} if you picked a goat."]


def _how_often(chance: Fraction) -> str:
    return "always" if chance == 1 else f"with chance {f.chance(chance)}" if chance else "never"


def evidence(rules: Rules, seen: Seen) -> str:
    """What the host did, to follow "he"."""
    if not seen.offered:
        return "makes no offer"
    if not seen.opened:
        return "makes an offer"
    these = f.doors(seen.opened) if len(seen.opened) <= 6 else f"these {len(seen.opened)} doors"
    shows = the_car(rules) if seen.spoiled else "a goat" if len(seen.opened) == 1 else "only goats"
    return f"opens {these}{' in that order' * (len(seen.opened) > 1)} and shows {shows}"


def row_doors(row: Row) -> str:
    return f.doors(row.doors) if len(row.doors) == 1 else f"each of {f.doors(row.doors)}"


def in_counts(found: Posterior, told: Explanation) -> str:
    rules, seen, about = found.rules, found.seen, "about " * told.rounded
    rows = sorted((row for row in told.rows if row.posterior.value), key=lambda row: -row.posterior.value)
    places: list[str] = []
    for row in sorted(rows[:4], key=lambda row: row.doors):
        games = f"{about}{row.alike:,}" if row.alike else "fewer than 1"
        verb = "" if places else f" {'have' if row.alike > 1 else 'has'} {the_car(rules)}"
        places.append(f"{games}{verb} behind {row_doors(row)}")
    places[1:] = [*places[1:-1], f"and {places[-1]}"] if len(places) > 1 else []
    cars = f"{', '.join(places)}{', among others' * (len(rows) > 4)}."
    if seen is None:
        return f"Of {told.alike:,} games like yours, {cars}"
    if told.games:
        moves = "the same moves" if seen.held else f"door {seen.pick} picked"
        start = f"Of {told.games:,} games like yours, with {moves}, {about}{told.alike:,} go this way"
    else:
        start = f"Take {told.alike:,} games like yours, which all go this way"
    shuffled = " Then everything behind the shut doors is shuffled, so they are all alike again." * found.reshuffled
    return f"{start}: he {evidence(rules, seen)}. Of those, {cars}{shuffled}"


def verdict(found: Posterior) -> str:
    """The best door, or in an earlier stage the likeliest, which need not be the best to hold."""
    rules, seen, best = found.rules, found.seen, found.likeliest
    odds = f.chance(found.chances[best[0] - 1])
    if seen and seen.spoiled:
        return "The game is spoiled: there is nothing left to decide."
    if seen and not seen.offered:
        return f"With no offer, door {seen.pick} has a chance of {f.chance(found.chances[seen.pick - 1])}."
    if len(best) == rules.doors - len(seen.opened if seen else ()):
        return f"Every {'shut ' * bool(seen and seen.opened)}door has the same chance: {odds}."
    names = f.doors(best, "or")
    if not seen or not seen.at_last_decision(rules):
        caution = " With more to come, the likeliest door need not be the best one to hold." * bool(seen)
        return f"The likeliest for now is {names}, at {odds}.{caution}"
    wins = "is sure to win" if odds == "1" else f"wins {odds}"
    if best == (seen.holding,):
        return f"Staying with {names} is best: it {wins}."
    if seen.holding in best:
        return f"Staying ties for best: {names} {wins}."
    return f"{'Moving' if seen.holding in seen.opened else 'Switching'} to {names} is best: it {wins}."
