"""The server's own backups, under `scorepad serve` and under any WSGI server alike.

While it serves, each is made by `scorepad backup` in a process of low priority. In a thread,
copying a large database would take turns with the taps for Python's one core. The last is made in
this process as it stops, when there are no taps and may be little time.

Every worker has a timer. They all look at the same moments, and one of them gets the lock.
"""

import atexit
import logging
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from filelock import Timeout

from scorepad.hosting.queries.daily_backups import add_backup, is_due
from scorepad.hosting.queries.safety_copies import remove_old_copies
from scorepad.pad.db import disk
from scorepad.pad.db.database import Database
from scorepad.pad.db.faults import Unavailable
from scorepad.web.messages import message_for

# The first comes soon, since a laptop may be on for one evening only.
SECONDS_TO_FIRST = 10
SECONDS_BETWEEN = 15 * 60
_LOCK = ".scorepad-backups.lock"
_log = logging.getLogger("scorepad.backups")


class BackupTimer:
    def __init__(self, database: Database, days: int) -> None:
        self._database, self._days = database, days
        self._started, self._stopped = threading.Lock(), threading.Event()
        self.failure = ""
        """Why the last backup was not made, or nothing if it was."""

    def start(self) -> None:
        """Run until `finish` or the end of this process. Only the first call counts."""
        if self._days and self._started.acquire(blocking=False):
            threading.Thread(target=self._run, daemon=True).start()
            atexit.register(self.finish)

    def finish(self) -> None:
        """Stop the timer, and back up what has been scored since it last looked."""
        atexit.unregister(self.finish)
        self._stopped.set()
        if self._days:
            self._look(is_last=True)
        if self.failure:
            _log.error("The last backup was not made. %s", self.failure)

    def _run(self) -> None:
        seconds: float = SECONDS_TO_FIRST
        while not self._stopped.wait(seconds):
            self._look(is_last=False)
            if self.failure and not self._stopped.is_set():
                _log.error("The daily backup was not made. %s", self.failure)
            seconds = SECONDS_BETWEEN - time.time() % SECONDS_BETWEEN

    def _look(self, *, is_last: bool) -> None:
        """The last look waits for the lock, since a backup in hand may lack the last deal."""
        try:
            with disk.lock_at(self._database.folder / _LOCK).acquire(blocking=is_last):
                self.failure = self._back_up_if_due(in_this_process=is_last)
        except Timeout:
            pass  # Another worker is at it.
        except Unavailable as error:
            self.failure = message_for(error)
        except OSError as error:
            self.failure = str(error)

    def _back_up_if_due(self, *, in_this_process: bool) -> str:
        backups = disk.backups_folder(self._database.folder)
        remove_old_copies(self._database.folder)
        if not is_due(self._database, backups):
            return ""
        if not in_this_process:
            return _run_command(self._database, backups, self._days)
        add_backup(self._database, backups, self._days)
        return ""


def _run_command(database: Database, backups: Path, days: int) -> str:
    """Returns why it failed, or else nothing."""
    command = [sys.executable, "-P", "-m", "scorepad", "backup", f"--days={days}", str(backups)]
    variables = {
        # Not as options, which would show a password to the computer's other users.
        "SCOREPAD_DATABASE": database.location if isinstance(database.location, str) else "",
        "SCOREPAD_DATA": str(database.folder),
        # The same Scorepad as this one, however it was found.
        "PYTHONPATH": os.pathsep.join(sys.path),
        "PYTHONIOENCODING": "utf-8",
    }
    with subprocess.Popen(
        command,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    ) as process:
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, 19)
        said = process.communicate()[1].decode(errors="replace").strip()
    if not process.returncode:
        return ""
    last_line = said.rpartition("\n")[2].removeprefix("Error: ")
    return last_line or f"It ended with the status {process.returncode}."
