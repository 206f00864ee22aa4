from collections import Counter
from dataclasses import replace

from app.classroom import games
from app.store.tokens import checked_key


def test_the_game_that_starts_is_the_one_sealed_before_the_pick(new_room):
    room = new_room()
    sam = room.join()
    sealed = []
    for door in (1, 2, 3, 1):
        sealed.append(games.next_deal(room.klass, sam.player, 1).commitment)
        assert sam.finish(sam.pick(door)).record.game.commitment == sealed[-1]
    assert len(set(sealed)) == 4


def test_two_tabs_start_one_game(new_room):
    sam = new_room().join()
    key = checked_key(games.next_key(sam.player, 1))
    first = sam.pick(1, key)
    assert games.next_key(sam.player, 1) == key

    sam.finish(first)
    assert sam.pick(2, key).record.id == first.record.id
    assert games.next_key(sam.player, 1) != key


def test_sealed_deals_follow_the_prior(new_room):
    room = new_room(rules={"prior": [3, 2, 1]})
    klass = replace(room.klass, secret="fixed")
    player = room.join().player
    cars = Counter(games.next_deal(klass, replace(player, id=str(number)), 1).cars[0] for number in range(6000))
    for door, expected in ((1, 3000), (2, 2000), (3, 1000)):
        assert abs(cars[door] - expected) < 120


def test_a_deal_cannot_be_worked_out_without_the_secret_of_the_class(new_room):
    room = new_room()
    player = room.join().player
    other = replace(room.klass, secret="another")
    assert games.next_deal(other, player, 1).salt != games.next_deal(room.klass, player, 1).salt
