"""Every control of every chapter, swept to its edges over HTTP, and what a browser remembers of them."""

import html
import re
from fractions import Fraction
from itertools import product
from urllib.parse import parse_qsl, urlsplit

import pytest

from app.pages.forms import Form
from app.pages.learn.chapters import CHAPTERS
from tests.clients import Visitor

CHANCES = ["0", "1/100000000", "1/300", "1/3", "1/2", "0.995", "0.99999999", "1"]
SHARES = ["0", "1/100000", "0.001", "0.5", "1"]
DOORS = ["", "1", "2", "3"]
EDGES = {
    "why-switch": {"pick": ["1", "2", "3"], "plan": ["stay", "switch"]},
    "bayes": {"pick": DOORS, "opened": DOORS, "door": DOORS},
    "what-he-knows": {"knows": CHANCES},
    "more-doors": {"doors": ["3", "4", "5", "6", "100", "101", "1000", "1001", "100000000"], "opens": ["most", "one"]},
    "habits": {"bias": CHANCES},
    "poker-face": {"bias": CHANCES},
    "sampling": {"samples": ["10", "13", "100", "1000000"]},
    "elsewhere": {"ill": SHARES, "caught": SHARES, "false_alarms": SHARES},
    "four-doors": {},
}
BROKEN_SENTENCES = [
    r"(?<![\d/.,])[01] of the time",
    r"(?<![\d/.,])1 (are|have|doors|games|wins|times|samples|people)\b",
    r"\bwins [01](?![\d/%]|[.,]\d| of \d)",
    r"\de[+-]\d",
    r"\.\d{5,} times",
    r"\bbarely\b",
    r"\b(None|nan|inf)\b",
]


@pytest.fixture
def visitor(server):
    with Visitor(server) as client:
        yield client


def read(visitor, slug, **values):
    return visitor.get(f"/learn/{slug}", params={"guess": CHAPTERS[slug].choices[0], **values})


def text_of(page):
    """The words of the page, without the tables of numbers that are folded under its charts."""
    shown = re.sub(r"<details[^>]*>\s*<summary>The numbers.*?</details>", "", page.text, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", shown)).split())


def link(page, name):
    found = re.search(rf'<a id="{name}"[^>]* href="([^"]+)"', page.text)
    return found and html.unescape(found[1])


def address(page):
    return html.unescape(re.search(r'data-address="([^"]+)"', page.text)[1])


def settings(slug):
    controls = EDGES[slug]
    return [dict(zip(controls, values, strict=True)) for values in product(*controls.values())]


@pytest.mark.parametrize("slug", CHAPTERS)
def test_the_sweep_knows_every_control(visitor, slug):
    tags = re.findall(r'<(?:input|select|textarea|button)[^>]* name="(\w+)"([^>]*)>', read(visitor, slug).text)
    controls = {name for name, attributes in tags if " disabled" not in attributes}
    assert controls - {"guess"} <= set(EDGES[slug])
    assert set(CHAPTERS[slug].fields) <= set(EDGES[slug])


@pytest.mark.parametrize("slug", CHAPTERS)
def test_every_setting_gives_whole_sentences(visitor, slug):
    for values in settings(slug):
        page = read(visitor, slug, **values)
        assert page.status_code == 200, values
        assert [found[0] for each in BROKEN_SENTENCES if (found := re.search(each, text_of(page)))] == [], values


@pytest.mark.parametrize("slug", CHAPTERS)
def test_every_setting_reloads_the_same_and_its_links_open_or_say_why_not(visitor, slug):
    opened = set()
    for values in settings(slug):
        page = read(visitor, slug, **values)
        assert text_of(visitor.get(address(page))) == text_of(page), values
        links = {link(page, "to-play"), link(page, "to-lab")}
        assert (None in links) == ('id="no-link"' in page.text), values
        for each in links - opened - {None}:
            assert visitor.get(each).status_code == 200, each
        opened |= links


@pytest.mark.parametrize("slug", CHAPTERS)
def test_exactly_one_prediction_is_right(visitor, slug):
    pages = [read(visitor, slug, guess=choice) for choice in CHAPTERS[slug].choices]
    assert sum("Yes:" in page.text for page in pages) == 1


@pytest.mark.parametrize(
    ("slug", "values", "sentence"),
    [
        ("what-he-knows", {"knows": "1"}, "A host who always knows: given a goat, switching wins 2/3 of the time"),
        ("what-he-knows", {"knows": "0.999"}, "Spoiled fewer than 1"),
        ("more-doors", {"doors": "5", "opens": "one"}, "switching wins 4 times for every 3 wins by staying"),
        ("more-doors", {"doors": "3", "opens": "one"}, "With three doors, one is all that he can open"),
        ("more-doors", {"doors": "101"}, "The doors are drawn when there are 100 or fewer"),
        ("habits", {}, "Once door 2 opens, switching always wins"),
        ("habits", {}, "Over all games, switching never wins"),
        ("elsewhere", {"ill": "0.001"}, "ill: 1 Positive tests: fewer than 1"),
        ("elsewhere", {"ill": "1/100000"}, "ill: fewer than 1 Positive tests: fewer than 1"),
        ("elsewhere", {"caught": "0", "false_alarms": "0"}, "Nobody tests positive"),
        ("elsewhere", {"caught": "0"}, "Every positive test is a false alarm"),
        ("elsewhere", {"false_alarms": "0"}, "Every positive test is right"),
    ],
)
def test_the_edges_say_what_is_so(visitor, slug, values, sentence):
    assert sentence in text_of(read(visitor, slug, **values))


def test_the_screening_headline_follows_bayes_rule(visitor):
    for ill, caught, false_alarms in product([Fraction(1, 100), Fraction(1, 2)], repeat=3):
        right = ill * caught / (ill * caught + (1 - ill) * false_alarms)
        page = read(visitor, "elsewhere", ill=str(ill), caught=str(caught), false_alarms=str(false_alarms))
        assert f"a positive test is right: {right} " in text_of(page)


def test_the_runs_that_are_said_to_stray_do(visitor):
    for values in settings("why-switch"):
        wins = re.search(r"your plan won ([^.]+)\.", text_of(read(visitor, "why-switch", **values)))[1]
        counts = [int(each) for each in re.findall(r"\d+", wins)]
        exact = {"stay": 100, "switch": 200}[values["plan"]]
        assert 0 < max(abs(count - exact) for count in counts) < 30


@pytest.mark.parametrize("extra", [{"held": "2"}, {"ending": "no_offer"}, {"ending": "spoiled"}])
def test_the_bayes_chapter_stops_at_the_decision_and_offers_no_endings(visitor, extra):
    page = read(visitor, "bayes", pick="1", opened="3", **extra)
    assert "1/3 for your door, 2/3 for door 2" in text_of(page)
    assert not re.search("held=|ending", address(page))
    assert 'name="ending"' not in page.text


@pytest.mark.parametrize(
    ("slug", "bad", "others", "figure"),
    [
        ("what-he-knows", ["knows"], {}, "The blind host:"),
        ("more-doors", ["doors"], {"opens": "one"}, "With 100 doors"),
        ("habits", ["bias"], {}, "He opens 2"),
        ("poker-face", ["bias"], {}, "your q"),
        ("sampling", ["samples"], {}, "sampling kept"),
        ("elsewhere", ["caught", "false_alarms"], {"ill": "0.5"}, "a positive test is right"),
    ],
)
def test_a_bad_field_is_marked_and_no_figure_is_drawn_for_other_values(visitor, slug, bad, others, figure):
    assert figure in text_of(read(visitor, slug, **others))

    page = read(visitor, slug, **dict.fromkeys(bad, "many"), **others)
    assert page.status_code == 422
    assert page.text.count('aria-invalid="true"') == len(bad)
    assert figure not in text_of(page)
    assert link(page, "to-lab") is None
    assert others.items() <= dict(parse_qsl(urlsplit(address(page)).query)).items()


def test_a_bad_radio_value_leaves_the_other_fields_in_force(visitor):
    page = read(visitor, "more-doors", doors="7", opens="some")
    assert "With 7 doors, switching is 6 times as good" in text_of(page)
    assert re.search(r'value="most"\s+checked', page.text)


@pytest.mark.parametrize(
    ("slug", "values", "on_both"),
    [
        ("bayes", {"pick": "2", "opened": "1"}, "For door 3 it is 2|Switching to door 3 is best"),
        ("more-doors", {"doors": "12", "opens": "one"}, "11/120"),
        ("more-doors", {"doors": "1000"}, "999/1000"),
        ("sampling", {"samples": "321"}, r"Rejection sampling kept \d+ of 321"),
        ("elsewhere", {"ill": "0.2", "caught": "0.9", "false_alarms": "0.3"}, "3/7"),
        ("four-doors", {}, "3/8"),
    ],
)
def test_the_lab_opens_what_is_on_screen(visitor, slug, values, on_both):
    page = read(visitor, slug, **values)
    assert re.search(on_both, text_of(page))
    assert re.search(on_both, text_of(visitor.get(link(page, "to-lab"))))


def test_a_chapter_that_is_done_is_open_on_the_next_visit(visitor):
    assert 'id="onward"' not in visitor.get("/learn/why-switch").text
    read(visitor, "why-switch", guess="1/2")
    assert "Not quite. It is 2/3." in visitor.get("/learn/why-switch").text
    assert all(cookie.expires for cookie in visitor.cookies.jar)


def test_learn_shows_what_is_done_and_where_to_go_on(visitor):
    assert "Done" not in visitor.get("/learn").text
    for slug in ("why-switch", "bayes", "habits"):
        read(visitor, slug)
    contents = text_of(visitor.get("/learn"))
    assert re.findall(r"Chapter (\d) · Done", contents) == ["1", "2", "5"]
    assert "Go on: It matters what the host knows 3 of 9 done" in contents

    for slug in CHAPTERS:
        read(visitor, slug)
    assert "Now be the host 9 of 9 done" in text_of(visitor.get("/learn"))


@pytest.mark.parametrize("slug", CHAPTERS)
def test_a_prediction_can_be_tried_again_without_undoing_the_chapter(visitor, slug):
    asked = visitor.get(link(read(visitor, slug), "retry"))
    assert "Commit to an answer" in asked.text
    assert visitor.get(address(asked)).text == asked.text
    assert "1 of 9 done" in visitor.get("/learn").text

    again = read(visitor, slug, guess=CHAPTERS[slug].choices[-1])
    assert visitor.get(f"/learn/{slug}").text == again.text


def test_a_damaged_cookie_keeps_what_can_be_read(visitor):
    contents = visitor.get("/learn", headers={"Cookie": "chapters=habits.9_bayes.1_%%_.x"})
    assert "1 of 9 done" in contents.text


@pytest.mark.parametrize(("bias", "preset"), [("1/2", "classic"), ("1", "crawl"), ("3/4", None)])
def test_a_bias_that_the_chapter_names_links_to_that_host(bias, preset):
    links = CHAPTERS["habits"].explore(Form({"bias": bias}))["links"]
    assert links.play.host.preset == preset
