import pytest
from playwright.sync_api import expect

from app.classroom import library
from tests.browser.fixtures import PHONE, play_game
from tests.browser.lesson import join
from tests.clients import Class


def take_part(page, step):
    if step.kind == "discuss":
        expect(page.locator("figure").first).to_be_visible()
    elif step.kind == "question":
        if step.question == "chance":
            page.get_by_label("Your answer").fill("2/3")
        page.locator("[id^=question] .answers button").first.click()
        expect(page.locator("#seat")).to_contain_text("Saved:")
    else:
        for number in range(step.games):
            play_game(page, switch=number % 2)
            page.locator("#again").click()
            expect(page.locator("#again")).to_have_count(0)
        expect(page.locator("#seat")).to_contain_text("All played")


@pytest.mark.slow
@pytest.mark.parametrize("name", library.ready())
def test_each_ready_lesson_runs_to_its_end_on_phones_with_no_reload(device, api, name):
    lesson = library.ready()[name]
    klass = Class(api, lesson=name)
    groups = max(len(step.groups) for step in lesson.steps)
    phones = [join(device(PHONE), klass.code, f"Student {seat}") for seat in range(groups or 1)]
    loads = []
    for page in phones:
        page.wait_for_load_state()
        page.on("load", loads.append)
    for number, step in enumerate(lesson.steps, 1):
        klass.set(step=number)
        for page in phones:
            expect(page.locator(".seat-bar")).to_contain_text(f"Step {number} of")
            take_part(page, step)
    klass.set(ended=True)
    for page in phones:
        expect(page.locator("#seat")).to_contain_text("The class has ended")
    assert loads == []
    assert {row["participation"] for row in klass.instructor.rows(f"{klass.path}/students.csv")} == {"1.0"}
