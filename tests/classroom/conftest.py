from functools import partial

import pytest

from app.store.engine import open_engine, transaction
from app.store.migrate import migrate
from tests.classroom.rooms import Room


@pytest.fixture(scope="package")
def engine(tmp_path_factory):
    engine = open_engine(f"sqlite:///{tmp_path_factory.mktemp('classroom')}/monty.sqlite")
    migrate(engine)
    yield engine
    engine.dispose()


@pytest.fixture
def tx(engine):
    with transaction(engine, write=True) as opened:
        yield opened


@pytest.fixture
def new_room(tx):
    return partial(Room, tx)
