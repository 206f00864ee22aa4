import json

import pytest

from app.pages.learn.chapters import CHAPTERS
from app.store import tables
from app.store.tokens import hashed
from tests.browser.fixtures import PHONE
from tests.clients import read_all
from tests.walks.games import GameWalker, moves_in
from tests.walks.walker import Walker, walk_test


class Chapters(Walker):
    def begin(self):
        self.visit("/learn")
        self.go_home()

    def is_at_home(self):
        return "/learn/" in self.page.url

    def actions(self):
        return {self.go_home: 4, self.slide: 4, self.type: 3, self.slide_with_slow_replies: 1}

    def go_home(self):
        self.visit(f"/learn/{self.random.choice(list(CHAPTERS))}")
        self.settle()
        if not self.page.locator("#onward").count():
            self.press()

    def press(self, page=None):
        controls = "#chapter :is(button:enabled:not(.unseen, [aria-disabled]), label.tile)"
        if not self.is_offline:
            controls += ", #onward .primary[href*=learn]"
        if control := self.choose(controls, page):
            self.click(control)

    def slide(self):
        if slider := self.choose("input[type=range]"):
            slider.press(self.random.choice(["Home", "End", "PageUp", "PageDown", "ArrowLeft"]))

    def slide_with_slow_replies(self):
        with self.slow_replies():
            for _ in range(3):
                self.slide()

    def type(self):
        if box := self.choose(".slider input[type=text]"):
            text = self.random.choice(["0", "1", "1/3", "70%", "12", "lots"])
            box.fill(text)
            self.settle()
            assert box.input_value() == text

    def check_the_area(self):
        if self.is_at_home():
            assert self.page.locator("#prediction").is_visible()


class Matches(GameWalker):
    def begin(self):
        self.go_home()

    def is_at_home(self):
        return "/host/" in self.page.url or "/mystery/" in self.page.url

    def owner(self):
        return next(hashed(each["value"]) for each in self.page.context.cookies() if each["name"] == "visitor")

    def moves_stored(self):
        """The host makes one move a game, after which the computer decides."""
        moves = 0
        for match in read_all(self.server.database, tables.matches):
            games = json.loads(match["state"])["games"] if match["owner"] == self.owner() else []
            moves += sum(len(game["held"]) if match["kind"] == "hosting" else moves_in(game) for game in games)
        return moves

    def actions(self):
        return self.game_actions() | {self.go_home: 2, self.continue_a_match: 1, self.slide: 2}

    def other_ways(self):
        return "#again[hx-get]" if self.is_offline else "#again"

    def go_home(self):
        self.visit(self.random.choice(["/host", "/mystery"]))
        self.choose("button[name=mode], button[name=lineup]").click()
        self.page.locator("#stage").wait_for()

    def continue_a_match(self):
        self.visit("/learn")
        if link := self.choose("a:has-text('Continue, game')"):
            link.click()

    def slide(self):
        if slider := self.choose("input[type=range]"):
            slider.press(self.random.choice(["PageUp", "PageDown"]))
            self.has_unsent_typing = True

    def check_the_area(self):
        self.check_the_moves()
        if self.page.locator("#stage").count():
            self.check_the_stage()
        if slider := self.choose("input[type=range]"):
            assert float(slider.input_value()) == float(self.page.locator(".slider [type=text]").input_value())


@pytest.mark.slow
@walk_test
@pytest.mark.parametrize("learner", [Chapters, Matches])
def test_learning_pages_survive_an_untidy_visit(device, server, learner, seed):
    learner(device(PHONE), server, seed).walk()
