"""The note that a running server leaves in its data folder, to say where it listens.

The server holds a lock on the file, which the system lifts however the process ends. So a note
that was left by a crash misleads nobody.
"""

import json
import os
import sys
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.parse import urlsplit

from scorepad.web.core.address import home_address, is_this_computer, read_address

_NAME = "server.json"

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        # Others cannot read a locked byte, so take one far beyond the text.
        os.lseek(descriptor, 1 << 20, os.SEEK_SET)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError as error:
            raise BlockingIOError from error

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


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


class Note:
    """Where no note can be kept, as with PostgreSQL or on a full disk, the server goes without."""

    def __init__(self, location: Path | str) -> None:
        self._path = location.with_name(_NAME) if isinstance(location, Path) else None
        self._descriptor: int | None = None

    def claim(self) -> bool:
        """Take the note, unless another server has it."""
        if self._path and self._descriptor is None:
            try:
                self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
                self._descriptor = _open_locked(self._path, os.O_RDWR | os.O_CREAT)
                os.ftruncate(self._descriptor, 0)
            except BlockingIOError:
                return False
            except OSError:
                pass
        return True

    def write(self, running: Running) -> None:
        """If several servers run on the same pads, the note stays that of the first."""
        if self.claim() and self._descriptor is not None:
            with suppress(OSError):
                os.lseek(self._descriptor, 0, os.SEEK_SET)
                os.write(self._descriptor, json.dumps(asdict(running)).encode())

    def read(self) -> Running | None:
        """The server that runs on these pads. None if there is none, or it is still starting."""
        with suppress(OSError, ValueError, TypeError):
            if self._path and _is_locked(self._path):
                return Running(**json.loads(self._path.read_bytes()))
        return None

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None


def _open_locked(path: Path, flags: int) -> int:
    descriptor = os.open(path, flags, 0o600)
    try:
        _lock(descriptor)
    except OSError:
        os.close(descriptor)
        raise
    return descriptor


def _is_locked(path: Path) -> bool:
    try:
        os.close(_open_locked(path, os.O_RDONLY))
    except BlockingIOError:
        return True
    return False
