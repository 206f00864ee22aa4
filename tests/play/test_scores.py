"""A host is scored on the mix that he played."""

import math
from dataclasses import replace
from fractions import Fraction

import pytest

from app.core.game import Game
from app.core.rules import CLASSIC, DIE_ROLL
from app.core.seen import Seen
from app.play import hosting
from app.play.hosting import Hosting


def hosted(mode, lower, higher):
    """A match in which the car was always behind the pick."""
    game = Game(CLASSIC, (1,), (1,), True, "")
    openings = [2] * lower + [3] * higher
    return Hosting("id", mode, 30, [replace(game, seen=Seen(1, (door,), (1,))) for door in openings], None)


@pytest.mark.parametrize("lower", [1, 4, 5, 6])
def test_the_right_mix_scores_exactly_the_value_of_the_contest(lower):
    assert hosted("contest", lower, 2 * lower).score.best_play == Fraction(1, 2)


@pytest.mark.parametrize(("lower", "higher", "wins"), [(7, 7, "7/12"), (9, 0, "5/6"), (0, 9, "2/3")])
def test_any_other_mix_concedes_more(lower, higher, wins):
    assert hosted("contest", lower, higher).score.best_play == Fraction(wins)


def test_an_even_mix_gives_away_no_bits():
    assert hosted("bits", 5, 5).score.bits == 0


def test_always_the_same_door_gives_away_its_full_cost_in_bits():
    assert hosted("bits", 3, 0).score.bits == pytest.approx(math.log2(3) - 2 / 3 - 2 / 3)


def test_nothing_is_given_away_before_a_free_choice():
    assert hosted("contest", 0, 0).score == hosting.Score(Fraction(1, 2), 0)


def test_fourteen_choices_cannot_make_the_perfect_mix():
    assert hosting.closest_score(DIE_ROLL, 14).best_play == Fraction(43, 84)
    assert hosting.closest_score(DIE_ROLL, 15).best_play == Fraction(1, 2)


def test_one_free_choice_can_do_no_better_than_the_better_door():
    assert hosting.closest_score(DIE_ROLL, 1).best_play == Fraction(2, 3)
