"""The ready questions, and how an answer to one is read."""

import re
from fractions import Fraction
from typing import Literal

from app.core import numbers
from app.core.fields import word
from app.core.text import folded

Question = Literal["seen_before", "choice", "chance"]
QUESTIONS: dict[Question, str] = {
    "seen_before": "Have you seen this before?",
    "choice": "Stay, switch, or no difference?",
    "chance": "What is the chance that switching wins?",
}
OPTIONS: dict[Question, dict[str, str]] = {
    "seen_before": {"yes": "Yes, I have", "no": "No, it is new to me"},
    "choice": {"stay": "Stay", "switch": "Switch", "no_difference": "No difference"},
}

_LONGEST = 200
_FIFTY_FIFTY = re.compile(r"(50|fifty)\W+\1")
_ONE_GLYPH_FRACTION = re.compile("[¼-¾⅐-⅞]")
_OUT_OF = re.compile(r"(?<=\S)\s+(in|out of)\s+", re.IGNORECASE)
# A number that does not say what it is out of: 67, 66.7 or 66 2/3.
_BARE = re.compile(r"\+?[0-9.,\N{ARABIC DECIMAL SEPARATOR}]+( [0-9]+[/\N{FRACTION SLASH}][0-9]+)?")


def read_option(options: dict[str, str], raw: object) -> str:
    if isinstance(raw, bool):
        raw = "yes" if raw else "no"
    given = word(raw)
    if not isinstance(given, str) or given not in options:
        raise ValueError(f"Answer with one of {', '.join(options)}.")
    return given


def read_chance(raw: object) -> Fraction:
    """Any number, and the ways in which people speak of a chance: fifty-fifty, 2 in 3, and 67 for 67%."""
    # Without the space, 66⅔ would be folded into 662/3.
    spelling = folded(_ONE_GLYPH_FRACTION.sub(r" \g<0>", str(raw)[:_LONGEST]))
    if _FIFTY_FIFTY.fullmatch(spelling):
        return Fraction(1, 2)

    if isinstance(raw, str) and len(raw) <= _LONGEST:
        raw = _OUT_OF.sub("/", raw)
    value = numbers.number(raw)
    if value > 1 and _BARE.fullmatch(spelling):
        value /= 100
    if not 0 <= value <= 1:
        raise ValueError("A chance lies between 0% and 100%. Give a percentage or a fraction, such as 10% or 1/10.")
    return numbers.probability(value)
