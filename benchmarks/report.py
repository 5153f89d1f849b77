"""The table of figures, and the machine that they were measured on."""

import os
import platform
import re
import sqlite3
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from scorepad import __version__

HEADINGS = "| Measure | Figure | Goal | Result |\n|---|---|---|---|"


@dataclass(frozen=True)
class Row:
    measure: str
    figure: str
    goal: str
    met: bool | None
    """None if it was not measured, or has no goal."""

    def __str__(self) -> str:
        result = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {self.measure} | {self.figure} | {self.goal} | {result} |"


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"


def ratio(
    measure: str, ours: float, theirs: float, most: float, shown: Callable[[float], str] = duration
) -> Row:
    figure = f"{ours / theirs:.2f}× ({shown(ours)} against {shown(theirs)})"
    return Row(measure, figure, f"{most}×", ours / theirs <= most)


def machine(folder: Path) -> str:
    named = re.findall(r"(?im)^model(?: name)?\s*: (\D.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    libraries = (f"{name} {version(name)}" for name in ("Flask", "waitress", "SQLAlchemy"))
    mounts = (line.split() for line in Path("/proc/mounts").read_text().splitlines())
    return (
        f"{named[0] if named else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{memory / 2**30:.0f} GiB, data on {_file_system(folder, mounts)}, "
        f"{platform.system()} {platform.release()}.\n"
        f"Scorepad {__version__}, Python {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}, {', '.join(libraries)}."
    )


def _file_system(folder: Path, mounts: Iterable[list[str]]) -> str:
    kinds = {place: kind for _, place, kind, *_ in mounts if folder.is_relative_to(place)}
    return kinds[max(kinds, key=len)]
