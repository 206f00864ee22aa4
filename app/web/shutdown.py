"""Uvicorn waits for open streams before it stops, so they have to be ended when the signal comes."""

import asyncio
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def on_exit_signal(*callbacks: Callable[[], None]) -> Iterator[None]:
    """Runs ahead of uvicorn's own handlers, in every worker."""
    loop = asyncio.get_running_loop()
    can_take_signals = threading.current_thread() is threading.main_thread()
    signals = (signal.SIGINT, signal.SIGTERM) if can_take_signals else ()

    def handle(number: int, frame: FrameType | None) -> None:
        for callback in callbacks:
            loop.call_soon_threadsafe(callback)
        if callable(handler := earlier[signal.Signals(number)]):
            handler(number, frame)

    earlier = {number: signal.signal(number, handle) for number in signals}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
