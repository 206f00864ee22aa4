"""The one form in which rules are stored and identified.

It spells out settings, so no preset's name is in it, and it is read back with no check, so no limit can refuse it.
A setting at its default is left out, so that adding a setting changes no existing id. The defaults are therefore part
of the stored format.
"""

import hashlib
import json
from dataclasses import fields
from fractions import Fraction
from functools import lru_cache
from typing import Any

from app.core.rules import Host, Rules

Facts = dict[str, Any]

_CHANCES = ("knows", "bias", "offers_if_right", "offers_if_wrong")
_ID_LENGTH = 24


def facts(settings: Rules | Host) -> Facts:
    found = {}
    for field in fields(settings):
        value = getattr(settings, field.name)
        if value != field.default:
            found[field.name] = _plain(field.name, value)
    return found


def _plain(name: str, value: object) -> object:
    if isinstance(value, Host):
        return facts(value)
    if name in _CHANCES:
        return str(value)
    return value


def host_from(found: Facts) -> Host:
    settings = {name: Fraction(value) if name in _CHANCES else _frozen(value) for name, value in found.items()}
    return Host(**settings)  # type: ignore[arg-type]


def rules_from(found: Facts) -> Rules:
    settings = {name: _frozen(value) for name, value in found.items()}
    settings["host"] = host_from(found.get("host", {}))
    return Rules(**settings)


def _frozen(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    return value


def to_json(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


@lru_cache(maxsize=1024)
def text(rules: Rules) -> str:
    return to_json(facts(rules))


@lru_cache(maxsize=1024)
def read(stored: str) -> Rules:
    return rules_from(json.loads(stored))


@lru_cache(maxsize=1024)
def rules_id(rules: Rules) -> str:
    return hashlib.sha256(text(rules).encode()).hexdigest()[:_ID_LENGTH]
