"""Where a running server is reached, and the file `server.json` in which it says so.

The server holds a lock beside that file, which the system lifts however the process ends. So a file
that was left by a crash misleads nobody.
"""

import json
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from scorepad.web.address import home_address, is_this_computer, read_address


def address_of(host: str, port: int) -> str:
    """The URL of a server on this host and port. For 0.0.0.0 it uses the home network address."""
    address = read_address(host)
    if address and address.is_unspecified:
        host = home_address() or "localhost"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def this_computer_only(origin: str, host: str) -> str:
    """Why no phone can open the origin of a server that listens on `host`, or else nothing."""
    if not is_this_computer(urlsplit(origin).hostname or ""):
        return ""
    address = read_address(host)
    if address and address.is_unspecified:
        return "Only this computer can open it. To let phones in, connect it to the Wi-Fi."
    return "Only this computer can open it. To let phones in, start Scorepad without --host."


@dataclass(frozen=True)
class Running:
    host: str
    port: int
    public_url: str
    host_key: str = ""
    """The secret in the address of the host's page, or nothing if there is no such page."""

    @property
    def origin(self) -> str:
        """Where phones reach it now. A laptop's address may change while it runs."""
        return self.public_url or address_of(self.host, self.port)

    def origin_on_a_network(self) -> str | None:
        """None while `origin` has fallen back on localhost."""
        origin = self.origin
        return None if urlsplit(origin).hostname == "localhost" else origin


class ServerLockFile:
    """Where the file cannot be written, as on a full disk, the server goes without."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "server.json"
        self._held = ExitStack()
        self._is_ours = False

    def claim(self) -> bool:
        """Take the lock, unless another server has it."""
        if not self._is_ours:
            try:
                self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
                self._held.enter_context(_lock_of(self._path))
                self._is_ours = True
                self._path.unlink(missing_ok=True)
            except Timeout:
                return False
            except OSError:
                pass
        return True

    def write(self, running: Running) -> None:
        """If several servers run on the same pads, the file stays that of the first."""
        if self.claim() and self._is_ours:
            with suppress(OSError):
                self._path.touch(0o600)
                self._path.write_text(json.dumps(asdict(running)), encoding="ascii")

    def read(self) -> Running | None:
        """The server that runs on these pads. None if there is none, or it is still starting."""
        with suppress(OSError, ValueError, TypeError):
            if self._path.exists() and _is_locked(self._path):
                return Running(**json.loads(self._path.read_bytes()))
        return None

    def close(self) -> None:
        self._held.close()


def _lock_of(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), blocking=False)


def _is_locked(path: Path) -> bool:
    try:
        with _lock_of(path):
            return False
    except Timeout:
        return True
