"""The set-up behind start.py and run_tests.py: a private Python with the pinned libraries.

It uses only the standard library, in syntax that an old Python can read far enough to say so.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 11)


def prepare(folder_name: str, pins_name: str) -> Path:
    """The Python of that virtual environment. It needs the internet only when the pins change."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"Scorepad needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
            "Install a newer one from python.org."
        )
    folder, pins = ROOT / folder_name, ROOT / pins_name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    wanted = hashlib.sha256(pins.read_bytes()).hexdigest()
    stamp = folder / "set-up-from"
    if stamp.exists() and stamp.read_text() == wanted and works(python, "import scorepad"):
        return python
    print("Setting up. This needs the internet, and takes a minute or two.", file=sys.stderr)
    try:
        _install(folder, python, pins)
        # Written last, so that a set-up that was cut short is started afresh.
        stamp.write_text(wanted)
    except KeyboardInterrupt:
        sys.exit("The set-up was stopped. It starts again next time.")
    except OSError as error:
        sys.exit(f"Cannot set up in {folder}: {error.strerror}.")
    return python


def _install(folder: Path, python: Path, pins: Path) -> None:
    if not works(Path(sys.executable), "import ensurepip, venv"):
        sys.exit("This Python lacks its venv module. Add it with: sudo apt install python3-venv")
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir()
    # The system's own Python, in case this script was started by the one just removed.
    system_python = getattr(sys, "_base_executable", sys.executable)
    _step(system_python, "-m", "venv", str(folder))
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    _step(str(python), *pip, "--requirement", str(pins))
    # A relative path still leads to this checkout after a move, whatever letters its name has.
    packages = next(folder.glob("[Ll]ib/**/site-packages"))
    (packages / "scorepad.pth").write_text(os.path.relpath(ROOT, packages))


def _step(*command: str) -> None:
    if subprocess.call(command, stdout=sys.stderr):
        sys.exit("The set-up failed, as said above. Check the internet, and try again.")


def works(python: Path, code: str) -> bool:
    try:
        return subprocess.run([python, "-I", "-c", code], capture_output=True).returncode == 0
    except OSError:
        return False


def hand_over(python: Path, *arguments: str) -> None:
    """Become that command, so that Ctrl-C and the exit status are its own."""
    command = [str(python), *arguments]
    if os.name != "nt":
        os.execv(python, command)
    # Windows has no real exec. There Ctrl-C reaches both processes, and this one just waits.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
