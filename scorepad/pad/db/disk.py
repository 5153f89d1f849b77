"""The data folder's files. Only their owner can read them, and none is left half made."""

import errno
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_data_path

from scorepad.pad import clock

if sys.platform != "win32":
    import fcntl

DRAFTS = ".scorepad-unfinished-"
DELETED = "deleted"
"""Names the folder, among the backups, that holds deleted pads, and begins each file's name."""
# Not plain "Scorepad", which may be the program's own folder, and is replaced in an upgrade.
ON_WINDOWS = "Scorepad data"
_SECONDS_TO_FINISH = 6 * 60 * 60


def users_folder() -> Path:
    """Where this user's Scorepad keeps its data. `cli/data_folder.py` says why Windows differs."""
    return Path.home() / ON_WINDOWS if sys.platform == "win32" else user_data_path("scorepad")


def backups_folder(folder: Path) -> Path:
    return folder / "backups"


def copies_in(folder: Path) -> list[Path]:
    """Every backup, deleted pad and safety copy in the data folder, whoever put it there."""
    backups = backups_folder(folder)
    return [
        *backups.glob("*.sqlite3"),
        *backups.glob(f"{DELETED}/*.sqlite3"),
        *folder.glob("before-*.sqlite3"),
    ]


def lock_at(path: Path) -> FileLock:
    """A lock between processes and threads, which the system lifts however its holder ends."""
    folder = path.parent.stat()  # The library would make anew a data folder that has been moved.
    # A command that is run with sudo must not leave a lock that the server cannot open.
    if sys.platform != "win32" and os.geteuid() == 0 and folder.st_uid != 0:
        with suppress(OSError):
            path.touch(0o600, exist_ok=False)
            os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)
    return FileLock(path, mode=0o600)


def make_private(path: Path) -> None:
    """Take away other users' access, if possible: not on a memory stick or someone else's file."""
    with suppress(OSError):
        mode = path.stat().st_mode
        if mode & 0o077 and not mode & stat.S_ISVTX:  # The sticky bit marks a folder for everyone.
            path.chmod(mode & 0o700)


def dated_path(folder: Path, label: str, suffix: str = "") -> Path:
    """Return an unused path in the folder, named with the label and the present time."""
    stem = f"{label}-{clock.now().astimezone():%Y-%m-%d-%H%M%S}"
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Yield a draft file, and name it `path` once it is written. An existing file is an error."""
    _refuse_if_taken(path)
    with draft_in(path.parent) as draft:
        yield draft
        publish(draft, path)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """Yield an empty file in a temporary subfolder, which is removed afterwards."""
    with TemporaryDirectory(prefix=DRAFTS, dir=folder) as drafts:
        draft = Path(drafts, "scorepad.sqlite3")
        draft.touch(0o600)
        yield draft


def replace_text(path: Path, text: str) -> None:
    with draft_in(path.parent) as draft:
        draft.write_text(text, encoding="ascii")
        draft.replace(path)


def clear_old_drafts(folder: Path) -> None:
    """Remove the drafts that were left when a computer was switched off while writing them."""
    for drafts in folder.glob(DRAFTS + "*"):
        with suppress(OSError):
            if clock.now().timestamp() - drafts.stat().st_mtime > _SECONDS_TO_FINISH:
                shutil.rmtree(drafts)


def publish(draft: Path, path: Path) -> None:
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    try:
        path.hardlink_to(draft)
    except OSError:
        # A hard link never overwrites a file, but a memory stick has none. So check, then rename.
        _refuse_if_taken(path)
        draft.rename(path)
    _sync_folder(path.parent)


def _refuse_if_taken(path: Path) -> None:
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows opens no folders, and needs no such step.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


class FolderClaim:
    """Marks a folder as in use until it is released, or its process ends.

    SQLite's own locks cannot do this for a file too damaged to open. A shared lock from filelock
    would have to write a file beside every database that is opened, even a backup on a memory
    stick. Windows needs no claim, since it refuses to move an open file.
    """

    def __init__(self, folder: Path, *, alone: bool = False) -> None:
        """With `alone`, raises `BlockingIOError` if anyone else has a claim."""
        self._descriptor: int | None = None
        if sys.platform != "win32":
            self._descriptor = os.open(folder, os.O_RDONLY)
            try:
                how = fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH
                fcntl.flock(self._descriptor, how)
            except BlockingIOError:
                self.close()
                raise
            except OSError:
                self.close()  # This file system has no such locks.

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
