import hashlib
from fractions import Fraction

import pytest

from app.core.errors import Invalid, NotFound, OutOfTurn
from app.core.game import Game
from app.core.rules import CLASSIC, DIE_ROLL
from app.core.seen import Seen
from app.play import hosting, mystery, stats
from app.play.lineups import Candidates
from app.play.records import Move
from tests.play.playing import ANN, play_mystery

PICK = Move("pick", 1)


def start(tx, lineup="three", key="key"):
    return mystery.start(tx, key, lineup, ANN)


def having_seen(lineup, *games):
    """Each game is the door opened after a pick of door 1, and the car's door or None if it is still in hand."""
    rules = DIE_ROLL if lineup == "bias" else CLASSIC
    played = [
        Game(rules, (car or 1,), (car or 1,), True, "", Seen(1, (opened,), (1,) if car else ()))
        for opened, car in games
    ]
    candidates = Candidates(()) if lineup == "bias" else Candidates.in_lineup(lineup)
    return mystery.Mystery("id", lineup, candidates, played, None, None, None, None, "")


def exact(chances):
    return [chance.exact for chance in chances]


def test_a_key_sent_twice_starts_one_match(tx):
    assert start(tx).commitment == start(tx).commitment


def test_every_candidate_gets_drawn(tx):
    drawn = {mystery.guess(tx, start(tx, "six", str(key)).id, "fall").truth for key in range(40)}
    assert drawn == {"classic", "fall", "crawl", "hell", "angel", "free"}


def test_the_host_is_hidden_until_the_guess(tx):
    match = play_mystery(tx, start(tx), 3)
    assert (match.guess, match.truth, match.true_rules, match.proof) == (None, None, None, None)
    assert {game.rules for game in match.games} == {CLASSIC}


@pytest.mark.parametrize(("lineup", "guess"), [("three", "fall"), ("bias", "1/2")])
def test_the_proof_names_the_host_and_matches_the_commitment(tx, lineup, guess):
    match = start(tx, lineup)
    named = mystery.guess(tx, match.id, guess)
    assert named.guess == guess
    assert named.proof.startswith(f"host={named.truth};")
    assert hashlib.sha256(named.proof.encode()).hexdigest() == match.commitment


def test_games_are_played_by_the_hidden_host(tx):
    for key in range(8):
        match = play_mystery(tx, start(tx, "six", str(key)), 12)
        truth = mystery.guess(tx, match.id, "fall").truth
        assert match.beliefs[-1].weights[match.names.index(truth)] > 0


def test_a_guess_can_be_repeated_but_not_changed(tx):
    match = start(tx)
    assert mystery.guess(tx, match.id, " Fall ") == mystery.guess(tx, match.id, "fall")
    with pytest.raises(OutOfTurn):
        mystery.guess(tx, match.id, "crawl")


@pytest.mark.parametrize(("lineup", "guess"), [("three", "angel"), ("bias", "fall"), ("bias", 2)])
def test_a_guess_must_be_a_possible_host(tx, lineup, guess):
    with pytest.raises(Invalid):
        mystery.guess(tx, start(tx, lineup).id, guess)


def test_no_new_move_follows_the_guess(tx):
    match = play_mystery(tx, start(tx))
    named = mystery.guess(tx, match.id, "fall")
    assert mystery.move(tx, match.id, 1, PICK) == named
    with pytest.raises(OutOfTurn, match="has been named"):
        mystery.move(tx, match.id, 2, PICK)


def test_games_are_played_in_order(tx):
    with pytest.raises(OutOfTurn, match="at game 1"):
        mystery.move(tx, start(tx).id, 2, PICK)


def test_a_match_is_full_after_its_last_game(tx, monkeypatch):
    monkeypatch.setattr(mystery, "MAX_GAMES", 2)
    match = play_mystery(tx, start(tx))
    assert not match.is_full
    match = play_mystery(tx, match)
    assert match.is_full
    with pytest.raises(OutOfTurn, match="at most 2 games"):
        play_mystery(tx, match)


def test_only_a_bias_match_fixes_the_pick(tx):
    assert mystery.move(tx, start(tx).id, 1, Move("pick", 2)).games[0].seen.pick == 2
    with pytest.raises(Invalid, match="always door 1"):
        mystery.move(tx, start(tx, "bias", "other").id, 1, Move("pick", 2))


def test_matches_stay_out_of_the_statistics(tx):
    play_mystery(tx, start(tx), 3)
    assert stats.games_played(tx, stats.EVERYONE) == 0


def test_a_match_is_not_found_as_another_kind(tx):
    with pytest.raises(NotFound):
        hosting.load(tx, start(tx).id)


def test_the_three_latest_unfinished_matches_are_offered(tx):
    started = []
    for key in "abcde":
        tx.now += 1
        started.append(start(tx, key=key).id)
    mystery.guess(tx, started.pop(), "fall")
    assert [match.id for match in mystery.unfinished(tx, ANN)] == started[:0:-1]


def test_belief_follows_bayes_rule_game_by_game():
    # With the car behind the pick, the classic and the falling host open door 2 half the time, the crawler always.
    match = having_seen("three", (2, 1), (2, 1), (3, 1))
    assert [exact(belief.chances) for belief in match.beliefs] == [
        ["1/3", "1/3", "1/3"],
        ["1/4", "1/4", "1/2"],
        ["1/6", "1/6", "2/3"],
        ["1/2", "1/2", "0"],
    ]


def test_the_door_opened_in_the_game_in_hand_is_evidence_already():
    # Door 3 opens on a goat with chance 1/2, 1/3 and 1/3.
    assert exact(having_seen("three", (3, None)).belief_now.chances) == ["3/7", "2/7", "2/7"]


def test_the_odds_average_over_the_hosts_without_counting_the_game_twice():
    in_hand = having_seen("three", (3, None))
    finished = having_seen("three", (3, 2))
    assert exact(in_hand.odds(in_hand.games[-1])) == exact(finished.odds(finished.games[-1])) == ["2/7", "5/7", "0"]


def test_the_odds_of_a_bias_match_use_the_mean_bias():
    # One free choice of door 2 makes the mean 2/3: door 1 has 1/2 × 2/3 against door 3's 1/6.
    match = having_seen("bias", (2, 1), (2, None))
    assert exact(match.odds(match.games[-1])) == ["2/3", "0", "1/3"]
    assert exact(match.odds(None)) == ["1/2", "1/3", "1/6"]


@pytest.mark.parametrize(("bias", "advice"), [("1/4", "switch"), ("1/3", "either"), ("1/2", "stay")])
def test_the_advice_turns_at_a_bias_of_one_third(bias, advice):
    assert mystery.advise(Fraction(bias), 2) == advice


def test_the_frequentist_has_no_advice_before_a_free_choice():
    assert having_seen("bias", (2, 3)).advice == [mystery.Advice(2, "stay", None), mystery.Advice(3, "switch", None)]


def test_the_two_estimates_can_advise_differently():
    assert having_seen("bias", (3, 1)).advice[0] == mystery.Advice(2, "either", "switch")


def test_a_lineup_of_hosts_has_no_bias_to_estimate():
    match = having_seen("three", (2, 1))
    assert (match.bias, match.advice) == (None, [])


def test_a_bias_match_has_no_belief_among_hosts():
    assert having_seen("bias", (2, 1)).belief_now.weights == []
