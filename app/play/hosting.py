"""Be the host: the person sees the car and opens doors for a computer player."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from app.core import inference
from app.core.analysis import Analysis, analyse
from app.core.chance import Chance
from app.core.equilibrium import equilibrium, least_telling
from app.core.errors import Invalid, OutOfTurn
from app.core.game import Game, deal, decide
from app.core.host import allowed_doors
from app.core.inference import BiasEstimate
from app.core.rules import CLASSIC, DIE_ROLL, Rules
from app.core.seen import Seen
from app.play import matches
from app.play.matches import Match
from app.play.mystery import advise, evidence
from app.play.records import RANDOM, pack, unpack
from app.store.tokens import derive_id
from app.store.transaction import Transaction

KIND = "hosting"
Mode = Literal["practice", "contest", "bits"]
GAMES: dict[Mode, int] = {"practice": 12, "contest": 30, "bits": 30}


@dataclass(frozen=True)
class Hosting:
    id: str
    mode: Mode
    played: list[Game]
    current: Game | None  # picked, and waiting for the person to open a door

    @property
    def rules(self) -> Rules:
        return _rules(self.mode)

    @property
    def length(self) -> int:
        return GAMES[self.mode]

    @property
    def allowed(self) -> list[int]:
        game = self.current
        return allowed_doors(self.rules, game.seen.pick, self.rules.all_doors, game.cars) if game and game.seen else []

    @property
    def forced(self) -> int:
        return sum(game.seen.pick not in game.cars for game in self.played if game.seen)

    @property
    def forced_chance(self) -> Chance:
        return Chance.of(1 - self.rules.prior_of(1))

    @property
    def computer_wins(self) -> int:
        return sum(game.won for game in self.played)

    @cached_property
    def bias(self) -> BiasEstimate:
        return inference.estimate_bias(Counter(map(evidence, self.played)))

    @cached_property
    def _against_habit(self) -> Analysis:
        return analyse(inference.with_bias(self.rules, self.bias.mean))

    @property
    def value(self) -> Chance:
        return equilibrium(self.rules, 1).value

    @property
    def exploitable(self) -> Chance | None:
        """What best play wins against the bias that the person has shown."""
        return self._against_habit.win.best

    @property
    def bits_given_away(self) -> float:
        """Beyond what even the least telling host must give."""
        least = analyse(least_telling(self.rules)).conditional_entropy_bits
        return max(0.0, (least or 0) - (self._against_habit.conditional_entropy_bits or 0))


def _rules(mode: Mode) -> Rules:
    return DIE_ROLL if mode == "contest" else CLASSIC


def _next_game(mode: Mode) -> Game:
    return replace(deal(_rules(mode), RANDOM), seen=Seen(RANDOM.randint(1, 3) if mode == "practice" else 1))


def _view(match: Match) -> Hosting:
    mode = match.state["mode"]
    games = [unpack(_rules(mode), game) for game in match.state["games"]]
    return Hosting(match.id, mode, [game for game in games if game.ending], None if games[-1].ending else games[-1])


def start(tx: Transaction, key: str, mode: Mode, owner: str | None) -> Hosting:
    if not (match := matches.find(tx, KIND, match_id := derive_id(key, KIND))):
        matches.save(tx, match := Match(match_id, KIND, {"mode": mode, "games": [pack(_next_game(mode))]}, owner))
    return _view(match)


def load(tx: Transaction, match_id: str) -> Hosting:
    return _view(matches.load(tx, KIND, match_id))


def open_door(tx: Transaction, match_id: str, number: int, door: int) -> Hosting:
    match = matches.load(tx, KIND, match_id)
    now = _view(match)
    if number <= len(now.played):
        if evidence(now.played[number - 1])[0].opened == (door,):
            return now
        raise OutOfTurn(f"Game {number} is over.")
    if not (game := now.current) or not game.seen or number > len(now.played) + 1:
        raise OutOfTurn(f"The match is at game {len(now.played) + 1}." if game else "This match is over.")
    if door not in now.allowed:
        doors = " or ".join(map(str, now.allowed))
        raise Invalid(f"A host never opens the player's door or shows the car. Open door {doors}.", "door")
    seen = Seen(game.seen.pick, (door,))
    stays = now.mode == "contest" and advise(now.bias.mean, door) != "switch"
    final = next(each for each in seen.shut(now.rules) if (each == seen.pick) == stays)
    match.state["games"][-1] = pack(decide(replace(game, seen=seen), final, 1, RANDOM))
    if number < now.length:
        match.state["games"].append(pack(_next_game(now.mode)))
    matches.save(tx, match, finished=number == now.length)
    return _view(match)
