import pytest

from app.core import canonical
from app.core.errors import Invalid
from app.core.rules import CLASSIC, PRESETS
from app.core.spec import parse_host, parse_rules

TABLE = [[[1, 1, 1]] * 3] * 3


@pytest.mark.parametrize("host", [{"bias": "1/2"}, {"prefers": [4, 4, 4]}, " Classic "])
def test_every_way_to_choose_evenly_is_the_classic_host(host):
    assert parse_rules({"host": host}) == CLASSIC
    assert parse_host(host) == PRESETS["classic"]


def test_uneven_weights_are_kept():
    assert parse_host({"prefers": [4, 4, 2]}).prefers == (2, 2, 1)


def test_a_rules_document_holds_only_what_differs_from_the_classic_game():
    rules = parse_rules({"doors": 5, "cars": 1, "opens": [2], "host": {"knows": 0}})
    assert rules.document == {"doors": 5, "opens": 2, "host": "fall"}


@pytest.mark.parametrize(
    ("document", "field"),
    [
        ({"doors": 5, "cars": 4}, "cars"),
        ({"doors": 5, "cars": 2, "opens": [2, 1]}, "opens"),
        ({"doors": 4, "cars": 2, "prior": [1, 1, 1, 2]}, "prior"),
        ({"prior": [1, 2]}, "prior"),
        ({"prior": [0, 0, 0]}, "prior"),
        ({"host": {"prefers": [1, 2]}}, "host.prefers"),
        ({"doors": 4, "host": {"bias": 1}}, "host.bias"),
        ({"host": {"bias": 1, "prefers": "lowest"}}, "host.bias"),
        ({"host": {"bias": 1, "may_open_pick": True}}, "host.bias"),
        ({"doors": 4, "cars": 2, "host": "max_entropy"}, "host"),
        ({"doors": 4, "host": {"table": TABLE}}, "host.table"),
        ({"host": {"table": [[[0, 0, 0]] * 3] * 3}}, "host.table"),
        ({"host": {"table": TABLE, "bias": 1}}, "host.bias"),
    ],
)
def test_rules_that_make_no_game_name_the_field_to_change(document, field):
    with pytest.raises(Invalid) as refusal:
        parse_rules(document)
    assert refusal.value.field == f"rules.{field}"


def test_a_misspelt_field_gets_a_suggestion():
    with pytest.raises(Invalid, match=r"“door” is not a field here\. Did you mean “doors”\? The fields are doors, "):
        parse_rules({"door": 3})


def test_stored_rules_spell_out_the_settings_that_are_not_at_their_default():
    rules = parse_rules({"doors": 4, "opens": [1, 1], "host": {"knows": "7/10", "prefers": [1, 2, 3, 4]}})
    stored = '{"doors":4,"host":{"knows":"7/10","prefers":[1,2,3,4]},"opens":[1,1]}'
    assert canonical.text(rules) == stored
    assert canonical.read(stored) == rules
