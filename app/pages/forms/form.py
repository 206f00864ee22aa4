"""A form's values as they were typed, and its errors by field."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Self, TypeVar
from urllib.parse import parse_qsl

from starlette.requests import Request

from app.core import numbers
from app.core.errors import Invalid, Refusal
from app.core.fields import word
from app.store.tokens import checked_key

T = TypeVar("T")

_MOST_FIELDS = 10_000  # the longest lesson has under half as many
_LARGEST_ON_A_SLIDER = 10**12
_TICKS = ("1", "on", "y", "yes", "t", "true")
_PRESSES = ("door", "action", "download", "full")


@dataclass
class Form:
    values: dict[str, str] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)

    # --- Fields as text

    def get(self, name: str, default: str = "") -> str:
        return self.values.get(name, "").strip() or default

    def ticked(self, name: str) -> bool:
        return self.get(name).lower() in _TICKS

    def has_any(self, names: Iterable[str], prefix: str = "") -> bool:
        return any(self.get(prefix + name) for name in names)

    def given(self, names: Iterable[str], prefix: str = "") -> dict[str, str]:
        """Those of these fields that are not blank, by their names without the prefix."""
        texts = {name: self.get(prefix + name) for name in names}
        return {name: text for name, text in texts.items() if text}

    @property
    def shared(self) -> dict[str, str]:
        """The values worth keeping in an address."""
        return self.given(name for name in self.values if name not in _PRESSES)

    # --- Fields as values. One that cannot be read raises Invalid, which names it.

    def read(self, name: str, reader: Callable[[str], T], default: str = "") -> T:
        try:
            return reader(self.get(name, default))
        except ValueError as error:
            raise Invalid(str(error), name) from None

    def whole(self, name: str, least: int, most: int, default: int | None = None) -> int:
        if default is not None and not self.get(name):
            return default
        return self.read(name, lambda text: numbers.whole(text, least, most))

    def choice(self, name: str, *options: str) -> str:
        """The first option is the default."""
        chosen = str(word(self.get(name, options[0])))
        if chosen not in options:
            listed = ", ".join(option for option in options if option)
            raise Invalid(f"Use one of {listed}.", name)
        return chosen

    @property
    def key(self) -> str:
        """The idempotency key."""
        return checked_key(self.get("key") or None, "key")

    # --- Errors

    def note(self, refusal: Refusal) -> Self:
        self.errors[refusal.field or ""] = refusal.message
        return self

    def attempt(self, read: Callable[[], T]) -> T | None:
        """Notes a bad field and goes on, so that all of a form's mistakes can be shown at once."""
        try:
            return read()
        except Invalid as error:
            self.note(error)
            return None

    @property
    def first_error(self) -> Invalid:
        name, message = next(iter(self.errors.items()))
        return Invalid(message, name or None)

    # --- Drawing a form again, whatever was typed in it

    def slider_position(self, name: str, default: str, log: bool, notches: int | None) -> float:
        """On a scale of powers of ten if `log`, or else counted in notches if the slider has them."""
        text = self.get(name, default)
        try:
            if log:
                return round(math.log10(numbers.whole(text, 1, _LARGEST_ON_A_SLIDER)), 3)
            return round(float(numbers.number(text)) * (notches or 1), 3)
        except ValueError:
            return 0

    def count(self, name: str, most: int) -> int:
        """How many rows to draw."""
        text = self.get(name)[:3]
        if not text.isdecimal():
            return 0
        return min(int(text), most)


def query(request: Request) -> Form:
    return Form(dict(request.query_params))


async def posted(request: Request) -> Form:
    """Every form here is URL-encoded."""
    body = await request.body()
    try:
        pairs = parse_qsl(body.decode(errors="replace"), keep_blank_values=True, max_num_fields=_MOST_FIELDS)
    except ValueError:
        raise Invalid(f"A form can have at most {_MOST_FIELDS:,} fields.") from None
    return Form(dict(pairs))
