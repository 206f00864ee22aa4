"""Live updates. Each event is a whole snapshot, loaded once for everyone who follows it."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Hashable
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event
from starlette.responses import StreamingResponse

from app.core.errors import Refusal, Unavailable

T = TypeVar("T")
log = logging.getLogger("monty")

POLL_SECONDS = 5  # covers a lost notice and a closing time, and paces the heartbeat
REST_SECONDS = 0.25
_PING = format_sse_event(event="ping", data_str="")
_GONE = format_sse_event(event="gone", data_str="")


@dataclass(eq=False)
class Snapshot(Generic[T]):
    value: T
    _renderings: dict[Hashable, Any] = field(default_factory=dict)

    def once(self, key: Hashable, render: Callable[[], Any]) -> Any:
        """Render once for all who see the same thing."""
        if key not in self._renderings:
            self._renderings[key] = render()
        return self._renderings[key]


class _Channel:
    def __init__(self, load: Callable[[], Awaitable[Any]]) -> None:
        self.followers = 0
        self.latest: Snapshot[Any] | None = None
        self.changed = asyncio.Event()
        self.published = asyncio.Event()
        self.task = asyncio.create_task(self._run(load))

    async def _run(self, load: Callable[[], Awaitable[Any]]) -> None:
        try:
            while True:
                self.changed.clear()
                self.latest = None
                with suppress(Unavailable):
                    self.latest = Snapshot(await load())
                self._wake()
                await asyncio.sleep(REST_SECONDS)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.changed.wait(), POLL_SECONDS if self.latest else 1)
        except Refusal:
            pass  # what it followed has been deleted
        except Exception:
            log.exception("A live update failed")
        finally:
            self._wake()

    def _wake(self) -> None:
        self.published.set()
        self.published = asyncio.Event()


class Hub:
    def __init__(self) -> None:
        self._channels: dict[str, dict[Hashable, _Channel]] = defaultdict(dict)
        self._recent: dict[Hashable, asyncio.Task[Snapshot[Any]]] = {}
        self.closed = False

    def notify(self, topic: str) -> None:
        for channel in self._channels.get(topic, {}).values():
            channel.changed.set()

    def close(self) -> None:
        self.closed = True
        for channels in self._channels.values():
            for channel in channels.values():
                channel.task.cancel()

    async def recent(self, key: Hashable, load: Callable[[], Awaitable[T]]) -> Snapshot[T]:
        """A snapshot under a second old, shared by everyone who asks, as when a whole room reloads."""

        async def take() -> Snapshot[T]:
            return Snapshot(await load())

        if key not in self._recent:
            self._recent[key] = asyncio.create_task(take())
            asyncio.get_running_loop().call_later(1, self._recent.pop, key)
        return await asyncio.shield(self._recent[key])

    async def follow(self, topic: str, key: Hashable, load: Callable[[], Awaitable[T]]) -> AsyncGenerator[Snapshot[T]]:
        """The newest snapshot each time round. A slow follower skips some, and holds on to only one."""
        if self.closed:
            return
        channels = self._channels[topic]
        if key not in channels or channels[key].task.done():
            channels[key] = _Channel(load)
        channel = channels[key]
        sent = None
        channel.followers += 1
        try:
            if channel.changed.is_set():
                await channel.published.wait()
            while not channel.task.done():
                if channel.latest is None or channel.latest is sent:
                    await channel.published.wait()
                else:
                    sent = channel.latest
                    yield sent
        finally:
            self._leave(topic, key, channel)

    def _leave(self, topic: str, key: Hashable, channel: _Channel) -> None:
        channel.followers -= 1
        if channel.followers:
            return
        channel.task.cancel()
        channels = self._channels.get(topic, {})
        if channels.get(key) is channel:
            del channels[key]
            if not channels:
                del self._channels[topic]

    def stream(
        self,
        topic: str,
        key: Hashable,
        load: Callable[[], Awaitable[T]],
        render: Callable[[Snapshot[T]], str | None],
        for_page: bool = True,
    ) -> StreamingResponse:
        """`render` gives None when there is nothing new, and raises a refusal when the viewer may see no more."""

        async def events() -> AsyncIterator[bytes]:
            last = None
            with suppress(Refusal):
                async with aclosing(self.follow(topic, key, load)) as snapshots:
                    async for snapshot in snapshots:
                        text = render(snapshot)
                        if text in (None, last):
                            # Comments never reach a page's script, which needs to notice silence.
                            yield _PING if for_page else KEEPALIVE_COMMENT
                        else:
                            last = text
                            yield format_sse_event(data_str=text)
            if for_page and not self.closed:
                yield _GONE

        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        return StreamingResponse(events(), media_type="text/event-stream", headers=headers)
