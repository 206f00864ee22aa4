"""Fill a database and note what it answers: `python -m tests.store.released.record NAME [CHECKOUT]`.

Run it once for each release that changes the schema, with a NAME that starts with the schema's number. CHECKOUT is the
folder of the release to run, if not this one. Never change the files of a release.
"""

import json
import sys
import tempfile
from pathlib import Path

from app.store.backup import back_up
from tests.clients import Api, Class, new_key
from tests.servers import Server

RULES = [
    {},
    *({"host": name} for name in ("fall", "crawl", "hell", "angel", "free", "max_entropy")),
    {"host": {"knows": "7/10", "offers_if_wrong": "1/2"}, "reshuffle": True},
    {"host": {"bias": "3/4"}, "prior": [3, 2, 1]},
    {"host": {"table": [[[0, 1, 2], [0, 0, 1], [0, 1, 0]]] * 3}},
    {"doors": 4, "host": {"prefers": [4, 3, 2, 10**20]}},
    {"doors": 100, "opens": 98},
    {"doors": 6, "cars": 2, "opens": [1, 1]},
    {"doors": 8, "opens": [1, 1, 1, 1, 1]},
]
GROUPS = [{"name": "Lazy", "rules": {"host": "crawl"}}, {"name": "Staged", "rules": RULES[-1]}]
# Left out, because later releases measure these better from the same games.
ESTIMATES = ("switch_share", "exploitable", "bits_given_away")


def solo_games(me):
    for rules in RULES:
        for switch in (True, False):
            me.finish(me.post("/games", rules=rules, pick=1), switch)
    in_hand = me.post("/games", rules={"host": "crawl"}, pick=2)
    return [(me, path) for path in ("/stats", "/stats?mine=true", "/history.csv", f"/games/{in_hand['id']}")]


def matches(me):
    paths = []
    for lineup, guess in (("three", "fall"), ("six", "angel"), ("six", None), ("bias", "1/4"), ("bias", None)):
        path = f"/mysteries/{me.post('/mysteries', lineup=lineup)['id']}"
        for number in (1, 2, 3):
            game = me.post(f"{path}/pick", game=number, door=1)["game"]
            if game["state"] == "deciding":
                me.post(f"{path}/decision", game=number, door=3 if 3 not in game["opened"] else 2)
        if guess:
            me.post(f"{path}/guess", host=guess)
        paths.append(path)
    hosting = me.post("/hostings", mode="contest")
    me.post(f"/hostings/{hosting['id']}/open", game=1, door=hosting["turn"]["allowed"][0])
    return [(me, path) for path in (*paths, f"/hostings/{hosting['id']}")]


def classes(me):
    steps = [
        {"kind": "question", "question": "chance", "rules": {"host": "fall"}, "notes": "Ask first."},
        {"kind": "mystery", "games": 2},
        {"kind": "mystery"},
        {"kind": "play", "groups": GROUPS, "odds": True},
        {"kind": "discuss"},
    ]
    lesson = me.post("/lessons", title="Saved", steps=steps)
    klass = Class(me, lesson=lesson["id"], ask_student_id=True)
    players = [klass.join(name, student_id="007") for name in ("Zoë", "Sam")]
    players[0].post(f"{klass.path}/answers", answer="2/3")
    for number in (2, 3, 4):
        klass.set(step=number)
        for player in players * 2:
            klass.play(player)
    klass.set(step=5)
    ends = ("", "/players", "/stats", "/games.csv", "/answers.csv", "/students.csv")
    return [(me, f"/lessons/{lesson['id']}"), *((klass.instructor, klass.path + end) for end in ends)]


def answer(api, path):
    reply = api.send("GET", path).raise_for_status()
    if path.endswith(".csv"):
        return api.rows(path)
    return reply.json(object_hook=lambda found: {name: found[name] for name in found if name not in ESTIMATES})


if __name__ == "__main__":
    name, *checkout = sys.argv[1:]
    target = Path(__file__).with_name(f"{name}.sqlite")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"sqlite:///{folder}/filled.sqlite", cwd=next(iter(checkout), None)) as server,
    ):
        asked = [each for fill in (solo_games, matches, classes) for each in fill(Api(server, new_key()))]
        answers = [(api.token, path, answer(api, path)) for api, path in asked]
        back_up(server.database, target)
    target.with_suffix(".json").write_text(json.dumps(answers, separators=(",", ":")) + "\n")
