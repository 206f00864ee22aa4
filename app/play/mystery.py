"""The mystery host: the server draws a host from a stated set, and the player works out which."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal

from app.core import canonical, inference, numbers
from app.core.chance import Chance
from app.core.errors import Invalid, OutOfTurn
from app.core.exact import ZERO, on_common_denominator
from app.core.fields import word
from app.core.game import Game, deal
from app.core.inference import Belief, BiasEstimate, Finished
from app.core.posterior import possible
from app.core.rules import DIE_ROLL, Rules
from app.core.seen import Seen
from app.play import lineups, matches
from app.play.lineups import Candidates
from app.play.matches import Match
from app.play.records import RANDOM, Move, unpack
from app.store.tokens import derive_id, hashed, new_key
from app.store.transaction import Transaction

KIND = "mystery"
MAX_GAMES = 100
Lineup = Literal["three", "six", "bias"]
Named = canonical.Facts | str  # a host or a guess as it is stored: his settings, or a bias


@dataclass(frozen=True)
class Advice:
    """What each estimate of the bias would have the player do once this door opens."""

    opened: int
    bayesian: str
    frequentist: str | None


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
    """`truth`, `true_rules` and `proof` are None until the guess, and nothing else here depends on who the host is."""

    id: str
    lineup: Lineup
    candidates: Candidates  # none when it is his bias that is unknown
    games: list[Game]
    guess: str | None
    truth: str | None
    true_rules: Rules | None
    proof: str | None
    commitment: str

    @property
    def names(self) -> tuple[str, ...]:
        return self.candidates.names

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
        hosts = self.candidates.rules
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
        posteriors = [possible(host, game.seen) for host in self.candidates.rules]
        likelihoods = [found.evidence if found else ZERO for found in posteriors]
        parts, _ = on_common_denominator(likelihoods)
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
            return inference.door_odds(self.candidates.rules, self.beliefs[len(earlier)], seen)
        # Each likelihood is linear in q, so averaging over q is the same as using its mean.
        mean = inference.estimate_bias(Counter(map(evidence, earlier))).mean
        return inference.door_odds([inference.with_bias(DIE_ROLL, mean)], Belief([1]), seen)


def stated_rules(lineup: Lineup) -> Rules:
    return DIE_ROLL if lineup == "bias" else Rules()


def _true_rules(host: Named) -> Rules:
    if isinstance(host, str):
        return inference.with_bias(DIE_ROLL, Fraction(host))
    return Rules(host=canonical.host_from(host))


def _name(host: Named) -> str:
    if isinstance(host, str):
        return host
    return lineups.name_of(canonical.host_from(host))


def view(match: Match) -> Mystery:
    state = match.state
    unnamed = Mystery(
        id=match.id,
        lineup=state["lineup"],
        candidates=Candidates.from_facts(state["candidates"]),
        games=[unpack(stated_rules(state["lineup"]), game) for game in state["games"]],
        guess=None,
        truth=None,
        true_rules=None,
        proof=None,
        commitment=hashed(state["proof"]),
    )
    if state["guess"] is None:
        return unnamed
    host = state["host"]
    return replace(
        unnamed, guess=_name(state["guess"]), truth=_name(host), true_rules=_true_rules(host), proof=state["proof"]
    )


def _draw(lineup: Lineup) -> dict[str, object]:
    host: Named
    if lineup == "bias":
        candidates = []
        host = f"0.{RANDOM.randrange(10**6):06}"
    else:
        candidates = Candidates.in_lineup(lineup).facts
        host = RANDOM.choice(candidates)
    return {"candidates": candidates, "host": host, "proof": f"host={_name(host)};salt={new_key()}"}


def start(tx: Transaction, key: str, lineup: Lineup, owner: str | None) -> Mystery:
    match_id = derive_id(key, KIND)
    match = matches.find(tx, KIND, match_id)
    if match is None:
        match = Match(match_id, KIND, {"lineup": lineup, **_draw(lineup), "games": [], "guess": None}, owner)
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

    rules = _true_rules(match.state["host"])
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


def _read_guess(candidates: Candidates, raw: object) -> Named:
    if not candidates.hosts:
        return str(numbers.probability(raw))
    name = str(word(raw))
    if name not in candidates.names:
        raise ValueError(f"Name one of {', '.join(candidates.names)}.")
    return candidates.facts[candidates.names.index(name)]


def guess(tx: Transaction, match_id: str, raw: object) -> Mystery:
    match = matches.load(tx, KIND, match_id)
    try:
        named = _read_guess(view(match).candidates, raw)
    except ValueError as error:
        raise Invalid(str(error), "host") from None
    if match.state["guess"] not in (None, named):
        raise OutOfTurn("The host has been named already. Start a new match.")

    match.state["guess"] = named
    matches.save(tx, match, finished=True)
    return view(match)
