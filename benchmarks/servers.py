"""The `scorepad` command and the baseline, each in a process of its own on loopback."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp
from typing import TypeVar

from benchmarks.phone import Phone, Scorer, WrongAnswer
from benchmarks.rubbers import weekly_evenings
from tests.support.server import free_port

T = TypeVar("T")
ROOT = Path(__file__).parent.parent
_DEALS_ON_TABLE = 5


@dataclass
class Server:
    port: int
    pid: int
    _until_it_stops: ExitStack
    link: str
    """The scoring link of the pad that it was started with, or else its home page."""
    seconds_to_start: float = 0
    """Until it had answered for that link."""

    def phone(self) -> Phone:
        phone = Phone(self.port)
        self._until_it_stops.enter_context(phone.connection)
        return phone

    def megabytes(self, *, peak: bool = False) -> float:
        """Its resident memory."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(rf"{'VmHWM' if peak else 'VmRSS'}:\s+(\d+)", status)[0]) * 1024 / 1e6


@contextmanager
def _serving(module: str, *options: str, source: Path = ROOT, link: str = "/") -> Iterator[Server]:
    # A host's own settings must not reach it, and an installed program has its bytecode.
    ignored = ("SCOREPAD_", "PYTHONDONTWRITEBYTECODE")
    variables = {name: value for name, value in os.environ.items() if not name.startswith(ignored)}
    port, start = free_port(), time.perf_counter()
    command = [sys.executable, "-m", module, "--port", str(port), *options]
    with (
        subprocess.Popen(command, cwd=source, env=variables, stdout=subprocess.DEVNULL) as process,
        ExitStack() as stack,
    ):
        stack.callback(process.terminate)
        server = Server(port, process.pid, stack, link)
        while not server.seconds_to_start:
            if process.poll() is not None or time.perf_counter() > start + 60:
                raise WrongAnswer(f"Expected {module} to start.")
            time.sleep(0.002)
            with suppress(ConnectionRefusedError):
                server.phone().get(link)
                server.seconds_to_start = time.perf_counter() - start
        yield server


def _scorepad(data: Path, source: Path = ROOT, link: str = "/") -> AbstractContextManager[Server]:
    # A backup would start in the middle of a measure.
    options = "--host=127.0.0.1", f"--data={data}", "--backup-days=0", "--new-pads-per-hour=9999"
    return _serving("scorepad", *options, source=source, link=link)


@dataclass
class Run:
    """The sizes of one run, and its servers. Each server has a data folder of its own."""

    folder: Path
    is_quick: bool
    release: str
    _pads: dict[int, tuple[Path, str]] = field(default_factory=dict)

    def size(self, full: T, quick: T) -> T:
        return quick if self.is_quick else full

    @property
    def ten_years(self) -> int:
        """In deals."""
        return self.size(12_500, 100)

    def new_folder(self) -> Path:
        return Path(mkdtemp(dir=self.folder))

    def baseline(self) -> AbstractContextManager[Server]:
        return _serving("benchmarks.baseline", "--data", str(self.new_folder()))

    def empty(self, source: Path = ROOT) -> AbstractContextManager[Server]:
        """The Scorepad in that folder, with no pads."""
        return _scorepad(self.new_folder(), source)

    def data_with_pad(self, deals: int) -> tuple[Path, str]:
        """A data folder, and the link of its pad: so many deals, and five more on the table."""
        if deals not in self._pads:
            with _scorepad(data := self.new_folder()) as server:
                link, _seconds = server.phone().import_file(weekly_evenings(deals))
                scorer = Scorer(server.phone(), link)
                for _ in range(_DEALS_ON_TABLE):
                    scorer.deal()
                self._pads[deals] = data, link
        return self._pads[deals]

    def with_pad(self, deals: int) -> AbstractContextManager[Server]:
        data, link = self.data_with_pad(deals)
        return _scorepad(shutil.copytree(data, self.new_folder() / "data"), link=link)
