"""Reading forms and query strings. What was typed stays, and an error is shown beside its field."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar
from urllib.parse import parse_qsl, urlencode

from starlette.requests import Request

from app.core import numbers
from app.core.errors import Invalid, Refusal
from app.core.fields import read_json, word
from app.core.posterior import check_playable
from app.core.rules import CLASSIC, MAX_PLAY_DOORS, PRESETS, Rules
from app.core.spec import MIN_DOORS, parse_rules
from app.pages import host_fields
from app.pages.wording import words
from app.store.tokens import checked_key

T = TypeVar("T")
_MOST_FIELDS = 10_000  # the longest lesson has under half as many
_TICKS = ("1", "on", "y", "yes", "t", "true")
_PRESSES = ("door", "action", "download", "full")
_GAME_FIELDS = ("doors", "cars", "opens", "prior", "reshuffle")
RULE_FIELDS = (*_GAME_FIELDS, *host_fields.FIELDS)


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
        blank = "" if default is None else str(default)
        return self.read(name, lambda text: numbers.whole(text, least, most), blank)

    def choice(self, name: str, *options: str) -> str:
        """The first option is the default."""
        chosen = str(word(self.get(name, options[0])))
        if chosen not in options:
            raise Invalid(f"Use one of {', '.join(filter(None, options))}.", name)
        return chosen

    def position(self, name: str, default: str, log: bool) -> float:
        """Where a slider stands."""
        try:
            if log:
                return math.log10(self.read(name, lambda text: numbers.whole(text, 1, 10**12), default))
            return float(self.read(name, numbers.number, default))
        except Invalid:
            return 0

    def count(self, name: str, most: int) -> int:
        """How many rows of a form to draw again."""
        text = self.get(name)[:3]
        if not text.isdecimal():
            return 0
        return min(int(text), most)

    @property
    def key(self) -> str:
        """The idempotency key."""
        return checked_key(self.get("key") or None, "key")

    def ticked(self, name: str) -> bool:
        return self.get(name).lower() in _TICKS

    @property
    def shared(self) -> dict[str, str]:
        """The values worth keeping in an address."""
        return self.given(name for name in self.values if name not in _PRESSES)

    def given(self, names: Iterable[str], prefix: str = "") -> dict[str, str]:
        """Those of these fields that are not blank, by their names without the prefix."""
        return {name: self.get(prefix + name) for name in names if self.get(prefix + name)}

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


def _host_settings(form: Form, prefix: str) -> dict[str, str]:
    return host_fields.settings_in(form.given(host_fields.FIELDS, prefix))


def _names_a_host(form: Form, prefix: str) -> bool:
    return word(form.get(f"{prefix}host", "classic")) in (*PRESETS, host_fields.CUSTOM)


def _is_json(form: Form, prefix: str = "") -> bool:
    return bool(form.get("rules")) and not prefix


def rules_from(form: Form, prefix: str = "") -> Rules:
    if _is_json(form, prefix):
        return parse_rules(form.read("rules", read_json))
    if not _names_a_host(form, prefix):
        raise Invalid("There is no host of that name. Choose one from the list.", f"{prefix}host")
    try:
        host = host_fields.document(_host_settings(form, prefix))
        return parse_rules({**form.given(_GAME_FIELDS, prefix), "host": host})
    except Invalid as error:
        raise rules_error(error, prefix) from None


def playable_rules_from(form: Form, prefix: str = "") -> Rules:
    """The doors come first, so that no other message gives a limit for more doors than can be played."""
    try:
        if not _is_json(form, prefix):
            form.read(f"{prefix}doors", _playable_doors, str(MIN_DOORS))
        return check_playable(rules_from(form, prefix))
    except Invalid as error:
        raise rules_error(error, prefix) from None


def _playable_doors(text: str) -> int:
    try:
        return numbers.whole(text, MIN_DOORS, MAX_PLAY_DOORS)
    except ValueError:
        if (numbers.whole_or_none(text) or 0) > MAX_PLAY_DOORS:
            raise ValueError(f"A game can be played with up to {MAX_PLAY_DOORS} doors. The lab takes more.") from None
        raise


def _spell_out(form: Form) -> None:
    """Leave the rules in the form as an address has them, however they came."""
    if _is_json(form):
        values = rules_values(rules_from(form))
    elif _names_a_host(form, ""):
        values = form.given(_GAME_FIELDS) | host_fields.for_an_address(_host_settings(form, ""))
        # A box that is being typed in keeps its spaces.
        values |= {name: text for name, text in form.values.items() if values.get(name) == text.strip()}
    else:
        return
    others = {name: text for name, text in form.values.items() if name not in (*RULE_FIELDS, "rules")}
    form.values = values | others


def spelt_out(form: Form) -> Rules:
    """The rules, which are also written back into the form's own fields."""
    _spell_out(form)
    return rules_from(form)


def playable_spelt_out(form: Form) -> Rules:
    try:
        _spell_out(form)
    except Invalid as error:
        raise rules_error(error) from None
    return playable_rules_from(form)


def rules_error(error: Refusal, prefix: str = "") -> Refusal:
    """Point an error about the rules object at the field that the form has for it."""
    path = (error.field or "").split(".")
    if path[0] != "rules":
        return error
    name = "weights" if path[-1] == "prefers" else path[-1]
    return Invalid(error.message, prefix + name)


def rules_values(rules: Rules) -> dict[str, str]:
    values = {name: host_fields.as_text(value) for name, value in rules.document.items()}
    if rules.host.preset:
        return values
    del values["host"]
    return values | host_fields.written_out(rules.host)


@dataclass(frozen=True)
class RulesShown:
    """What the rules form draws."""

    form: Form
    hosts: dict[str, str]
    unfolded: bool  # the host's settings


def rules_shown(form: Form, prefix: str = "") -> RulesShown:
    texts = form.given(host_fields.FIELDS, prefix)
    # A refused form comes back as it was sent, so that sending it again means the same.
    if not (form.errors and host_fields.MARK in texts):
        settings = host_fields.settings_in(texts)
        listed = host_fields.name_of(settings)
        texts = {**settings, "host": listed, host_fields.MARK: host_fields.mark(listed, settings)}

    values = {prefix + name: form.values.get(prefix + name, "") for name in RULE_FIELDS}
    for name in host_fields.FIELDS:
        if form.get(prefix + name) != texts.get(name, ""):
            values[prefix + name] = texts.get(name, "")

    is_custom = texts.get("host") == host_fields.CUSTOM
    hosts = dict(words.HOST_NAMES)
    if is_custom:
        hosts[host_fields.CUSTOM] = words.CUSTOM_HOST
    has_error = any(prefix + name in form.errors for name in host_fields.SETTINGS)
    needs_a_field = texts.get("prefers") in host_fields.WAYS
    return RulesShown(Form(values, form.errors), hosts, unfolded=is_custom or has_error or needs_a_field)


def link(path: str, rules: Rules | None = None, /, **values: object) -> str:
    pairs: dict[str, object] = {**rules_values(rules or CLASSIC), **values}
    text = urlencode({name: value for name, value in pairs.items() if value not in (None, "")}, safe=",/")
    return f"{path}?{text}" if text else path
