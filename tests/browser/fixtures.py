"""Chromium, reaching the server on plain HTTP under a name that is not localhost, as a phone on a LAN does."""

import os
import re
import shutil
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

PHONE, LAPTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 720}
NAME = "classroom.test"
expect.set_options(timeout=20_000)


def find_chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    rules = "MAP *.test 127.0.0.1, MAP * ~NOTFOUND"
    return playwright.chromium.launch(
        executable_path=find_chromium(), args=[f"--host-resolver-rules={rules}", "--no-proxy-server"]
    )


@pytest.fixture(scope="module")
def chromium():
    if not find_chromium():
        pytest.skip("Chromium is missing. Get it with: apt-get install chromium, or set CHROMIUM to a browser's path")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def device(chromium, server):
    """Makes a browser of its own. A script error, a policy violation or a request elsewhere fails the test."""
    contexts, faults = [], []

    def make(viewport=LAPTOP, base=f"http://{NAME}:{server.port}", **options):
        context = chromium.new_context(base_url=base, viewport=viewport, **options)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        context.on(
            "request",
            lambda sent: urlsplit(sent.url).hostname in (NAME, "course.test", None) or faults.append(sent.url),
        )
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert faults == []


def door(page, number):
    return page.get_by_role("button", name=re.compile(rf"^Door {number}\b"))


def press(page, control):
    """Press, then wait for the reveal and for the half second in which presses are ignored."""
    turn = page.locator("#stage").get_attribute("data-turn")
    control.click()
    expect(page.locator("#stage")).not_to_have_attribute("data-turn", turn)
    expect(page.locator(".pausing")).to_have_count(0)
    if page.locator("html:not(.scripted) .revealed").count():
        page.wait_for_timeout(550)


def play_game(page, pick=1, switch=True):
    press(page, door(page, pick))
    while not page.locator("#again").count():
        wanted = page.locator(f".door button:enabled:has(.tag.{'switch' if switch else 'stay'})")
        press(page, (wanted if wanted.count() else page.locator(".door button:enabled")).first)


def assert_usable(page):
    """No axe violations and no sideways scrolling."""
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    found = Axe().run(page, options={"runOnly": tags, "resultTypes": ["violations"], "preload": False})
    assert found.violations_count == 0, f"{page.url}\n{found.generate_report()}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def assert_in_view(page, selector):
    box = page.locator(selector).last.bounding_box()
    assert box["y"] + box["height"] <= page.viewport_size["height"]
