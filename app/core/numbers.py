"""Numbers as people type them, read exactly."""

import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from app.core.work import spend

ZERO, HALF, ONE = Fraction(0), Fraction(1, 2), Fraction(1)
MAX_DIGITS = 60
TOO_LARGE = 10**MAX_DIGITS

_GROUPED = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+"
# The bounded exponent matters: Fraction("1e999999999") would not return.
_DECIMAL = rf"(?:{_GROUPED}|(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[+-]?[0-9]{{1,2}})?)"
_NUMBER = re.compile(rf"([+-]?{_DECIMAL})\s*(?:/\s*({_DECIMAL}))?\s*(%?)")
_WHOLE = re.compile(r"[0-9]+|[1-9][0-9]{0,2}([,.\s_'])[0-9]{3}(\1[0-9]{3})*")
_HINT = "Write a number such as 1/3, 0.25 or 25%."


def number(raw: object) -> Fraction:
    """0.1 is exactly 1/10, whether it comes as a float or as text."""
    if isinstance(raw, bool) or not isinstance(raw, int | float | str | Fraction):
        raise ValueError(_HINT)
    value = Fraction(raw) if isinstance(raw, int | Fraction) else _read(str(raw))
    if abs(value.numerator) >= TOO_LARGE or value.denominator >= TOO_LARGE:
        raise ValueError(f"Use a number of at most {MAX_DIGITS} digits.")
    return value


def _read(text: str) -> Fraction:
    if len(text) > 3 * MAX_DIGITS:
        raise ValueError(f"Use a number of at most {MAX_DIGITS} digits.")
    if not (match := _NUMBER.fullmatch(typed := text.strip().lower().replace("−", "-"))):
        raise ValueError(f"“{text.strip()}” is not a number that can be used here. {_HINT}" if typed else _HINT)
    if re.fullmatch(_GROUPED, typed.lstrip("+-")) and typed.count(",") == 1:
        raise ValueError(
            f"“{typed}” could be {typed.replace(',', '')} or {typed.replace(',', '.')}. Write one of those."
        )
    top, bottom = _part(match[1], match[3]), _part(match[2] or "1", "")
    if not bottom:
        raise ValueError(f"A fraction cannot have 0 below the line. {_HINT}")
    return top / bottom / (100 if match[3] else 1)


def _part(text: str, percent: str) -> Fraction:
    """A comma marks thousands in 1/1,000 and in 1,000,000, and a decimal in 0,25 and in 33,333%."""
    thousands = re.fullmatch(_GROUPED, text.lstrip("+-")) and (text.count(",") > 1 or not percent)
    return Fraction(text.replace(",", "" if thousands else "."))


def probability(raw: object) -> Fraction:
    value = number(raw)
    if not 0 <= value <= 1:
        raise ValueError("A chance lies between 0 and 1. Write it as 1/3, 0.25 or 25%.")
    return value


def whole(raw: object, least: int, most: int) -> int:
    if type(raw) is int and least <= raw <= most:
        return raw
    if isinstance(raw, str) and len(raw) < MAX_DIGITS and _WHOLE.fullmatch(raw.strip()):
        raw = int(re.sub(r"\D", "", raw))
    try:
        value = None if isinstance(raw, str) and "," in raw else number(raw)
    except ValueError:
        value = None
    if value is None or value.denominator != 1 or not least <= value <= most:
        raise ValueError(f"Use a whole number from {least:,} to {most:,}.")
    return int(value)


def _is_a_list(item: str) -> bool:
    return "," in item and not _NUMBER.fullmatch(item[: 3 * MAX_DIGITS].lower())


def split_list(text: str) -> list[str]:
    """Items parted by semicolons, spaces, colons or commas. Beside another separator, `0,5` is a decimal."""
    text = re.sub(r"\s*/\s*", "/", re.sub(r"(?<!\s)\s+%", "%", " ".join(text.split()))).strip("[]() ,;")
    items = [item for part in re.split(r"[;:\s]+", text) if (item := part.strip(","))]
    if len(items) == 1 or any(map(_is_a_list, items)):
        return [part for item in items for part in item.split(",") if part]
    return items


def listed(raw: object, most: int) -> Sequence[object]:
    items = split_list(raw) if isinstance(raw, str) else raw
    if not isinstance(items, list | tuple):
        raise ValueError("Give a list, such as [3, 2, 1].")
    if len(items) > most:
        raise ValueError(f"Give at most {most:,} items.")
    return items


def weights(raw: object, most: int) -> tuple[int, ...]:
    """The smallest whole numbers in the same proportions."""
    values = [number(item) for item in listed(raw, most)]
    if any(value < 0 for value in values):
        raise ValueError("A weight cannot be negative. Use 0 or more.")
    too_fine = ValueError(f"These weights need over {MAX_DIGITS} digits on a common denominator. Round them.")
    common = 1
    for value in values:
        if (common := math.lcm(common, value.denominator)) >= TOO_LARGE:
            raise too_fine
    scaled = [value.numerator * (common // value.denominator) for value in values]
    divisor = math.gcd(*scaled) or 1
    if max(scaled, default=0) // divisor >= TOO_LARGE:
        raise too_fine
    return tuple(each // divisor for each in scaled)


def common_multiple(values: Iterable[int]) -> int:
    common = 1
    for value in values:
        if (common := math.lcm(common, value)).bit_length() > 1000:
            spend(common.bit_length() * (value.bit_length() + 100) / 60_000)
    return common


def on_common_denominator(values: Iterable[Fraction]) -> tuple[list[int], int]:
    values = list(values)
    common = common_multiple(value.denominator for value in values)
    return [value.numerator * (common // value.denominator) for value in values], common


def plain(value: Fraction | int) -> int | str:
    """For JSON: text wherever a reader's floating point would change the number."""
    return int(value) if value.denominator == 1 and abs(value.numerator) < 2**53 else str(value)
