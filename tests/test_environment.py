"""start.py with real virtual environments, in a copy of the folder that has one small library."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from zipfile import ZipFile

import pytest

from tests.support.hosts import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it uses POSIX signals")
# Python takes seconds to put pip in an environment, so all but the first get a copy of its pip.
QUICKER_VENV = """
import shutil, subprocess, sys
from pathlib import Path

subprocess.run([sys.executable, "-I", "-m", "venv", "--without-pip", sys.argv[1]], check=True)
[pip] = Path({first!r}).glob(".venv/lib/*/site-packages/pip")
shutil.copytree(pip, Path(sys.argv[1], *pip.parts[-4:]))
"""


class Copy:
    """Its Scorepad prints the version of the library `cards`. A folder is its package index."""

    def __init__(self, folder, index):
        self.folder, self.index = folder, index

    def release(self, pins, needs="cards>=1"):
        (self.folder / "requirements.txt").write_text(pins)
        (self.folder / "pyproject.toml").write_text(f"[project]\ndependencies = [{needs!r}]")

    def starting(self, *, online):
        variables = {k: v for k, v in os.environ.items() if not k.startswith(("PIP_", "PYTHON"))}
        variables |= {"PIP_NO_INDEX": "1", "PIP_TIMEOUT": "300", "no_proxy": "127.0.0.1"}
        variables |= {"PIP_FIND_LINKS": str(self.index)} if online else {}
        return subprocess.Popen(
            [sys.executable, self.folder / "start.py"],
            cwd=self.folder.parent,
            env=variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            # A test run in the background ignores Ctrl-C, and so would its children.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def start(self, *, online=False):
        """The version that Scorepad ran with, if it ran. What it said besides is in `said`."""
        process = self.starting(online=online)
        version, self.said = process.communicate()
        assert "Traceback" not in self.said
        assert bool(version) == (process.returncode == 0)
        return version.strip()

    def set_ups(self):
        return [path.name for path in self.folder.glob(".venv*") if path.is_dir()]


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    copy = Copy(tmp_path_factory.mktemp("first"), tmp_path_factory.mktemp("index"))
    for name, version in (("cards", 1), ("cards", 2), ("pip", 1)):
        with ZipFile(copy.index / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
            wheel.writestr(f"{name}.py", f"VERSION = {version}")
            about = f"{name}-{version}.dist-info"
            wheel.writestr(
                f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}"
            )
            wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
            wheel.writestr(f"{about}/RECORD", "")
    (copy.index / "cards-3-cp311-cp311-another_computer.whl").touch()
    for script in ("start.py", "environment.py"):
        shutil.copy(ROOT / script, copy.folder)
    (copy.folder / "scorepad.py").write_text("import cards; print(cards.VERSION)")
    copy.release("cards==1")
    assert copy.start(online=True) == "1"
    return copy


@pytest.fixture
def copy(first, tmp_path):
    folder = shutil.copytree(first.folder, tmp_path / "Bjørn's whist [2026]", symlinks=True)
    (tmp_path / "venv.py").write_text(QUICKER_VENV.format(first=str(first.folder)))
    return Copy(folder, first.index)


def test_a_moved_folder_starts_offline_and_needs_no_pth_file(copy):
    for path in copy.folder.rglob("*.pth"):
        path.unlink()
    assert (copy.start(), copy.said) == ("1", "")


def test_a_folder_that_python_cannot_work_in_is_named(copy):
    copy.folder = copy.folder.rename(copy.folder.with_name("Whist 2025:26"))
    assert not copy.start()
    assert "Whist 2025:26. Rename the folder" in copy.said


def test_new_pins_that_are_all_installed_need_no_internet(copy):
    copy.release("# A later release\ncards==1")
    assert (copy.start(), copy.said) == ("1", "")


def test_the_earlier_set_up_serves_until_the_new_one_can_be_made(copy):
    copy.release("cards==2")
    assert copy.start() == "1"
    assert "starts with its earlier set-up" in copy.said
    assert copy.start(online=True) == "2"
    assert copy.set_ups() == [".venv"]


def test_an_earlier_set_up_that_is_too_old_is_kept_but_not_used(copy):
    copy.release("cards==2", needs="cards>=2")
    assert not copy.start()
    assert "too old for this release" in copy.said
    copy.release("cards==1")
    assert (copy.start(), copy.said) == ("1", "")


def test_a_first_set_up_that_fails_says_why_and_leaves_nothing(copy):
    shutil.rmtree(copy.folder / ".venv")
    assert not copy.start()
    assert "Check the internet" in copy.said
    assert copy.set_ups() == []


def test_a_library_that_is_not_made_for_this_computer_is_not_blamed_on_the_internet(copy):
    copy.release("cards==3")
    assert copy.start(online=True) == "1"
    assert "may not be ready for Python" in copy.said
    assert "Check the internet" not in copy.said


def test_a_set_up_whose_python_has_gone_is_made_again(copy):
    (copy.folder / ".venv/bin/python").unlink()
    assert copy.start(online=True) == "1"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_neither_a_second_start_nor_a_stop_harms_the_earlier_set_up(copy, stop):
    with socket.create_server(("127.0.0.1", 0)) as silent_index:
        copy.index = f"http://127.0.0.1:{silent_index.getsockname()[1]}/"
        copy.release("cards==2")
        process = copy.starting(online=True)
        silent_index.settimeout(60)
        with silent_index.accept()[0]:
            assert not copy.start()
            assert "another window" in copy.said
            os.killpg(process.pid, stop)
            process.communicate()
    copy.release("cards==1")
    assert (copy.start(), copy.said) == ("1", "")
    assert copy.set_ups() == [".venv"]
