"""Reading forms and query strings. What was typed stays, and an error is shown beside its field."""

from urllib.parse import urlencode

from app.core.rules import CLASSIC, Rules
from app.pages.forms.form import Form, posted, query
from app.pages.forms.rule_fields import (
    RULE_FIELDS,
    playable_rules_from,
    playable_spelt_out,
    rules_error,
    rules_from,
    rules_values,
    spelt_out,
)
from app.pages.forms.rules_form import rules_shown

__all__ = [
    "RULE_FIELDS",
    "Form",
    "link",
    "playable_rules_from",
    "playable_spelt_out",
    "posted",
    "query",
    "rules_error",
    "rules_from",
    "rules_shown",
    "rules_values",
    "spelt_out",
]


def link(path: str, rules: Rules | None = None, /, **values: object) -> str:
    pairs: dict[str, object] = {**rules_values(rules or CLASSIC), **values}
    text = urlencode({name: value for name, value in pairs.items() if value not in (None, "")}, safe=",/")
    return f"{path}?{text}" if text else path
