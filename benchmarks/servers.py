"""The `scorepad` command and the baseline, each in a process of its own on loopback."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from benchmarks.client import Client, WrongAnswer
from scorepad.cli.listening import prepare_waitress
from tests.support.server import free_port

_ROOT = Path(__file__).parent.parent


class Server:
    """Unlike the tests' server, it runs either command and times its start."""

    def __init__(self, port: int, arguments: Sequence[object], first_page: str) -> None:
        self.port, self.first_page = port, first_page
        self.command = [sys.executable, "-m", *map(str, arguments)]

    def __enter__(self) -> Self:
        # A host's own settings must not reach it, and an installed program has its bytecode.
        ignored = ("SCOREPAD_", "PYTHONDONTWRITEBYTECODE")
        variables = {k: v for k, v in os.environ.items() if not k.startswith(ignored)}
        start = time.perf_counter()
        self.process = subprocess.Popen(
            self.command, cwd=_ROOT, env=variables, stdout=subprocess.DEVNULL
        )
        try:
            self._wait_for_page(start + 60)
        except BaseException:
            self.__exit__()
            raise
        self.seconds_to_start = time.perf_counter() - start
        return self

    def __exit__(self, *error: object) -> None:
        self.process.terminate()
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def _wait_for_page(self, deadline: float) -> None:
        while self.process.poll() is None and time.perf_counter() < deadline:
            try:
                with Client(self.port) as client:
                    client.get(self.first_page)
                    return
            except ConnectionRefusedError:
                time.sleep(0.002)
        raise WrongAnswer(f"Expected {self.command[2]} to start.")

    def megabytes(self, *, peak: bool = False) -> float:
        """Its resident memory."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(rf"{'VmHWM' if peak else 'VmRSS'}:\s+(\d+)", status)[0]) * 1024 / 1e6


def scorepad(folder: Path, first_page: str = "/") -> Server:
    port = free_port()
    arguments = ["scorepad", "--host", "127.0.0.1", "--port", port, "--data", folder]
    # A backup would start in the middle of a measure.
    arguments += ["--backup-days", 0]
    return Server(port, arguments, first_page)


def baseline(folder: Path) -> Server:
    port, settings = free_port(), json.dumps(prepare_waitress())
    return Server(port, ["benchmarks.baseline", port, folder / "baseline.sqlite3", settings], "/")
