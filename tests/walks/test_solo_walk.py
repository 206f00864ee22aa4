from urllib.parse import urlsplit

import pytest

from app.core.rules import PRESETS
from app.store.tokens import hashed
from tests.browser.fixtures import PHONE
from tests.walks.games import GameWalker
from tests.walks.walker import walk_test

SHAPES = ["", "", "doors=4&opens=1,1", "doors=6&cars=2&opens=2", "doors=100&opens=98", "prior=3,2,1", "reshuffle=yes"]


class Solo(GameWalker):
    hides_odds = False

    def begin(self):
        self.visit("/?host=fall")

    def is_at_home(self):
        return urlsplit(self.page.url).path == "/"

    def go_home(self):
        self.page.get_by_role("link", name="Play", exact=True).click()

    def owner(self):
        return next(hashed(each["value"]) for each in self.page.context.cookies() if each["name"] == "visitor")

    def actions(self):
        return self.game_actions() | {self.choose_a_host: 2, self.choose_other_doors: 1, self.toggle_the_odds: 2}

    def choose_a_host(self):
        if card := self.choose("[aria-labelledby=hosts] a:not([href*=mystery])"):
            card.click()

    def choose_other_doors(self):
        host = self.random.choice([name for name in PRESETS if name != "max_entropy"])
        self.visit(f"/?host={host}&{self.random.choice(SHAPES)}")

    def toggle_the_odds(self):
        if toggle := self.choose("#toggle"):
            self.hides_odds = not self.hides_odds
            self.click(toggle)

    def check_the_area(self):
        self.check_the_moves()
        if not self.is_at_home():
            return
        self.check_the_stage()
        if not self.page.locator("#again").count():
            assert bool(self.page.locator("#no-odds").count()) == self.hides_odds


@pytest.mark.slow
@walk_test
def test_solo_play_survives_an_untidy_visit(device, server, seed):
    Solo(device(PHONE), server, seed).walk()
