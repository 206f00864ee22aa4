"""Intervals on shares of choices count people."""

import random
from collections import Counter, defaultdict

import pytest

from app.core.chance import Chance
from app.core.rules import CLASSIC
from app.pages.charts import choices
from app.play import people, tally

SWITCHERS = 0.4
ROOMS = 400
RUN_LENGTHS = {
    "ten games each": lambda _: 10,
    "thirty games each": lambda _: 30,
    "most stop early": lambda rng: 1 + int(rng.expovariate(1 / 8)),
    "a few play for hours": lambda rng: min(300, int(rng.paretovariate(0.7))),
}


def lines_of(runs):
    """The tallies of these people's choices. None is a game that never came to a choice."""
    lines = defaultdict(Counter)
    for run in runs:
        for game, choice in enumerate(run, 1):
            if choice:
                lines[f"game:{min(game, 20)}"][choice] += 1
                lines[choice]["games"] += 1
                lines["if_stayed"]["games"] += 1
    return lines


def room(rng, run_length, choice_comes=1.0):
    """Forty people who each always choose alike, which is the worst case for an interval."""
    runs = []
    for _ in range(40):
        choice = "switch" if rng.random() < SWITCHERS else "stay"
        runs.append([choice if rng.random() < choice_comes else None for _ in range(run_length(rng))])
    return tally.breakdown(lines_of(runs), CLASSIC)


def coverage(shares):
    return sum(share.low <= SWITCHERS <= share.high for share in shares) / len(shares)


@pytest.mark.parametrize("choice_comes", [1.0, 2 / 3])
@pytest.mark.parametrize("habit", RUN_LENGTHS)
def test_intervals_on_choices_cover_the_true_share(habit, choice_comes):
    rng = random.Random(1)
    rooms = [room(rng, RUN_LENGTHS[habit], choice_comes) for _ in range(ROOMS)]
    by_games = [Chance.estimate(each.switch.games, each.if_stayed.games) for each in rooms]

    assert coverage(by_games) < 0.7
    assert coverage([each.switch_share for each in rooms]) >= 0.93
    assert coverage([choices.with_and_without_odds(each, each).bars[0].value for each in rooms]) >= 0.93
    assert coverage([each.switching[-1].rate for each in rooms]) >= 0.93


def test_the_pooled_last_point_covers_even_when_one_player_outplays_the_rest():
    rng = random.Random(2)
    rooms = [room(rng, lambda rng: 300 if rng.random() < 0.03 else 21) for _ in range(ROOMS)]
    assert {each.switching[-1].game for each in rooms} == {20}
    assert coverage([each.switching[-1].rate for each in rooms]) >= 0.93


def test_thirty_people_who_play_ten_games_each_are_a_sample_of_thirty():
    results = tally.breakdown(lines_of([["switch"] * 10] * 12 + [["stay"] * 10] * 18), CLASSIC)
    assert results.switch_share.interval == pytest.approx(Chance.estimate(12, 30).interval)


def test_one_persons_many_games_are_a_sample_of_one():
    results = tally.breakdown(lines_of([["switch"] * 500]), CLASSIC)
    assert results.switch_share == results.switching[-1].rate == Chance.estimate(1, 1)


def test_games_of_no_known_player_may_all_be_one_persons():
    assert people.effective_people([], unplaced=1000) == 1


def test_a_pool_is_never_counted_as_more_people_than_it_is_worth():
    rng = random.Random(3)
    for _ in range(200):
        runs = [[rng.random() < 0.7 for _ in range(rng.randint(1, 30))] + [True] for _ in range(rng.randint(1, 8))]
        by_game = [sum(run[game] for run in runs if game < len(run)) for game in range(19)]
        late = sum(sum(run[19:]) for run in runs)
        worth = sum(map(sum, runs)) ** 2 / sum(sum(run) ** 2 for run in runs)
        assert 1 <= people.effective_people(by_game, late) <= worth + 1e-9


def test_the_switching_headline_compares_games_that_most_people_reached():
    games = tally.switching(lines_of([["stay"] * 19 + ["switch"] * 50, ["switch"] * 5, ["stay"] * 4]))
    chart = choices.switching(games)
    assert chart.title == "33% of 3 players switched in their game 1, and 50% of 2 in game 5"
    assert "counts just one player" in chart.note


def test_each_decision_in_an_early_game_is_another_persons():
    [first_game] = tally.switching(lines_of([["switch"]] * 12 + [["stay"]] * 18))
    assert first_game.rate.interval == pytest.approx(Chance.estimate(12, 30).interval)
