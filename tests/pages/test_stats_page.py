"""The statistics page, and a visitor's own history."""

import re

import pytest

from tests.clients import Visitor

RULES = {"doors": 9, "opens": 7}


@pytest.fixture
def visitor(server):
    with Visitor(server) as client:
        yield client


def stay(visitor):
    deciding = visitor.submit(visitor.get("/", params=RULES), "/play", door=1)
    visitor.submit(deciding, "/play", door=1)


def headlines(page):
    return re.findall(r'class="verdict">([^<]+)', page.text)


def test_every_view_leads_to_download_and_erase_before_its_charts(visitor):
    everyone, _, _ = visitor.get("/stats").text.partition('id="live"')
    mine, _, _ = visitor.get("/stats?who=me").text.partition('id="live"')
    assert "Download or erase your own games" in everyone
    assert "Download as CSV" in mine
    assert "Erase my history" in mine


def test_erasing_says_that_it_is_done_for_as_long_as_that_is_true(visitor):
    stay(visitor)
    deck = visitor.cookies.get("deck")
    done = visitor.post("/stats/erase", data={"sure": "yes"})
    assert "Your history is erased" in done.text
    assert visitor.cookies["deck"] != deck

    stay(visitor)
    assert "Your history is erased" not in visitor.get(done.url).text


def test_every_headline_names_its_measure(visitor):
    stay(visitor)
    wins, both_ways, by_game, by_odds = headlines(visitor.get("/stats", params=RULES | {"who": "me"}))
    assert re.fullmatch(r"Staying won \d+% of its games", wins)
    assert re.fullmatch(r"Switching would have won \d+% of the deals, and staying \d+%", both_ways)
    assert by_game == "You switched in 0 of 1 free choice"
    assert by_odds == "0% of choices were to switch with the odds showing"


def test_the_page_says_what_the_intervals_on_choices_count(visitor):
    stay(visitor)
    assert "The intervals count people, not games" in visitor.get("/stats", params=RULES).text
    assert "there is no interval" in visitor.get("/stats", params=RULES | {"who": "me"}).text
