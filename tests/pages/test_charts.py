from fractions import Fraction

import pytest

from app.core.chance import Chance
from app.pages.charts.shapes import Crowd, Dots, Table, isolated


@pytest.mark.parametrize(
    ("cell", "text", "beside"),
    [
        (Chance.of(Fraction(2, 3)), "2/3", ""),
        (Chance.of(Fraction(123, 4567)), "123/4567", "(2.7%)"),
        (Chance.of(Fraction(4567, 123)), "4567/123", "(37.1)"),
        (Chance.of(Fraction(1, 10**8)), "1/100000000", "(<0.01%)"),
        (Chance(0.5, None, 0.25, 0.75), "50%", "(25% to 75%)"),
        (12345.6, "12,346", ""),
        (1e-9, "<0.0001", ""),
    ],
)
def test_a_long_fraction_in_a_table_has_its_size_beside_it(cell, text, beside):
    [[written]] = Table("", ["Value"], [[cell]]).written
    assert (written.text, written.beside) == (text, beside)


@pytest.mark.parametrize("most", [1, 75, 100, 101, 400, 1000])
def test_crowds_share_one_box_that_is_no_taller_than_wide(most):
    dots = Dots("", [Crowd("Few", 1, 1, "stay", ""), Crowd("Many", most, 0, "switch", "")])
    [box] = {dots.box(crowd) for crowd in dots.crowds}
    width, height = map(int, box.split()[2:])
    assert height <= width
    assert width * height >= most * 100


def test_a_right_to_left_name_is_kept_apart_from_the_numbers_after_it():
    assert isolated("פרח דק: 3 of 5") == "\u2067פרח דק\u2069: 3 of 5"
    assert isolated("\u2068פרח 2\u2069: 3 of 5") == "\u2068פרח 2\u2069: 3 of 5"
    assert isolated("Control: 3 of 5") == "Control: 3 of 5"
