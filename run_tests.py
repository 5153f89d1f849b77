"""Run the tests, setting up their tools and browser first if need be.

`--quick` runs only those of the rules, the table and the records.
`-m sweep` runs the long sweeps, which are otherwise left out. Other arguments go to pytest.
"""

import os
import subprocess
import sys
from pathlib import Path

from environment import ROOT, hand_over, prepare, works

_QUICK = ["-m", "not (slow or sweep)", "tests/whist", "tests/web", "tests/table", "tests/records"]
_MOST_WORKERS = 8
_OPEN_BROWSER = """
from playwright.sync_api import sync_playwright
from tests.support.chromium import launch

with sync_playwright() as playwright:
    launch(playwright).close()
"""


def prepare_tools() -> Path:
    return prepare(".venv-tests", "requirements-dev.txt")


def provide_browser(python: Path) -> None:
    if works(python, _OPEN_BROWSER):
        return
    print("The tests need Chromium. Downloading it.", file=sys.stderr)
    subprocess.call([python, "-m", "playwright", "install", "--only-shell", "chromium"])
    if not works(python, _OPEN_BROWSER):
        if Path("/etc/debian_version").exists() and not Path("/etc/lsb-release").exists():
            line = "sudo apt install chromium"
        else:
            line = f'"{python}" -m playwright install --with-deps chromium'
        sys.exit(f"Chromium does not start. Install it with: {line}")


if __name__ == "__main__":
    python = prepare_tools()
    os.chdir(ROOT)
    arguments = sys.argv[1:]
    if "--quick" in arguments:
        arguments.remove("--quick")
        arguments += _QUICK
    else:
        provide_browser(python)
    # One more than the cores, since a test often waits for its browser or its server.
    workers = min((os.cpu_count() or 1) + 1, _MOST_WORKERS)
    hand_over(python, "-m", "pytest", "--numprocesses", str(workers), *arguments)
