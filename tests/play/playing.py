"""Whole games, played straight on a transaction."""

from app.core.rules import CLASSIC
from app.play import hosting, mystery, solo
from app.play.records import Move
from app.store.tokens import new_key

ANN = "ann"


def begin(tx, rules=CLASSIC, pick=1, *, key=None, owner=ANN, source="api", sees_odds=False):
    return solo.start(tx, key or new_key(), rules, pick, solo.Starter(owner, source, sees_odds))


def other_door(game):
    return next(door for door in game.seen.shut(game.rules) if door != game.seen.holding)


def decision(game, choice):
    """A stay on a door that was opened becomes a forced move."""
    stays = choice == "stay" and game.seen.holding not in game.seen.opened
    door = game.seen.holding if stays else other_door(game)
    return Move("decision", door, len(game.seen.held) + 1)


def play(tx, *plan, rules=CLASSIC, **start):
    record = begin(tx, rules, **start)
    for choice in plan:
        if not record.game.ending:
            solo.move(tx, record, decision(record.game, choice))
    return record


def play_mystery(tx, match, games=1):
    for _ in range(games):
        number = match.due
        match = mystery.move(tx, match.id, number, Move("pick", 1))
        if match.in_hand:
            match = mystery.move(tx, match.id, number, decision(match.in_hand, "stay"))
    return match


def host_games(tx, match, games, choose=min):
    for _ in range(games):
        match = hosting.open_door(tx, match.id, len(match.played) + 1, choose(match.allowed))
    return match
