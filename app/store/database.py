"""The database as the event loop sees it: reads on a few threads, and one writer that commits whatever is queued."""

import asyncio
import queue
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy.exc import SQLAlchemyError

from app.core.errors import Refusal
from app.store.engine import CHANNEL, open_engine, transaction
from app.store.faults import is_outage, unavailable
from app.store.migrate import migrate
from app.store.tables import heartbeat
from app.store.transaction import Transaction, upsert

P = ParamSpec("P")
T = TypeVar("T")

_MOST_IN_A_BATCH = 200
_BEAT = upsert(heartbeat)


@dataclass
class _Job:
    work: Callable[[Transaction], Any]
    future: asyncio.Future[Any]
    result: Any = None
    error: BaseException | None = None


class _Spoilt(Exception):
    """A job failed after changing something, so its batch starts again without it."""

    def __init__(self, job: _Job) -> None:
        self.job = job


class Database:
    def __init__(self, url: str, on_change: Callable[[str], None]) -> None:
        self.engine = open_engine(url)
        migrate(self.engine)
        self._on_change = on_change
        self._loop = asyncio.get_running_loop()
        self._readers = ThreadPoolExecutor(4, "reader")
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._closed = threading.Event()
        self._writer = threading.Thread(target=self._write_batches, name="writer", daemon=True)
        self._writer.start()
        if self.engine.dialect.name == "postgresql":
            threading.Thread(target=self._listen, name="listener", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._jobs.put(None)
        self._writer.join(0.3)
        self._readers.shutdown(wait=False, cancel_futures=True)
        self.engine.dispose()

    async def read(self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        def run() -> T:
            try:
                with transaction(self.engine) as tx:
                    return work(tx, *args, **kwargs)
            except Exception as error:
                if is_outage(error, self.engine):
                    raise unavailable(error) from None
                raise

        return await self._loop.run_in_executor(self._readers, run)

    async def write(self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Returns only after the commit. `work` may run more than once, so it must change nothing but the database."""
        future: asyncio.Future[T] = self._loop.create_future()
        self._jobs.put(_Job(lambda tx: work(tx, *args, **kwargs), future))
        return await future

    async def check(self) -> None:
        await self.write(lambda tx: tx.run(_BEAT, id=1, beat_at=tx.now))

    def _write_batches(self) -> None:
        while batch := self._next_batch():
            topics = self._commit(batch)
            if self._closed.is_set():
                return
            self._loop.call_soon_threadsafe(self._answer, batch, topics)

    def _next_batch(self) -> list[_Job]:
        """Wait for one job, then take whatever else is queued."""
        batch: list[_Job] = []
        while len(batch) < _MOST_IN_A_BATCH and not (batch and self._jobs.empty()):
            job = self._jobs.get()
            if job is None:
                break
            batch.append(job)
        return batch

    def _commit(self, jobs: list[_Job]) -> set[str]:
        while jobs:
            try:
                with transaction(self.engine, write=True) as tx:
                    for job in jobs:
                        self._attempt(job, tx)
                return tx.topics
            except _Spoilt as spoilt:
                jobs = [job for job in jobs if job is not spoilt.job]
            except Exception as error:
                shared = unavailable(error) if is_outage(error, self.engine) else error
                for job in jobs:
                    job.error = shared
                break
        return set()

    def _attempt(self, job: _Job, tx: Transaction) -> None:
        changes = tx.changes
        job.error = None
        try:
            job.result = job.work(tx)
        except Exception as error:
            if is_outage(error, self.engine):
                raise  # the database's trouble, not this job's
            job.error = error
            if tx.changes != changes or not isinstance(error, Refusal):
                raise _Spoilt(job) from None

    def _answer(self, batch: list[_Job], topics: set[str]) -> None:
        for topic in topics:
            self._on_change(topic)
        for job in batch:
            if job.future.done():
                continue
            if job.error:
                job.future.set_exception(job.error)
            else:
                job.future.set_result(job.result)

    def _listen(self) -> None:
        """Hear of changes made by other servers. A slow poll covers whatever is missed while reconnecting."""
        while not self._closed.is_set():
            try:
                self._listen_until_cut_off()
            except (self.engine.dialect.loaded_dbapi.Error, SQLAlchemyError, RuntimeError):
                self._closed.wait(0.5)

    def _listen_until_cut_off(self) -> None:
        pooled = self.engine.raw_connection()
        connection: Any = pooled.driver_connection
        pooled.detach()
        with connection:
            connection.execute(f"LISTEN {CHANNEL}")
            while not self._closed.is_set():
                for notice in connection.notifies(timeout=1):
                    self._loop.call_soon_threadsafe(self._on_change, notice.payload)
