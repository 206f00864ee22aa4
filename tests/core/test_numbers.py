from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.core import numbers
from app.core.errors import Invalid
from app.core.fields import door_list
from app.core.spec import HostSpec, RulesSpec, parse_rules


@pytest.mark.parametrize("typed", [0.25, "1/4", " 1 / 4 ", "0.25", "0,25", ".25", "25%", "25 %", "2.5E-1", "+0.250"])
def test_a_quarter_however_it_is_typed(typed):
    assert numbers.number(typed) == Fraction(1, 4)


def test_a_number_has_at_most_60_digits():
    assert numbers.number("9" * 60) == 10**60 - 1
    with pytest.raises(ValueError, match="at most 60 digits"):
        numbers.number(10**60)


def test_a_decimal_is_exact():
    assert numbers.number(0.1) == Fraction(1, 10)


@pytest.mark.parametrize(
    "typed", ["1e999999999", "9" * 5000, "1/0", "", "nan", float("inf"), True, None, "1.2.3", 10**70]
)
def test_what_is_no_usable_number_is_refused(typed):
    with pytest.raises(ValueError, match="number"):
        numbers.number(typed)


@pytest.mark.parametrize(
    "typed", [10**6, 1e6, "1000000", "1,000,000", "1.000.000", "1 000 000", "1e6", " 1_000_000 ", "1 Million", "1000k"]
)
def test_a_million_however_it_is_typed(typed):
    assert numbers.whole(typed, 1, 10**9) == 10**6


def test_each_word_of_scale_multiplies_as_it_says():
    typed = ["2k", "2 thousand", "2m", "2 million", "2bn", "2 billion"]
    assert [numbers.whole_or_none(text) for text in typed] == [2 * 10**power for power in (3, 3, 6, 6, 9, 9)]


@pytest.mark.parametrize(
    "typed",
    [
        "3,2,1",
        "0.3,0.2, 0.1",
        "1/2,1/3, 1/6",
        "3,000,000 2,000,000 1,000,000",
        "3, 2, 1",
        "3 2 1",
        "3;2;1",
        "3:2:1",
        "[3, 2, 1]",
        "1/2, 1/3, 1/6",
        "1 / 2;1 / 3;1 / 6",
        "1,5 1 0,5",
        "0,3; 0,2; 0,1",
        "30 %, 20 %, 10 %",
        "3\t2\n1,",
    ],
)
def test_weights_however_they_are_typed(typed):
    assert numbers.weights(typed, 10) == (3, 2, 1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("1/1,000", "1/1000"), ("1,000/3", "1000/3"), ("1,000,000", "1000000"), ("0,125", "1/8"), ("12,500%", "1/8")],
)
def test_a_comma_is_read_as_people_mean_it(typed, meant):
    assert numbers.number(typed) == Fraction(meant)


def test_a_comma_that_could_mean_two_things_is_refused():
    for read in (numbers.number, lambda text: numbers.weights(f"1 {text}", 3)):
        with pytest.raises(ValueError, match=r"could be 9999 or 9\.999"):
            read("9,999")
    with pytest.raises(ValueError, match="whole number"):
        numbers.whole("100,00", 1, 10**6)


def test_a_run_of_doors():
    assert door_list("2-5, 9") == (2, 3, 4, 5, 9)
    assert door_list("2" + " " * 10_000 + "3") == (2, 3)


@given(st.text("0123456789eE+-.,/% ;:_\n٣⅔²", max_size=40) | st.text() | st.floats() | st.integers())
def test_the_number_parsers_answer_within_bounds_or_give_advice(raw):
    checks = {
        numbers.number: lambda value: max(abs(value.numerator), value.denominator) < 10**60,
        numbers.probability: lambda value: 0 <= value <= 1,
        door_list: lambda doors: all(1 <= door <= 1000 for door in doors),
        lambda text: numbers.weights(text, 10): lambda weights: len(weights) <= 10 and min(weights, default=0) >= 0,
    }
    for read, is_within_bounds in checks.items():
        try:
            answer = read(raw)
        except ValueError as error:
            # Python's own messages, such as "invalid literal", are no sentences.
            is_sound = str(error).endswith(".")
        else:
            is_sound = is_within_bounds(answer)
        assert is_sound


@given(st.integers(-(10**50), 10**50), st.integers(1, 10**50))
def test_a_fraction_is_read_back_as_it_is_written_out(numerator, denominator):
    value = Fraction(numerator, denominator)
    assert numbers.number(numbers.plain(value)) == value


_LEAVES = (
    st.integers(-1, 6)
    | st.booleans()
    | st.none()
    | st.floats()
    | st.sampled_from(["1/2", "fall", "lowest", "max_entropy", ""])
)
_VALUES = st.recursive(_LEAVES, lambda inner: st.lists(inner, max_size=4), max_leaves=30)
_HOSTS = _LEAVES | st.dictionaries(st.sampled_from(list(HostSpec.model_fields)), _VALUES, max_size=3)


@settings(max_examples=1000)
@given(st.dictionaries(st.sampled_from(list(RulesSpec.model_fields)), _VALUES, max_size=3), _HOSTS)
def test_the_rules_parser_gives_rules_or_names_a_field(document, host):
    try:
        rules = parse_rules(document | {"host": host})
    except Invalid as error:
        field = error.field
    else:
        field = "rules"
        assert parse_rules(rules.document) == rules
    assert field.startswith("rules")
