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
from app.play.records import RANDOM, Move, unpack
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
    if len(found.likeliest) > 1:
        return "either"
    return "stay" if found.likeliest == (1,) else "switch"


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
    def true_rules(self) -> Rules | None:
        return None if self.truth is None else _rules(self.lineup, self.truth)

    @property
    def finished_games(self) -> list[Game]:
        return [game for game in self.games if game.ending]

    @property
    def in_hand(self) -> Game | None:
        return next((game for game in self.games if not game.ending), None)

    @property
    def due(self) -> int:
        """The number of the game in hand, or else of the next."""
        return len(self.finished_games) + 1

    @property
    def is_full(self) -> bool:
        return self.due > MAX_GAMES

    @cached_property
    def beliefs(self) -> list[Belief]:
        """Before any game, and after each finished one."""
        hosts = candidates(self.names)
        trail = [Belief([1] * len(hosts))]
        if not hosts:
            return trail
        for game in self.finished_games:
            trail.append(inference.infer(hosts, {evidence(game): 1}, trail[-1].weights))
        return trail

    @property
    def belief_now(self) -> Belief:
        """What the host did in the game in hand is evidence too, before the car is shown."""
        before = self.beliefs[-1]
        game = self.in_hand
        if not game or not game.seen or not self.names:
            return before
        posteriors = [possible(host, game.seen) for host in candidates(self.names)]
        likelihoods = [found.evidence if found else numbers.ZERO for found in posteriors]
        parts, _ = numbers.on_common_denominator(likelihoods)
        return Belief([weight * part for weight, part in zip(before.weights, parts, strict=True)], before.exact)

    @cached_property
    def bias(self) -> BiasEstimate | None:
        if self.names:
            return None
        return inference.estimate_bias(Counter(map(evidence, self.finished_games)))

    @property
    def advice(self) -> list[Advice]:
        if self.bias is None:
            return []
        share = self.bias.share
        return [
            Advice(door, advise(self.bias.mean, door), None if share is None else advise(share, door))
            for door in (2, 3)
        ]

    def odds(self, game: Game | None) -> list[Chance]:
        """Averaged over the belief held going into the last game, or with none into the next."""
        seen = game.seen if game else None
        earlier = self.games[:-1] if game else self.finished_games
        if self.names:
            return inference.door_odds(candidates(self.names), self.beliefs[len(earlier)], seen)
        # Each likelihood is linear in q, so averaging over q is the same as using its mean.
        mean = inference.estimate_bias(Counter(map(evidence, earlier))).mean
        return inference.door_odds([inference.with_bias(DIE_ROLL, mean)], Belief([1]), seen)


def stated_rules(lineup: Lineup) -> Rules:
    return DIE_ROLL if lineup == "bias" else Rules()


def _rules(lineup: Lineup, host: str) -> Rules:
    if lineup == "bias":
        return inference.with_bias(DIE_ROLL, Fraction(host))
    return Rules(host=PRESETS[host])


def view(match: Match) -> Mystery:
    state = match.state
    proof = f"host={state['host']};salt={state['salt']}"
    is_named = state["guess"] is not None
    return Mystery(
        id=match.id,
        lineup=state["lineup"],
        games=[unpack(stated_rules(state["lineup"]), game) for game in state["games"]],
        guess=state["guess"],
        truth=state["host"] if is_named else None,
        proof=proof if is_named else None,
        commitment=hashed(proof),
    )


def _draw_host(lineup: Lineup) -> str:
    if lineup == "bias":
        return f"0.{RANDOM.randrange(10**6):06}"
    return RANDOM.choice(LINEUPS[lineup])


def start(tx: Transaction, key: str, lineup: Lineup, owner: str | None) -> Mystery:
    match_id = derive_id(key, KIND)
    match = matches.find(tx, KIND, match_id)
    if match is None:
        secret = {"host": _draw_host(lineup), "salt": new_key()}
        match = Match(match_id, KIND, {"lineup": lineup, **secret, "games": [], "guess": None}, owner)
        matches.save(tx, match)
    return view(match)


def load(tx: Transaction, match_id: str) -> Mystery:
    return view(matches.load(tx, KIND, match_id))


def unfinished(tx: Transaction, owner: str) -> list[Mystery]:
    return [load(tx, match_id) for match_id in matches.unfinished(tx, KIND, owner)]


def move(tx: Transaction, match_id: str, number: int, move: Move) -> Mystery:
    """Games are numbered from 1, so that a move sent twice cannot start a second game."""
    match = matches.load(tx, KIND, match_id)
    known = view(match)
    if number > known.due:
        raise OutOfTurn(f"The match is at game {known.due}. Play that one first.")
    if number > MAX_GAMES:
        raise OutOfTurn(f"A match has at most {MAX_GAMES} games. Name the host.")
    if known.lineup == "bias" and move.kind == "pick" and move.door != 1:
        raise Invalid("In this match the pick is always door 1.", "door")

    rules = _rules(known.lineup, match.state["host"])
    games = match.state["games"]
    before = unpack(rules, games[number - 1]) if number <= len(games) else deal(rules, RANDOM)
    after = move.on(before)
    if after is before:
        return known
    if known.guess is not None:
        raise OutOfTurn("The host has been named. Start a new match.")

    games[number - 1 : number] = [matches.packed(tx, after)]
    matches.save(tx, match)
    return view(match)


def _read_guess(lineup: Lineup, raw: object) -> str:
    if lineup == "bias":
        return str(numbers.probability(raw))
    name = str(word(raw))
    if name not in LINEUPS[lineup]:
        raise ValueError(f"Name one of {', '.join(LINEUPS[lineup])}.")
    return name


def guess(tx: Transaction, match_id: str, raw: object) -> Mystery:
    match = matches.load(tx, KIND, match_id)
    try:
        named = _read_guess(match.state["lineup"], raw)
    except ValueError as error:
        raise Invalid(str(error), "host") from None
    if match.state["guess"] not in (None, named):
        raise OutOfTurn("The host has been named already. Start a new match.")

    match.state["guess"] = named
    matches.save(tx, match, finished=True)
    return view(match)
