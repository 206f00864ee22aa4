"""Numbers from outside, read exactly and held within bounds. `numerals` knows how they are written."""

import math
from collections.abc import Sequence
from fractions import Fraction

from app.core import numerals

MAX_DIGITS = 60
TOO_LARGE = 10**MAX_DIGITS

_TOO_LONG = f"Use a number of at most {MAX_DIGITS} digits."
_TOO_FINE = f"These weights need over {MAX_DIGITS} digits on a common denominator. Round them."
_NOT_A_CHANCE = "A chance lies between 0 and 1. Write it as 1/3, 0.25 or 25%."


def number(raw: object) -> Fraction:
    """0.1 is exactly 1/10, whether it comes as a float or as text."""
    if isinstance(raw, bool) or not isinstance(raw, int | float | str | Fraction):
        raise ValueError(numerals.HINT)

    if isinstance(raw, int | Fraction):
        value = Fraction(raw)
    elif len(str(raw)) > numerals.LONGEST:
        raise ValueError(_TOO_LONG)
    else:
        value = numerals.read(str(raw))

    if abs(value.numerator) >= TOO_LARGE or value.denominator >= TOO_LARGE:
        raise ValueError(_TOO_LONG)
    return value


def probability(raw: object) -> Fraction:
    try:
        value = number(raw)
    except numerals.Ambiguous as doubt:
        if any(number(reading) > 1 for reading in doubt.readings):
            raise ValueError(_NOT_A_CHANCE) from None
        raise
    if not 0 <= value <= 1:
        raise ValueError(_NOT_A_CHANCE)
    return value


def whole_or_none(raw: object) -> int | None:
    if type(raw) is int:
        return raw
    if isinstance(raw, str):
        return numerals.read_whole(raw) if len(raw) < MAX_DIGITS else None
    try:
        value = number(raw)
    except ValueError:
        return None
    return int(value) if value.denominator == 1 else None


def whole(raw: object, least: int, most: int) -> int:
    value = whole_or_none(raw)
    if value is not None and least <= value <= most:
        return value
    if least == most:
        raise ValueError(f"Use {least:,}, which is the only choice here.")
    raise ValueError(f"Use a whole number from {least:,} to {most:,}.")


def listed(raw: object, most: int) -> Sequence[object]:
    too_many = ValueError("That list is too long. Give fewer items.")
    if isinstance(raw, str):
        if len(raw) > most * numerals.LONGEST:
            raise too_many
        raw = numerals.split_list(raw)
    if not isinstance(raw, list | tuple):
        raise ValueError("Give a list, such as [3, 2, 1].")
    if len(raw) > most:
        raise too_many
    return raw


def weight(raw: object) -> Fraction:
    value = number(raw)
    if value < 0:
        raise ValueError("A weight cannot be negative. Use 0 or more.")
    return value


def weights(raw: object, most: int) -> tuple[int, ...]:
    """The smallest whole numbers in the same proportions."""
    items = listed(raw, most)
    values = [weight(item) for item in items]

    # In 50, 30, 20% the first two are hardly meant as 5,000% and 3,000%. Zero is the same either way.
    notations = {numerals.is_percentage(item) for item, value in zip(items, values, strict=True) if value}
    in_proportion = _smallest_whole_numbers(values)
    if len(notations) > 1 and sum(values) != 1:
        raise ValueError("These mix percentages with plain numbers. Write them all one way or all the other.")
    return in_proportion


def _smallest_whole_numbers(values: Sequence[Fraction]) -> tuple[int, ...]:
    common = 1
    for value in values:
        common = math.lcm(common, value.denominator)
        if common >= TOO_LARGE:
            raise ValueError(_TOO_FINE)

    scaled = [value.numerator * (common // value.denominator) for value in values]
    divisor = math.gcd(*scaled) or 1
    if max(scaled, default=0) // divisor >= TOO_LARGE:
        raise ValueError(_TOO_FINE)
    return tuple(part // divisor for part in scaled)


def plain(value: Fraction | int) -> int | str:
    """For JSON: text wherever a reader's floating point would change the number."""
    if value.denominator == 1 and abs(value.numerator) < 2**53:
        return int(value)
    return str(value)
