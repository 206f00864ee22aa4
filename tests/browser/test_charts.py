"""Charts with the worst labels, as Chromium lays them out."""

from fractions import Fraction
from itertools import pairwise

import pytest

from app.core.chance import Chance
from app.core.posterior import posterior
from app.core.rules import Rules
from app.core.seen import Seen
from app.pages import assets, render
from app.pages.charts.game_tree import game_tree
from app.pages.charts.odds import working
from app.pages.charts.shapes import Axis, Bar, Bars, Crowd, Dots, Plot, Series, Table, share_axis
from tests.browser.fixtures import LAPTOP, PHONE

NAMES = [
    "Tuesday afternoon statistics, back row A",
    "W" * 40,
    "مجموعة الإحصاء بعد ظهر الثلاثاء 2",
    "Guided, with the counts shown beforehand",
    "Control",
    "Wednesday morning statistics, front rows",
]
LONG = Chance.of(Fraction(123456789, 987654323))
GROUPS = Bars(
    f"Switching would have won 4 points more often for {NAMES[0]} than for {NAMES[3]}",
    [Bar(name, Chance.estimate(1234, 2000), "switch", LONG, "1,234 of 2,000 · 62%") for name in NAMES],
    "Games that switching wins",
    "Every deal that came to a free choice is scored as a switch.",
)
FIGURES = {
    "bars": GROUPS,
    "plot": Plot(
        "A plot",
        Axis("Bias q: the chance of the lower door, when he has a choice", 0, 1),
        share_axis("Share of the games with an offer that were won by switching"),
        [Series(name, [(0, 0), (1, 1)]) for name in NAMES],
    ),
    "tree": game_tree(posterior(Rules(doors=100, opens=(98,)), Seen(1, tuple(range(2, 100))))),
    "table": Table("A table", ["Group", "A", "B", "C", "D"], [[name, LONG, LONG, LONG, LONG] for name in NAMES]),
}
# Each line of visible text, and each bar, with the box that it covers.
BOXES = """() => {
  const found = [...document.querySelectorAll(".track")].map((bar) => ["a bar", 12, bar.getBoundingClientRect()]);
  const texts = document.createTreeWalker(document.querySelector("figure"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.data.trim() || text.parentElement.closest("details")) continue;
    const range = document.createRange();
    range.selectNode(text);
    const size = parseFloat(getComputedStyle(text.parentElement).fontSize);
    for (const box of range.getClientRects()) found.push([text.data, size, box]);
  }
  return found.map(([text, size, box]) => ({ text, size, ...box.toJSON() }));
}"""


@pytest.fixture
def show(chromium):
    page = chromium.new_page()
    styles = "\n".join(path.read_text("utf-8") for path in sorted((assets.STATIC / "css").iterdir()))
    macros = render.environment("").get_template("macros/charts.html").module

    def draw(figure, viewport, around="<main>{}</main>", card=True, more_styles=""):
        page.set_viewport_size(viewport)
        body = around.format(macros.figure(figure, card=card))
        page.set_content(f"<!doctype html><style>{styles}{more_styles}</style>{body}")
        return page

    yield draw
    page.close()


def overlap(first, second):
    """A line's box is taller than its letters, so lines set close may share a fifth of it."""
    across = min(first["right"], second["right"]) - max(first["left"], second["left"])
    down = min(first["bottom"], second["bottom"]) - max(first["top"], second["top"])
    return across > 1 and down > 0.2 * max(first["height"], second["height"])


def overprinted(page):
    boxes = page.evaluate(BOXES)
    assert len(boxes) > 10
    pairs = [(first, second) for index, first in enumerate(boxes) for second in boxes[:index]]
    return [(first["text"], second["text"]) for first, second in pairs if overlap(first, second)]


@pytest.mark.parametrize("name", FIGURES)
@pytest.mark.parametrize("text_size", ["100%", "150%"])
def test_on_a_phone_nothing_overprints_or_is_tiny_or_scrolls_the_page(show, name, text_size):
    page = show(FIGURES[name], PHONE, more_styles=f"html {{ font-size: {text_size} }}")
    assert overprinted(page) == []
    assert min(box["size"] for box in page.evaluate(BOXES)) >= 12
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_fraction_stays_on_one_line(show):
    boxes = show(FIGURES["table"], PHONE).evaluate(BOXES)
    assert sum(box["text"].strip() == LONG.exact for box in boxes) == 4 * len(NAMES)


def test_six_groups_fit_a_projector(show):
    screen = '<body class="projector"><main><div class="screen"><header><h1>A class</h1></header>{}</div></main>'
    page = show(GROUPS, LAPTOP, screen, card=False)
    assert overprinted(page) == []
    assert page.evaluate("document.documentElement.scrollHeight") <= LAPTOP["height"]


@pytest.mark.parametrize("per_row", [10, 50])
@pytest.mark.parametrize("limit", ["none", "40px"])
def test_every_dot_is_one_size_whatever_the_limit_on_height(show, per_row, limit):
    crowds = [Crowd(f"Car behind {games}", games, games // 2, "stay", "") for games in (150, 100, 50, 950)]
    page = show(Dots("Dots", crowds, per_row=per_row), LAPTOP, more_styles=f".dots .chart {{ max-height: {limit} }}")
    scales = page.locator(".dot.lit").evaluate_all("dots => dots.map((dot) => dot.getScreenCTM().a)")
    assert scales == pytest.approx([scales[0]] * 4, rel=0.01)


def test_on_a_phone_the_bayes_tables_headings_stand_apart_and_fit(show):
    table = working(posterior(Rules(), Seen(1, (3,)))).table
    page = show(table, PHONE)
    boxes = page.evaluate(BOXES)
    headings = [[box for box in boxes if box["text"] == column] for column in table.columns]
    for before, after in pairwise(headings):
        assert min(box["left"] for box in after) - max(box["right"] for box in before) >= 8
    assert page.locator(".scroll").evaluate("box => box.scrollWidth <= box.clientWidth")
