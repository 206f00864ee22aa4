"""The controls with which the lab is told what was seen: a stage to press, and fields to type in."""

from dataclasses import dataclass

from app.core.rules import MAX_PLAY_DOORS, Host
from app.pages.forms import Form
from app.pages.game import stage
from app.pages.game.stage import Stage
from app.pages.lab.observation import ENDINGS, Expected, Observed

_FEW_PRESSES = 2
_TAGS: dict[Expected, str] = {"pick": "Pick", "open": "Open", "hold": "Hold"}
_QUESTIONS: dict[Expected, str] = {
    "pick": "Which door is picked?",
    "open": "Which door do I open?",
    "hold": "Which door is held now?",
}


@dataclass(frozen=True)
class Controls:
    stage: Stage | None
    notes: list[str]
    asks_for_held: bool
    endings: dict[str, str]  # to choose from, if there is a choice
    may_get_no_offer: bool = False
    has_many_to_open: bool = False


def controls(form: Form, observed: Observed | None) -> Controls:
    """`observed` is None when the form was refused. A field that holds a value is always there to be mended."""
    has_held = bool(form.get("held"))
    endings = ENDINGS if form.get("ending") else {}
    if observed is None:
        return Controls(None, [], has_held, endings)

    rules = observed.odds.rules
    possible_endings = _endings_of(rules.host)
    if len(possible_endings) > 1:
        endings = possible_endings

    seen = observed.seen
    may_get_no_offer = False
    has_many_to_open = False
    if seen and observed.expects == "open":
        may_get_no_offer = not seen.opened and "no_offer" in possible_endings
        has_many_to_open = rules.opens[len(seen.held)] > _FEW_PRESSES

    return Controls(
        stage=_stage(observed) if rules.doors <= MAX_PLAY_DOORS else None,
        notes=_notes(observed),
        asks_for_held=has_held or rules.stages > 1,
        endings=endings,
        may_get_no_offer=may_get_no_offer,
        has_many_to_open=has_many_to_open,
    )


def _endings_of(host: Host) -> dict[str, str]:
    """Those that he can bring about."""
    endings = dict(ENDINGS)
    if host.offers_if_right == host.offers_if_wrong == 1:
        del endings["no_offer"]
    if host.knows == 1 and not host.table:
        del endings["spoiled"]
    return endings


def _notes(observed: Observed) -> list[str]:
    notes = list(observed.notes)
    doors = observed.odds.rules.doors
    if doors <= MAX_PLAY_DOORS:
        return notes

    notes.append(f"The stage draws up to {MAX_PLAY_DOORS} doors. With {doors:,}, type what was seen.")
    if observed.objection:
        notes.append(observed.objection)
    return notes


def _stage(observed: Observed) -> Stage:
    expects = observed.expects
    doors = stage.doors(observed.odds.rules, observed.seen, observed.odds.chances)
    for door in doors:
        if not door.enabled:
            continue
        if door.held:
            door.mark("Held", "stay")
        elif expects:
            door.mark(_TAGS[expects], "go")

    if expects is None:
        return Stage(doors, "Press any shut door to start again.", "Those are the odds.", objection=observed.objection)
    return Stage(doors, _QUESTIONS[expects], "", objection=observed.objection)
