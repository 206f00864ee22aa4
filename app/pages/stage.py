"""The stage: what each door shows and what the host says. Every page with doors builds one of these."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from app.core.chance import Chance
from app.core.game import Game
from app.core.rules import Rules
from app.core.seen import Seen
from app.pages import formats as f
from app.pages import words

_ROOMY_DOORS, _FEW_LEFT = 36, 3


@dataclass(slots=True)
class Door:
    number: int
    looks: str = ""  # CSS classes
    shows: str | None = None
    tag: str = ""
    tone: str = ""
    about: str = ""  # for a screen reader
    enabled: bool = True
    odds: str = ""
    width: str = ""
    remark: str = ""

    @property
    def label(self) -> str:
        return f"Door {self.number} {self.tag}{f', {self.about}' if self.about else ''}".strip()


@dataclass
class Stage:
    doors: list[Door]
    headline: str
    says: str
    turn: str = ""  # changes with each move, and starts with "reveal" when doors have just opened
    fields: dict[str, object] = field(default_factory=dict)

    @property
    def size(self) -> str:
        if (doors := len(self.doors)) <= 10:
            return "few" if doors <= 3 else "some"
        return (
            "many"
            + " roomy" * (doors <= _ROOMY_DOORS)
            + " sparse" * (sum("out" not in d.looks for d in self.doors) <= _FEW_LEFT)
        )

    @property
    def rows(self) -> list[tuple[object, ...]]:
        """Tuples, because a template unpacks them far faster than it looks up attributes."""
        return [
            (d.number, d.looks, d.shows, d.tag, d.tone, d.label, d.enabled, d.odds, d.width, d.remark)
            for d in self.doors
        ]


def doors(rules: Rules, seen: Seen | None, chances: Sequence[Chance] | None, remark: str = "likeliest") -> list[Door]:
    """The doors as the player knows them: those the host opened are open, and the rest show nothing."""
    found = [Door(number) for number in rules.all_doors]
    if seen:
        found[seen.holding - 1].looks = "held"
        for number in seen.opened:
            door = found[number - 1]
            door.shows = "car" if seen.spoiled and number == seen.opened[-1] else "goat"
            door.looks += " open car" if door.shows == "car" else " open out"
            door.enabled, door.about, door.tag = False, "opened by the host", f.sentence(door.shows)
    if chances:
        crowded = rules.doors > _ROOMY_DOORS and sum(door.enabled for door in found) > _FEW_LEFT
        room = 5 if crowded else 9 if rules.doors <= 4 else 7
        top = max(chance.value for chance in chances)
        stands_out = any(chance.value < top for door, chance in zip(found, chances, strict=True) if door.enabled)
        for door, chance in zip(found, chances, strict=True):
            door.odds, door.width = f.chance(chance, room), f"{chance.value:.1%}"
            if stands_out and chance.value == top:
                door.looks, door.remark = f"{door.looks} best", remark
    return found


def for_game(rules: Rules, game: Game | None, chances: Sequence[Chance] | None, /, **fields: object) -> Stage:
    seen = game.seen if game else None
    if not game or not seen:
        shown = doors(rules, None, chances)
        for door in shown:
            door.tag, door.tone = "Pick", "go"
        hides = "One hides a car" if rules.cars == 1 else f"{rules.cars} of them hide a car"
        return Stage(shown, "Pick a door.", f"{hides}; the rest, goats.", "pick", fields={"stage": 0, **fields})
    shown = doors(rules, seen, chances, "best" if seen.at_last_decision(rules) else "likeliest")
    turn = f"reveal-{len(seen.held)}"
    if game.ending:
        _open_all(shown, game, seen)
        return Stage(shown, *_result(game, seen), turn, fields)
    forced = seen.holding in seen.opened
    for door in shown:
        if door.enabled:
            door.tone = "stay" if door.number == seen.holding else "go" if forced else "switch"
            door.tag = door.tone.replace("go", "move").title()
            door.about = "your door" if door.tone == "stay" else ""
    return Stage(shown, *_offer(rules, seen), turn, {"stage": len(seen.held) + 1, **fields})


def _open_all(shown: list[Door], game: Game, seen: Seen) -> None:
    for door in shown:
        if door.enabled:
            door.shows = "car" if door.number in game.cars else "goat"
            door.looks += " open car" if door.shows == "car" else " open"
            door.enabled, door.tag = False, f.sentence(door.shows)
    own = shown[seen.holding - 1]
    own.about = f"your door, a {own.shows}"
    own.tag, own.tone = {"stay": ("Stayed", "stay"), "switch": ("Switched", "switch")}.get(
        game.outcome or "", ("Yours", "go")
    )


def _offer(rules: Rules, seen: Seen) -> tuple[str, str]:
    stage = len(seen.held)
    latest = seen.opened[-rules.opens[stage] :]
    others = [door for door in seen.shut(rules) if door != seen.holding]
    says = f"I opened {f.doors(latest)}: {'a goat' if len(latest) == 1 else 'all goats'}."
    if rules.reshuffle and seen.at_last_decision(rules):
        says += " Then I shuffled the rest."
    if rules.stages > 1:
        says = f"Stage {stage + 1} of {rules.stages}. {says}"
    if seen.holding in seen.opened:
        return "That was your door. Choose another.", says
    return f"Stay with {seen.holding}, or switch{f' to {others[0]}' * (len(others) == 1)}?", says


def _result(game: Game, seen: Seen) -> tuple[str, str]:
    rules, own = game.rules, seen.holding
    if seen.spoiled:
        return (
            "Oops. This game is spoiled.",
            f"I opened door {seen.opened[-1]} and showed {words.the_car(rules)}. Nobody wins it.",
        )
    headline = f"You win {words.the_car(rules)}!" if game.won else "You get a goat."
    if not seen.offered:
        return headline, f"No offer this time, so your pick of door {own} stands."
    if game.outcome == "forced":
        return headline, f"You had to move, and took door {own}."
    if game.outcome == "switch":
        return headline, f"You switched to door {own}. Staying would have won {_prize(game, game.stay_door)}."
    others = [door for door in seen.shut(rules) if door != own]
    lucky = sum(door in game.cars for door in others)
    other = _prize(game, others[0]) if lucky in (0, len(others)) else f"with {lucky} of the {len(others)} other doors"
    return headline, f"You stayed with door {own}. Switching would have won {other}."


def _prize(game: Game, door: int | None) -> str:
    return words.the_car(game.rules) if door in game.cars else "a goat"
