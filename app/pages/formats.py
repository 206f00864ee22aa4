"""Numbers and lists as a page writes them."""

from collections.abc import Sequence
from fractions import Fraction

from app.core.chance import Chance


def percent(value: float, places: int = 1) -> str:
    """Never 0% or 100% unless it is exactly that."""
    text = f"{value * 100:.{places}f}"
    if float(text) == 0 and value:
        text = f"{value * 100:.2g}"
    elif float(text) == 100 and value < 1:
        return f">{100 - 10**-places:.{places}f}%"
    return (text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text) + "%"


def chance(value: Chance | Fraction | None, room: int = 13) -> str:
    """The exact fraction if it fits. An estimate always carries its interval."""
    if value is None:
        return "–"
    if isinstance(value, Fraction):
        value = Chance.of(value)
    if value.exact and len(value.exact) <= room:
        return value.exact
    if value.low is not None and value.high is not None:
        return f"{percent(value.value)} ({percent(value.low)}\xa0to\xa0{percent(value.high)})"
    if value.value > 1:
        return f"≈{value.value:.4g}"
    return f"≈{percent(value.value, 1 if room < 10 else 2)}".replace("≈>", ">") if value.value else "tiny"


def both(value: Chance | Fraction | None) -> str:
    """2/3 (66.7%)"""
    if isinstance(value, Fraction):
        value = Chance.of(value)
    text = chance(value)
    return f"{text} ({percent(value.value)})" if value and "/" in text else text


def bits(value: float | None, unit: str = "bits") -> str:
    return "–" if value is None else f"{value:{'.2g' if 0 < value < 0.001 else '.3f'}}\N{NO-BREAK SPACE}{unit}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def series(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def doors(numbers: Sequence[int], last: str = "and") -> str:
    if len(numbers) > 6:
        return f"{'any of ' * (last == 'or')}{len(numbers)} doors"
    return f"door{'s' * (len(numbers) > 1 and last == 'and')} {series([str(each) for each in numbers], last)}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def ratio(pair: tuple[int, int]) -> tuple[str, str]:
    top = max(pair)
    first, second = (f"{side:,}" if top < 10**6 else f"{side / top:.4g}" for side in pair)
    return first, second
