"""Numbers and lists as a page writes them."""

import unicodedata
from collections.abc import Sequence
from decimal import Context, Decimal
from fractions import Fraction

from app.core.chance import Chance

_ROOMY = 13  # characters
_CRAMPED = 10
_LONG_FRACTION = 6
_SMALLEST_PLAIN = 1e-8  # one door in a hundred million
_MOST_DOORS_NAMED = 6
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def decimal(value: float | Decimal, digits: int = 4) -> str:
    """To so many significant digits, and never with an e: 0.00012, 1,500, or at the extremes 1.2×10⁻¹⁵."""
    rounded = Context(prec=digits).create_decimal(value).normalize()
    power = rounded.adjusted()
    if -8 <= power < 12:
        return f"{rounded:,f}"
    return f"{rounded.scaleb(-power):f}×10{str(power).translate(_SUPERSCRIPTS)}"


def percent(value: float, places: int = 1) -> str:
    """Never 0% or 100% unless it is exactly that."""
    rounded = Decimal(f"{value * 100:.{places}f}")
    if 0 < value < _SMALLEST_PLAIN:
        return f"<{decimal(_SMALLEST_PLAIN * 100)}%"
    if rounded == 0 and value:
        return f"{decimal(value * 100, 2)}%"
    if rounded == 100 and value < 1:
        return _nearly_all(places)
    return f"{rounded.normalize() + 0:f}%"


def _nearly_all(places: int) -> str:
    return f">{100 - 10**-places:.{places}f}%"


def chance(value: Chance | Fraction | None, room: int = _ROOMY) -> str:
    """The exact fraction if it fits, and its size beside it if it is long. An estimate always carries its interval."""
    if value is None:
        return "–"
    if isinstance(value, Fraction):
        value = Chance.of(value)

    if value.exact and len(value.exact) <= room:
        return _with_size(value) if room >= _ROOMY and _is_hard_to_size(value.exact) else value.exact
    if value.low is not None and value.high is not None:
        return f"{percent(value.value)} ({percent(value.low)}\xa0to\xa0{percent(value.high)})"
    return _roughly(value.value, room)


def _is_hard_to_size(fraction: str) -> bool:
    """77/139 is, and 99/100 is not."""
    over_a_power_of_ten = fraction.rstrip("0").endswith("/1")
    return len(fraction) >= _LONG_FRACTION and not over_a_power_of_ten


def _with_size(value: Chance) -> str:
    if "/" not in str(value.exact):
        return str(value.exact)
    if value.value > 1:
        return f"{value.exact} ({decimal(value.value)})"
    return f"{value.exact} ({percent(value.value)})"


def _roughly(value: float, room: int) -> str:
    """For a chance that is neither 0 nor 1, though as a float it may look it."""
    places = 1 if room < _CRAMPED else 2
    if value > 1:
        return f"≈{decimal(value)}"
    if value < 0.0001 and room < _CRAMPED:
        return "<0.01%"
    if value == 0:
        return "almost 0"
    if value < _SMALLEST_PLAIN:
        return f"≈{decimal(value, 2)}"
    if round(value * 100, places) == 100:
        return _nearly_all(places)
    return f"≈{percent(value, places)}"


def both(value: Chance | Fraction | None) -> str:
    """2/3 (66.7%)"""
    if isinstance(value, Fraction):
        value = Chance.of(value)
    if value and value.exact and len(value.exact) <= _ROOMY:
        return _with_size(value)
    return chance(value)


def bits(value: float | None, unit: str = "bits") -> str:
    if value is None:
        return "–"
    if 0 < value < 0.001:
        return f"{decimal(value, 2)}\N{NO-BREAK SPACE}{unit}"
    return f"{round(value, 3) + 0:.3f}\N{NO-BREAK SPACE}{unit}"


def count(number: int, noun: str) -> str:
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"


def series(items: Sequence[str], last: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def doors(numbers: Sequence[int], last: str = "and") -> str:
    """Many doors are only counted."""
    if len(numbers) > _MOST_DOORS_NAMED:
        return f"any of {len(numbers):,} doors" if last == "or" else f"{len(numbers):,} doors"
    named = series([str(each) for each in numbers], last)
    if len(numbers) > 1 and last == "and":
        return f"doors {named}"
    return f"door {named}"


def which_doors(numbers: Sequence[int]) -> str:
    """Doors in rising order, named so that they can be told from as many others."""
    if len(numbers) <= _MOST_DOORS_NAMED:
        return doors(numbers)

    runs: list[list[int]] = []
    for door in numbers:
        if runs and runs[-1][-1] == door - 1:
            runs[-1].append(door)
        else:
            runs.append([door])
    parts = [part for run in runs for part in _run_of_doors(run)]

    if len(parts) > 4:
        return f"{doors(numbers)} ({numbers[0]}, {numbers[1]}, {numbers[2]}, …)"
    return f"doors {series(parts)}"


def _run_of_doors(run: Sequence[int]) -> list[str]:
    if len(run) > 2:
        return [f"{run[0]} to {run[-1]}"]
    return [str(door) for door in run]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def isolated(text: str) -> str:
    """A person's text for the middle of a plain string, where there is no <bdi> to keep it from reordering the rest."""
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


def ratio(pair: tuple[int, int]) -> tuple[str, str]:
    """Long sides are scaled down until the smaller is 1."""
    first, second = pair
    if max(pair) < 10**6 or not min(pair):
        return f"{first:,}", f"{second:,}"
    return _times(Fraction(first, min(pair))), _times(Fraction(second, min(pair)))


def _times(value: Fraction) -> str:
    if value.denominator == 1 and value < 10**12:
        return f"{value.numerator:,}"
    return f"≈{decimal(Decimal(value.numerator) / value.denominator)}"
