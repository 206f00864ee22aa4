import pytest

from app.core.errors import Invalid, OutOfTurn
from app.play import hosting
from tests.play.playing import ANN, host_games


def start(tx, mode="practice"):
    return hosting.start(tx, "key", mode, ANN)


def test_a_key_sent_twice_starts_one_match(tx):
    assert start(tx) == start(tx)


@pytest.mark.parametrize(("mode", "games"), [("practice", 12), ("contest", 30), ("bits", 30)])
def test_a_match_ends_after_its_games(tx, mode, games):
    match = host_games(tx, start(tx, mode), games - 1)
    assert hosting.unfinished(tx, ANN) == [match]

    match = host_games(tx, match, 1)
    assert (len(match.played), match.current, match.allowed) == (games, None, [])
    assert hosting.unfinished(tx, ANN) == []
    with pytest.raises(OutOfTurn, match="match is over"):
        hosting.open_door(tx, match.id, games + 1, 2)


@pytest.mark.parametrize(("mode", "picks"), [("practice", {1, 2, 3}), ("contest", {1}), ("bits", {1})])
def test_the_computer_varies_its_pick_only_in_practice(tx, mode, picks):
    assert {game.seen.pick for game in host_games(tx, start(tx, mode), 12).played} == picks


def test_the_host_may_open_neither_the_pick_nor_the_car(tx):
    match = start(tx)
    for number in range(1, 7):
        for door in (match.current.seen.pick, *match.current.cars):
            with pytest.raises(Invalid, match="never opens"):
                hosting.open_door(tx, match.id, number, door)
        match = host_games(tx, match, 1)


def test_an_opening_can_be_repeated_but_not_changed(tx):
    match = host_games(tx, start(tx), 2)
    first = match.played[0].seen
    assert hosting.open_door(tx, match.id, 1, first.opened[0]) == match
    with pytest.raises(OutOfTurn, match=f"Game 1 is over: door {first.opened[0]}"):
        hosting.open_door(tx, match.id, 1, first.pick)


def test_games_are_hosted_in_order(tx):
    match = start(tx)
    with pytest.raises(OutOfTurn, match="at game 1"):
        hosting.open_door(tx, match.id, 2, match.allowed[0])


@pytest.mark.parametrize("mode", ["practice", "bits"])
def test_a_switching_computer_wins_exactly_the_games_that_forced_the_host(tx, mode):
    match = host_games(tx, start(tx, mode), 12)
    assert {game.outcome for game in match.played} == {"switch"}
    assert match.computer_wins == match.forced == 12 - match.free_choices
    assert match.forced_chance.exact == "2/3"


def test_in_the_contest_the_computer_exploits_a_habit(tx):
    match = host_games(tx, start(tx, "contest"), 30, choose=min)
    replies = {(game.seen.opened[0], game.outcome) for game in match.played[10:]}
    assert replies == {(2, "stay"), (3, "switch")}
    assert (match.value.exact, match.forced_chance.exact) == ("1/2", "1/2")
