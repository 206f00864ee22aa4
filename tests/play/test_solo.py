import pytest

from app.core.errors import Invalid, NotFound, OutOfTurn
from app.core.rules import CLASSIC
from app.core.spec import parse_rules
from app.play import hosting, matches, records, solo, stats
from app.play.records import Move
from tests.play.playing import ANN, begin, decision, other_door, play

FALL = parse_rules({"host": "fall"})
TWO_STAGES = parse_rules({"doors": 4, "opens": [1, 1]})


def erase(tx, owner):
    while solo.erase_some(tx, owner):
        pass


@pytest.mark.parametrize(
    "document", [{}, {"host": "fall"}, {"host": "hell"}, {"doors": 5, "cars": 2}, {"doors": 4, "reshuffle": True}]
)
def test_a_game_is_read_back_as_it_was_played(tx, document):
    for choice in ("stay", "switch") * 6:
        record = play(tx, choice, rules=parse_rules(document), sees_odds=True)
        assert solo.load(tx, record.id) == record


def test_a_game_can_wait_for_its_pick(tx):
    record = begin(tx, pick=None)
    assert solo.load(tx, record.id).game.state == "picking"
    assert (record.ordinal, record.revealed_at, record.finished_at) == (0, None, None)


def test_a_key_sent_twice_starts_one_game(tx):
    first = begin(tx, key="same")
    assert begin(tx, key="same") == first
    assert records.in_hand(tx, ANN) == [first]


def test_a_key_cannot_start_a_game_with_other_rules(tx):
    begin(tx, key="same")
    with pytest.raises(Invalid, match="other rules"):
        begin(tx, FALL, key="same")


def test_a_browser_gets_the_deal_whose_fingerprint_it_was_shown(tx):
    shown = solo.sealed_deal(tx, "key", CLASSIC)
    assert begin(tx, key="key", source="browser").game.commitment == shown.commitment


def test_a_program_does_not_get_the_sealed_deal(tx):
    assert begin(tx, key="key", source="api").game.salt != solo.sealed_deal(tx, "key", CLASSIC).salt


def test_a_sealed_deal_tells_nothing_of_another_key_or_other_rules(tx):
    deals = [solo.sealed_deal(tx, key, rules) for key in ("a", "b") for rules in (CLASSIC, FALL)]
    assert len({deal.salt for deal in deals}) == 4


def test_a_move_sent_twice_counts_once(tx):
    record = begin(tx)
    move = decision(record.game, "switch")
    for _ in range(2):
        solo.move(tx, solo.load(tx, record.id), move)
    assert stats.games_played(tx, stats.EVERYONE) == 1


def test_a_decision_cannot_be_changed(tx):
    record = play(tx, "stay")
    with pytest.raises(OutOfTurn):
        solo.move(tx, record, Move("decision", other_door(record.game)))


def test_a_game_is_counted_only_when_it_ends(tx):
    record = play(tx, "stay", rules=TWO_STAGES)
    assert stats.games_played(tx, ANN) == 0
    solo.move(tx, record, decision(record.game, "stay"))
    assert stats.games_played(tx, ANN) == 1


def test_games_are_numbered_for_each_person_and_each_set_of_rules(tx):
    games = [play(tx, "stay"), play(tx, "stay"), play(tx, "stay", owner="bob"), play(tx, "stay", rules=FALL)]
    assert [record.ordinal for record in games] == [1, 2, 1, 1]


def test_a_game_with_no_owner_has_no_number_and_counts_for_everyone(tx):
    assert play(tx, "stay", owner=None).ordinal == 0
    assert stats.games_played(tx, stats.EVERYONE) == 1


def test_unfinished_games_come_newest_first(tx):
    older = begin(tx)
    play(tx, "stay")
    newer = begin(tx)
    assert records.in_hand(tx, ANN) == [newer, older]


def test_odds_seen_before_the_decision_are_noted(tx):
    record = begin(tx)
    solo.note_odds_shown(tx, record.id)
    assert solo.load(tx, record.id).odds_shown


def test_odds_seen_after_the_decision_change_nothing(tx):
    record = play(tx, "stay")
    solo.note_odds_shown(tx, record.id)
    assert not solo.load(tx, record.id).odds_shown


def test_the_last_decision_leaves_the_odds_as_they_were(tx):
    record = play(tx, "switch", rules=TWO_STAGES)
    before = records.odds(record.game)
    solo.move(tx, record, decision(record.game, "switch"))
    assert records.odds(record.game) is before


@pytest.mark.parametrize("game_id", ["unknown", "", "a\0b"])
def test_an_unknown_game_is_not_found(tx, game_id):
    with pytest.raises(NotFound):
        solo.load(tx, game_id)


def test_erasing_leaves_the_statistics_as_if_the_person_had_never_played(tx):
    play(tx, "switch", owner="bob")
    before = stats.stats(tx, stats.EVERYONE, None, None)
    for choice in ("stay", "switch") * 5:
        play(tx, choice)
        play(tx, choice, rules=FALL, source="browser")

    erase(tx, ANN)

    assert stats.stats(tx, stats.EVERYONE, None, None) == before
    assert stats.stats(tx, ANN, None, None) == stats.Stats(0, [])


def test_erasing_takes_finished_games_unfinished_games_and_matches(tx):
    finished = play(tx, "stay")
    unfinished = begin(tx)
    hosting.start(tx, "key", "practice", ANN)
    bobs = begin(tx, owner="bob")

    erase(tx, ANN)

    assert [records.find(tx, record.id) for record in (finished, unfinished, bobs)] == [None, None, bobs]
    assert matches.owned(tx, ANN) == []
