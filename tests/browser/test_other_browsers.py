import time

import pytest

from tests.browser import engines
from tests.clients import Class
from tests.servers import eventually

ENTER = "\ue007"  # as WebDriver spells it
GAMES = 6
STEPS = [
    {"kind": "question"},
    {"kind": "play", "games": GAMES, "odds": True, "rules": {"host": "fall"}},
    {"kind": "question", "question": "chance"},
    {"kind": "discuss"},
]


def shows(browser, words):
    eventually(lambda: words in browser.run("document.body?.innerText ?? ''"), seconds=20)


def press(browser, selector):
    turn = "document.querySelector('#stage')?.dataset.turn"
    before = browser.run(turn)
    browser.find(selector).click()
    eventually(lambda: browser.run(turn) != before)
    time.sleep(0.6)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:'telnetlib' is deprecated")  # imported by Marionette's own dependencies
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium calls its own deprecated form
@pytest.mark.parametrize("engine", [engines.firefox, engines.webkit])
def test_a_lesson_with_several_games_in_a_row_needs_no_reload(engine, api, server, tmp_path):
    klass = Class(api, steps=STEPS)
    with engine(tmp_path) as browser:
        browser.open(f"{server.url}/join/{klass.code}")
        browser.find("[name=name]").send_keys("Sam")
        browser.find("form button").click()
        shows(browser, "Stay, switch, or no difference?")
        eventually(lambda: browser.run("document.documentElement.matches('.following')"))
        browser.run("document.body.dataset.neverReloaded = 'yes'")
        browser.find("[value=switch]").click()
        shows(browser, "Saved: Switch")

        klass.set(step=2)
        for number in range(1, GAMES + 1):
            shows(browser, f"Game {number} of {GAMES}")
            tops = browser.run("[...document.querySelectorAll('.door')].map(door => door.offsetTop)")
            assert tops == [tops[0]] * 3
            while not browser.run("document.querySelector('#again') !== null"):
                press(browser, ".door button:enabled")
            press(browser, "#again")
        shows(browser, "All played")

        klass.set(step=3)
        shows(browser, "What is the chance")
        browser.find("[name=answer]").send_keys(f"1/2{ENTER}")
        shows(browser, "Saved: 50%")
        klass.set(step=4)
        shows(browser, "The numbers")
        assert browser.run("document.body.dataset.neverReloaded") == "yes"
    assert [step["done"] for step in klass.stats()["steps"]] == [1, 1, 1, 0]
    assert klass.stats()["games"] == GAMES
