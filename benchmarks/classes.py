"""Classes under load, beside oTree."""

import asyncio
import random
import re
import sys
from time import perf_counter
from typing import Any

import aiohttp

from benchmarks.common import fresh_server, megabytes, ms, p99, peer_bin, pinned, report, run_peer
from benchmarks.room import ApiStudent, PageStudent, follow, session
from tests.clients import Api, Class
from tests.servers import Postgres, Server
from tests.totals import assert_tallies_equal_rows


def _otree(students: int, games: int) -> Any:
    return run_peer(sys.executable, "otree_class.py", peer_bin("otree"), students, games)


async def _projector(http: aiohttp.ClientSession, klass: Class, heard: list[tuple[float, int]]) -> asyncio.Task[None]:
    def hear(event: str) -> None:
        if games := re.search(r"· ([\d,]+) game", event):
            heard.append((perf_counter(), int(games[1].replace(",", ""))))

    return await follow(http, f"/projector/{klass.code}/live", f"projector={klass.projector.token}", hear)


async def _flat_out(server: Server, kind: type[ApiStudent], games: int) -> tuple[float, float]:
    klass, waits = Class(Api(server)), list[float]()
    klass.set(show_results=True)
    async with session(server.url) as http:
        students = [kind(http, klass.code, waits) for _ in range(300)]
        await asyncio.gather(*(student.join() for student in students))
        projector, start = await _projector(http, klass, []), perf_counter()

        async def play(student: ApiStudent) -> None:
            for _ in range(2 * games):
                await student.move()

        await asyncio.gather(*map(play, students))
        seconds = perf_counter() - start
        projector.cancel()
    assert klass.stats()["games"] == 300 * games
    return 300 * games / seconds, p99(waits)


def throughput() -> None:
    peer = _otree(300, 4)
    report("oTree, 300 students, no pause", f"{peer['games_per_s']:.0f} games/s; move p99 {ms(peer['p99_s'])}")
    for name, kind, target in (("API", ApiStudent, 10), ("htmx pages", PageStudent, 7)):
        with fresh_server() as server:
            rate, slow = asyncio.run(_flat_out(server, kind, 20))
        ratio = rate / peer["games_per_s"]
        report(f"The same, {name}", f"{rate:,.0f} games/s: {ratio:.1f}× oTree", f"{target}×", ratio >= target)
        if kind is ApiStudent:
            report(
                "Move p99, API", f"{ms(slow)}: {slow / peer['p99_s']:.2f} of oTree's", "0.1", slow <= peer["p99_s"] / 10
            )


async def _paced(student: ApiStudent, every: float, moves: int) -> list[float]:
    """Returns when each game was answered. Moves keep to the clock, so a slow reply does not ease the load."""
    due, finished = perf_counter() + random.random() * every, []
    for _ in range(moves):
        await asyncio.sleep(due - perf_counter())
        await student.move()
        finished += [] if student.game else [perf_counter()]
        due += every
    return finished


async def _join_at_once(server: Server, kind: type[ApiStudent]) -> float:
    klass = Class(Api(server))
    async with session(server.url) as http:
        others = [PageStudent(http, klass.code, []) for _ in range(100)]
        await asyncio.gather(*(student.join() for student in others))
        tasks: list[asyncio.Task[Any]] = [asyncio.create_task(_paced(student, 1, 60)) for student in others]
        tasks.append(await _projector(http, klass, []))

        async def arrive(student: ApiStudent) -> None:
            await student.join()
            if isinstance(student, PageStudent):
                tasks.append(await student.listen())

        start = perf_counter()
        await asyncio.gather(*(arrive(kind(http, klass.code, [])) for _ in range(1000)))
        seconds = perf_counter() - start
        for task in tasks:
            task.cancel()
    return seconds


def joining() -> None:
    peer = _otree(1000, 1)["join_s"]
    report("oTree, 1,000 join at once", f"{peer:.1f} s")
    for name, kind in (("API", ApiStudent), ("form, seat page and stream", PageStudent)):
        with fresh_server() as server:
            seconds = asyncio.run(_join_at_once(server, kind))
        figure = f"{seconds:.2f} s: {seconds / peer:.3f} of oTree's"
        report(f"The same while 100 play, {name}", figure, "0.1", seconds <= peer / 10)


async def _lecture(server: Server, classes: int, size: int, every: float, moves: int) -> dict[str, float]:
    rooms = [Class(Api(server), steps=[{"kind": "play"}, {"kind": "play", "odds": True}]) for _ in range(classes)]
    waits, moved_on = list[float](), list[float]()
    screens: list[list[tuple[float, int]]] = [[] for _ in rooms]

    def hear(event: str) -> None:
        if "Step 2 of" in event:
            moved_on.append(perf_counter())

    async with session(server.url) as http:
        students = [[PageStudent(http, klass.code, waits) for _ in range(size)] for klass in rooms]
        streams = [await _projector(http, klass, heard) for klass, heard in zip(rooms, screens, strict=True)]
        for room in students:
            await asyncio.gather(*(student.join() for student in room))
            streams += await asyncio.gather(*(student.listen(hear) for student in room))
        played = await asyncio.gather(*(asyncio.gather(*(_paced(s, every, moves) for s in room)) for room in students))
        await asyncio.sleep(1)
        lags = [
            next(at for at, shown in heard if shown >= number) - answered
            for heard, room in zip(screens, played, strict=True)
            for number, answered in enumerate(sorted(at for own in room for at in own), 1)
        ]
        start = perf_counter()
        await http.patch(f"/api/v1{rooms[0].path}", json={"step": 2}, headers=rooms[0].instructor.headers())
        async with asyncio.timeout(20):
            while len(moved_on) < size:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        figures = {"p99": p99(waits), "lag": max(lags), "step": max(moved_on) - start, "memory": megabytes(server)}
        for stream in streams:
            stream.cancel()
    assert sum(klass.stats()["games"] for klass in rooms) == classes * size * moves // 2
    assert_tallies_equal_rows(server.database)
    return figures


def lecture() -> None:
    with fresh_server() as server:
        found = asyncio.run(_lecture(server, 1, 1000, 3, 10))
    report("1,000 students with streams, a move every 3 s: p99", ms(found["p99"]), "100 ms", found["p99"] < 0.1)
    report("Worst projector lag", ms(found["lag"]), "1 s", found["lag"] < 1)
    report("A new step reaches all 1,000 pages", ms(found["step"]), "1 s", found["step"] < 1)
    report("Server memory", f"{found['memory']:.0f} MB", "200 MB", found["memory"] < 200)


def campus() -> None:
    with Postgres() as postgres, pinned(postgres.new_database(), "--workers", "2", cores="0,1") as server:
        found = asyncio.run(_lecture(server, 20, 250, 15, 4))
    figure = f"nothing lost; p99 {ms(found['p99'])}; worst projector lag {ms(found['lag'])}; {found['memory']:.0f} MB"
    report("5,000 students in 20 classes, PostgreSQL, 2 workers, a move every 15 s", figure, "nothing lost")
