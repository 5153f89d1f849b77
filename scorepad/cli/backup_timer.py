"""The server's own backups.

While it serves, each is made by `scorepad backup` in a process of low priority. In a thread,
copying a large database would take turns with the taps for Python's one core. The last is made in
this process as it stops, when there are no taps and may be little time.
"""

import logging
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Self

from scorepad.hosting.queries.daily_backups import add_backup, is_due
from scorepad.hosting.queries.safety_copies import remove_old_copies
from scorepad.pad.db.database import Database
from scorepad.pad.db.disk import backups_folder
from scorepad.pad.db.faults import Unavailable
from scorepad.web.messages import message_for

# The first comes soon, since a laptop may be on for one evening only.
SECONDS_TO_FIRST = 10
SECONDS_BETWEEN = 15 * 60
_log = logging.getLogger("scorepad.backups")


class BackupTimer:
    """Backs up a SQLite file while its block lasts. PostgreSQL has no folder to keep backups in."""

    def __init__(self, database: Database, location: Path | str, days: int) -> None:
        self._database, self._days = database, days
        self._location = location if days and isinstance(location, Path) else None
        self._stopped, self._at_work = threading.Event(), threading.Lock()
        self.failure = ""
        """Why the last backup was not made, or nothing if it was."""

    def __enter__(self) -> Self:
        if self._location:
            threading.Thread(target=self._run, daemon=True).start()
        return self

    def __exit__(self, *_error: object) -> None:
        self.finish()

    def finish(self) -> None:
        """Stop the timer, and back up what has been scored since it last looked."""
        self._stopped.set()
        self._look(at_once=True)
        if self.failure:
            _log.error("The last backup was not made. %s", self.failure)

    def _run(self) -> None:
        seconds = SECONDS_TO_FIRST
        while not self._stopped.wait(seconds):
            self._look(at_once=False)
            if self.failure and not self._stopped.is_set():
                _log.error("The daily backup was not made. %s", self.failure)
            seconds = SECONDS_BETWEEN

    def _look(self, *, at_once: bool) -> None:
        if self._location:
            with self._at_work:
                self.failure = back_up_if_due(self._database, self._location, self._days, at_once)


def back_up_if_due(database: Database, location: Path, days: int, at_once: bool = False) -> str:
    """Returns why a backup could not be made, or else nothing. `at_once` uses this process."""
    folder = backups_folder(location)
    try:
        remove_old_copies(location)
        if not is_due(database, folder):
            return ""
        if not at_once:
            return _run_command(location, days)
        add_backup(database, folder, days)
    except Unavailable as error:
        return message_for(error)
    except OSError as error:
        return str(error)
    return ""


def _run_command(location: Path, days: int) -> str:
    command = [sys.executable, "-P", "-m", "scorepad", "backup", f"--days={days}"]
    command += [f"--data={location.parent}", str(backups_folder(location))]
    # The same Scorepad as this one, however it was found.
    variables = {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONIOENCODING": "utf-8"}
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
