"""The pages of both matches, as a browser without scripts meets them."""

import html
import re
from urllib.parse import unquote

import pytest

from app.pages.game import hosting_view
from app.pages.wording.matches import OVERTAKEN
from tests.api.test_matches import play_mystery
from tests.clients import Visitor
from tests.play.test_scores import hosted

PARTIAL = {"HX-Request-Type": "partial"}


@pytest.fixture
def visitor(server):
    with Visitor(server) as client:
        yield client


def start(visitor, path, **choice):
    return visitor.submit(visitor.get(path), path, **choice)


def open_doors(page):
    buttons = re.findall(r'<button[^>]* name="door"[^>]*>', page.text)
    return [re.search(r'value="(\d+)"', button)[1] for button in buttons if " disabled" not in button]


def press(visitor, page, door=None):
    return visitor.submit(page, page.url.path, door=door or open_doors(page)[0])


def link(page, text):
    return html.unescape(re.search(rf'href="([^"]+)"[^>]*>\s*(<strong>)?{text}', page.text)[1])


def address(page):
    return html.unescape(re.search(r'data-address="([^"]+)"', page.text)[1])


def assert_reloads_the_same(visitor, page):
    assert visitor.get(address(page)).text == page.text


def test_an_unfinished_hosting_is_offered_until_it_ends(visitor):
    page = start(visitor, "/host", mode="practice")
    for number in range(2, 13):
        press(visitor, page)
        offer = f"Continue, game {number} of 12"
        assert link(visitor.get("/learn"), offer) == link(visitor.get("/host"), offer)
        page = visitor.get(link(visitor.get("/host"), offer))
        assert f"game {number} of 12" in page.text

    assert "Another match" in press(visitor, page).text
    assert "Continue, game" not in visitor.get("/host").text + visitor.get("/learn").text


def test_an_unfinished_mystery_is_offered_until_the_host_is_named(visitor, server):
    page = start(visitor, "/mystery", lineup="bias")
    press(visitor, press(visitor, page))
    assert "Pick door 1." in visitor.get(link(visitor.get("/learn"), "Continue, game 2")).text
    assert "Continue, game 2" in visitor.get("/mystery").text
    with Visitor(server) as stranger:
        assert "Continue, game" not in stranger.get("/mystery").text + stranger.get("/mystery").text

    visitor.post(page.url.path, data={"guess": "1/2"})
    assert "Continue, game" not in visitor.get("/mystery").text


def test_every_screen_of_a_match_reloads_as_it_was(visitor):
    for path, choice in (("/host", {"mode": "contest"}), ("/mystery", {"lineup": "six"})):
        page = start(visitor, path, **choice)
        for _ in range(8):
            assert_reloads_the_same(visitor, page)
            page = press(visitor, page) if open_doors(page) else visitor.get(link(page, "(Next game|Play again)"))


def test_a_hosts_move_that_another_tab_overtook_gets_a_notice_and_a_way_on(visitor):
    turn = start(visitor, "/host", mode="contest")
    (opened, *_) = open_doors(turn)
    press(visitor, turn, opened)
    late = visitor.post(turn.url.path, data={"game": 1, "door": 5 - int(opened)}, headers=PARTIAL)
    assert (late.status_code, unquote(late.headers["Monty-Notice"])) == (409, OVERTAKEN)
    assert "game 2 of 30" in visitor.get(link(late, "Next game")).text


def test_a_decision_that_another_tab_overtook_gets_a_notice_and_a_way_on(visitor):
    deciding = press(visitor, start(visitor, "/mystery", lineup="bias"))
    stay, switch = open_doors(deciding)
    press(visitor, deciding, stay)
    late = press(visitor, deciding, switch)
    assert late.status_code == 409
    assert all(words in late.text for words in (OVERTAKEN, "You stayed with door 1", "Play again"))


def test_a_move_that_another_tab_made_and_played_on_from_gets_a_notice(visitor):
    first_turn = start(visitor, "/host")
    press(visitor, visitor.get(link(press(visitor, first_turn), "Next game")))
    assert OVERTAKEN in press(visitor, first_turn).text

    picking = start(visitor, "/mystery", lineup="bias")
    press(visitor, press(visitor, picking))
    assert OVERTAKEN in press(visitor, picking).text


@pytest.mark.parametrize("path", ["/host", "/mystery"])
def test_a_move_sent_twice_gets_the_same_reply(visitor, path):
    page = start(visitor, path)
    assert press(visitor, page).text == press(visitor, page).text


@pytest.mark.parametrize("path", ["/host", "/mystery"])
def test_a_move_in_an_erased_match_leads_to_a_new_one(visitor, path):
    page = start(visitor, path)
    visitor.post("/stats/erase", data={"sure": "yes"})
    late = press(visitor, page)
    assert late.status_code == 404
    assert "There is no such match" in late.text
    assert visitor.submit(late, path).status_code == 200


def test_the_mysterys_bars_take_in_the_game_in_hand(visitor):
    page = press(visitor, start(visitor, "/mystery", lineup="three"))
    while "I opened door 2: a goat" not in page.text:
        page = press(visitor, start(visitor, "/mystery", lineup="three"))
    assert "is likeliest, at 44.4%" in page.text


def test_a_refused_estimate_stays_in_its_box_and_leaves_the_stage_alone(visitor):
    result = press(visitor, press(visitor, start(visitor, "/mystery", lineup="bias")))
    picking = visitor.get(link(result, "Play again"))
    refused = visitor.post(address(picking), data={"guess": "7"})
    assert refused.status_code == 422
    assert all(words in refused.text for words in ('value="7"', 'aria-invalid="true"', "Pick door 1."))


def test_after_a_hundred_games_the_page_says_why_there_are_no_more(visitor, api):
    *_, match = play_mystery(api, api.post("/mysteries"), 100)
    for query in ("", "?next=1"):
        page = visitor.get(f"/mystery/{match['id']}{query}")
        assert "That was game 100, the last that a match can have" in page.text
        assert "Play again" not in page.text
        assert open_doors(page) == []


def test_the_score_names_the_mix_and_gives_the_perfect_one_a_half():
    card = hosting_view.score_card(hosted("contest", 5, 10))
    assert list(card.facts.values()) == ["1/2 (50%)", "1/2 (50%)"]
    assert card.notes == ["Your mix: door 2 in 5 of 15 free choices."]


def test_a_final_score_says_when_no_perfect_mix_was_possible():
    assert "43/84 (51.2%)" in hosting_view.score_card(hosted("contest", 7, 7)).notes[-1]
    assert "cannot be split perfectly" in hosting_view.score_card(hosted("bits", 4, 5)).notes[-1]
    assert len(hosting_view.score_card(hosted("bits", 4, 4)).notes) == 1
