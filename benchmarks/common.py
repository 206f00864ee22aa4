"""Servers on core 0, this client on core 1, and peers in environments of their own."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

from tests.servers import Server

HERE = Path(__file__).parent
PEERS = Path(os.environ.get("BENCHMARK_PEERS", HERE.parent / ".peers"))
_PACKAGES = {"otree": "otree>=6,<7", "pgmpy": "pgmpy"}


def report(work: str, figure: str, target: str = "", *, met: bool = True) -> None:
    verdict = target if met else f"{target} **missed**"
    print(f"| {work} | {figure} | {verdict} |", flush=True)


def peer_bin(name: str) -> Path:
    if not (PEERS / name / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS / name], check=True)
        subprocess.run([PEERS / name / "bin/python", "-m", "pip", "install", "--quiet", _PACKAGES[name]], check=True)
        (PEERS / name / "ready").touch()
    return PEERS / name / "bin"


def run_peer(python: Path | str, script: str, *arguments: object) -> Any:
    command = [python, HERE / "peers" / script, *map(str, arguments)]
    printed = subprocess.run(command, capture_output=True, check=True, timeout=400).stdout
    return json.loads(printed.splitlines()[-1])


def pinned(database: str, *options: str, cores: str = "0") -> Server:
    return Server(database, *options, command=("taskset", "-c", cores, sys.executable, "-m", "app"))


@contextmanager
def fresh_server() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder, pinned(f"sqlite:///{folder}/monty.sqlite") as server:
        time.sleep(1)  # as for oTree: it is still compiling its templates
        yield server


def megabytes(server: Server) -> float:
    """Resident memory of the server and every process that it started."""
    process = psutil.Process(server.process.pid)
    return sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 1e6


def p99(times: Sequence[float]) -> float:
    return sorted(times)[int(0.99 * len(times))]


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_time(work: Callable[[], object], repeats: int = 15) -> float:
    return statistics.median(timed(work) for _ in range(repeats))


def ms(seconds: float) -> str:
    milliseconds = seconds * 1000
    if milliseconds < 1:
        return f"{milliseconds:.2f} ms"
    if milliseconds < 10:
        return f"{milliseconds:.1f} ms"
    return f"{milliseconds:,.0f} ms"
