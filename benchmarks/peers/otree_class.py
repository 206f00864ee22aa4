"""A class on oTree's live pages, its fastest form: `otree_class.py OTREE_BIN_DIR STUDENTS GAMES`.

Everyone joins at once, then plays with no pause; a game is two messages. The server has core 0 and
this client core 1. Prints one JSON line.
"""

import asyncio
import html
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import aiohttp


@contextmanager
def otree(bin_dir: str) -> Iterator[str]:
    """A fresh project on loopback. The bare environment leaves oTree's outside services off."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        project = shutil.copytree(Path(__file__).parent / "otree", f"{folder}/otree")
        Path(project).chmod(0o700)
        server = subprocess.Popen(
            ["/usr/bin/taskset", "-c", "0", f"{bin_dir}/otree", "prodserver", f"127.0.0.1:{port}"],
            cwd=project,
            env={"PATH": bin_dir, "OTREE_PRODUCTION": "1"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            for _ in range(300):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
                    break
                time.sleep(0.1)
            time.sleep(1)  # its timeout worker is still importing
            yield f"http://127.0.0.1:{port}"
        finally:
            os.killpg(server.pid, signal.SIGKILL)
            server.wait()


async def run_class(url: str, students: int, games: int) -> dict[str, float]:
    waits: list[float] = []
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=2)
    async with aiohttp.ClientSession(
        url, connector=connector, cookie_jar=aiohttp.DummyCookieJar(), raise_for_status=True
    ) as http:
        created = await http.post("/api/sessions", json={"session_config_name": "live", "num_participants": students})
        link = "/join/" + (await created.json())["session_wide_url"].rpartition("/")[2]

        async def join() -> aiohttp.ClientWebSocketResponse:
            page = await (await http.get(link)).text()
            [path] = re.findall(r'data-socket-url="(/live[^"]+)"', page)
            return await http.ws_connect(html.unescape(path))

        async def play(seat: aiohttp.ClientWebSocketResponse) -> None:
            for move in [{"pick": 0}, {"switch": True}] * games:
                sent = time.perf_counter()
                await seat.send_json(move)
                assert (await seat.receive_json())["otree_success"]
                waits.append(time.perf_counter() - sent)

        start = time.perf_counter()
        seats = await asyncio.gather(*(join() for _ in range(students)))
        joined = time.perf_counter()
        await asyncio.gather(*map(play, seats))
        return {
            "join_s": joined - start,
            "games_per_s": students * games / (time.perf_counter() - joined),
            "p99_s": sorted(waits)[int(0.99 * len(waits))],
        }


if __name__ == "__main__":
    _, otree_bin, students, games = sys.argv
    with otree(otree_bin) as url:
        os.sched_setaffinity(0, {1})
        figures = asyncio.run(asyncio.wait_for(run_class(url, int(students), int(games)), 240))
    print(json.dumps(figures))
