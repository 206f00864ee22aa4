import random
import shutil

import pytest

from app.play import hosting, mystery, records, solo
from app.store.engine import open_engine, transaction
from app.store.migrate import migrate


@pytest.fixture(scope="package")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("play") / "empty.sqlite"
    engine = open_engine(f"sqlite:///{path}")
    migrate(engine)
    engine.dispose()
    return path


@pytest.fixture
def tx(empty_database, tmp_path):
    engine = open_engine(f"sqlite:///{shutil.copy(empty_database, tmp_path)}")
    with transaction(engine, write=True) as opened:
        opened.now = 1_000_000.0
        yield opened
    engine.dispose()


@pytest.fixture(autouse=True)
def seeded_luck(monkeypatch):
    luck = random.Random(1)
    for module in (hosting, mystery, records, solo):
        monkeypatch.setattr(module, "RANDOM", luck)
