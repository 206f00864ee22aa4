"""Sentences about rules and posteriors, swept over random games and over the edges."""

import random
import re
from fractions import Fraction

import pytest

from app.core import explanation
from app.core.chance import Chance
from app.core.posterior import posterior
from app.core.rules import PRESETS
from app.core.seen import Seen
from app.core.spec import parse_rules
from app.pages.charts.odds import working
from app.pages.wording import formats as f
from app.pages.wording import hosts, words
from app.play.records import odds
from tests.core.cases import brute_posterior, play_at_random, random_rules

ONE = r"(?<![\d,./])(?<!door )(?<!doors )1"
BROKEN = re.compile(
    "|".join(
        [
            r"\de[-+]\d",
            r"\b(wins|at|with chance|chance of|chance:|In) [01](?![\d/%]|[.,]\d)",
            rf"{ONE} (are|have|go|games|doors|cars|stages|rows)\b",
            r"\b(none have|about 0|0 (has|have|go|behind))\b",
            r"([2-9]|\d\d) has\b",
            r"[≈<>] ?[≈<>]|≈(0|100)%|  | [.,]|\.\.|None|\b(nan|inf|tiny)\b",
        ]
    )
)
EDGES = [
    {"doors": 1000},
    {"doors": 1000, "opens": 998},
    {"doors": 1000, "cars": 998},
    {"doors": 100, "opens": 98, "host": "crawl"},
    {"doors": 100, "opens": 50, "host": "fall"},
    {"doors": 100, "opens": 30, "host": "free"},
    {"doors": 60, "prior": list(range(1, 61))},
    {"doors": 12, "opens": [1] * 10, "reshuffle": True},
    {"doors": 20, "prior": [1, 2] * 10},
    {"prior": [1, 0, 0]},
    {"prior": [0, 1, 1]},
    {"prior": [1, 10**8, 1]},
    {"prior": [1, 10**40, 3]},
    {"host": {"bias": "1e-8"}},
    {"host": {"bias": 1}},
    {"host": {"bias": 0}},
    {"host": {"knows": "1e-30"}},
    {"host": {"offers_if_right": "1/100", "offers_if_wrong": 0}},
    {"host": {"offers_if_right": 0, "offers_if_wrong": 0}},
    *({"host": name} for name in PRESETS),
]


def posteriors(rules, seed):
    yield posterior(rules, None)
    yield posterior(rules, explanation.example(rules))
    if rules.doors <= 100:
        yield from map(odds, play_at_random(rules, random.Random(seed)))


def sentences(found):
    panel = working(found)
    crowds = panel.dots.crowds if panel.dots else []
    yield from (words.title(found.rules), words.story(found.rules))
    yield from (panel.heading(True), panel.verdict, panel.counts, panel.table.note)
    yield from (cell.text for row in panel.table.written for cell in row)
    yield from (text for crowd in crowds for text in (crowd.label, crowd.caption))
    yield from (f.bits(found.gain_bits), f.bits(found.entropy_bits))
    if form := explanation.odds_form(found):
        yield from (side for pair in (form.prior, form.likelihood, form.posterior) for side in f.ratio(pair))


def test_no_sentence_breaks():
    games = [*map(parse_rules, EDGES), *(random_rules(seed, 9) for seed in range(200))]
    for seed, rules in enumerate(games):
        for found in posteriors(rules, seed):
            assert [text for text in sentences(found) if BROKEN.search(text)] == []


def test_the_counts_and_the_verdict_agree_with_brute_force():
    counted = judged = 0
    for seed in range(200):
        rules = random_rules(seed)
        for found in map(odds, play_at_random(rules, random.Random(seed))):
            panel = working(found)
            chances, _ = brute_posterior(rules, found.seen)
            alike = int(re.search(r"([\d,]+) (go|games like yours, which)", panel.counts)[1].replace(",", ""))
            pattern = r"(about )?([\d,]+|none) (?:ha\w+ \w+ car )?behind (?:each of )?doors? (\d+)"
            for about, games, door in re.findall(pattern, panel.counts.replace("fewer than 1", "about 0")):
                counted += 1
                error = int(games.replace(",", "").replace("none", "0")) - alike * chances[int(door) - 1]
                assert abs(error) <= (1 if "about" in panel.counts or about else 0), panel.counts

            best = re.search(r"doors? (\d+).* wins (\d+/\d+)", panel.verdict)
            if best and not found.reshuffled:
                judged += 1
                assert Fraction(best[2]) == chances[int(best[1]) - 1] == max(chances)
    assert counted > 500
    assert judged > 50


def panel(document, seen):
    return working(posterior(parse_rules(document), seen))


def test_the_classic_game_in_words():
    classic = panel({}, Seen(1, (2,)))
    assert classic.verdict == "Switching to door 3 is best: it wins 2/3 of the time."
    assert classic.counts == (
        "Of 300 games like yours, with door 1 picked, 150 go this way: he opens door 2 and shows a goat. "
        "Of those, 50 have the car behind door 1, and 100 behind door 3."
    )


def test_the_players_own_door_is_told_however_unlikely():
    told = panel({"doors": 60, "prior": list(range(60, 0, -1))}, Seen(60, (2,)))
    assert "behind door 60" in told.counts
    assert told.table.rows[-1][0] == "Door 60"


def test_one_last_door_is_named_and_only_several_are_left_out():
    five_shut = panel({"doors": 6, "prior": [7, 5, 3, 2, 11, 13]}, Seen(1, (3,)))
    assert five_shut.counts.endswith("10 behind door 4; 55 behind door 5; and 65 behind door 6.")

    six_shut = panel({"doors": 7, "prior": [7, 5, 3, 2, 11, 13, 17]}, Seen(1, (3,)))
    assert six_shut.counts.endswith("Any others have it behind another door.")


@pytest.mark.parametrize(
    ("host", "seen", "heading"),
    [
        ("fall", Seen(1, (2,), spoiled=True), "The odds once he had shown the car"),
        ("hell", Seen(1, offered=False), "The odds once no offer came"),
        ("classic", Seen(1, (2,)), "The odds when you decided"),
    ],
)
def test_a_finished_games_odds_name_their_moment(host, seen, heading):
    assert panel({"host": host}, seen).heading(finished=True) == heading


@pytest.mark.parametrize(
    ("host", "seen", "verdict"),
    [
        ("crawl", Seen(1, (3,)), "Switching to door 2 is best: it is sure to win."),
        ("angel", Seen(1, offered=False), "With no offer, door 1 is sure to hide the car."),
        ("hell", Seen(1, offered=False), "With no offer, door 1 is sure to hide a goat."),
    ],
)
def test_certainty_is_said_in_words(host, seen, verdict):
    assert panel({"host": host}, seen).verdict == verdict


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (f.percent(1e-8), "0.000001%"),
        (f.percent(1e-30), "<0.000001%"),
        (f.percent(0.99999), ">99.9%"),
        (f.percent(-0.0), "0%"),
        (f.percent(-0.00012), "-0.012%"),
        (f.percent(1.0), "100%"),
        (f.percent(0.296, 0), "30%"),
        (f.chance(Fraction(1234, 5679)), "1234/5679 (21.7%)"),
        (f.chance(Fraction(77, 139)), "77/139 (55.4%)"),
        (f.chance(Fraction(25, 36)), "25/36"),
        (f.chance(Fraction(99, 100)), "99/100"),
        (f.both(Fraction(1234, 5679)), "1234/5679 (21.7%)"),
        (f.chance(Fraction(999, 1000), 9), "999/1000"),
        (f.chance(Fraction(1000, 999)), "1000/999 (1.001)"),
        (f.chance(1 - Fraction(1, 10**30)), ">99.99%"),
        (f.chance(Fraction(12, 10**30 + 1)), "≈1.2×10⁻²⁹"),
        (f.chance(Chance(0.0, None)), "almost 0"),
        (f.bits(1.2e-5), "0.000012\xa0bits"),
        (f.bits(-1e-17), "0.000\xa0bits"),
        (f.ratio((1, 99_999_999)), ("1", "99,999,999")),
        (f.which_doors([1, 2, *range(4, 100)]), "doors 1, 2 and 4 to 99"),
        (f.which_doors(range(2, 21, 2)), "10 doors (2, 4, 6, …)"),
    ],
)
def test_numbers_at_the_edges(written, expected):
    assert written == expected


def test_every_preset_is_named_and_described():
    assert set(PRESETS) == set(hosts.HOST_NAMES) == set(hosts.HOSTS)


def test_each_host_has_one_name_and_the_papers_names_are_credited():
    assert all(label.startswith(f"{hosts.HOST_NAMES[name]}: ") for name, label in hosts.SUSPECTS.items())
    assert "Monty Fall" in hosts.HOSTS["fall"].about
    assert "Monty Crawl" in hosts.HOSTS["crawl"].about
    assert "maximum-entropy" in hosts.HOSTS["max_entropy"].about
