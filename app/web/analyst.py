"""Heavy work runs in other processes, so that one analyst cannot stall a class."""

import os
import signal
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

import anyio
from anyio import to_process

from app.core.errors import TooMany, Unavailable
from app.core.work import allowance

P = ParamSpec("P")
T = TypeVar("T")

IN_PLACE_STEPS = 20_000
_PROCESSES, _WAITING = 2, 32


class _Heavy(BaseException):
    pass


def _politely(work: Callable[[], T]) -> T:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this process
    if hasattr(os, "setpriority"):
        os.setpriority(os.PRIO_PROCESS, 0, 19)
    return work()


class Analyst:
    def __init__(self) -> None:
        self._limiter = anyio.CapacityLimiter(_PROCESSES)
        self._running: set[anyio.CancelScope] = set()

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Small work is done in place. Whatever turns out to be more starts again elsewhere."""
        try:
            with allowance(IN_PLACE_STEPS, _Heavy()):
                return work(*args, **kwargs)
        except _Heavy:
            return await self.run_apart(work, *args, **kwargs)

    async def run_apart(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        if len(self._running) >= _PROCESSES + _WAITING:
            raise TooMany("The server is busy with other large analyses. Try again in a few seconds.")
        with anyio.CancelScope() as scope:
            self._running.add(scope)
            try:
                job = partial(work, *args, **kwargs)
                return await to_process.run_sync(_politely, job, cancellable=True, limiter=self._limiter)
            except anyio.BrokenWorkerProcess:
                pass
            finally:
                self._running.discard(scope)
        raise Unavailable("The work was cut short. Send the request again.")

    def close(self) -> None:
        for scope in self._running:
            scope.cancel()
