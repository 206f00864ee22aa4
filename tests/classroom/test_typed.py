from fractions import Fraction

import pytest

from app.classroom import access, seats
from app.classroom.questions import read_chance


def full_width(text):
    return "".join(chr(ord(character) + 0xFEE0) for character in text)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "67/100") for typed in ("67", 67, 67.0, " 67 % ", "0,67")),
        *((typed, "2/3") for typed in ("2/3", "2 in 3", "2 Out Of 3")),
        *((typed, "1/2") for typed in ("50/50", "Fifty-fifty", full_width("50:50"))),
        *((typed, "67/100") for typed in ("\u0666\u0667", full_width("67"), full_width("67%"), "67 percent", "%67")),
        *((typed, "2/3") for typed in ("66 2/3%", "66 2/3", "⅔", "66⅔%", "66⅔", full_width("2/3"))),
        ("1.5%", "3/200"),
        ("1.5 percent", "3/200"),
        ("1", "1"),
    ],
)
def test_a_chance_is_read_as_it_was_meant(typed, meant):
    assert read_chance(typed) == Fraction(meant)


@pytest.mark.parametrize("typed", ["150", "150%", "150 percent", full_width("150%"), "3/2", "3 in 2", "60/40", "-5"])
def test_what_is_no_chance_is_refused(typed):
    with pytest.raises(ValueError, match="between 0% and 100%"):
        read_chance(typed)


def test_a_class_code_survives_full_width_letters_and_invisible_marks():
    assert access.tidy_code(f"\u200e{full_width('cdf')} \u3164h-\u0663\ufe0f47") == "CDFH347"


def test_ids_say_whose_seat_it_is_where_a_class_has_them(new_room):
    maria = new_room(ask_student_id=True).join("Maria", student_id="a777").player
    assert seats.belongs_to(maria, "Mary", full_width("A777"))
    assert not seats.belongs_to(maria, "Maria", "a778")
    assert not seats.belongs_to(maria, "Maria", "")


def test_names_say_whose_seat_it_is_otherwise(new_room):
    maria = new_room().join("Maria").player
    assert seats.belongs_to(maria, " maria\u200b", "777")
    assert not seats.belongs_to(maria, "Mario", "")
