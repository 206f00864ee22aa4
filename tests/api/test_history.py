"""The history file."""

import hashlib

import pytest

from app.core.host_names import NAMES
from tests.api.test_matches import host_a_match, play_mystery
from tests.clients import new_key


@pytest.fixture
def me(api):
    return api.using(new_key())


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def test_the_history_holds_the_matches_that_erasing_deletes(stored):
    me = stored.using(new_key())
    me.finish(me.post("/games", pick=1))
    list(play_mystery(me, me.post("/mysteries"), 2))
    me.post("/mysteries")
    list(host_a_match(me, "practice"))

    rows = me.rows("/history.csv")
    assert [row["kind"] for row in rows] == ["solo", *["mystery"] * 2, *["hosting"] * 12]
    assert [row["game"] for row in rows] == [str(number) for number in range(1, 16)]
    assert all(row["finished_at"] and sha256(row["proof"]) == row["commitment"] for row in rows)
    assert rows[-1]["rules_in_words"] == "doors 3, cars 1, opens 1, hosted by you"

    me.call("DELETE", "/history")
    assert me.rows("/history.csv") == []


def test_the_running_number_goes_on_when_the_rules_change(me):
    custom = {"doors": 4, "opens": [1, 1], "prior": [4, 3, 2, 1], "host": {"knows": "9/10"}}
    for rules in ({}, custom, {}):
        me.finish(me.post("/games", rules=rules, pick=1))

    rows = me.rows("/history.csv")
    assert [(row["game"], row["game_in_series"]) for row in rows] == [("1", "1"), ("2", "1"), ("3", "2")]
    assert rows[0]["rules_in_words"] == "doors 3, cars 1, opens 1, Classic host"
    assert rows[0]["rules"] == '{"host":"classic"}'
    assert rows[1]["rules_in_words"] == "doors 4, cars 1, opens 1 1, prior 4 3 2 1, Custom host (knows 9/10)"


@pytest.mark.parametrize(("lineup", "guess"), [("six", "fall"), ("bias", "1/2")])
def test_a_mystery_host_is_in_the_history_only_once_he_is_named(me, lineup, guess):
    match = me.post("/mysteries", lineup=lineup)
    list(play_mystery(me, match, 1))
    (row,) = me.rows("/history.csv")
    assert (row["rules"], row["rules_in_words"], row["host_proof"]) == ("", "", "")

    named = me.post(f"/mysteries/{match['id']}/guess", host=guess)
    (row,) = me.rows("/history.csv")
    assert row["host_proof"] == named["proof"]
    assert row["host_commitment"] == match["commitment"]
    assert ("Custom host (bias" if lineup == "bias" else NAMES[named["host"]]) in row["rules_in_words"]


def test_a_game_in_hand_keeps_its_car_out_of_the_history(me):
    match = me.post("/mysteries", lineup="bias")
    me.post(f"/mysteries/{match['id']}/pick", game=1, door=1)
    me.post("/hostings")
    assert me.rows("/history.csv") == []
