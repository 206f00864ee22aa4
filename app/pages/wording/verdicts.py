"""Sentences about a posterior: which door is best, and the same sum told in whole games."""

from app.core.chance import Chance
from app.core.explanation import Explanation, Row
from app.core.posterior import Posterior
from app.core.rules import Rules
from app.core.seen import Seen
from app.pages.wording import formats as f

_MOST_PLACES = 4
_MOST_DOORS_NAMED = 6


def the_car(rules: Rules) -> str:
    return "the car" if rules.cars == 1 else "a car"


def row_doors(row: Row) -> str:
    if len(row.doors) == 1:
        return f.doors(row.doors)
    return f"each of {f.which_doors(row.doors)}"


def evidence(rules: Rules, seen: Seen) -> str:
    """What the host did, to follow "he"."""
    if not seen.offered:
        return "makes no offer"
    if not seen.opened:
        return "makes an offer"
    if len(seen.opened) == 1:
        shown = the_car(rules) if seen.spoiled else "a goat"
        return f"opens door {seen.opened[0]} and shows {shown}"

    opened = f.doors(seen.opened)
    if len(seen.opened) > _MOST_DOORS_NAMED:
        opened = f"these {opened}"
    if seen.spoiled:
        return f"opens {opened} in that order and shows {the_car(rules)} behind the last"
    return f"opens {opened} in that order and shows only goats"


def in_counts(found: Posterior, told: Explanation) -> str:
    rows = _rows_to_tell(found, told)
    places = _places(found.rules, rows)
    if found.seen is None:
        sentences = [f"Of {told.alike:,} games like yours, {places}."]
    else:
        sentences = [_games_like_this(found.rules, found.seen, told), f"Of those, {places}."]

    has_more = any(row.is_possible and row not in rows for row in told.rows)
    if has_more and found.rules.cars == 1:
        sentences.append("Any others have it behind another door.")
    elif has_more:
        sentences.append("Other doors can hide a car too.")
    if found.reshuffled:
        sentences.append("Then everything behind the shut doors is shuffled, which leaves them all alike.")
    return " ".join(sentences)


def _rows_to_tell(found: Posterior, told: Explanation) -> list[Row]:
    """The player's own door while it is shut, however unlikely, and then the likeliest."""
    seen = found.seen

    def is_own(row: Row) -> bool:
        return seen is not None and seen.holding in row.doors and seen.holding not in seen.opened

    rows = [row for row in told.rows if row.is_possible or is_own(row)]
    rows.sort(key=lambda row: (not is_own(row), -row.posterior.value))
    return sorted(rows[:_MOST_PLACES], key=lambda row: row.doors)


def _games_like_this(rules: Rules, seen: Seen, told: Explanation) -> str:
    deed = evidence(rules, seen)
    if not told.games:
        return f"Take {told.alike:,} games like yours, which all go this way: he {deed}."

    moves = "the same moves" if seen.held else f"door {seen.pick} picked"
    alike = f"about {told.alike:,}" if told.alike_is_rounded else f"{told.alike:,}"
    return f"Of {told.games:,} games like yours, with {moves}, {alike} go this way: he {deed}."


def _how_many(row: Row) -> str:
    if not row.is_possible:
        return "none"
    if not row.alike:
        return "fewer than 1"
    if row.is_rounded:
        return f"about {row.alike:,}"
    return f"{row.alike:,}"


def _places(rules: Rules, rows: list[Row]) -> str:
    first, *others = rows
    verb = "have" if first.alike > 1 else "has"
    places = [f"{_how_many(first)} {verb} {the_car(rules)} behind {row_doors(first)}"]
    places += [f"{_how_many(row)} behind {row_doors(row)}" for row in others]
    if not others:
        return places[0]
    if len(others) == 1:
        return ", and ".join(places)
    # After a comma, a count could be read as one more door.
    return f"{'; '.join(places[:-1])}; and {places[-1]}"


def verdict(found: Posterior) -> str:
    """The best door, or in an earlier stage the likeliest, which need not be the best to hold."""
    rules = found.rules
    seen = found.seen
    if seen and seen.spoiled:
        return "The game is spoiled: there is nothing left to decide."
    if seen and not seen.offered:
        return _without_an_offer(rules, seen.pick, found.chances[seen.pick - 1])

    top = found.chances[found.likeliest[0] - 1]
    if len(found.likeliest) == rules.doors:
        return f"Every door has the same chance: {f.chance(top)}."
    if seen is None:
        return _likeliest(found, top)
    if len(found.likeliest) == rules.doors - len(seen.opened):
        return f"Every shut door has the same chance: {f.chance(top)}."
    if seen.at_last_decision(rules):
        return _best_move(found, seen, top)
    if rules.reshuffle:
        return f"{_likeliest(found, top)} The shuffle still to come will leave the shut doors alike."
    if top.exact == "1":
        return _likeliest(found, top)
    return f"{_likeliest(found, top)} With more to come, the likeliest door need not be the best one to hold."


def _without_an_offer(rules: Rules, pick: int, chance: Chance) -> str:
    if chance.exact == "1":
        return f"With no offer, door {pick} is sure to hide {the_car(rules)}."
    if chance.exact == "0":
        return f"With no offer, door {pick} is sure to hide a goat."
    return f"With no offer, door {pick} hides {the_car(rules)} with chance {f.chance(chance)}."


def _likeliest(found: Posterior, top: Chance) -> str:
    doors = f.sentence(f.which_doors(found.likeliest))
    is_one = len(found.likeliest) == 1
    if top.exact == "1" and is_one:
        return f"{doors} is sure to hide {the_car(found.rules)}."
    if top.exact == "1":
        return f"{doors} are each sure to hide a car."
    if is_one:
        return f"{doors} is the likeliest for now, at {f.chance(top)}."
    return f"{doors} are the likeliest for now, at {f.chance(top)} each."


def _best_move(found: Posterior, seen: Seen, top: Chance) -> str:
    best = found.likeliest
    wins = "is sure to win" if top.exact == "1" else f"wins {f.chance(top)} of the time"
    if best == (seen.holding,):
        return f"Staying with door {seen.holding} is best: it {wins}."
    if seen.holding in best:
        return f"Staying ties for best: each of {f.which_doors(best)} {wins}."

    move = "Moving" if seen.holding in seen.opened else "Switching"
    if len(best) == 1:
        return f"{move} to door {best[0]} is best: it {wins}."
    if len(best) > _MOST_DOORS_NAMED:
        return f"{move} to any of {f.which_doors(best)} is best: each {wins}."
    return f"{move} to {f.doors(best, 'or')} is best: each {wins}."
