"""Telling the lab what was seen, by pressing doors or by typing."""

from dataclasses import dataclass, replace

from app.core.errors import Invalid, TooMuchWork
from app.core.fields import door_list
from app.core.posterior import Posterior, posterior
from app.core.rules import MAX_DOORS, MAX_PLAY_DOORS, Rules
from app.core.seen import Seen, observe
from app.pages import stage
from app.pages.forms import Form
from app.pages.stage import Stage

FIELDS = ("pick", "opened", "held", "ending")


@dataclass(frozen=True)
class Observed:
    seen: Seen | None
    found: Posterior
    stage: Stage | None
    expects: str | None  # what the next press means


def _read(rules: Rules, form: Form) -> Seen | None:
    if not form.get("pick") and not form.get("opened") and not form.get("ending"):
        return None
    ending = form.choice("ending", "", "no_offer", "spoiled")
    opened, held = form.read("opened", door_list), form.read("held", door_list)
    return observe(rules, form.whole("pick", 1, MAX_DOORS, 1), opened, held, ending != "no_offer", ending == "spoiled")


def _expects(rules: Rules, seen: Seen | None) -> str | None:
    if seen is None:
        return "pick"
    if not seen.offered or seen.spoiled or seen.at_last_decision(rules):
        return None
    return "hold" if len(seen.opened) == rules.stage_ends[len(seen.held)] else "open"


def _act(rules: Rules, seen: Seen | None, door: int | None, action: str) -> Seen | None:
    expects = _expects(rules, seen)
    if action == "reset" or (seen is None and door is None):
        return None
    if seen is None or (door and expects is None):
        return Seen(door or 1)
    if door:
        return (
            replace(seen, held=(*seen.held, door)) if expects == "hold" else replace(seen, opened=(*seen.opened, door))
        )
    if action == "fill" and expects == "open":
        more = [each for each in seen.shut(rules) if each != seen.holding]
        return replace(seen, opened=(*seen.opened, *more)[: rules.stage_ends[len(seen.held)]])
    return Seen(seen.pick, offered=False) if action == "no_offer" else seen


def observed(rules: Rules, form: Form, start: Seen | None = None) -> Observed:
    """Apply the press in the form, and write the result back into it. A press that cannot be is undone."""
    action, door = form.values.pop("action", ""), form.whole("door", 1, MAX_DOORS) if form.get("door") else None
    form.values.pop("door", None)
    before = None if action == "reset" else _read(rules, form) or start
    after, objection = _act(rules, before, door, action), None
    try:
        seen = after and observe(rules, after.pick, after.opened, after.held, after.offered, after.spoiled)
        found = _odds(rules, seen)
    except Invalid as error:
        if after == before or isinstance(error, TooMuchWork):
            raise
        seen, found, objection = before, _odds(rules, before), error.message
    if seen != before or action or start:
        ending = "" if not seen else "no_offer" if not seen.offered else "spoiled" * seen.spoiled
        lists = [" ".join(map(str, doors)) for doors in ((seen.pick,), seen.opened, seen.held)] if seen else [""] * 3
        form.values |= dict(zip(FIELDS, [*lists, ending], strict=True))
    expects = _expects(rules, seen)
    shown = _stage(seen, found, expects, objection) if rules.doors <= MAX_PLAY_DOORS else None
    return Observed(seen, found, shown, expects)


def _odds(rules: Rules, seen: Seen | None) -> Posterior:
    """A pick alone tells nothing, since it is not yet known whether an offer comes."""
    return posterior(rules, seen if seen and (seen.opened or not seen.offered) else None)


def _stage(seen: Seen | None, found: Posterior, expects: str | None, objection: str | None) -> Stage:
    doors = stage.doors(found.rules, seen, found.chances)
    for door in doors:
        if door.enabled and seen and door.number == seen.holding:
            door.tag, door.tone = "Held", "stay"
        elif door.enabled and expects:
            door.tag, door.tone = expects.title(), "go"
    headline = {
        "pick": "Which door is picked?",
        "open": "Which door do I open?",
        "hold": "Which door is held now?",
        None: "Press any shut door to start again.",
    }[expects]
    return Stage(doors, headline, objection or ("" if expects else "Those are the odds."))
