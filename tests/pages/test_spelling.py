import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.web.spelling import right_spelling
from tests.clients import Class, Visitor
from tests.servers import Server


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        ("/teach/", "/teach"),
        ("/Join", "/join"),
        ("/JOIN/CDF3479/", "/join/CDF3479"),
        ("/join/CDF3479.", "/join/CDF3479"),
        ("/Lab/Game-Theory/?prior=3,2,1&plan=Stay", "/lab/game-theory?prior=3,2,1&plan=Stay"),
        ("/teach//CDF3479/Players/aBc", "/teach/CDF3479/players/aBc"),
        ("/Class/cdf3479/aBc/", "/class/CDF3479/aBc"),
        ("/projector/cdf3479", "/projector/CDF3479"),
        ("/Mystery/aBc", "/mystery/aBc"),
    ],
)
def test_a_misspelt_address_leads_to_the_right_one(server, typed, right):
    reply = server.http.get(typed)
    assert (reply.status_code, reply.headers["location"]) == (307, right)


def test_a_join_link_with_a_slash_at_the_end_opens_the_class(server, api):
    with Visitor(server) as visitor:
        page = visitor.get(f"/Join/{Class(api).code}/")
    assert page.status_code == 200
    assert "Statistics" in page.text


def test_the_api_is_not_redirected(api):
    assert api.refused("GET", "/lessons/")[0] == 404


def test_the_correction_keeps_the_proxys_prefix(sqlite_url):
    with Server(sqlite_url, MONTY_PUBLIC_URL="http://classroom.test/monty") as server:
        for typed in ("/monty/Teach/", "/Teach/"):
            assert server.http.get(typed).headers["location"] == "/monty/teach"


@given(st.text("/. aA)", max_size=12), st.sampled_from(["", "/Class", "/teach", "/Lab"]))
def test_one_correction_is_enough_and_stays_on_this_site(rest, section):
    right = right_spelling(f"{section}/{rest}")
    assert right_spelling(right) == right
    assert not right.startswith("//")
