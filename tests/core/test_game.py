import hashlib
from dataclasses import replace
from random import Random

import pytest

from app.core import game as games
from app.core.errors import Invalid, OutOfTurn
from app.core.game import Game
from app.core.rules import CLASSIC
from app.core.spec import parse_rules

# The lazy host makes these games certain.
TWO_STAGES = parse_rules({"doors": 4, "opens": [1, 1], "host": "crawl"})


def played(rules, car, pick, *decisions):
    rng = Random(1)
    game = Game(rules, placed=(car,), cars=(car,), knows=bool(rules.host.knows), salt="salt")
    game = games.pick(game, pick, rng)
    for stage, door in enumerate(decisions, 1):
        game = games.decide(game, door, stage, rng)
    return game


def test_a_game_goes_from_picking_through_deciding_to_finished():
    moments = [games.deal(CLASSIC, Random(1)), played(CLASSIC, 3, 1), played(CLASSIC, 3, 1, 3)]
    assert [game.state for game in moments] == ["picking", "deciding", "finished"]
    assert [game.outcome for game in moments] == [None, None, "switch"]
    assert [game.won for game in moments] == [False, False, True]


def test_holding_the_car_is_no_win_until_the_last_decision():
    assert not played(TWO_STAGES, 1, 1, 1).won
    assert played(TWO_STAGES, 1, 1, 1, 1).won


def test_with_no_offer_the_pick_stands():
    game = played(parse_rules({"host": "angel"}), 1, 1)
    assert (game.outcome, game.seen.opened, game.won) == ("no_offer", (), True)


def test_showing_a_car_ends_the_game_at_once_as_a_loss():
    game = played(parse_rules({"doors": 5, "opens": 3, "host": {"knows": 0, "prefers": "lowest"}}), 3, 1)
    assert (game.outcome, game.seen.opened, game.won) == ("spoiled", (2, 3), False)


def test_the_last_decision_is_scored_both_ways():
    game = played(TWO_STAGES, 4, 1, 3, 3)
    assert (game.plan, game.outcome) == (("switch", "stay"), "stay")
    assert (game.stay_door, game.switch_door) == (3, 4)

    game = played(TWO_STAGES, 4, 1, 3, 4)
    assert (game.stay_door, game.switch_door) == (3, 4)


def test_a_move_off_an_opened_door_is_forced_and_not_scored():
    game = played(parse_rules({"host": {"prefers": "lowest", "may_open_pick": True}}), 3, 1, 2)
    assert (game.plan, game.stay_door, game.switch_door) == (("forced",), None, None)


def test_a_repeated_move_changes_nothing():
    game = played(TWO_STAGES, 4, 1, 3, 4)
    assert games.pick(game, 1, Random(2)) is game
    assert games.decide(game, 3, 1, Random(2)) is game
    assert games.decide(game, 4, 2, Random(2)) is game


@pytest.mark.parametrize(
    ("door", "stage", "error", "words"),
    [
        (0, 1, Invalid, "no door 0"),
        (5, 1, Invalid, "no door 5"),
        (2, 1, Invalid, "Door 2 is open"),
        (1, None, Invalid, "has 2 stages"),
        (1, 3, Invalid, "no stage 3"),
        (1, 2, OutOfTurn, "at stage 1"),
    ],
)
def test_a_decision_needs_a_shut_door_and_the_current_stage(door, stage, error, words):
    with pytest.raises(error, match=words):
        games.decide(played(TWO_STAGES, 4, 1), door, stage, Random(1))


def test_a_move_cannot_be_changed():
    game = played(TWO_STAGES, 4, 1, 3)
    with pytest.raises(OutOfTurn, match="Door 1 is already picked"):
        games.pick(game, 2, Random(1))
    with pytest.raises(OutOfTurn, match="already made, for door 3"):
        games.decide(game, 4, 1, Random(1))


def test_no_decision_comes_before_the_pick_or_after_the_end():
    with pytest.raises(OutOfTurn, match="No door is picked"):
        games.decide(games.deal(CLASSIC, Random(1)), 1, None, Random(1))
    with pytest.raises(OutOfTurn, match="over"):
        games.decide(played(parse_rules({"host": "angel"}), 1, 1), 2, None, Random(1))


def test_the_proof_covers_the_first_placing_whatever_a_reshuffle_does():
    game = replace(played(CLASSIC, 3, 1), cars=(1,))
    assert game.proof == "cars=3;salt=salt"
    assert game.commitment == hashlib.sha256(b"cars=3;salt=salt").hexdigest()
