import json
import re

import pytest

from tests.browser.lesson import start_class
from tests.clients import Api
from tests.walks.walker import Walker, walk_test


class Console(Walker):
    def begin(self):
        lesson = self.random.choice(["The classic game", "Does it matter", "The biased host", "The mystery host"])
        start_class(self.page, lesson)
        self.page.get_by_role("button", name="Rehearse with bots").click()
        self.page.get_by_text("Rehearsal, with bots").wait_for()
        code = self.page.locator("#code").inner_text()
        self.address = f"/teach/{code}"
        self.path = f"/classes/{code}"
        token = next(each["value"] for each in self.page.context.cookies() if each["name"] == f"class_{code}")
        self.instructor = Api(self.server, token)
        self.step = 1
        self.students = 30

    def actions(self):
        return {self.a_student_joins: 2, self.press_next_impatiently: 2, self.go_home: 2}

    def is_at_home(self):
        return self.address in self.page.url

    def go_home(self):
        self.visit(self.address)

    def press(self, page=None):
        button = self.choose("#console button[name]:enabled", page)
        if not button:
            return
        if button.get_attribute("name") == "step":
            self.step = int(button.get_attribute("value"))
        self.click(button)

    def press_next_impatiently(self):
        button = self.choose("#next:enabled")
        if not button:
            return
        self.step += 1
        with self.slow_replies():
            button.evaluate("button => (button.click(), button.click(), button.click())")

    def a_student_joins(self):
        self.students += Api(self.server).send("POST", f"{self.path}/players", {"name": "Late"}).is_success

    def check_the_area(self):
        results = self.instructor.get(f"{self.path}/stats")
        assert (results["step"], results["players"]) == (self.step, self.students)


def identity(step):
    """All that must stay together when steps are moved, copied or removed."""
    return json.dumps([step[name] for name in ("kind", "question", "rules", "title", "notes")])


class Editor(Walker):
    def begin(self):
        self.visit("/lessons/classic")
        self.page.get_by_role("button", name="Save a copy").click()
        self.page.get_by_role("button", name="Save", exact=True).wait_for()
        self.address = self.page.url
        self.steps = self.saved()
        self.typed = {}

    def saved(self):
        lesson = Api(self.server).get(f"/lessons/{re.search('lessons/([0-9a-f]+)', self.address)[1]}")["lesson"]
        return lesson["steps"]

    def actions(self):
        return {self.type_notes: 4, self.go_back: 6, self.type_while_a_step_moves: 1}

    def is_at_home(self):
        return self.page.url.startswith(self.address)

    def go_home(self):
        self.visit(self.address)

    def _type(self, box, index):
        text = f"Note {len(self.log)}.\n\n  A second paragraph."
        box.fill(text)
        if not self.has_unsent_typing:
            self.typed = {}  # a reload has dropped it, after a warning
        self.typed[index] = text
        self.has_unsent_typing = True

    def type_notes(self):
        self.unfold("section > details")
        index = self.random.randrange(len(self.steps))
        self._type(self.page.get_by_label("Teaching notes").nth(index), index)

    def type_while_a_step_moves(self):
        if len(self.steps) < 2:
            return
        self.unfold("section > details")
        box = self.page.get_by_label("Teaching notes").first.element_handle()
        with self.slow_replies():
            self._press(self.page.get_by_role("button", name="Down, step 1", exact=True))
            self._type(box, 1)

    def press(self, page=None):
        self._press(self.choose("button[aria-label*=', step ']:enabled, main button.primary", page))

    def _press(self, button):
        if not self.has_unsent_typing:
            self.typed = {}
        for index, text in self.typed.items():
            self.steps[index] = self.steps[index] | {"notes": text}
        self.typed = {}
        self.has_unsent_typing = False
        verb, _, number = (button.get_attribute("aria-label") or "Save").partition(", step ")
        at = int(number or 0) - 1
        if verb in ("Up", "Down"):
            self.steps.insert(at + (1 if verb == "Down" else -1), self.steps.pop(at))
        elif verb == "Copy":
            self.steps.insert(at, self.steps[at])
        elif verb == "Remove":
            del self.steps[at]
        self.click(button)

    def _travel(self, go):
        super()._travel(go)
        if self.has_unsent_typing:
            self.reload()

    def use_a_second_tab(self):
        """The first tab is then stale. It must say so and save nothing, unless it would save the same."""
        self.has_unsent_typing = False
        with self.second_tab() as tab:
            self._press(tab.get_by_role("button", name="Copy, step 1", exact=True))
            self.settle(tab)
        self.page.get_by_role("button", name="Save", exact=True).click()
        self.page.get_by_role("link", name="Load the saved version").click()

    def check_the_area(self):
        assert list(map(identity, self.saved())) == list(map(identity, self.steps))


@pytest.mark.slow
@walk_test
@pytest.mark.parametrize("instructor", [Console, Editor])
def test_teaching_pages_survive_an_untidy_visit(device, server, instructor, seed):
    instructor(device(), server, seed).walk()
