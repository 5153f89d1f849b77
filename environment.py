"""The set-up behind start.py and run_tests.py: a private Python with the pinned libraries.

It uses only the standard library, in syntax that an old Python can read far enough to say so.
"""

import errno
import hashlib
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterator

ROOT = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 11)
# Written last, so a folder without this file is a set-up that was cut short.
_STAMP = "set-up-from"
_PIP = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
_NO_LOCKS_HERE = (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP)


class SetUpFailed(Exception):
    """Its text is the cause, as whole sentences."""


def prepare(folder_name: str, pins_name: str, *, or_earlier: bool = False) -> Path:
    """The Python of that virtual environment. It needs the internet only for a library it lacks.

    With `or_earlier`, the last good set-up serves if a new one fails and Scorepad can run on it.
    """
    folder, pins = ROOT / folder_name, ROOT / pins_name
    if os.pathsep in str(ROOT):
        sign = "a semicolon" if os.name == "nt" else "a colon, which a Mac shows as a slash"
        sys.exit(f"Python cannot work in {ROOT}. Rename the folder whose name has {sign}.")
    with suppress(OSError):
        if (folder / _STAMP).read_text() == _digest(pins) and _is_usable(folder):
            return _python_in(folder)
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"Scorepad needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
            "Install a newer one from python.org."
        )
    try:
        _set_up(folder, pins)
    except KeyboardInterrupt:
        sys.exit("The set-up was stopped. It starts again next time.")
    except SetUpFailed as failure:
        if not (or_earlier and _is_usable(folder)):
            sys.exit(str(failure))
        if not _has(folder, *_oldest_libraries()):
            sys.exit(f"{failure}\nThe earlier set-up is kept, but is too old for this release.")
        print(f"{failure}\nScorepad starts with its earlier set-up for now.", file=sys.stderr)
    return _python_in(folder)


def _set_up(folder: Path, pins: Path) -> None:
    """Build in place, since a virtual environment's scripts hold its path.

    The earlier one waits beside it, and comes back unless the new one is finished.
    """
    earlier = folder.with_name(f"{folder.name}-earlier")
    try:
        with _locked(folder.with_name(f"{folder.name}.lock")):
            _keep_one(folder, earlier)  # The last set-up's window may have been closed.
            try:
                if not (_is_usable(folder) and _has(folder, "--requirement", str(pins))):
                    if folder.exists():
                        folder.rename(earlier)
                    _install(folder, pins)
                (folder / _STAMP).write_text(_digest(pins))
            finally:
                _keep_one(folder, earlier)
    except OSError as error:
        raise SetUpFailed(f"Cannot set up in {folder}: {error.strerror or error}.") from error


def _keep_one(folder: Path, earlier: Path) -> None:
    """Leave the latest finished set-up in `folder`, and nothing else."""
    if not (folder / _STAMP).exists():
        _remove(folder)
        if (earlier / _STAMP).exists():
            earlier.rename(folder)
    _remove(earlier)


def _remove(folder: Path) -> None:
    if folder.exists():
        (folder / _STAMP).unlink(missing_ok=True)
        shutil.rmtree(folder)


@contextmanager
def _locked(path: Path) -> "Iterator[None]":
    """Keep out a second double-click, which would take this set-up for an abandoned one."""
    with path.open("a") as file:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            if error.errno not in _NO_LOCKS_HERE:
                sys.exit("Scorepad is being set up in another window. Wait for that one.")
        yield


def _install(folder: Path, pins: Path) -> None:
    # The system's own Python, in case this script was started by the one just moved aside.
    system_python = Path(getattr(sys, "_base_executable", sys.executable))
    if not works(system_python, "import ensurepip, venv"):
        raise SetUpFailed(
            "This Python lacks its venv module. Add it with: sudo apt install python3-venv"
        )
    print("Setting up. This needs the internet, and takes a minute or two.", file=sys.stderr)
    if subprocess.call([system_python, "-m", "venv", folder], stdout=sys.stderr):
        raise SetUpFailed(f"Cannot set up in {folder}, as said above.")
    # With pip's five retries, a Wi-Fi that has no internet would hold up the start for minutes.
    download = [*_PIP, "--retries", "2", "--requirement", str(pins)]
    if not subprocess.call([_python_in(folder), *download], stdout=sys.stderr):
        return
    # pip itself suits every computer, so only the network can keep it away.
    any_library = ("--retries", "0", "--dry-run", "--ignore-installed", "pip")
    if not _succeeds(_python_in(folder), *_PIP, *any_library):
        raise SetUpFailed("The set-up failed, as said above. Check the internet, and try again.")
    version = ".".join(map(str, sys.version_info[:2]))
    raise SetUpFailed(
        "The set-up failed, as said above, though the internet works. If it fails again, a library "
        f"may not be ready for Python {version} on this kind of computer. Then replace that Python "
        "with another version from python.org, such as 3.13."
    )


def _python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def _digest(pins: Path) -> str:
    return hashlib.sha256(pins.read_bytes()).hexdigest()


def _is_usable(folder: Path) -> bool:
    """Whether the set-up was finished, and its Python is still there and finds its libraries."""
    return (folder / _STAMP).exists() and works(_python_in(folder), "import pip")


def _has(folder: Path, *requirements: str) -> bool:
    """Ask pip for the libraries with nowhere to fetch from. That succeeds if all are there."""
    return _succeeds(_python_in(folder), *_PIP, "--isolated", "--no-index", *requirements)


def _oldest_libraries() -> "list[str]":
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return list(project["dependencies"])


def works(python: Path, code: str) -> bool:
    return _succeeds(python, "-c", code)


def _succeeds(python: Path, *arguments: str) -> bool:
    try:
        done = subprocess.run([python, "-E", *arguments], cwd=ROOT, capture_output=True)
    except OSError:
        return False
    return done.returncode == 0


def hand_over(python: Path, *arguments: str) -> None:
    """Become that command, so that Ctrl-C and the exit status are its own."""
    # Not by a .pth file: Python skips hidden ones, and iCloud hides everything in `.venv`.
    paths = [str(ROOT), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    command = [str(python), *arguments]
    if os.name != "nt":
        os.execv(python, command)
    # Windows has no real exec. There Ctrl-C reaches both processes, and this one just waits.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
