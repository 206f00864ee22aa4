from contextlib import suppress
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


class RollBack(Exception):
    """So that every test finds an empty database."""


@pytest.fixture
def tx(engine):
    with suppress(RollBack), transaction(engine, write=True) as opened:
        yield opened
        raise RollBack


@pytest.fixture
def new_room(tx):
    return partial(Room, tx)
