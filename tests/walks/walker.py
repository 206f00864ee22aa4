"""A seeded, untidy visit in Chromium. After every step the page must still be sound.

WALKS and WALK_STEPS set how many visits each area gets, and how long each is.
"""

import os
import time
from contextlib import contextmanager
from random import Random

import pytest
from playwright.sync_api import Error

SEEDS = range(int(os.environ.get("FIRST_WALK", "0")), int(os.environ.get("WALKS", "1")))
STEPS = int(os.environ.get("WALK_STEPS", "40"))
walk_test = pytest.mark.parametrize("seed", SEEDS)

# Counts the requests under way, delays their replies, and can lose one after the server has acted on it.
NETWORK = """(() => {
  const send = window.fetch;
  window.network = { underWay: 0, delay: 0, losesNext: false, changedAt: 0 };
  window.fetch = async (url, init) => {
    const counted = !String(url).includes("/live");
    network.underWay += counted;
    try {
      const reply = await send(url, init);
      await reply.clone().text();
      await new Promise((done) => setTimeout(done, network.delay));
      if (counted && network.losesNext) {
        network.losesNext = false;
        throw new TypeError("The reply was lost.");
      }
      return reply;
    } finally {
      network.underWay -= counted;
      if (counted) network.changedAt = performance.now();
    }
  };
  addEventListener("beforeunload", () => (network.underWay += 1));
  addEventListener("input", () => (network.changedAt = performance.now()), true);
  addEventListener("click", () => (network.changedAt = performance.now()), true);
})()"""

IS_QUIET = """() => {
  const signs = ".busy, .pausing, #offline:not([hidden]), [data-completed-by]";
  const waits = network.underWay || document.querySelector(signs);
  return document.readyState === "complete" && !waits && performance.now() - network.changedAt > 260;
}"""

ON_SCREEN = """() => {
  const main = document.querySelector("main");
  const copy = main.cloneNode(true);
  copy.querySelectorAll("#notice, #objection, #offline, textarea").forEach((each) => each.remove());
  const fields = [...main.querySelectorAll("input:not([type=hidden], [type=range]), select, textarea")];
  const value = (field) => (["checkbox", "radio"].includes(field.type) ? field.checked : field.value.trim());
  return {
    text: copy.textContent.split(/\\s+/).join(" ").split(". "),
    buttons: [...main.querySelectorAll("button")].map((each) => [each.disabled, each.getAttribute("aria-pressed")]),
    fields: fields.map(value),
  };
}"""


class Walker:
    """An area gives `begin`, `is_at_home`, `go_home`, its own `actions`, `press`, and `check_the_area`."""

    def __init__(self, page, server, seed):
        self.page = page
        self.server = server
        self.random = Random(seed)
        self.log = []
        self.has_unsent_typing = False
        self.is_offline = False  # then a link to another page would show the browser's own error
        self.script_errors = []
        page.context.add_init_script(NETWORK)
        page.context.on("weberror", lambda error: self.script_errors.append(error.error))
        page.context.on("dialog", lambda dialog: dialog.accept())
        page.context.set_default_timeout(15_000)

    def walk(self):
        self.begin()
        self.settle()
        common = {
            self.press: 12,
            self.reload: 1,
            self.go_back: 2,
            self.go_forward: 1,
            self.leave_and_come_back: 1,
            self.use_a_second_tab: 1,
            self.press_with_slow_replies: 2,
            self.press_offline: 1,
            self.lose_a_reply: 1,
        }
        weights = common | self.actions()
        try:
            for _ in range(STEPS):
                [action] = self.random.choices(list(weights), list(weights.values()))
                if not self.is_at_home() and action != self.go_forward:
                    action = self.go_home
                self.log.append(action.__name__)
                action()
                self.settle()
                self.check()
        except BaseException as error:
            error.add_note(f"At {self.page.url}, after: {' > '.join(self.log[-40:])}")
            raise

    def settle(self, page=None):
        """The page's policy forbids the evaluation that `wait_for_function` needs."""
        page = page or self.page
        deadline = time.monotonic() + 40
        while True:
            try:
                if page.evaluate(IS_QUIET):
                    return
            except Error:
                pass  # it is navigating
            assert time.monotonic() < deadline, "The page never came to rest."
            page.wait_for_timeout(40)

    def visit(self, address):
        self.page.goto(address)
        self.has_unsent_typing = False

    def choose(self, selector, page=None):
        controls = (page or self.page).locator(selector).filter(visible=True)
        count = controls.count()
        return controls.nth(self.random.randrange(count)) if count else None

    def click(self, control):
        self.log.append(f"[{' '.join(control.text_content().split())[:30]}]")
        control.click(no_wait_after=True)

    def unfold(self, selector):
        self.page.locator(selector).evaluate_all("panels => panels.forEach(panel => panel.open = true)")

    def reload(self):
        self.page.reload()
        self.has_unsent_typing = False

    def _travel(self, go):
        before = self.page.url
        go()
        if self.page.url == "about:blank":
            self.page.go_forward()
        # Typing that was never sent is still there if the page was never left.
        self.has_unsent_typing &= self.page.url == before

    def go_back(self):
        self._travel(self.page.go_back)

    def go_forward(self):
        self._travel(self.page.go_forward)

    def leave_and_come_back(self):
        self.visit("/stats")
        self.page.go_back()

    @contextmanager
    def second_tab(self):
        tab = self.page.context.new_page()
        tab.goto(self.page.url)
        self.settle(tab)
        yield tab
        tab.close()

    def come_back_to_the_tab(self):
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        self.page.wait_for_timeout(50)

    def use_a_second_tab(self):
        with self.second_tab() as tab:
            self.press(tab)
            self.settle(tab)
        self.come_back_to_the_tab()

    @contextmanager
    def slow_replies(self):
        self.page.evaluate("network.delay = 600")
        yield
        self.settle()
        self.page.evaluate("network.delay = 0")

    def press_with_slow_replies(self):
        with self.slow_replies():
            self.press()

    def press_offline(self):
        self.page.context.set_offline(True)
        self.is_offline = True
        self.press()
        self.page.wait_for_timeout(300)
        self.is_offline = False
        self.page.context.set_offline(False)

    def lose_a_reply(self):
        self.page.evaluate("network.losesNext = true")
        self.press()
        self.settle()
        self.page.evaluate("network.losesNext = false")

    def check(self):
        assert self.script_errors == []
        assert self.page.locator("main :is(a, button:enabled)").filter(visible=True).count() or self.may_wait()
        self.check_the_area()
        self.check_against_a_fresh_load()

    def may_wait(self):
        return False

    def check_against_a_fresh_load(self):
        """A stream may be a few seconds behind, so the two are given time to agree."""
        if self.page.locator("[method=post] [aria-invalid], [data-unsaved]").count():
            return  # it holds refused input, which a fresh load has never seen
        deadline = time.monotonic() + 12
        while True:
            with self.second_tab() as tab:
                fresh = tab.evaluate(ON_SCREEN)
            shown = self.page.evaluate(ON_SCREEN)
            if self.has_unsent_typing:
                del fresh["fields"], shown["fields"]
            if shown == fresh or time.monotonic() > deadline:
                break
        assert shown == fresh
