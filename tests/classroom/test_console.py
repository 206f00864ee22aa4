"""The console, as a browser without scripts uses it."""

import re
import subprocess
import sys
from datetime import UTC, datetime
from urllib.parse import unquote

import pytest

from tests.clients import Class, Visitor

NEXT_YEAR = datetime.now(UTC).year + 1


@pytest.fixture
def klass(api):
    return Class(api, lesson="classic")


@pytest.fixture
def console(klass):
    return f"/teach/{klass.code}"


@pytest.fixture
def teacher(server, klass, console):
    with Visitor(server) as browser:
        browser.post(f"{console}/open", data={"token": klass.instructor.token})
        yield browser


def closing_time(klass):
    return klass.instructor.get(klass.path)["closes_at"]


@pytest.mark.parametrize("on_console", [True, False])
@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("2020-01-31T17:00", "That time has passed"),
        ("0001-01-01T00:00", "That time has passed"),
        ("9999-12-31T23:59", "within five years"),
        ("next Friday", "both a date and a time"),
        (f"{NEXT_YEAR}-01-31", "both a date and a time"),
    ],
)
def test_a_bad_closing_time_is_explained_beside_its_field_and_kept(teacher, console, on_console, typed, advice):
    page = teacher.post(console if on_console else "/teach", data={"closes_at": typed, "utc_offset": "-300"})
    assert page.status_code == 422
    assert advice in re.search(r'id="about-closes_at"[^>]*>([^<]*)', page.text)[1]
    assert f'value="{typed}"' in page.text
    assert "closes_at" not in re.sub("<[^>]*>", "", page.text)


def test_a_closing_time_is_set_in_the_instructors_zone_and_removed(teacher, console, klass):
    page = teacher.post(console, data={"closes_at": f"{NEXT_YEAR}-01-31T17:00", "utc_offset": "-300"})
    assert closing_time(klass) == f"{NEXT_YEAR}-01-31T22:00:00Z"
    assert "Remove the closing time" in page.text

    page = teacher.post(console, data={"remove_closing_time": "yes"})
    assert closing_time(klass) is None
    assert "Remove the closing time" not in page.text


def test_next_on_a_stale_console_shows_where_the_class_is(teacher, console, klass):
    klass.set(step=5)
    reply = teacher.post(console, data={"from_step": 1, "step": 2}, headers={"HX-Request-Type": "partial"})
    assert "Step 5 of 9" in reply.text
    assert "already moved to step 5" in unquote(reply.headers["Monty-Notice"])


def test_pause_works_from_a_stale_console(teacher, console, klass):
    klass.set(step=5)
    teacher.post(console, data={"from_step": 1, "paused": "yes"})
    assert klass.stats()["state"] == "paused"


def test_a_test_student_gets_a_phone_page_and_no_place_in_the_results(teacher, console, klass):
    seat = teacher.post(f"{console}/test-student")
    assert "Test student 1" in seat.text
    assert "Saved" in teacher.post(seat.url, data={"step": 1, "answer": "yes"}).text
    assert (klass.stats()["players"], klass.stats()["steps"][0]["done"]) == (0, 0)
    assert klass.instructor.get(f"{klass.path}/players") == []


def test_every_chart_of_the_summary_downloads_both_ways(teacher, console, klass):
    sam = klass.join()
    sam.post(f"{klass.path}/answers", answer="no")
    klass.set(step=4)
    klass.play(sam)
    links = re.findall(r'href="([^"]*/charts/[^"]*)"', teacher.get(f"{console}/summary").text)
    assert len(links) == 2 * 7
    for link in links:
        file = teacher.get(link)
        assert file.status_code == 200
        assert file.headers["content-type"].startswith("image/svg+xml" if link.endswith(".svg") else "text/csv")
    assert teacher.get(f"{console}/charts/4.9.svg").status_code == 404


def test_deleting_says_so_and_leaves_no_rehearsal_to_go_back_to(teacher, console):
    rehearsal = teacher.post(f"{console}/rehearse").url
    assert "Nothing was deleted" in teacher.post(f"{console}/delete").text

    page = teacher.post(f"{console}/delete", data={"sure": "yes"})
    assert "The class was deleted" in page.text
    assert "Your classes" not in page.text
    assert teacher.get(str(rehearsal).replace("/teach/", "/join/")).status_code == 404


def test_a_rehearsal_leads_back_to_its_class(teacher, console):
    assert f'href="{console}">Back to the real class' in teacher.post(f"{console}/rehearse").text


def test_two_classes_of_one_lesson_can_be_told_apart(teacher):
    teacher.post("/teach", data={"lesson": "classic", "self_paced": "yes"})
    page = teacher.get("/teach").text
    assert (page.count("open · homework"), page.count("Started <time")) == (1, 2)


def test_the_command_deletes_rehearsals_too(api, klass):
    rehearsal = klass.instructor.post(f"{klass.path}/rehearsals")
    command = [sys.executable, "-m", "app", "delete-class", klass.code, "--database", api.server.database]
    subprocess.run(command, check=True, capture_output=True)
    assert api.using(rehearsal["instructor_token"]).refused("GET", f"/classes/{rehearsal['code']}")[0] == 404


def test_a_student_is_found_however_the_name_is_typed(teacher, console, klass):
    klass.join("Zoë")
    klass.join("Sam")
    page = teacher.get(console, params={"find": "ZOE\N{COMBINING DIAERESIS}"}).text
    assert "<bdi>Zoë</bdi>" in page
    assert "<bdi>Sam</bdi>" not in page
