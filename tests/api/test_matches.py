import hashlib

import pytest

from tests.clients import new_key


def play_mystery(api, match, games):
    path = f"/mysteries/{match['id']}"
    for number in range(1, games + 1):
        match = api.post(f"{path}/pick", game=number, door=1)
        assert api.post(f"{path}/pick", game=number, door=1) == match
        if match["game"]["state"] == "deciding":
            match = api.post(
                f"{path}/decision",
                game=number,
                door=5 - match["game"]["opened"][0] if 1 not in match["game"]["opened"] else 2,
            )
        assert (match["host"], match["proof"], match["game"]["rules"]) == (None, None, None)
        yield match


def test_the_mystery_host_is_inferred_and_then_revealed(stored):
    public, match = stored.get("/stats")["games"], stored.post("/mysteries", key := new_key(), lineup="six")
    assert stored.post("/mysteries", key, lineup="six") == match
    turns = list(play_mystery(stored, match, 12))
    games = [
        {name: turn["game"][name] for name in ("pick", "opened", "cars")} | {"offered": bool(turn["game"]["opened"])}
        for turn in turns
    ]
    assert (
        turns[-1]["posterior"]
        == stored.post("/host-inference", candidates=match["candidates"], games=games)["posterior"]
    )
    assert stored.refused("POST", f"/mysteries/{match['id']}/pick", {"game": 14, "door": 1})[0] == 409
    named = stored.post(f"/mysteries/{match['id']}/guess", host="Fall")
    assert hashlib.sha256(named["proof"].encode()).hexdigest() == match["commitment"]
    assert named["proof"].startswith(f"host={named['host']};")
    assert len(named["beliefs"]) == 13
    assert stored.refused("POST", f"/mysteries/{match['id']}/guess", {"host": "hell"})[0] == 409
    assert stored.get("/stats")["games"] == public


def test_new_mysteries_look_alike_whoever_the_host_is(api):
    looks = {str(api.post("/mysteries", lineup="six") | {"id": "", "commitment": ""}) for _ in range(20)}
    assert len(looks) == 1


def test_an_unknown_bias_gives_two_estimates_and_two_decisions(api):
    match = api.post("/mysteries", lineup="bias")
    assert [(each["bayesian"], each["frequentist"]) for each in match["advice"]] == [("stay", None), ("switch", None)]
    turns = list(play_mystery(api, match, 30))
    free = [turn["game"]["opened"] for turn in turns if turn["game"]["cars"] == [1]]
    lower, bias = free.count([2]), turns[-1]["bias"]
    assert bias["bayesian"]["value"] == (lower + 1) / (len(free) + 2)
    assert turns[-1]["advice"][0]["frequentist"] == (
        "either" if 3 * lower == len(free) else "stay" if 3 * lower > len(free) else "switch"
    )


def host_a_match(api, mode):
    match = api.post("/hostings", mode=mode)
    while turn := match["turn"]:
        path = f"/hostings/{match['id']}/open"
        assert api.refused("POST", path, {"game": turn["game"], "door": turn["car"]})[0] == 422
        match = api.post(path, game=turn["game"], door=turn["allowed"][0])
        assert api.post(path, game=turn["game"], door=turn["allowed"][0]) == match
        yield match


def test_switching_wins_exactly_when_the_hosts_hand_was_forced(stored):
    *_, match = host_a_match(stored, "practice")
    assert (match["games"], match["computer_wins"]) == (12, match["forced"])


def test_the_computer_learns_a_habit_and_exploits_it(api):
    turns = list(host_a_match(api, "contest"))
    assert all(turn["last"]["won"] == (turn["last"]["cars"] != [3]) for turn in turns)
    assert turns[-1]["exploitable"]["value"] > 0.7
    assert turns[-1]["value"]["exact"] == "1/2"


def test_on_the_even_prior_a_habit_costs_bits_but_no_games(api):
    *_, match = host_a_match(api, "bits")
    assert match["exploitable"]["exact"] == "2/3"
    assert (match["bits_given_away"] == pytest.approx(0)) == (match["bias"]["lower"] == 0)


def test_the_belief_now_takes_in_the_game_in_hand(api):
    # Of the classic, blind and lazy hosts, these show a goat behind door 2 in 1/2, 1/3 and 2/3 of games.
    expected = {2: ["1/3", "2/9", "4/9"], 3: ["3/7", "2/7", "2/7"]}
    while expected:
        match = api.post(f"/mysteries/{api.post('/mysteries')['id']}/pick", game=1, door=1)
        (opened,) = match["game"]["opened"]
        if match["game"]["state"] == "deciding" and opened in expected:
            assert [chance["exact"] for chance in match["posterior_now"]] == expected.pop(opened)
            assert [chance["exact"] for chance in match["posterior"]] == ["1/3"] * 3
