"""Reading forms and query strings. What was typed stays, and an error is shown beside its field."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode

from starlette.requests import Request

from app.core import numbers
from app.core.errors import Invalid, Refusal
from app.core.fields import read_json, word
from app.core.rules import PRESETS, Rules
from app.core.spec import parse_rules
from app.store.tokens import checked_key

T = TypeVar("T")
_MOST_FIELDS = 10_000  # the longest lesson has under half as many
_GAME_FIELDS = ("doors", "cars", "opens", "prior", "reshuffle")
_HOST_FIELDS = ("knows", "prefers", "bias", "offers_if_right", "offers_if_wrong", "may_open_pick", "table")
HOST_DETAILS = (*_HOST_FIELDS, "weights")
RULE_FIELDS = (*_GAME_FIELDS, "host", *HOST_DETAILS)


@dataclass
class Form:
    values: dict[str, str] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)

    def get(self, name: str, default: str = "") -> str:
        return self.values.get(name, "").strip() or default

    def read(self, name: str, reader: Callable[[str], T], default: str = "") -> T:
        try:
            return reader(self.get(name, default))
        except ValueError as error:
            raise Invalid(str(error), name) from None

    def whole(self, name: str, least: int, most: int, default: int | None = None) -> int:
        return self.read(name, lambda text: numbers.whole(text, least, most), "" if default is None else str(default))

    def choice(self, name: str, *options: str) -> str:
        """The first option is the default."""
        if (chosen := str(word(self.get(name, options[0])))) not in options:
            raise Invalid(f"Use one of {', '.join(options)}.", name)
        return chosen

    def position(self, name: str, default: str, log: bool) -> float:
        """Where a slider stands."""
        try:
            return (
                math.log10(self.whole(name, 1, 10**12, int(default)))
                if log
                else float(self.read(name, numbers.number, default))
            )
        except Invalid:
            return 0

    def count(self, name: str, most: int) -> int:
        """How many rows of a form to draw again."""
        return min(int(text), most) if (text := self.get(name)[:3]).isdecimal() else 0

    @property
    def key(self) -> str:
        """The idempotency key."""
        return checked_key(self.get("key") or None, "key")

    def ticked(self, name: str) -> bool:
        return self.get(name).lower() in ("1", "on", "yes", "true")

    @property
    def shared(self) -> dict[str, str]:
        """The values worth keeping in an address."""
        return {
            name: self.get(name)
            for name in self.values
            if self.get(name) and name not in ("door", "action", "download", "full")
        }

    def note(self, refusal: Refusal) -> "Form":
        self.errors[refusal.field or ""] = refusal.message
        return self

    def has_any(self, names: tuple[str, ...], prefix: str = "") -> bool:
        return any(self.get(prefix + name) for name in names)


def query(request: Request) -> Form:
    return Form(dict(request.query_params))


async def posted(request: Request) -> Form:
    """Every form here is URL-encoded."""
    text = (await request.body()).decode(errors="replace")
    try:
        return Form(dict(parse_qsl(text, keep_blank_values=True, max_num_fields=_MOST_FIELDS)))
    except ValueError:
        raise Invalid(f"A form can have at most {_MOST_FIELDS:,} fields.") from None


def _table(text: str) -> Any:
    """JSON, or a line of weights for each pick and car."""
    if text.startswith("[["):
        return read_json(text)
    rows = [line for line in text.replace("|", "\n").splitlines() if line.strip()]
    size = round(len(rows) ** 0.5) or 1
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def rules_from(form: Form, prefix: str = "") -> Rules:
    """A host setting left blank keeps the value of the chosen preset."""
    if form.get("rules") and not prefix:
        return parse_rules(form.read("rules", read_json))
    given: dict[str, Any] = {name: text for name in RULE_FIELDS if (text := form.get(prefix + name))}
    host = dict(vars(PRESETS[form.choice(f"{prefix}host", *PRESETS)]))
    host |= {name: given[name] for name in _HOST_FIELDS if name in given}
    if "weights" in given:
        host["prefers"] = given["weights"]
    if "table" in given:
        host["table"] = form.read(f"{prefix}table", _table)
    if "bias" in given and form.read(f"{prefix}bias", numbers.probability) == numbers.HALF:
        host["bias"] = None  # where the slider rests
    try:
        return parse_rules({name: given[name] for name in _GAME_FIELDS if name in given} | {"host": host})
    except Invalid as error:
        raise rules_error(error, prefix, "weights" in given) from None


def spelt_out(form: Form) -> Rules:
    """Rules given as JSON are also written into the form's own fields."""
    rules = rules_from(form)
    if form.values.pop("rules", ""):
        form.values |= rules_values(rules)
    return rules


def rules_error(error: Refusal, prefix: str = "", weights: bool = False) -> Refusal:
    """Point an error about the rules object at the field that the form has for it."""
    if not (error.field or "").startswith("rules"):
        return error
    name = (error.field or "").rpartition(".")[2]
    return Invalid(error.message, prefix + ("weights" if weights and name == "prefers" else name))


def rules_values(rules: Rules) -> dict[str, str]:
    values = dict(rules.document)
    if isinstance(host := values.get("host"), dict):
        del values["host"]
        values |= {"weights" if name == "prefers" and isinstance(v, list) else name: v for name, v in host.items()}
    return {name: _text(value) for name, value in values.items()}


def _text(value: object) -> str:
    if isinstance(value, list):
        return ("\n" if isinstance(value[0], list) else ",").join(map(_text, value))
    return "yes" if value is True else str(value)


def link(path: str, rules: Rules | None = None, /, **values: object) -> str:
    pairs: Mapping[str, object] = {**(rules_values(rules) if rules else {}), **values}
    text = urlencode({name: value for name, value in pairs.items() if value not in (None, "")}, safe=",/")
    return f"{path}?{text}" if text else path
