"""Telling the lab what was seen, by pressing doors or by typing."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from app.core import explanation
from app.core.errors import Invalid, TooMuchWork
from app.core.fields import door_list
from app.core.posterior import Posterior, posterior
from app.core.rules import MAX_DOORS, MAX_PLAY_DOORS, Doors, Rules
from app.core.seen import Seen, observe
from app.pages.forms import Form
from app.pages.game import stage
from app.pages.game.stage import Stage
from app.pages.lab import first_pick

Expected = Literal["pick", "open", "hold"]

EVIDENCE_FIELDS = ("opened", "held", "ending")
FIELDS = ("pick", *EVIDENCE_FIELDS)
ENDINGS = {"": "Only goats were shown", "no_offer": "No offer came", "spoiled": "The last door showed a car"}
_QUESTIONS = {
    "pick": "Which door is picked?",
    "open": "Which door do I open?",
    "hold": "Which door is held now?",
    None: "Press any shut door to start again.",
}
_FEW_PRESSES = 2
_SHORTEST_RUN = 4
_MOST_RUNS = 20  # that a typed list may hold


class Misfit(Invalid):
    """What was seen cannot be, with these rules and this pick."""


@dataclass(frozen=True)
class Observed:
    seen: Seen | None
    found: Posterior
    stage: Stage | None
    expects: Expected | None  # what the next press means
    notes: tuple[str, ...] = ()

    @property
    def endings(self) -> dict[str, str]:
        """Those that this host can bring about."""
        host = self.found.rules.host
        endings = dict(ENDINGS)
        if host.offers_if_right == host.offers_if_wrong == 1:
            del endings["no_offer"]
        if host.knows == 1 and not host.table:
            del endings["spoiled"]
        return endings

    @property
    def may_get_no_offer(self) -> bool:
        return bool(self.seen and self.expects == "open" and not self.seen.opened and "no_offer" in self.endings)

    @property
    def has_many_to_open(self) -> bool:
        if not self.seen or self.expects != "open":
            return False
        return self.found.rules.opens[len(self.seen.held)] > _FEW_PRESSES


def observed(rules: Rules, form: Form) -> Observed:
    """Apply the press in the form, and write the result back into it. A press that cannot be is undone."""
    action = form.values.pop("action", "")
    door = _take_door(form)
    _forget(form, action)

    before, found = _read(rules, form)
    seen = before
    objection = None
    after = _act(rules, before, door, action)
    if after and after != before:
        try:
            seen, found = _checked(rules, after)
        except TooMuchWork:
            raise
        except Invalid as error:
            objection = error.message
    if seen and seen != before:
        _write(form, seen, keep_pick=before is not None and before.pick == seen.pick)

    expects = _expects(rules, seen)
    notes = first_pick.read(rules, form).one_door_notes
    if rules.doors <= MAX_PLAY_DOORS:
        return Observed(seen, found, _stage(seen, found, expects, objection), expects, tuple(notes))

    notes.append(f"The stage draws up to {MAX_PLAY_DOORS} doors. With {rules.doors:,}, type what was seen.")
    if objection:
        notes.append(objection)
    return Observed(seen, found, None, expects, tuple(notes))


def _take_door(form: Form) -> int | None:
    pressed = Form({"door": form.values.pop("door", "")})
    if not pressed.get("door"):
        return None
    return pressed.whole("door", 1, MAX_DOORS)


def _forget(form: Form, action: str) -> None:
    forgotten = {"reset": FIELDS, "clear": EVIDENCE_FIELDS}
    for name in forgotten.get(action, ()):
        form.values.pop(name, None)


def _read(rules: Rules, form: Form) -> tuple[Seen | None, Posterior]:
    if not form.has_any(FIELDS):
        return None, posterior(rules, None)

    pick = first_pick.read(rules, form).door
    ending = form.choice("ending", *ENDINGS)
    opened = _read_doors(rules, form, "opened")
    held = _read_doors(rules, form, "held")
    try:
        return _checked(rules, Seen(pick, opened, held, ending != "no_offer", ending == "spoiled"))
    except TooMuchWork:
        raise
    except Invalid as error:
        raise Misfit(error.message, error.field) from None


def _read_doors(rules: Rules, form: Form, name: str) -> Doors:
    try:
        return door_list(form.get(name))
    except ValueError:
        raise Invalid(f"List doors from 1 to {rules.doors:,}, with spaces between them.", name) from None


def _checked(rules: Rules, told: Seen) -> tuple[Seen, Posterior]:
    seen = observe(rules, told.pick, told.opened, told.held, told.offered, told.spoiled)
    if seen.offered and not seen.opened:
        # A pick alone tells nothing, since it is not yet known whether an offer comes.
        return seen, posterior(rules, None)
    return seen, posterior(rules, seen)


def _write(form: Form, seen: Seen, keep_pick: bool) -> None:
    """A pick given as weights is kept as typed, for the views that use them."""
    if not keep_pick or not form.get("pick"):
        form.values["pick"] = str(seen.pick)
    form.values["opened"] = _as_typed(seen.opened)
    form.values["held"] = _as_typed(seen.held)
    form.values["ending"] = _ending(seen)


def _as_typed(doors: Doors) -> str:
    """Long runs are shortened, so that the largest games keep a short address."""
    runs = [[door for _, door in run] for _, run in groupby(enumerate(doors), lambda each: each[1] - each[0])]
    if len(runs) > _MOST_RUNS:
        return " ".join(map(str, doors))
    return " ".join(map(_run_as_typed, runs))


def _run_as_typed(run: list[int]) -> str:
    if len(run) < _SHORTEST_RUN:
        return " ".join(map(str, run))
    return f"{run[0]}-{run[-1]}"


def _ending(seen: Seen) -> str:
    if not seen.offered:
        return "no_offer"
    if seen.spoiled:
        return "spoiled"
    return ""


def _expects(rules: Rules, seen: Seen | None) -> Expected | None:
    if seen is None:
        return "pick"
    if not seen.offered or seen.spoiled or seen.at_last_decision(rules):
        return None
    if len(seen.opened) == rules.stage_ends[len(seen.held)]:
        return "hold"
    return "open"


def _act(rules: Rules, seen: Seen | None, door: int | None, action: str) -> Seen | None:
    if door:
        return _press(rules, seen, door)
    if action == "example":
        return explanation.example(rules, seen.pick if seen else 1)
    if seen is None:
        return None
    if action == "no_offer":
        return Seen(seen.pick, offered=False)
    if action == "fill" and _expects(rules, seen) == "open":
        more = [each for each in seen.shut(rules) if each != seen.holding]
        return replace(seen, opened=(*seen.opened, *more)[: rules.stage_ends[len(seen.held)]])
    return seen


def _press(rules: Rules, seen: Seen | None, door: int) -> Seen:
    expects = _expects(rules, seen)
    if seen is None or expects is None:
        return Seen(door)
    if expects == "hold":
        return replace(seen, held=(*seen.held, door))
    return replace(seen, opened=(*seen.opened, door))


def _stage(seen: Seen | None, found: Posterior, expects: Expected | None, objection: str | None) -> Stage:
    doors = stage.doors(found.rules, seen, found.chances)
    for door in doors:
        if not door.enabled:
            continue
        if seen and door.number == seen.holding:
            door.tag = "Held"
            door.tone = "stay"
        elif expects:
            door.tag = expects.title()
            door.tone = "go"

    says = "" if expects else "Those are the odds."
    return Stage(doors, _QUESTIONS[expects], says, objection=objection)
