"""The classic lesson, as a room would go through it."""

import re

from playwright.sync_api import expect

from tests.browser.fixtures import PHONE, assert_in_view, assert_usable, door, play_game, press


def start_class(console, lesson="The classic game", title="Statistics 101"):
    console.goto("teach")
    console.get_by_role("radio", name=lesson).check()
    console.get_by_label("Class title").fill(title)
    console.get_by_role("button", name="Start the class").click()
    return console.locator("#code").inner_text()


def join(page, code, name):
    page.goto("join")
    page.get_by_label("Class code").fill(code)
    page.get_by_label("Nickname").fill(name)
    page.get_by_role("button", name="Join").click()
    expect(page.locator(".seat-bar")).to_contain_text(name)
    return page


def go_to(console, number):
    console.locator(f"#step-{number}").click()
    expect(console.locator("#now")).to_contain_text(f"Step {number} of")


def secret_links(console):
    console.get_by_role("link", name="Secret links").click()
    links = [console.get_by_label(label).input_value() for label in ("Console link", "Projector link")]
    console.get_by_role("link", name="Back to the console").click()
    return links


def answer(students, number, *answers):
    for page, given in zip(students, answers, strict=True):
        expect(page.locator(".seat-bar")).to_contain_text(f"Step {number} of")
        if given[0].isdigit():
            page.get_by_label("Your answer").fill(given)
        page.get_by_role("button", name="Send" if given[0].isdigit() else given).click()
        expect(page.locator("#seat")).to_contain_text("Saved:")


def teach_the_classic_lesson(device, check=assert_usable):
    console, projector = device(), device()
    code = start_class(console)
    students = _join_and_predict(device, console, projector, code, check)
    _play_blind(console, projector, students, check)
    _discuss_and_ask_again(console, projector, students, check)
    _show_what_changed(console, projector, code, check)
    _end_and_export(console, students[-1], check)


def _join_and_predict(device, console, projector, code, check):
    projector.goto(secret_links(console)[1])
    expect(projector.locator("#screen")).to_contain_text("Have you seen this before?")
    assert "key" not in projector.url
    assert projector.locator(".qr").evaluate("image => image.naturalWidth") > 0
    ada = join(device(PHONE), f" {code.lower()} ", "Ada")
    sam = join(device(PHONE, color_scheme="dark"), code, "Sam")
    answer([ada, sam], 1, "Yes, I have", "No, it is new")
    expect(projector.locator("#screen")).to_contain_text("2 of 2 have answered")
    check(ada)
    check(projector)
    console.get_by_role("button", name="Next").dblclick(delay=60)
    answer([ada, sam], 2, "Switch", "No difference")
    go_to(console, 3)
    late = device(PHONE)
    late.goto(re.sub("^QR code for ", "", projector.locator(".qr").get_attribute("alt")))
    check(late)
    late.get_by_label("Nickname").fill("Sam")
    late.get_by_role("button", name="Join").click()
    students = [ada, sam, late]
    answer(students, 3, "2/3", "50%", "0,5")
    return students


def _play_blind(console, projector, students, check):
    ada, sam, late = students
    go_to(console, 4)
    press(sam, door(sam, 1))
    deal = sam.locator("#commitment").text_content()
    assert "2/3" not in sam.content() + projector.content()
    sam.context.set_offline(True)
    door(sam, 1).click()
    expect(sam.locator("#offline")).to_be_visible()
    for _ in range(2):
        play_game(ada)
        press(ada, ada.get_by_role("link", name="Play again"))
    play_game(late, switch=False)
    check(late)
    sam.context.set_offline(False)
    expect(sam.locator("#patter")).to_contain_text("You stayed with door 1")
    assert sam.locator("#commitment").text_content() == deal
    expect(projector.locator("#screen")).to_contain_text("3 players · 4 games")


def _discuss_and_ask_again(console, projector, students, check):
    sam = students[1]
    sam.context.set_offline(True)
    go_to(console, 5)
    expect(projector.locator("figcaption")).to_contain_text("stay 1/3, switch 2/3")
    sam.context.set_offline(False)
    for page in students:
        expect(page.locator("#seat")).to_contain_text("Exact chance of winning in these same games")
    check(sam)
    check(console)
    console.evaluate("scrollTo(0, 0)")
    assert_in_view(console, "#chart .chart")
    go_to(console, 6)
    for page in students:
        expect(page.locator("#odds")).to_contain_text("1/3")
        play_game(page)
    go_to(console, 7)
    answer(students, 7, "Switch", "Switch", "Switch")
    go_to(console, 8)
    answer(students, 8, "67", "2/3", "66%")


def _show_what_changed(console, projector, code, check):
    go_to(console, 9)
    for button in console.locator("#panels button").all():
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
        expect(projector.locator("figcaption")).to_have_text(console.locator("#results figcaption").text_content())
        assert code in projector.locator("header").inner_text()
        assert_in_view(projector, "figure")
    check(projector)


def _end_and_export(console, student, check):
    console.get_by_role("button", name="End the class").click()
    expect(student.locator("#seat")).to_contain_text("The class has ended")
    with console.expect_download() as download:
        console.get_by_role("link", name="Games CSV").click()
    assert len(download.value.path().read_text().splitlines()) == 1 + 7
    console.get_by_role("link", name="Printable summary").click()
    expect(console.locator("main")).to_contain_text("Before, 50% would switch. After, 100% would switch")
    check(console)
