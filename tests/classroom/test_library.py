import pytest

from app.classroom import library, stored
from app.classroom.lessons import Lesson
from app.core.errors import Forbidden, Invalid, NotFound, OutOfTurn
from app.store.tokens import new_key


def lesson(title):
    return Lesson(title=title, steps=[{"kind": "play"}])


def test_a_lesson_saved_twice_with_one_key_is_saved_once(tx):
    key = new_key()
    [lesson_id] = {library.add(tx, key, "ada", lesson(title)) for title in ("First", "Second")}
    assert library.saved(tx, "ada") == {lesson_id: lesson("First")}
    assert library.saved(tx, "sam") == {}


def test_anyone_can_read_a_lesson_and_only_its_owner_can_change_it(tx):
    lesson_id = library.add(tx, new_key(), "ada", lesson("Hers"))
    for target in (lesson_id, "classic"):
        with pytest.raises(Forbidden):
            library.replace(tx, target, "sam", lesson("His"))
        with pytest.raises(Forbidden):
            library.delete(tx, target, "sam")
    assert library.load(tx, lesson_id).title == "Hers"

    library.delete(tx, lesson_id, "ada")
    with pytest.raises(NotFound):
        library.delete(tx, lesson_id, "ada")


def test_an_edit_of_an_old_revision_is_refused_unless_it_is_the_same_edit(tx):
    lesson_id = library.add(tx, new_key(), "ada", lesson("First"))
    first = stored.revision(lesson("First"))
    for _ in range(2):
        library.replace(tx, lesson_id, "ada", lesson("Second"), first)
    with pytest.raises(OutOfTurn):
        library.replace(tx, lesson_id, "ada", lesson("Third"), first)
    assert library.load(tx, lesson_id).title == "Second"


def test_each_owner_has_a_limit_of_their_own(tx, monkeypatch):
    monkeypatch.setattr(library, "MAX_SAVED", 1)
    for owner in ("ada", "sam"):
        library.add(tx, new_key(), owner, lesson("Only"))
    with pytest.raises(Invalid, match="limit"):
        library.add(tx, new_key(), "ada", lesson("More"))


def test_a_class_keeps_its_lesson_as_it_was(new_room, tx):
    lesson_id = library.add(tx, new_key(), "ada", lesson("First"))
    room = new_room(lesson=lesson_id)
    library.replace(tx, lesson_id, "ada", lesson("Second"))
    assert room.klass.lesson.title == "First"
