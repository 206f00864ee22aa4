"""The mystery host: the server draws a host from a stated set, and the player works out which."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from app.core import inference, numbers
from app.core.chance import Chance
from app.core.errors import Invalid, OutOfTurn
from app.core.fields import word
from app.core.game import Game, deal
from app.core.inference import Belief, BiasEstimate, Finished
from app.core.posterior import possible
from app.core.rules import DIE_ROLL, PRESETS, Rules
from app.core.seen import Seen
from app.play import matches
from app.play.matches import Match
from app.play.records import RANDOM, Move, pack, unpack
from app.store.tokens import derive_id, hashed, new_key
from app.store.transaction import Transaction

KIND = "mystery"
MAX_GAMES = 100
Lineup = Literal["three", "six", "bias"]
LINEUPS = {"three": ("classic", "fall", "crawl"), "six": ("classic", "fall", "crawl", "hell", "angel", "free")}


@dataclass(frozen=True)
class Advice:
    """What each estimate of the bias would have the player do once this door opens."""

    opened: int
    bayesian: str
    frequentist: str | None


def candidates(names: tuple[str, ...]) -> list[Rules]:
    return [Rules(host=PRESETS[name]) for name in names]


def evidence(game: Game) -> Finished:
    assert game.seen
    return game.seen, game.placed


def advise(bias: Fraction, opened: int) -> str:
    """On the die roll with door 1 picked."""
    found = possible(inference.with_bias(DIE_ROLL, bias), Seen(1, (opened,)))
    assert found
    return "either" if len(found.likeliest) > 1 else "stay" if found.likeliest == (1,) else "switch"


@dataclass(frozen=True)
class Mystery:
    """`truth` and `proof` are None until the guess, and nothing else here depends on who the host is."""

    id: str
    lineup: Lineup
    games: list[Game]
    guess: str | None
    truth: str | None
    proof: str | None
    commitment: str

    @property
    def names(self) -> tuple[str, ...]:
        return LINEUPS.get(self.lineup, ())

    @property
    def finished_games(self) -> list[Game]:
        return [game for game in self.games if game.ending]

    @cached_property
    def beliefs(self) -> list[Belief]:
        """Before any game, and after each."""
        hosts, trail = candidates(self.names), [Belief([1] * len(self.names))]
        for game in self.finished_games if hosts else ():
            trail.append(inference.infer(hosts, {evidence(game): 1}, trail[-1].weights))
        return trail

    @cached_property
    def bias(self) -> BiasEstimate | None:
        return None if self.names else inference.estimate_bias(Counter(map(evidence, self.finished_games)))

    @property
    def advice(self) -> list[Advice]:
        if not (bias := self.bias):
            return []
        return [Advice(d, advise(bias.mean, d), None if bias.share is None else advise(bias.share, d)) for d in (2, 3)]

    def odds(self, game: Game | None) -> list[Chance]:
        """Averaged over the belief held going into this game, or into the next."""
        seen, earlier = game.seen if game else None, len(self.finished_games) - bool(game and game.ending)
        if self.names:
            return inference.door_odds(candidates(self.names), self.beliefs[earlier], seen)
        # Each likelihood is linear in q, so averaging over q is the same as using its mean.
        mean = inference.estimate_bias(Counter(map(evidence, self.games[:earlier]))).mean
        return inference.door_odds([inference.with_bias(DIE_ROLL, mean)], Belief([1]), seen)


def stated_rules(lineup: Lineup) -> Rules:
    return DIE_ROLL if lineup == "bias" else Rules()


def _true_rules(match: Match) -> Rules:
    host = match.state["host"]
    return inference.with_bias(DIE_ROLL, Fraction(host)) if match.state["lineup"] == "bias" else candidates((host,))[0]


def _view(match: Match) -> Mystery:
    state = match.state
    proof, over = f"host={state['host']};salt={state['salt']}", state["guess"] is not None
    games = [unpack(stated_rules(state["lineup"]), game) for game in state["games"]]
    commitment = hashed(proof)
    truth = state["host"] if over else None
    return Mystery(match.id, state["lineup"], games, state["guess"], truth, proof if over else None, commitment)


def start(tx: Transaction, key: str, lineup: Lineup, owner: str | None) -> Mystery:
    if not (match := matches.find(tx, KIND, match_id := derive_id(key, KIND))):
        host = RANDOM.choice(LINEUPS[lineup]) if lineup in LINEUPS else f"0.{RANDOM.randrange(10**6):06}"
        state: dict[str, object] = {"lineup": lineup, "host": host, "salt": new_key(), "games": [], "guess": None}
        matches.save(tx, match := Match(match_id, KIND, state, owner))
    return _view(match)


def load(tx: Transaction, match_id: str) -> Mystery:
    return _view(matches.load(tx, KIND, match_id))


def move(tx: Transaction, match_id: str, number: int, move: Move) -> Mystery:
    """Games are numbered from 1, so that a move sent twice cannot start a second game."""
    match = matches.load(tx, KIND, match_id)
    rules, played = _true_rules(match), match.state["games"]
    due = len(played) + (not played or bool(unpack(rules, played[-1]).ending))
    if number > due:
        raise OutOfTurn(f"The match is at game {due}. Play that one first.")
    if number > MAX_GAMES:
        raise OutOfTurn(f"A match has at most {MAX_GAMES} games. Name the host.")
    if match.state["lineup"] == "bias" and move.kind == "pick" and move.door != 1:
        raise Invalid("In this match the pick is always door 1.", "door")
    before = unpack(rules, played[number - 1]) if number <= len(played) else deal(rules, RANDOM)
    if (after := move.on(before)) is not before:
        if match.state["guess"] is not None:
            raise OutOfTurn("The host has been named. Start a new match.")
        played[number - 1 : number] = [pack(after)]
        matches.save(tx, match)
    return _view(match)


def guess(tx: Transaction, match_id: str, raw: object) -> Mystery:
    match = matches.load(tx, KIND, match_id)
    names = LINEUPS.get(match.state["lineup"])
    try:
        named = str(word(raw)) if names else str(numbers.probability(raw))
    except ValueError as error:
        raise Invalid(str(error), "host") from None
    if names and named not in names:
        raise Invalid(f"Name one of {', '.join(names)}.", "host")
    if match.state["guess"] not in (None, named):
        raise OutOfTurn("The host has been named already. Start a new match.")
    match.state["guess"] = named
    matches.save(tx, match, finished=True)
    return _view(match)
