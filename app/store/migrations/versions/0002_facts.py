"""Store facts in a form that no name, list order or limit can change, and give the server a secret.

The names and lists below are those of schema 0001's release, and must never follow the program's.
"""

import hashlib
import json
import secrets
from collections.abc import Iterator
from random import Random
from typing import Any

import sqlalchemy as sa
from alembic import op

from app.core import canonical, explanation

revision = "0002"
down_revision = "0001"

Facts = dict[str, Any]

PRESETS: dict[str, Facts] = {
    "classic": {},
    "fall": {"knows": "0"},
    "crawl": {"prefers": "lowest"},
    "hell": {"offers_if_wrong": "0"},
    "angel": {"offers_if_right": "0"},
    "free": {"may_open_pick": True},
    "max_entropy": {"prefers": "max_entropy"},
}
LINEUPS = {"three": ("classic", "fall", "crawl"), "six": ("classic", "fall", "crawl", "hell", "angel", "free")}
CHANCES = ("knows", "bias", "offers_if_right", "offers_if_wrong")
HOSTED_GAMES = {"practice": 12, "contest": 30, "bits": 30}
PLAN_PHRASES = {"stay throughout, then ": "stay*+", "some moves, then ": "any*+", ", ": "+"}


def upgrade() -> None:
    secret = op.create_table("server_secret", sa.Column("secret", sa.Text, primary_key=True))
    op.bulk_insert(secret, [{"secret": secrets.token_urlsafe(32)}])
    op.add_column("classes", sa.Column("mystery_hosts", sa.Text, nullable=False, server_default="{}"))
    op.add_column("classes", sa.Column("rehearsal_of", sa.Text))
    op.add_column("players", sa.Column("returned_to", sa.Integer))

    _rewrite_games()
    _rewrite_rule_sets()
    _rewrite_plans()
    _rewrite_lessons()
    _rewrite_classes()
    _rewrite_matches()


def _run(sql: str, **values: object) -> Any:
    return op.get_bind().execute(sa.text(sql), values)


def _json(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def _whole_numbers(value: Any) -> Any:
    """Weights past 2**53 were written as text."""
    if isinstance(value, list):
        return [_whole_numbers(each) for each in value]
    if isinstance(value, str) and value.isdigit():
        return int(value)
    return value


def _host(document: str | Facts) -> Facts:
    if isinstance(document, str):
        return PRESETS[document]
    return {name: str(value) if name in CHANCES else _whole_numbers(value) for name, value in document.items()}


def _rules(document: Facts) -> Facts:
    facts = {name: _whole_numbers(value) for name, value in document.items()}
    if isinstance(facts.get("opens"), int):
        facts["opens"] = [facts["opens"]]
    if "host" in facts:
        facts["host"] = _host(facts["host"])
    return facts


def _rewrite_games() -> None:
    """Through a table of old and new texts, so that the games are passed over once however many rules there are."""
    old_texts = _run("SELECT DISTINCT rules FROM games").scalars().all()
    if not old_texts:
        return
    renames = op.create_table("renames", sa.Column("old", sa.Text), sa.Column("new", sa.Text))
    op.bulk_insert(renames, [{"old": old, "new": _json(_rules(json.loads(old)))} for old in old_texts])
    _run("UPDATE games SET rules = renames.new FROM renames WHERE games.rules = renames.old AND old <> new")
    op.drop_table("renames")


def _rewrite_rule_sets() -> None:
    rows = []
    for old_id, old_text in _run("SELECT id, rules FROM rule_sets").all():
        text = _json(_rules(json.loads(old_text)))
        rows.append({"old": old_id, "new": hashlib.sha256(text.encode()).hexdigest()[:24], "rules": text})
    renames = op.create_table("renames", *(sa.Column(name, sa.Text) for name in ("old", "new", "rules")))
    op.bulk_insert(renames, rows)
    _run("UPDATE rule_sets SET id = new, rules = renames.rules FROM renames WHERE id = old")
    _run("UPDATE tallies SET book = new FROM renames WHERE book = old AND old <> new")
    _run("UPDATE tallies SET line = new FROM renames WHERE book = 'index' AND line = old AND old <> new")
    op.drop_table("renames")


def _rewrite_plans() -> None:
    for phrase, code in PLAN_PHRASES.items():
        _run("UPDATE tallies SET line = replace(line, :old, :new) WHERE line LIKE 'plan:%'", old=phrase, new=code)


def _lesson(text: str) -> Facts:
    lesson: Facts = json.loads(text)
    for step in lesson["steps"]:
        for holder in (step, *step["groups"]):
            holder["rules"] = _rules(holder["rules"])
    return lesson


def _rewrite_lessons() -> None:
    for lesson_id, text in _run("SELECT id, lesson_text FROM lessons").all():
        _run("UPDATE lessons SET lesson_text = :text WHERE id = :id", text=_json(_lesson(text)), id=lesson_id)


def _rewrite_classes() -> None:
    for code, text, secret, panel in _run("SELECT code, lesson_text, secret, panel FROM classes").all():
        lesson = _lesson(text)
        hosts = {
            str(number): _drawn_host(secret, number)
            for number, step in enumerate(lesson["steps"], 1)
            if step["kind"] == "mystery"
        }
        _run(
            "UPDATE classes SET lesson_text = :lesson, mystery_hosts = :hosts, panel = :panel WHERE code = :code",
            lesson=_json(lesson),
            hosts=_json(hosts),
            panel=_chart_key(panel, lesson, hosts),
            code=code,
        )


def _drawn_host(secret: str, number: int) -> Facts:
    names = LINEUPS["six"]
    drawn = Random(f"{secret} host {number}").sample(names, len(names))[0]
    return {"candidates": [PRESETS[name] for name in names], "host": PRESETS[drawn]}


def _chart_key(panel: str, lesson: Facts, hosts: Facts) -> str:
    """A chart was its step and its place among the step's charts. Any other text showed the step's own chart."""
    if panel == "switching":
        return panel
    for number, step in enumerate(lesson["steps"], 1):
        if panel.startswith(f"{number}."):
            names = _chart_names(step, hosts.get(str(number)))
            return next((f"{number}.{name}" for place, name in enumerate(names) if panel == f"{number}.{place}"), "")
    return ""


def _chart_names(step: Facts, drawn: Facts | None) -> Iterator[str]:
    if step["kind"] == "question":
        yield from ("answers", "behaviour")
    if step["kind"] not in ("play", "mystery"):
        return
    yield "groups"
    games = [group["rules"] for group in step["groups"]] or [step["rules"]]
    if drawn:
        yield "host"
        games = [{"host": drawn["host"]}]
    for group, rules in enumerate(games, 1):
        yield from (f"{name}.{group}" for name in ("stay_or_switch", "both_ways", "plans", "sightings"))
        for door in explanation.telling_cases(canonical.rules_from(rules)):
            yield f"why.{group}.{door}"


def _rewrite_matches() -> None:
    for match_id, kind, text in _run("SELECT id, kind, state FROM matches").all():
        state = json.loads(text)
        if kind == "hosting":
            state["length"] = HOSTED_GAMES[state["mode"]]
        else:
            state = _mystery(state)
        _run("UPDATE matches SET state = :state WHERE id = :id", state=_json(state), id=match_id)


def _mystery(state: Facts) -> Facts:
    """With an unknown bias, the host and the guess are numbers, and stay as they are."""
    state["proof"] = f"host={state['host']};salt={state.pop('salt')}"
    names = LINEUPS.get(state["lineup"], ())
    state["candidates"] = [PRESETS[name] for name in names]
    for part in ("host", "guess"):
        if state[part] in names:
            state[part] = PRESETS[state[part]]
    return state
