from app.classroom import charts
from app.classroom.charts import Kind
from app.pages.classes import panels

ANSWERS = {"seen_before": "no", "choice": "stay", "chance": "50"}


def work_until(room, student, last):
    for number in range(1, last + 1):
        if room.klass.self_paced:
            student.go_to(number)
        else:
            room.set(step=number)
        step = student.standing.step
        if step.kind == "question":
            student.answer(ANSWERS[step.question])
        elif step.is_played:
            student.play(step.games)


def test_a_phone_shows_the_chart_that_the_instructor_chose(new_room):
    room = new_room(lesson="classic")
    sam = room.join()
    work_until(room, sam, 5)
    [first] = panels.for_phone(room.klass, room.results, 5)
    assert first.name == "Stay against switch"

    version = sam.standing.version
    room.set(panel="4.2")
    [second] = panels.for_phone(room.klass, room.results, 5)
    assert second.name == "Every deal, both ways"
    assert sam.standing.version > version


def test_looking_through_hidden_charts_disturbs_no_phone(new_room):
    room = new_room(lesson="classic")
    sam = room.join()
    work_until(room, sam, 4)
    version = sam.standing.version
    room.set(panel="4.2")
    assert panels.for_phone(room.klass, room.results, 4) == []
    assert sam.standing.version == version


def test_homework_shows_the_result_the_reason_and_one_chart_more(new_room):
    room = new_room(lesson="classic", self_paced=True)
    sam = room.join()
    work_until(room, sam, 5)
    shown = charts.for_phone(room.klass, sam.results, 5)
    assert [chart.kind for chart in shown] == [Kind.STAY_OR_SWITCH, Kind.WHY, Kind.BOTH_WAYS]


def test_what_changed_opens_on_before_and_after(new_room):
    room = new_room(lesson="classic")
    work_until(room, room.join(), 9)
    assert charts.on_projector(room.klass, room.results).kind is Kind.BEFORE_AND_AFTER
