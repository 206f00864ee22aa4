from typing import Annotated

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.core.errors import Invalid
from app.core.fields import Spec, line, paragraphs, parse
from app.core.text import folded

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
INVISIBLE = ["\u3164", "\uffa0 \u115f", "\u2800", "\u200d", "\ufe0f", "\u200b\u2060", "\U000e0067"]


class Card(Spec):
    name: Annotated[str, line(20)] = "Sam"
    motto: Annotated[str, line(20, least=0)] = ""
    notes: Annotated[str, paragraphs(30)] = ""


@pytest.mark.parametrize("name", INVISIBLE)
def test_a_name_with_nothing_to_see_is_empty(name):
    assert parse(Card, {"motto": name}).motto == ""
    with pytest.raises(Invalid, match="cannot be empty"):
        parse(Card, {"name": name})


def test_the_api_refuses_an_invisible_title(api):
    assert "cannot be empty" in api.refused("POST", "/classes", {"title": "\u3164"})[1]


@pytest.mark.parametrize("name", [f"Isla {SCOTLAND}", "🇧🇷", "👩\u200d🔬", "❤\ufe0f", "علی\u200cمحمد"])
def test_a_name_keeps_its_flags_and_joiners(name):
    assert parse(Card, {"name": name}).name == name


def test_a_name_loses_what_hides_or_reorders_it():
    assert parse(Card, {"name": " Sam\u202e\U000e0067\x00  Lee\n"}).name == "Sam Lee"


def test_paragraphs_stay_as_typed():
    assert parse(Card, {"notes": "  One.  Two.\r\n\r\n\t- x²\x00\r\n"}).notes == "  One.  Two.\n\n\t- x²"


def test_a_line_break_counts_as_one_character():
    assert len(parse(Card, {"notes": "a\r\n" * 14 + "bc"}).notes) == 30
    with pytest.raises(Invalid, match="at most 30 characters"):
        parse(Card, {"notes": "a" * 31})


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("  MARIA \u00a0 Lopez ", "maria lopez"),
        ("\uff23\uff24\uff26\uff13\uff14", "cdf34"),
        ("\u200f\u0667\u0667\u0667\u200e", "777"),
        ("१००१", "1001"),
        ("Jose\u200d\u0301\u3164", "josé"),
        ("Straße", "strasse"),
    ],
)
def test_spellings_of_one_name_fold_alike(typed, plain):
    assert folded(typed) == plain


@given(st.text())
def test_folding_twice_changes_nothing(text):
    assert folded(folded(text)) == folded(text)
