"""Where the pads are kept when no option says.

The Microsoft Store's Python diverts new folders under %LOCALAPPDATA% into its own package. No other
Python sees them there, and they are removed with it. So Windows gets a folder outside AppData.
"""

import sys
from contextlib import suppress
from pathlib import Path

import click
from platformdirs import user_data_path

from scorepad.cli.terminal import pad_title
from scorepad.hosting.queries.backup import BadBackup
from scorepad.hosting.queries.restore import IfNewer, restore_pads
from scorepad.pad.db.disk import ON_WINDOWS, dated_path, users_folder
from scorepad.pad.db.faults import Unavailable

DATABASE_FILE = "scorepad.sqlite3"
_IN_STORE_PYTHONS = "Packages/PythonSoftwareFoundation.*/LocalCache/Local/scorepad"


def default_folder() -> Path:
    if sys.platform == "win32":
        return windows_folder(user_data_path("scorepad", appauthor=False), Path.home())
    return users_folder()


def windows_folder(in_app_data: Path, home: Path) -> Path:
    """The folder to use, once the pads that earlier releases kept elsewhere have been brought."""
    folder = home / ON_WINDOWS
    diverted = sorted(filter(_has_pads, in_app_data.parent.glob(_IN_STORE_PYTHONS)), reverse=True)
    if _has_pads(in_app_data) and not diverted and not _has_pads(folder):
        return in_app_data  # It was never diverted, so it is safe where it is.
    # Each is looked at only in its turn, since `in_app_data` may be a diverted one's other name.
    left = [old for old in (*diverted, in_app_data) if _has_pads(old) and not _bring(old, folder)]
    # A folder whose pads could not be brought is better than an empty one.
    return left[0] if left and not _has_pads(folder) else folder


def _has_pads(folder: Path) -> bool:
    return (folder / DATABASE_FILE).is_file()


def _bring(old: Path, folder: Path) -> bool:
    """Move the old folder in one step, or else copy its pads. Nothing is ever deleted."""
    with suppress(OSError):  # It is in use, or on another disk.
        if not folder.exists():
            old.rename(folder)
            _tell(f"The pads have been moved from {old} to {folder}")
            return True
    return _copy_pads(old, folder)


def _copy_pads(old: Path, folder: Path) -> bool:
    try:
        outcome = restore_pads(folder / DATABASE_FILE, old / DATABASE_FILE, IfNewer.KEEP)
    except (BadBackup, Unavailable, OSError):
        _tell(f"The pads in {old} could not be copied to {folder}, and are left as they are.")
        return False
    _tell(f"The pads in {old} have been copied to {folder}")
    # While another Scorepad has it open it keeps its name, and its later deals come next time.
    with suppress(OSError):
        old = old.rename(dated_path(old.parent, "scorepad-copied"))
    for pad, rubber in outcome.newer:
        _tell(f"{pad_title(pad, rubber)} was there already. Its other version is in {old}")
    return True


def _tell(sentence: str) -> None:
    click.echo(sentence, err=True)
