from collections import Counter
from fractions import Fraction

import pytest

from app.core.chance import Chance
from app.core.rules import CLASSIC
from app.core.seen import Seen
from app.core.spec import parse_rules
from app.play import records, stats, tally
from tests.play.playing import ANN, play


def overall(tx, rules=CLASSIC):
    return stats.overall(tx, ANN, rules)


def class_lines(tx, rules, games):
    """The games, and the lines that they would make in a class."""
    played = [play(tx, "stay", rules=rules) for _ in range(games)]
    for record in played:
        record.class_code = "CODE"
        tx.count(tally.cells(record, "class", "step", "group"))
    return [record.game for record in played], tally.read(tx, "class")["step", "group"]


def test_each_choice_counts_its_own_games_and_wins(tx):
    stays = [play(tx, "stay").game for _ in range(7)]
    switches = [play(tx, "switch").game for _ in range(12)]
    results = overall(tx)
    assert (results.stay.games, results.stay.wins) == (7, sum(game.won for game in stays))
    assert (results.switch.games, results.switch.wins) == (12, sum(game.won for game in switches))
    assert results.switch.rate == Chance.estimate(results.switch.wins, 12)
    assert results.switch_share.value == 12 / 19


def test_every_decision_is_scored_both_ways(tx):
    games = [play(tx, choice).game for choice in ("stay", "switch") * 10]
    first_picks_right = sum(game.cars == (1,) for game in games)
    results = overall(tx)
    assert (results.if_stayed.wins, results.if_switched.wins) == (first_picks_right, 20 - first_picks_right)


def test_a_line_with_no_games_has_no_rate(tx):
    play(tx, "stay")
    assert overall(tx).switch == tally.Line(0, 0, None, None)


def test_no_decisions_make_no_switching_share(tx):
    assert overall(tx).switch_share is None


def test_the_expected_rate_is_the_exact_mean_over_the_games_played(tx):
    crawl = parse_rules({"host": "crawl"})
    opened = Counter(play(tx, "switch", rules=crawl).game.seen.opened for _ in range(15))
    mean = (opened[(2,)] * Fraction(1, 2) + opened[(3,)]) / 15
    assert overall(tx, crawl).switch.expected == Chance.of(mean)


def test_a_mean_of_unwieldy_fractions_is_close_and_not_called_exact(tx):
    rules = parse_rules({"prior": [100_003, 70_001, 31]})
    games = [play(tx, "stay", rules=rules).game for _ in range(5)]
    mean = sum(records.odds(game).fractions[0] for game in games) / 5
    expected = overall(tx, rules).stay.expected
    assert expected.value == pytest.approx(mean, abs=1e-9)
    assert expected.exact is None


def test_a_spoiled_game_is_a_loss_and_no_decision(tx):
    fall = parse_rules({"host": "fall"})
    spoiled = sum(play(tx, "stay", rules=fall).game.ending == "spoiled" for _ in range(20))
    results = overall(tx, fall)
    assert (results.games, results.if_stayed.games) == (20, 20 - spoiled)
    assert (results.spoiled.games, results.spoiled.wins, results.spoiled.expected.value) == (spoiled, 0, 0)


def test_a_game_with_no_offer_is_won_by_the_first_pick(tx):
    angel = parse_rules({"host": "angel"})
    kept = sum(play(tx, "stay", rules=angel).game.ending == "no_offer" for _ in range(20))
    assert kept
    assert (overall(tx, angel).no_offer.games, overall(tx, angel).no_offer.wins) == (kept, kept)


def test_a_game_of_one_stage_has_no_plans(tx):
    play(tx, "stay")
    assert overall(tx).plans == {}


@pytest.mark.parametrize(
    ("plan", "name"),
    [
        ("stay switch", "stay, switch"),
        ("stay switch stay switch", "stay, switch, stay, switch"),
        ("stay stay stay stay switch", "stay throughout, then switch"),
        ("stay switch stay stay stay", "some moves, then stay"),
    ],
)
def test_a_short_plan_is_named_in_full_and_a_long_one_by_its_end(tx, plan, name):
    choices = plan.split()
    rules = parse_rules({"doors": len(choices) + 2, "opens": [1] * len(choices)})
    play(tx, *choices, rules=rules)
    assert {named: line.games for named, line in overall(tx, rules).plans.items()} == {name: 1}
    assert tally.last_move(name) == choices[-1]


def test_switching_is_counted_by_each_persons_game_number(tx):
    for owner, choice in [("ann", "stay"), ("ann", "switch"), ("bob", "switch"), (None, "switch")]:
        play(tx, choice, owner=owner)
    by_game = stats.overall(tx, stats.EVERYONE, CLASSIC).switching
    assert [(each.game, each.decisions, each.switches) for each in by_game] == [(1, 2, 1), (2, 1, 1)]


def test_games_from_the_twentieth_on_are_pooled(tx):
    for _ in range(23):
        play(tx, "switch")
    assert [each.decisions for each in overall(tx).switching] == [1] * 19 + [4]


def test_browser_games_are_divided_by_whether_the_odds_were_shown(tx):
    for source, sees_odds, games in [("browser", True, 1), ("browser", False, 2), ("api", False, 4), ("api", True, 8)]:
        for _ in range(games):
            play(tx, "stay", source=source, sees_odds=sees_odds)
    divided = stats.for_rules(tx, ANN, CLASSIC)
    parts = (divided.odds_shown, divided.odds_hidden, divided.browser, divided.api, divided.all)
    assert [part.games for part in parts] == [1, 2, 3, 12, 15]

    only_programs = stats.stats(tx, ANN, CLASSIC, "api")
    assert (only_programs.games, only_programs.by_rules[0].games, only_programs.by_rules[0].browser.games) == (
        12,
        12,
        0,
    )


def test_one_game_however_written_has_one_set_of_statistics(tx):
    for document in ({}, {"host": "classic"}, {"doors": 3, "prior": [2, 2, 2]}):
        play(tx, "stay", rules=parse_rules(document))
    assert stats.most_played(tx, ANN) == [(CLASSIC, 3)]


def test_rule_sets_come_most_played_first_and_twenty_at_a_time(tx):
    for doors in [*range(3, 25), 9]:
        play(tx, "stay", rules=parse_rules({"doors": doors}))
    first_page = stats.most_played(tx, ANN)
    assert (first_page[0][0].doors, first_page[0][1], len(first_page)) == (9, 2, 20)
    assert len(stats.stats(tx, ANN, None, None, skip=20).by_rules) == 2


def test_a_game_wakes_those_who_follow_its_statistics(tx):
    play(tx, "stay")
    assert tx.topics == {stats.EVERYONE, ANN}


def test_a_class_sees_where_the_car_was_after_each_observation(tx):
    games, lines = class_lines(tx, CLASSIC, 20)
    sightings = tally.breakdown(lines, CLASSIC).sightings
    assert [(each.pick, each.opened) for each in sightings] == [(1, (2,)), (1, (3,))]
    for sighting in sightings:
        cars = Counter(game.cars[0] for game in games if game.seen.opened == sighting.opened)
        assert (sighting.cars, sighting.games) == ([cars[1], cars[2], cars[3]], cars.total())
        assert sighting.posterior[0].exact == "1/3"


@pytest.mark.parametrize("host", ["fall", "hell"])
def test_a_class_history_keeps_the_games_that_ended_early(tx, host):
    rules = parse_rules({"host": host})
    games, lines = class_lines(tx, rules, 20)
    seen = [(Seen(1, each.seen.opened, (), each.seen.offered, each.seen.spoiled), each.cars) for each in games]
    assert tally.history(lines) == Counter(seen)
    unspoiled = sum(game.ending != "spoiled" for game in games)
    assert sum(each.games for each in tally.breakdown(lines, rules).sightings) == unspoiled


@pytest.mark.parametrize(
    ("document", "kept"),
    [({"doors": 4}, True), ({"doors": 5}, False), ({"doors": 4, "cars": 2, "opens": 1}, False)],
)
def test_observations_are_kept_only_for_small_games_with_one_car(tx, document, kept):
    _, lines = class_lines(tx, parse_rules(document), 1)
    assert bool(tally.history(lines)) == kept


def test_games_outside_classes_keep_no_observations(tx):
    play(tx, "stay")
    assert overall(tx).sightings == []


def test_no_exact_value_is_given_while_the_host_is_a_secret(tx):
    _, lines = class_lines(tx, CLASSIC, 3)
    results = tally.breakdown(lines, CLASSIC, secret_host=True)
    assert results.stay.expected is None
    assert {each.posterior for each in results.sightings} == {None}
