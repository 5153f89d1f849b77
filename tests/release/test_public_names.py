"""A program written against a release keeps working."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import pytest

from scorepad.moved import MOVED
from tests.release.public_names import WSGI_APP, current_lines, released_lines, what_broke


def run_in_fresh_python(program, data):
    variables = {k: v for k, v in os.environ.items() if not k.startswith("SCOREPAD_")}
    done = subprocess.run(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[2],
        env=variables | {"SCOREPAD_DATA": str(data)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def broken(lines):
    return [f"{line}: {why}" for line in lines if line != WSGI_APP and (why := what_broke(line))]


def test_every_released_name_is_in_its_old_place_and_takes_its_old_arguments():
    assert len(released_lines()) > 900
    assert not (found := broken(released_lines())), "\n".join(found)


def test_the_wsgi_app_is_in_its_old_place(tmp_path):
    program = f"from tests.release.public_names import what_broke; print(what_broke({WSGI_APP!r}))"
    assert run_in_fresh_python(program, tmp_path) == "None"


def test_a_list_can_be_made_for_the_next_release():
    lines = list(current_lines())
    assert "scorepad.whist.seats:Seat.NORTH" in lines
    assert "scorepad.whist.seats:BySide.map(change)" in lines
    assert "scorepad.whist.seats:dataclass" not in {line.partition("(")[0] for line in lines}
    assert broken(lines) == []


@pytest.mark.parametrize("new_name_first", [False, True])
@pytest.mark.parametrize(
    "statement",
    [
        "import {old}; assert {old} is import_module('{new}')",
        "from {package} import {module}; assert {module} is import_module('{new}')",
        "from {old} import {name}; assert {name} is import_module('{new}').{name}",
    ],
    ids=["import a.b.c", "from a.b import c", "from a.b.c import name"],
)
def test_a_moved_module_is_the_same_under_both_names(statement, new_name_first, tmp_path):
    program = ["import sys", "from importlib import import_module"]
    if new_name_first:
        program += [f"import {new}" for new in MOVED.values()]
    for old, new in MOVED.items():
        package, _, module = old.rpartition(".")
        line = next(line for line in released_lines() if line.startswith(f"{old}:"))
        name = line.partition(":")[2].partition("(")[0]
        program += [
            statement.format(old=old, new=new, package=package, module=module, name=name),
            f"assert sys.modules['{old}'] is sys.modules['{new}'], '{old}'",
            f"assert sys.modules['{new}'].__spec__.name == '{new}', '{old}'",
        ]
    run_in_fresh_python("\n".join(program), tmp_path)


@dataclass
class Base:
    field: int

    def inherited(self, deal): ...


class Sample(Base):
    def __init__(self, plain, derived):
        self.plain = plain

    @property
    def derived(self): ...

    def record(self, deal, rules, first=False, *, note=""): ...


@pytest.fixture
def sample_module(monkeypatch):
    monkeypatch.setitem(sys.modules, "sample", ModuleType("sample"))
    sys.modules["sample"].Sample = Sample


@pytest.mark.parametrize(
    "line",
    [
        "sample:Sample(plain, derived)",
        "sample:Sample.field",
        "sample:Sample.plain",
        "sample:Sample.derived",
        "sample:Sample.inherited(deal)",
        "sample:Sample.record(deal, rules)",
        "sample:Sample.record(deal, rules, *, first)",
        "sample:Sample.record(renamed, /, rules)",
    ],
)
def test_a_harmless_change_passes(sample_module, line):
    assert what_broke(line) is None


@pytest.mark.parametrize(
    "line",
    [
        "scorepad.gone:Sample",
        "sample:Gone",
        "sample:Gone.field",
        "sample:Sample.gone",
        "sample:Sample(plain, derived, field)",
        "sample:Sample.inherited",
        "sample:Sample.derived()",
        "sample:Sample.plain()",
        "sample:Sample.record(deal)",
        "sample:Sample.record(deal, rules=...)",
        "sample:Sample.record(rules, deal)",
        "sample:Sample.record(renamed, rules)",
        "sample:Sample.record(deal, rules, first=..., note=...)",
        "sample:Sample.record(deal, rules, **others)",
    ],
)
def test_a_change_that_breaks_a_program_is_caught(sample_module, line):
    assert what_broke(line)
