"""Fill a database of today's schema and note what it answers: `python -m tests.store.released.record`.

Run it once for each new migration, and never change the files of a schema that has been released.
"""

import json
import tempfile
from pathlib import Path

from app.store.migrate import REVISIONS, back_up
from tests.clients import Api, Class, new_key
from tests.servers import Server

if __name__ == "__main__":
    target = Path(__file__).with_name(f"{REVISIONS[-1]}.sqlite")
    with tempfile.TemporaryDirectory() as folder, Server(f"sqlite:///{folder}/filled.sqlite") as server:
        me = Api(server, new_key())
        rules = {"doors": 5, "opens": [1, 1], "prior": [5, 4, 3, 2, 1], "host": {"knows": "9/10"}}
        game = me.finish(me.post("/games", rules=rules, pick=1))
        steps = [{"kind": "question"}, {"kind": "play", "groups": [{"name": "A"}, {"name": "B", "rules": rules}]}]
        lesson = me.post("/lessons", title="Saved", steps=steps)
        klass = Class(me, lesson=lesson["id"], ask_student_id=True)
        players = [klass.join(name, student_id="007") for name in ("Zoë", "Sam")]
        players[0].post(f"{klass.path}/answers", answer="switch")
        klass.set(step=2)
        for player in players * 2:
            klass.play(player)
        mystery = me.post("/mysteries")
        me.post(f"/mysteries/{mystery['id']}/pick", game=1, door=1)
        me.post(f"/mysteries/{mystery['id']}/guess", host="fall")
        own = [
            f"/games/{game['id']}",
            f"/mysteries/{mystery['id']}",
            f"/lessons/{lesson['id']}",
            "/history.csv",
            "/stats",
        ]
        taught = [f"{klass.path}{end}" for end in ("", "/players", "/stats", "/games.csv", "/answers.csv")]
        asked = [*((me, path) for path in own), *((klass.instructor, path) for path in taught)]
        answers = [(api.token, path, api.rows(path) if path.endswith(".csv") else api.get(path)) for api, path in asked]
        back_up(server.database, target)
    target.with_suffix(".json").write_text(json.dumps(answers) + "\n")
