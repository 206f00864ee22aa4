import re

import pytest

from app.pages import render
from app.pages.classes import panels
from app.pages.classes.console_view import Console
from app.pages.classes.roster_view import Search
from app.pages.classes.step_progress import step_progress
from app.pages.wording import class_sentences as sentences
from app.pages.wording import formats as f

CHANCE = {"kind": "question", "question": "chance"}
CHOICE = {"kind": "question"}
SURE_WIN = {"prior": [0, 1, 1]}
SURE_LOSS = {"prior": [1, 0, 0]}


def figure(room, key):
    return panels.up_to(room.results, room.klass.step)[key].figure


@pytest.mark.parametrize(
    ("step", "before", "after", "headline"),
    [
        (CHOICE, "stay", "switch", "Before, 0% would switch. After, 100% would switch"),
        (CHOICE, "stay", None, "Before, 0% would switch. Nobody has answered again yet"),
        (CHOICE, None, "switch", "100% of those who answered would switch"),
        (CHOICE, None, None, "No answers yet"),
        (CHANCE, "50", "2/3", "The mean answer for the chance that switching wins went from 50% to 67%"),
        (CHANCE, "0", "0", "The mean answer for the chance that switching wins stayed at 0%"),
        (CHANCE, "50", None, "Before, the class put the chance that switching wins at 50% on average"),
        (CHANCE, None, "1", "On average, the class puts the chance that switching wins at 100%"),
    ],
)
def test_before_and_after_is_a_true_sentence_whoever_answered(new_room, step, before, after, headline):
    room = new_room(steps=[step, step])
    sam = room.join()
    for number, given in enumerate((before, after), 1):
        room.set(step=number)
        if given:
            sam.answer(given)
    assert figure(room, "2.answers").title == headline


@pytest.mark.parametrize(
    ("host", "truth"),
    [
        ("angel", "Given the choice, switching always wins."),
        ("hell", "Given the choice, switching never wins."),
        ("classic", "Given the choice, the chance that switching wins is 2/3 (66.7%)."),
    ],
)
def test_the_exact_answer_reads_as_a_sentence_at_its_edges(new_room, host, truth):
    room = new_room(steps=[CHOICE | {"rules": {"host": host}}, {"kind": "discuss"}])
    room.set(step=2)
    assert figure(room, "1.answers").note == truth


def test_the_gap_between_groups_says_what_was_compared(new_room):
    groups = [{"name": "Control", "rules": SURE_LOSS}, {"name": "Guided", "rules": SURE_WIN}]
    room = new_room(steps=[{"kind": "play", "groups": groups}])
    assert figure(room, "1.groups").title == "No game has come to a free choice yet"

    room.join().play()
    assert figure(room, "1.groups").title.endswith("of the deals in the one group with a free choice so far")

    room.join().play()
    compared = figure(room, "1.groups")
    assert compared.title == "Switching would have won 0% of the deals for Control, and 100% for Guided"
    assert compared.note.startswith("Guided against Control: +100.0 points (95% interval −12 to +100).")


def test_one_game_is_not_plural(new_room):
    room = new_room(rules=SURE_LOSS)
    room.join().play()
    assert figure(room, "1.sightings.1").title == "The car was behind the first pick in 1 of 1 game"


def test_one_student_has_answered_and_two_have(new_room):
    room = new_room(steps=[CHOICE])
    said = [step_progress(room.results).sentence]
    for student in [room.join() for _ in range(3)][:2]:
        student.answer("stay")
        said.append(step_progress(room.results).sentence)
    assert said == ["Nobody has joined yet", "1 of 3 has answered", "2 of 3 have answered"]


def test_only_a_right_to_left_name_is_isolated_in_a_sentence():
    assert sentences.isolated("Control") == "Control"
    assert sentences.isolated("מנחה 3") == "\N{FIRST STRONG ISOLATE}מנחה 3\N{POP DIRECTIONAL ISOLATE}"


def test_teaching_notes_keep_their_paragraphs_and_stay_text(new_room):
    console = Console(new_room().overview, Search())
    console.step = console.step.model_copy(update={"notes": "Ask <b>why</b>.\nWait.\n \n\nThen explain."})
    page = render.environment("").get_template("teach/live.html").render(console=console)
    assert re.findall(r'<p dir="auto">(.*?)</p>', page, re.DOTALL) == [
        "Ask &lt;b&gt;why&lt;/b&gt;.\nWait.",
        "Then explain.",
    ]


def test_groups_side_by_side_print_the_exact_chances_and_the_spoiled_games(new_room):
    room = new_room(steps=[{"kind": "play", "groups": [{"name": "A"}, {"name": "B", "rules": {"host": "fall"}}]}])
    games = room.join().play(40) + room.join().play(40)
    spoiled = sum(played.record.game.outcome == "spoiled" for played in games)
    classic, blind = figure(room, "1.groups").bars
    assert classic.text.endswith("% · exact 2/3")
    assert blind.text.endswith(f"% · exact 1/2 · {spoiled} more spoiled")


def test_where_the_car_was_headlines_the_opened_door_where_it_matters(new_room):
    room = new_room(rules={"host": "crawl"})
    cars = [played.record.game.cars[0] for played in room.join().play(50)]
    right = cars.count(1)
    opened_2 = right + cars.count(3)
    share = f.percent(right / opened_2, 0)

    chart = figure(room, "1.sightings.1")
    assert [bar.text for bar in chart.bars] == [f"{right} of {opened_2} · {share}", f"0 of {cars.count(2)} · 0%"]
    assert chart.title == (
        f"A pick of door 1 was right in {share} of games when he opened door 2, and 0% when he opened door 3"
    )


def test_where_the_car_was_pools_the_games_where_only_the_pick_matters(new_room):
    room = new_room(rules={"prior": [3, 2, 1], "host": "max_entropy"})
    sam = room.join()
    for door in (1, 2) * 15:
        sam.finish(sam.pick(door))
    assert figure(room, "1.sightings.1").title.startswith("The car was behind the first pick in")
