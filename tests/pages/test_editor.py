import pytest

from app.classroom import library
from app.classroom.lessons import MAX_STEPS, Lesson
from app.classroom.steps.base import MAX_NOTES
from app.core.errors import Invalid
from app.core.fields import parse
from app.pages.classes.draft import Draft
from tests.clients import fields_of


@pytest.fixture
def editor(visitor):
    return visitor.submit(visitor.get("/lessons/classic"), "/lessons/classic/copy", key="k" * 30)


def press(visitor, page, action="", **changes):
    return visitor.post(page.url.path, data=fields_of(page, "editor") | changes | {"action": action})


def saved(api, page):
    return api.get(page.url.path)["lesson"]


@pytest.mark.parametrize("name", library.ready())
def test_saving_a_ready_lesson_unchanged_changes_nothing(visitor, api, name):
    page = visitor.submit(visitor.get(f"/lessons/{name}"), f"/lessons/{name}/copy", key="k" * 30)
    assert saved(api, press(visitor, page)) == api.get(f"/lessons/{name}")["lesson"]


def test_a_stale_page_is_told_so_and_keeps_its_edits(visitor, api, editor):
    press(visitor, editor, "remove 0")
    stale = press(visitor, editor, title="Mine")
    assert (stale.status_code, "changed somewhere else" in stale.text) == (409, True)
    assert len(saved(api, editor)["steps"]) == 8
    press(visitor, stale, "overwrite")
    assert (saved(api, editor)["title"], len(saved(api, editor)["steps"])) == ("Mine", 9)


def test_a_press_that_is_sent_twice_is_made_once(visitor, api, editor):
    assert [press(visitor, editor, "copy 0").status_code for _ in range(2)] == [200, 200]
    assert len(saved(api, editor)["steps"]) == 10


def test_a_copy_takes_the_edits_on_the_page(visitor, api, editor):
    copy = press(visitor, editor, "save-copy", title="Edited")
    assert (saved(api, copy)["title"], saved(api, editor)["title"]) == ("Edited", "The classic game")


def test_notes_keep_their_paragraphs_and_have_room_for_a_page(visitor, api, editor):
    notes = "First.\n\n  - Indented\n  - list\n\n".ljust(MAX_NOTES, "x")
    page = press(visitor, editor, **{"steps.0.notes": notes.replace("\n", "\r\n")})
    assert saved(api, page)["steps"][0]["notes"] == fields_of(page, "editor")["steps.0.notes"] == notes
    refused = press(visitor, page, **{"steps.0.notes": f"{notes}!"})
    assert ("at most 5,000" in refused.text, fields_of(refused, "editor")["steps.0.notes"]) == (True, f"{notes}!")


def test_an_error_follows_its_step_when_the_step_moves(visitor, editor):
    page = press(visitor, editor, "up 3", **{"steps.3.games": "many"})
    assert ("because of step 3" in page.text, 'id="about-steps.3.games"' in page.text) == (True, True)


def test_edits_to_a_deleted_lesson_can_still_be_kept(visitor, api, editor):
    visitor.post(f"{editor.url.path}/delete")
    page = press(visitor, editor, title="Rescued")
    assert "has been deleted" in page.text
    assert saved(api, press(visitor, page, "save-copy"))["title"] == "Rescued"


def test_splitting_a_room_and_joining_it_again_keeps_the_rules():
    lesson = library.ready()["hundred"]
    draft = Draft.of(lesson)
    for action in ("group 1", "group 1"):
        draft.apply(action)
    assert [group.rules for group in draft.lesson().steps[1].groups] == [lesson.steps[1].rules] * 3
    for action in ("ungroup 1", "ungroup 1"):
        draft.apply(action)
    assert draft.lesson() == lesson


def test_a_full_lesson_takes_no_more_steps():
    draft = Draft.of(parse(Lesson, {"title": "Full", "steps": [{"kind": "discuss"}] * MAX_STEPS}))
    with pytest.raises(Invalid, match="at most 40 steps"):
        draft.apply("copy 0")


def test_two_groups_cannot_share_a_name():
    lesson = {"title": "Twins", "steps": [{"kind": "play", "groups": [{"name": "Blind"}, {"name": "blind "}]}]}
    with pytest.raises(Invalid, match=r"steps\.0\.groups\.1\.name: An earlier group has this name"):
        parse(Lesson, lesson)
