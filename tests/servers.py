"""Real servers on loopback, for the tests and the benchmarks. Each ends only the processes that it started."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path

import httpx


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(check, seconds=10, pause=0.02):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(pause)
    return result


def monty(*arguments):
    command = [sys.executable, "-m", "app", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=30, check=False)


class Server:
    def __init__(self, database, *options, command=(sys.executable, "-m", "app"), port=None, cwd=None, **env):
        self.database, self.port = database, port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [*command, "serve", "--port", str(self.port), "--database", database, *options]
        self._env = {name: value for name, value in os.environ.items() if not name.startswith("MONTY_")} | env
        self._cwd, self._log = cwd, tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)

    def launch(self):
        self.process = subprocess.Popen(
            self._command, stdout=self._log, stderr=self._log, env=self._env, cwd=self._cwd, start_new_session=True
        )
        return self

    def start(self):
        return self.launch().wait()

    def wait(self):
        def answers():
            assert self.process.poll() is None, self.log
            with suppress(httpx.TransportError):
                return self.http.get("/healthz").status_code == 200

        eventually(answers, 40)
        return self

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def close(self):
        self.kill()
        self.http.close()
        self._log.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.close()


def find_postgres():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(path).resolve().parent for path in found if path), None)


class Postgres:
    def __init__(self):
        self.bin, self.port, self.folder = find_postgres(), free_port(), Path(tempfile.mkdtemp(prefix="monty-pg-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(self.folder, self._user)

    def _run(self, program, *arguments):
        command = [self.bin / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1"
        self._run("pg_ctl", "-w", "-l", self.folder / "log", "-o", options, "start")

    def stop(self):
        self._run("pg_ctl", "-w", "-m", "immediate", "stop")

    def execute(self, sql):
        import psycopg

        with psycopg.connect(f"postgresql://monty@127.0.0.1:{self.port}/postgres", autocommit=True) as connection:
            connection.execute(sql)

    def new_database(self):
        self.execute(f"CREATE DATABASE {(name := f'm{uuid.uuid4().hex}')}")
        return f"postgresql://monty@127.0.0.1:{self.port}/{name}"

    def __enter__(self):
        self._run("initdb", "-U", "monty", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)
