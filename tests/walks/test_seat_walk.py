import pytest

from app.core.rules import PRESETS
from tests.browser.fixtures import PHONE
from tests.browser.lesson import join
from tests.clients import Api, Class
from tests.walks.games import GameWalker
from tests.walks.walker import walk_test

STEPS = [
    *({"kind": "play", "rules": {"host": host}} for host in ("fall", *PRESETS)),
    {"kind": "mystery", "games": 6},
    {"kind": "question"},
    {"kind": "question", "question": "chance"},
    {"kind": "discuss"},
    {"kind": "play", "games": 2, "odds": True, "rules": {"doors": 4, "opens": [1, 1], "host": "fall"}},
    {"kind": "discuss"},
]


class Seat(GameWalker):
    self_paced = False

    def begin(self):
        steps = STEPS[-7:] if self.self_paced else STEPS
        self.klass = Class(Api(self.server), steps=steps, self_paced=self.self_paced)
        self.neighbour = self.klass.join("Neighbour")
        join(self.page, self.klass.code, "Sam")
        self.path = self.page.url.partition("?")[0]
        self.token = next(each["value"] for each in self.page.context.cookies() if each["name"] == "seat")

    def owner(self):
        return self.path.rpartition("/")[2]

    def standing(self):
        return Api(self.server, self.token).get(f"{self.klass.path}/me")

    def is_at_home(self):
        return self.page.url.startswith(self.path)

    def other_ways(self):
        return "#again, .answers button"

    def actions(self):
        own = {self.type_an_answer: 2, self.flip_a_switch: 3, self.a_neighbour_takes_part: 1, self.go_home: 1}
        pace = {} if self.self_paced else {self.move_the_class: 3, self.move_the_class_while_offline: 1}
        return self.game_actions() | own | pace

    def go_home(self):
        self.visit(f"/join/{self.klass.code}")
        self.page.get_by_role("link", name="Continue as Sam").click()

    def type_an_answer(self):
        if box := self.choose("#field-answer"):
            box.fill(self.random.choice(["2/3", "67", "５０％", "no idea"]))  # noqa: RUF001
            self.has_unsent_typing = True

    def move_the_class(self):
        self.klass.set(step=self.random.choice([*range(1, len(STEPS) + 1), 9, 10, 11, 12]))

    def move_the_class_while_offline(self):
        self.page.context.set_offline(True)
        self.move_the_class()
        self.page.wait_for_timeout(300)
        self.page.context.set_offline(False)

    def flip_a_switch(self):
        if self.standing()["state"] == "paused":
            self.klass.set(paused=False)
        else:
            self.klass.set(**{self.random.choice(["paused", "show_odds", "show_results"]): self.random.random() < 0.6})

    def a_neighbour_takes_part(self):
        """Whichever of these the step does not take is refused."""
        self.neighbour.send("POST", f"{self.klass.path}/answers", {"answer": "switch"})
        self.neighbour.send("POST", f"{self.klass.path}/answers", {"answer": "1/2"})
        started = self.neighbour.send("POST", f"{self.klass.path}/games", {"pick": 1})
        if started.is_success and self.standing()["state"] == "open":
            self.neighbour.finish(started.json())

    def may_wait(self):
        return self.is_at_home()

    def check(self):
        self.check_against_a_fresh_load()
        assert self.script_errors == []
        self.settle()
        self.check_the_area()

    def check_the_area(self):
        self.check_the_moves()
        now = self.standing()
        if not self.is_at_home() or now["state"] != "open":
            return
        if now["kind"] == "question":
            assert self.page.locator(".answers button").first.is_visible()
        elif now["kind"] != "discuss" and now["games_left"] != 0:
            self.check_the_stage()
        elif self.self_paced:
            assert self.page.locator("#again, #onward, #finished").count()


class Homework(Seat):
    self_paced = True

    def actions(self):
        return super().actions() | {self.go_on: 3}

    def go_on(self):
        if way := self.choose("#onward button"):
            self.click(way)


@pytest.mark.slow
@walk_test
@pytest.mark.parametrize("student", [Seat, Homework])
def test_a_seat_survives_an_untidy_visit(device, server, student, seed):
    student(device(PHONE), server, seed).walk()
