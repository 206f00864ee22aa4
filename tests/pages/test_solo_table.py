import hashlib
import html
import re

import pytest

from app.core.rules import Rules
from app.core.seen import Seen
from app.pages.game import stage
from app.play.records import cached_posterior
from app.store import tables
from tests.clients import Visitor, read_all


def fingerprint(page):
    return re.search(r'id="commitment">(\w+)', page.text)[1]


def notice(page):
    return html.unescape(re.search(r'id="notice"[^>]*>([^<]*)', page.text)[1])


def finish(visitor, page):
    while 'id="again"' not in page.text:
        page = visitor.submit(page, "/play", door=visitor.doors(page)[0])
    return page


def odds_shown(visitor):
    return [row["odds_shown"] for row in visitor.rows("/stats/history.csv")]


@pytest.mark.parametrize("host", ["classic", "fall", "hell"])
def test_the_fingerprint_shown_before_the_pick_is_the_one_proved(visitor, host):
    seen = set()
    for _ in range(6):
        before = visitor.get(f"/?host={host}")
        proof = re.search(r'id="proof-text">([^<]+)', finish(visitor, before).text)[1]
        assert hashlib.sha256(proof.encode()).hexdigest() == fingerprint(before)
        seen.add(proof)
    assert len(seen) == 6


def test_a_visit_stores_nothing_and_a_reload_shows_the_same_deal(visitor, server):
    stored = len(read_all(server.database, tables.games))
    assert len({fingerprint(visitor.get("/")) for _ in range(3)}) == 1
    assert len(read_all(server.database, tables.games)) == stored


def test_no_deal_is_shared_with_other_rules_other_people_or_an_erased_history(visitor, server):
    first = visitor.get("/")
    deals = [fingerprint(first), fingerprint(visitor.get("/?host=crawl"))]
    with Visitor(server) as other:
        deals.append(fingerprint(other.get("/")))
    finish(visitor, first)
    visitor.post("/stats/erase", data={"sure": "yes"})
    deals.append(fingerprint(visitor.get("/")))
    assert len(set(deals)) == 4


def test_a_reload_on_a_result_shows_the_same_result(visitor):
    result = finish(visitor, visitor.get("/"))
    assert visitor.get(result.url).text == result.text


def test_hidden_odds_stay_hidden_on_coming_back(visitor):
    page = visitor.submit(visitor.get("/"), "/play", odds="hidden")
    visitor.submit(page, "/play", door=1)
    visitor.get("/stats")
    page = visitor.get("/")
    assert "2/3" not in page.text
    finish(visitor, page)
    assert odds_shown(visitor) == ["0"]


def test_a_game_whose_odds_were_ever_shown_is_recorded_so(visitor):
    page = visitor.submit(visitor.get("/?odds=hidden"), "/play", door=1)
    page = visitor.submit(page, "/play", odds="shown")
    assert "2/3" in page.text
    finish(visitor, visitor.submit(page, "/play", odds="hidden"))
    assert odds_shown(visitor) == ["1"]


def test_without_cookies_a_game_and_its_hidden_odds_travel_in_the_address(visitor):
    visitor.cookies.jar.set_cookie = lambda _: None
    page = visitor.submit(visitor.get("/?odds=hidden"), "/play", door=1)
    again = visitor.get(page.url)
    assert ("Stay with 1" in again.text, "2/3" in again.text) == (True, False)


def test_a_different_move_in_a_second_tab_gets_a_notice_and_the_game_as_it_stands(visitor):
    stale = visitor.get("/")
    visitor.submit(stale, "/play", door=1)
    page = visitor.submit(stale, "/play", door=2)
    assert (page.status_code, "Stay with 1" in page.text) == (409, True)
    assert notice(page).startswith("That move was not made. Door 1 is already picked.")
    finish(visitor, page)
    assert "another tab" in notice(visitor.submit(stale, "/play", door=1))
    assert len(odds_shown(visitor)) == 1


def test_a_move_in_an_erased_game_gets_a_notice_and_a_new_game(visitor):
    page = visitor.submit(visitor.get("/"), "/play", door=1)
    visitor.post("/stats/erase", data={"sure": "yes"})
    page = visitor.submit(page, "/play", door=1)
    assert ("erased" in notice(page), "Pick a door" in page.text) == (True, True)


def test_a_host_card_keeps_the_doors_or_says_why_it_cannot(visitor):
    cards = re.findall(
        r'<a class="card tile" href="(/\?[^"]*)"(.*?)</a>', visitor.get("/?doors=5&opens=1,1").text, re.DOTALL
    )
    changed = [text for address, text in cards if "doors=5" not in address]
    assert len(cards) == 7
    assert ["stages" in text and "three plain doors" in text for text in changed] == [True]


def test_autoplay_names_its_first_pick_and_is_not_offered_beside_refused_rules(visitor):
    assert "first pick is made at random" in visitor.get("/autoplay?prior=3,2,1&strategy=best").text
    assert "/autoplay" not in visitor.get("/?doors=2").text


def test_with_a_hundred_doors_the_two_left_shut_each_get_their_odds_in_full_size():
    rules = Rules(doors=100, opens=(98,))
    seen = Seen(15, tuple(door for door in rules.all_doors if door not in (5, 15)))
    shown = stage.Stage(stage.doors(rules, seen, cached_posterior(rules, seen).chances), "", "")
    assert [(each.door, each.odds) for each in shown.callouts] == [(5, "99/100"), (15, "1/100")]


def test_while_the_odds_are_hidden_the_tally_does_not_give_them_away(visitor):
    finish(visitor, visitor.get("/?odds=hidden"))
    page = visitor.submit(visitor.get("/"), "/play", door=1)
    assert "Your 1 game" in page.text
    assert not re.search("[12]/3", page.text)


def test_an_unfinished_game_under_other_rules_is_offered_again(visitor):
    visitor.submit(visitor.get("/?doors=5&opens=1,1"), "/play", door=4)
    address = html.unescape(re.search(r'id="continue" href="([^"]+)"', visitor.get("/").text)[1])
    assert "Stay with 4" in visitor.get(address).text


def test_the_odds_on_one_stage_are_all_written_one_way():
    rules = Rules(doors=100)
    seen = Seen(1, (2,))
    shown = stage.Stage(stage.doors(rules, seen, cached_posterior(rules, seen).chances), "", "")
    assert [each.odds for each in shown.callouts] == ["1%", "1.01%"]


def test_an_update_factor_is_never_written_as_a_percentage(visitor):
    page = visitor.get("/lab/posterior?doors=6&prior=7,5,3,2,11,13&pick=1&opened=3").text
    assert ("(0.896)" in page, "89.6%" in page) == (True, False)
