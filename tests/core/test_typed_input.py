"""What is typed is read as meant, or refused with advice that works."""

# ruff: noqa: RUF001

import math
import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.core import numbers
from app.core.bayes import read_priors
from app.core.errors import Invalid
from app.core.fields import door_list
from app.core.spec import parse_rules
from app.core.strategy import BEST, STAY, SWITCH, Strategy, read_pick, read_strategy

ZEROS = ["٠", "۰", "०", "০", "๐", "０", "𝟎"]


def in_script(text, zero):
    return re.sub("[0-9]", lambda digit: chr(ord(zero) + int(digit[0])), text)


def refusal(read, raw):
    with pytest.raises((ValueError, Invalid)) as caught:
        read(raw)
    return str(caught.value)


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("67", ["٦٧", "６７", "\u200f67\u200e", "6\u200b7", "\ufeff67"]),
        ("67/100", ["67％", "%67", "% 67", "٪٦٧", "٦٧٪", "67 percent", "67 Per Cent", "٠٫٦٧", "０．６７", "0。67"]),
        ("2/3", ["66 2/3%", "66⅔%", "66 ⅔ %", "2／3", "⅔", "²⁄₃", "2⁄3", "2 ÷ 3", "2 in 3", "2 out of 3"]),
        ("3/2", ["1½", "1 1/2", "1\u200b½", "١½", "1¹⁄₂"]),
        ("1/100000", ["1 in 100,000", "1/100 000", "1/1,00,000", "１ｅ－５", "1e−5"]),
    ],
)
def test_a_number_in_any_spelling(meant, spellings):
    assert {typed: numbers.number(typed) for typed in spellings} == dict.fromkeys(spellings, Fraction(meant))


@pytest.mark.parametrize("typed", ["10²", "10⁻³", "1₂", "10²/3", "1-1/3", "1 3/2", "%5%", "0.5½", "1/2/3", "2 3"])
def test_what_could_be_misread_is_refused(typed):
    assert "is not a number" in refusal(numbers.number, typed)


@given(st.sampled_from(ZEROS), st.lists(st.integers(1, 999), min_size=3, max_size=6), st.sampled_from(" ,;:/-、，،"))
def test_every_reader_takes_any_script(zero, values, mark):
    text = in_script(mark.join(map(str, values)), zero)
    assert numbers.weights(text, 10) == tuple(value // math.gcd(*values) for value in values)
    assert door_list(in_script(" ".join(map(str, values)), zero)) == tuple(values)
    assert numbers.whole(in_script(f"{values[0]},000", zero), 1, 10**6) == values[0] * 1000
    assert numbers.number(in_script(f"{values[0]}/{values[1]}", zero)) == Fraction(*values[:2])


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ((5, 3, 2), ["50/30/20", "50 / 30 / 20", "50%/30%/20%", "%50 %30 %20", "0.5, 30%, 1/5", "50％、30％、20％"]),
        ((3, 2, 1), ["3-2-1", "3 – 2 – 1", "½ ⅓ ⅙", "1½ 1 ½", "1 1/2, 1, 1/2", "50% 33 1/3% 16 2/3%", "1/2,1/3,1/6"]),
        ((3, 2, 1), ["3 000; 2 000; 1 000", "3e-1-2e-1-1e-1", "٣، ٢، ١"]),
        ((2, 1, 1), ["1 1/2 1/2", "1 ½ ½"]),
        ((5, 0, 3), ["50%, 0, 30%"]),
        (None, ["even", " Even ", "ｅｖｅｎ", "33% 33% 33%"]),
    ],
)
def test_a_prior_in_any_spelling(meant, spellings):
    assert {typed: parse_rules({"prior": typed}).prior for typed in spellings} == dict.fromkeys(spellings, meant)


@pytest.mark.parametrize("prior", ["50, 30, 20%", "50% 30 20", "50/30/20%", ["50%", 30, 20], "50 30 20 percent"])
def test_percentages_among_plain_numbers_are_refused(prior):
    assert "mix percentages with plain numbers" in refusal(parse_rules, {"prior": prior})


def test_a_negative_weight_is_not_taken_for_a_dash():
    assert "negative" in refusal(parse_rules, {"prior": "3 -2 -1"})


@pytest.mark.parametrize("typed", ["300%", "3.5", "3,5", "3²"])
def test_only_a_whole_number_counts_doors(typed):
    assert "whole number" in refusal(parse_rules, {"doors": typed})


def test_stages_are_not_a_run_of_doors():
    assert parse_rules({"doors": 9, "opens": "1-2-1"}).opens == (1, 2, 1)
    assert "one for each stage" in refusal(parse_rules, {"doors": 9, "opens": "1-3"})


@pytest.mark.parametrize(
    ("typed", "doors"),
    [("2 to 4", (2, 3, 4)), ("２～４", (2, 3, 4)), ("2 - 4", (2, 3, 4)), ("999-1,000", (999, 1000)), ("", ())],
)
def test_a_list_of_doors_in_any_spelling(typed, doors):
    assert door_list(typed) == doors


def test_any_number_of_runs_is_read():
    assert len(door_list(" ".join(f"{door}-{door + 1}" for door in range(1, 300, 3)))) == 200


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        (STAY, ["stay", " STAY ", "Always stay", '"stay"']),
        (SWITCH, ["ｓｗｉｔｃｈ", "switch,"]),
        (BEST, ["best", "Best play"]),
        (Strategy((Fraction(1, 3),)), ["1 / 3", "⅓", "33 1/3 %", '{"stay": "1/3"}', "{“stay”: “1/3”}", "stay: 1/3"]),
        (Strategy((Fraction(1, 2),)), ["0,5", "50 percent"]),
        (Strategy((1, 0), is_plan=True), ['["stay", "switch"]', "stay,switch", "stay then switch", "1 0", "1;0"]),
        (Strategy((1, 0), is_plan=True), ["stay/switch", "stay-switch", "stay: switch", "[“stay”, “switch”]"]),
        (Strategy((1, Fraction(1, 2)), is_plan=True), ["1 1/2", "1,1/2", "stay 50%"]),
    ],
)
def test_a_strategy_in_any_spelling(meant, spellings):
    assert {typed: read_strategy(typed) for typed in spellings} == dict.fromkeys(spellings, meant)


def test_a_pick_is_a_door_or_weights():
    assert [read_pick(typed) for typed in ("٢", "1,000", "3-2-1", "1 100 100")] == [2, 1000, (3, 2, 1), (1, 100, 100)]


def rule(name, **others):
    return lambda typed: parse_rules({name: typed, **others})


@pytest.mark.parametrize(
    ("read", "typed", "advised"),
    [
        (numbers.number, "lots", ["1/3", "0.25", "25%"]),
        (numbers.number, "9,999", ["9999", "9.999"]),
        (numbers.probability, "9,999", ["0", "1", "1/3", "0.25", "25%"]),
        (numbers.probability, "1/100.000", ["1/100000", "1/100"]),
        (lambda typed: numbers.whole(typed, 1, 10**9), "0", ["1", "1,000,000,000"]),
        (lambda typed: numbers.whole(typed, 1, 1), "2", ["1"]),
        (door_list, "x", ["1"]),
        (door_list, "5-2", ["2-3", "3 2"]),
        (read_pick, "x", ["1"]),
        (read_strategy, "hope", ["stay", "switch", "best", "1/3", "“stay, switch”"]),
        (read_strategy, "0,1", ["“switch, stay”", "0.1"]),
        (read_strategy, "1,0", ["“stay, switch”", "1"]),
        (rule("doors"), "2", ["3", "1,000", "100"]),
        (rule("cars", doors=7), "0", ["1", "5"]),
        (rule("cars", doors=7), "2000", ["1", "5"]),
        (rule("opens"), "x", ["1"]),
        (rule("opens", doors=7), "0", ["1", "5", "1, 1"]),
        (rule("opens", doors=7), "1, 0", ["1", "5", "1, 1"]),
    ],
)
def test_advice_works_when_followed(read, typed, advised):
    message = refusal(read, typed)
    for example in advised:
        assert example in message
        read(example)


@pytest.mark.parametrize("typed", ["0", "2", "x", "999"])
@pytest.mark.parametrize("name", ["cars", "opens"])
def test_three_doors_name_the_one_choice(name, typed):
    message = refusal(rule(name), typed)
    assert "Use 1, or add doors." in message
    assert " to " not in message


@pytest.mark.parametrize("host", [{"knows": 0}, {"may_open_pick": True}])
def test_a_message_names_no_setting_by_its_key(host):
    for other in ({"prefers": "max_entropy"}, {"table": [[[1, 1, 1]] * 3] * 3}):
        message = refusal(rule("host"), host | other).partition(": ")[2]
        assert re.search("how often he knows|may open your door", message)
        assert "_" not in message


def test_priors_that_miss_100_percent_can_be_mended_either_way():
    assert "add up to 95%, not 100%" in refusal(read_priors, ["5%", "90%"])
    assert read_priors(["5%", "95%"]) == (1, 19)
    assert read_priors(["5", "90"]) == (1, 18)


@pytest.mark.parametrize("priors", [["5%", "94%"], ["0.1%", "99%"], ["60%", "60%"], ["50%", "0"]])
def test_rounding_excuses_no_missing_hypothesis(priors):
    assert "not 100%" in refusal(read_priors, priors)


def test_many_rounded_priors_still_miss_by_no_more_than_one_percent():
    assert "add up to 98%" in refusal(read_priors, ["14%"] * 7)


def test_a_message_quotes_at_most_30_characters():
    assert refusal(numbers.number, "x" * 30).startswith(f"“{'x' * 30}”")
    assert refusal(numbers.number, "x" * 31).startswith(f"“{'x' * 30}…”")
