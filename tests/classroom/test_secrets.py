from dataclasses import replace
from datetime import UTC, datetime

import pytest

from app.classroom import charts, model

MYSTERY = {"kind": "mystery"}
DISCUSS = {"kind": "discuss"}
PLAY = {"kind": "play"}


def told(room, student, played):
    """Whether each way of asking names the host of step 1."""
    return {
        "instructor": room.results.steps[0].mystery.host is not None,
        "student": student.results.steps[0].mystery.host is not None,
        "game": not student.reload(played).hides_host,
        "export": room.rows("games")[0]["rules"] is not None,
        "charts": any(chart.kind is charts.Kind.WHY for chart in charts.of_step(room.results, room.results.steps[0])),
    }


def exact_chance(results, number):
    return results.steps[number - 1].groups[0].results.if_switched.expected


@pytest.mark.parametrize(
    ("changes", "is_told"),
    [
        ([], False),
        ([{"step": 2}], True),
        ([{"step": 2}, {"step": 3}], True),
        ([{"step": 2}, {"step": 1}], False),
        ([{"step": 4}, {"step": 1}], False),
        ([{"ended": True}], True),
        ([{"ended": True}, {"ended": False}], False),
        ([{"reveal_host": True}], True),
        ([{"reveal_host": True}, {"step": 2}, {"step": 1}], False),
    ],
)
def test_every_way_of_asking_agrees_on_a_mystery_host(new_room, changes, is_told):
    room = new_room(steps=[MYSTERY, DISCUSS, MYSTERY, DISCUSS])
    sam = room.join()
    [played] = sam.play()
    for change in changes:
        room.set(**change)
        assert room.results.steps[2].mystery.host is None
    assert set(told(room, sam, played).values()) == {is_told}


def test_ending_and_reopening_keeps_a_later_mystery_for_its_turn(new_room):
    room = new_room(steps=[PLAY, MYSTERY])
    sam = room.join()
    room.set(ended=True)
    room.set(ended=False)
    room.set(step=2)
    sam.play()
    assert (sam.standing.rules, room.results.steps[1].mystery.host) == (None, None)


def test_homework_that_closes_by_the_clock_names_its_host_everywhere(new_room, tx):
    room = new_room(steps=[MYSTERY, DISCUSS], self_paced=True, closes_at=datetime.fromtimestamp(tx.now + 60, UTC))
    sam = room.join()
    [played] = sam.play()
    assert set(told(room, sam, played).values()) == {False}
    tx.now += 61
    assert set(told(room, sam, played).values()) == {True}


def test_a_mystery_shows_students_no_earlier_answer_and_no_later_step(new_room):
    room = new_room(steps=[{"kind": "question"}, PLAY, MYSTERY, PLAY | {"title": "Surprise"}, DISCUSS])
    sam = room.join()
    room.set(step=2)
    sam.play()
    room.set(step=3)
    assert [step.step for step in sam.results.steps] == [1, 2, 3]
    assert sam.results.steps[0].question.switch_wins is None
    assert exact_chance(sam.results, 2) is None
    assert [each.posterior for each in sam.results.steps[1].groups[0].results.sightings] == [None]

    assert exact_chance(room.results, 2).exact == "2/3"
    assert room.results.steps[3].title == "Surprise"


@pytest.mark.parametrize("change", [{"panel": "1.stay_or_switch.1"}, {"step": 3}, {"ended": True}])
def test_an_earlier_steps_exact_chances_come_with_its_chart_its_discussion_or_the_end(new_room, change):
    room = new_room(steps=[PLAY, MYSTERY, DISCUSS])
    sam = room.join()
    sam.play()
    room.set(step=2)
    room.set(**change)
    assert exact_chance(sam.results, 1).exact == "2/3"


def test_going_back_hides_a_questions_answer_again(new_room):
    room = new_room(steps=[{"kind": "question"}, DISCUSS])
    room.set(step=2)
    assert room.results.steps[0].question.switch_wins.exact == "2/3"
    room.set(step=1)
    assert room.results.steps[0].question.switch_wins is None


@pytest.mark.parametrize("self_paced", [False, True])
def test_a_game_whose_odds_were_ever_shown_is_recorded_so(new_room, self_paced):
    room = new_room(self_paced=self_paced)
    sam = room.join()
    sam.play()
    in_hand = sam.pick()
    room.set(show_odds=True)
    room.set(show_odds=False)
    sam.finish(in_hand)
    sam.play()
    assert [row["odds_shown"] for row in room.rows("games")] == [0, 1, 0]


def test_a_class_stored_with_every_host_revealed_still_keeps_a_later_one(new_room, tx):
    room = new_room(steps=[PLAY, MYSTERY])
    model.save_class(tx, replace(room.klass, revealed_through=2))
    assert room.results.steps[1].mystery.host is None
    room.set(step=2)
    assert room.results.steps[1].mystery.host is None
