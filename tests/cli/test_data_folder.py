"""Windows's folders, laid out in a temporary one."""

import errno
import shutil
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from scorepad.app import create_app
from scorepad.cli.data_folder import DATABASE_FILE, windows_folder
from scorepad.hosting.queries.listing import latest_pads
from scorepad.web.settings import Settings
from tests.support.driver import Club

NEW = "Scorepad data"
APP_DATA = "AppData/Local/scorepad"
STORE_11, STORE_12 = (
    f"AppData/Local/Packages/PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
    "/LocalCache/Local/scorepad"
    for version in ("3.11", "3.12")
)


@pytest.fixture
def home(tmp_path):
    return tmp_path / "Bjørn [2026]"


@contextmanager
def opened(folder):
    app = create_app(Settings(folder / DATABASE_FILE))
    with closing(app.extensions["database"]):
        yield app


def keep_a_pad(folder, name="Thursday"):
    """Returns its scoring link."""
    with opened(folder) as app:
        return Club.start(app, name=name).scoring


def chosen(home):
    return windows_folder(home / APP_DATA, home)


def pad_names(folder):
    with opened(folder) as app:
        return sorted(pad.name for pad, _ in latest_pads(app.extensions["database"]))


@pytest.mark.parametrize(
    ("kept_in", "used"),
    [
        ([], NEW),
        ([APP_DATA], APP_DATA),
        ([STORE_11], NEW),
        ([STORE_11, STORE_12, APP_DATA], NEW),
        ([NEW, APP_DATA], NEW),
        ([NEW, STORE_12], NEW),
    ],
)
def test_every_pad_is_found_and_outlives_the_stores_python(home, kept_in, used, capsys):
    names = [f"Pad {n}" for n in range(len(kept_in))]
    for place, name in zip(kept_in, names, strict=True):
        keep_a_pad(home / place, name)
    assert chosen(home) == home / used
    assert capsys.readouterr().err.count("have been") == len(set(kept_in) - {used})
    assert (chosen(home), capsys.readouterr().err) == (home / used, "")
    shutil.rmtree(home / "AppData/Local/Packages", ignore_errors=True)
    assert pad_names(chosen(home)) == names


def test_a_diverted_folder_that_is_seen_under_both_names_is_brought_once(home, capsys):
    keep_a_pad(home / STORE_11)
    (home / APP_DATA).symlink_to(home / STORE_11)
    assert pad_names(chosen(home)) == ["Thursday"]
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_deals_scored_in_a_folder_that_is_still_in_use_come_next_time(home, monkeypatch):
    def in_use(*_):
        raise PermissionError(errno.EACCES, "Windows renames no folder with an open file in it")

    with opened(home / STORE_11) as old, monkeypatch.context() as windows:
        windows.setattr(Path, "rename", in_use)
        club = Club.start(old, name="Thursday")
        assert pad_names(chosen(home)) == ["Thursday"]
        club.play("9")
    with opened(chosen(home)) as app:
        assert len(Club(app, club.scoring).standing()) == 1


def test_of_a_pad_played_on_in_both_folders_neither_version_is_lost(home, capsys):
    scoring = keep_a_pad(home / NEW)
    shutil.copytree(home / NEW, home / STORE_11)
    for place, played in ((NEW, "7"), (STORE_11, "8 8")):
        with opened(home / place) as app:
            Club(app, scoring).play(played)
    used = chosen(home)
    other = Path(capsys.readouterr().err.split("Its other version is in ")[1].strip())
    for folder, deals in ((used, 1), (other, 2)):
        with opened(folder) as app:
            assert len(Club(app, scoring).standing()) == deals


def test_a_damaged_folder_is_named_and_left_alone(home, capsys):
    keep_a_pad(home / NEW)
    (home / STORE_11).mkdir(parents=True)
    (home / STORE_11 / DATABASE_FILE).write_text("Dear Anna")
    assert pad_names(chosen(home)) == ["Thursday"]
    assert f"{home / STORE_11} could not be copied" in capsys.readouterr().err
    assert (home / STORE_11 / DATABASE_FILE).read_text() == "Dear Anna"


def test_the_old_folder_serves_if_the_new_one_cannot_be_made(home):
    keep_a_pad(home / STORE_11)
    (home / NEW).write_text("A file has taken the name.")
    assert chosen(home) == home / STORE_11
