"""The `rules` object: its fields, and every check that makes it a game that can be played."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, cast, get_args

from pydantic import AfterValidator, BeforeValidator, Field, GetPydanticSchema, PlainSerializer, PlainValidator

from app.core import numbers
from app.core.errors import Invalid
from app.core.fields import FieldError, Probability, Spec, WeightList, door_list, parse, whole, word
from app.core.numbers import HALF, ONE
from app.core.rules import MAX_DOORS, MAX_TABLE_DOORS, PRESETS, Habit, Host, Rules, Weights, host_document

HABITS = get_args(Habit)


def _prefers(raw: object) -> Habit | Weights:
    if word(raw) in HABITS:
        return cast(Habit, word(raw))
    if isinstance(raw, str) and not any(character.isdigit() for character in raw):
        raise ValueError(f"Use {', '.join(HABITS)}, or a weight for each door.")
    return numbers.weights(raw, MAX_DOORS)


def _table(raw: object) -> tuple[tuple[Weights, ...], ...]:
    def rows(items: object) -> list[object]:
        if not isinstance(items, list | tuple) or len(items) > MAX_TABLE_DOORS:
            raise ValueError(f"Give table[pick][car] as a weight for each door, for up to {MAX_TABLE_DOORS} doors.")
        return list(items)

    return tuple(tuple(numbers.weights(row, MAX_TABLE_DOORS) for row in rows(pick)) for pick in rows(raw))


class HostSpec(Spec):
    knows: Probability = Field(ONE, description="Chance that he knows where the cars are and avoids them.")
    prefers: Annotated[Habit | Weights, PlainValidator(_prefers, json_schema_input_type=Habit | list[float | str])] = (
        Field("even", description="How he chooses among the doors allowed to him.")
    )
    bias: Probability | None = Field(None, description="Three doors: chance of the lower door when he has a choice.")
    offers_if_right: Probability = Field(ONE, description="Chance of an offer when the pick hides a car.")
    offers_if_wrong: Probability = Field(ONE, description="Chance of an offer when the pick hides a goat.")
    may_open_pick: bool = Field(False, description="He may open the door that the player holds.")
    table: Annotated[Any, PlainValidator(_table, json_schema_input_type=list[list[list[float | str]]])] = Field(
        None, description="table[pick][car] is a weight for each door."
    )


def _preset(raw: object) -> object:
    if isinstance(raw, dict):
        return raw
    host = raw if isinstance(raw, Host) else PRESETS.get(str(word(raw))) if isinstance(raw, str) else None
    if host is None:
        raise ValueError(f"Name one of {', '.join(PRESETS)}, or give the host's settings.")
    return vars(host)


def _host(spec: HostSpec) -> Host:
    host = Host(**vars(spec))
    if host.table is not None:
        for name in ("knows", "prefers", "bias", "may_open_pick"):
            if getattr(host, name) != getattr(PRESETS["classic"], name):
                raise FieldError(name, f"A table says all that the host does. Leave out either the table or {name}.")
    if host.bias is not None and host.prefers != "even":
        raise FieldError("bias", "A bias takes the place of which door he prefers. Give one of the two.")
    if host.bias is not None and host.may_open_pick:
        raise FieldError(
            "bias", "A bias needs a host who never opens the pick. Give him a weight for each door instead."
        )
    return host


def _via(spec: type[Spec]) -> GetPydanticSchema:
    """Read a core type through its spec, while type checkers see the core type."""
    return GetPydanticSchema(lambda _, handler: handler(spec))


HostField = Annotated[
    Host,
    _via(HostSpec),
    BeforeValidator(_preset, json_schema_input_type=str | HostSpec),
    AfterValidator(_host),
    PlainSerializer(host_document, return_type=str | dict[str, Any]),
]


class RulesSpec(Spec):
    doors: Annotated[int, whole(3, MAX_DOORS)] = Field(3, description="3 to 1,000; up to 100 for play.")
    cars: Annotated[int, whole(1, MAX_DOORS - 2)] = Field(1, description="Doors that hide a car.")
    prior: WeightList | None = Field(None, description="With one car: a weight for each door.")
    opens: Annotated[tuple[int, ...], PlainValidator(door_list, json_schema_input_type=int | list[int])] = Field(
        (1,), description="Doors that the host opens. A list is a game in stages."
    )
    reshuffle: bool = Field(False, description="Place the cars again before the last decision.")
    host: HostField = Field(default_factory=Host, description=f"One of {', '.join(PRESETS)}, or settings.")


def _rules(spec: RulesSpec) -> Rules:
    return checked(Rules(**vars(spec)))


def checked(rules: Rules) -> Rules:
    """Refuse rules that make no game, and spell the rest one way so that equal rules compare equal."""
    doors, cars, host = rules.doors, rules.cars, rules.host
    if cars > doors - 2:
        raise FieldError("cars", f"With {doors} doors there can be at most {doors - 2}. Use fewer cars or more doors.")
    most = doors - cars - 1
    if not 1 <= sum(rules.opens) <= most:
        raise FieldError("opens", f"With these doors and cars the host can open from 1 to {most} in all.")
    for field, weights in (("prior", rules.prior), ("host.prefers", host.prefers)):
        if isinstance(weights, tuple) and len(weights) != doors:
            raise FieldError(field, f"Give {doors} weights, one for each door, not {len(weights)}.")
    if host.bias is not None and doors != 3:
        raise FieldError("host.bias", "A bias is for three doors. With more, give the host a weight for each door.")
    if rules.prior and len(set(rules.prior)) == 1:
        rules = replace(rules, prior=None)
    if rules.prior and cars > 1:
        raise FieldError("prior", "A prior is for one car. Several cars are placed evenly, so leave it out.")
    if host.prefers == "max_entropy" and (reason := outside_theory(rules)):
        raise FieldError("host", f"The maximum-entropy host is not defined {reason}.")
    if host.table is not None:
        _check_table(rules, host.table)
    if host.bias == HALF or (isinstance(host.prefers, tuple) and len(set(host.prefers)) == 1):
        rules = replace(rules, host=replace(host, bias=None, prefers="even"))
    return rules


def outside_theory(rules: Rules) -> str | None:
    """Why the maximum-entropy host and the equilibrium do not apply, if they do not."""
    faults = {
        "with several cars. Use one car": rules.cars > 1,
        "in several stages. Use one stage": rules.stages > 1,
        "for a host who may not know where the car is. Set knows to 1": rules.host.knows != 1,
        "for a host who may open the pick. Turn may_open_pick off": rules.host.may_open_pick,
    }
    return next((reason for reason, found in faults.items() if found), None)


def _check_table(rules: Rules, table: tuple[tuple[Weights, ...], ...]) -> None:
    doors = rules.doors
    if rules.cars > 1 or rules.opens != (1,) or doors > MAX_TABLE_DOORS:
        raise FieldError("host.table", f"A table is for one car, one door opened and up to {MAX_TABLE_DOORS} doors.")
    if len(table) != doors or any(len(rows) != doors or any(len(row) != doors for row in rows) for rows in table):
        raise FieldError("host.table", f"Give {doors} weights for each of {doors} cars, for each of {doors} picks.")
    for pick, rows in enumerate(table, 1):
        for car, row in enumerate(rows, 1):
            if not any(row):
                raise FieldError("host.table", f"Pick {pick}, car {car} has only zeros. Give some door a weight.")


RulesField = Annotated[
    Rules,
    _via(RulesSpec),
    BeforeValidator(lambda raw: raw.document if isinstance(raw, Rules) else raw),
    AfterValidator(_rules),
    PlainSerializer(lambda rules: rules.document, return_type=dict[str, Any]),
]


class HasRules(Spec):
    rules: RulesField = Field(default_factory=Rules)


def parse_rules(document: object) -> Rules:
    return parse(HasRules, {"rules": document}).rules


@lru_cache(maxsize=1024)
def stored_rules(text: str) -> Rules:
    return parse_rules(json.loads(text))


def with_host(rules: Rules, host: Host, field: str = "rules.host") -> Rules:
    try:
        return checked(replace(rules, host=host))
    except FieldError as error:
        raise Invalid(str(error), field) from None
