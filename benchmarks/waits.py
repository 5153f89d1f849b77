"""All else that a user waits for, on a new pad and on ten years: every link, and the commands."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup

from benchmarks.phone import Phone, require
from benchmarks.report import Row, duration, ratio
from benchmarks.rubbers import DEALS_PER_RUBBER, weekly_evenings
from benchmarks.servers import ROOT, Run


def _sizes(run: Run) -> dict[str, int]:
    return {"a new pad": DEALS_PER_RUBBER, f"{run.ten_years:,} deals": run.ten_years}


def _links(phone: Phone, link: str) -> dict[str, bool]:
    """One address of each kind that the pad's links lead to, and whether it is a page."""
    waiting, kinds, found = [link], set(), {}
    while waiting:
        path = waiting.pop(0)
        # Ids, dates and values do not make another kind.
        kind = re.sub(r"(?<=/deals/)\w+|\d+|=[^&]*", "", path)
        if kind in kinds or "lang=" in path or not path.startswith(link):
            continue
        kinds.add(kind)
        answer = phone.get(path, or_redirect=True)
        if "\r\nLocation: " not in answer.head:
            found[path] = "Content-Type: text/html" in answer.head
        if found.get(path):
            for each in BeautifulSoup(answer.text, "html.parser").select("a[href]"):
                waiting.append(urljoin(path, each["href"]).partition("#")[0])
    return found


def every_link(run: Run) -> Iterator[Row]:
    for size, deals in _sizes(run).items():
        with run.with_pad(deals) as server:
            phone, samples = server.phone(), range(run.size(5, 1))
            links = _links(phone, server.link)
            times = {path: median(phone.get(path).seconds for _ in samples) for path in links}
        pages, files = ([path for path in links if links[path] is kind] for kind in (True, False))
        page, file = max(pages, key=times.get), max(files, key=times.get)
        named = {path: urlsplit(path.removeprefix(server.link)).path for path in (page, file)}
        measure = f"Slowest of {len(pages)} pages on {size} (`{named[page]}`)"
        yield ratio(f"{measure}, against the table screen", times[page], times[server.link], 3)
        measure = f"Slowest of {len(files)} files on {size} (`{named[file]}`)"
        yield Row(measure, duration(times[file]), "1 s", times[file] <= 1)


def _seconds_to_run(*arguments: object, saying: str) -> float:
    start, command = perf_counter(), [sys.executable, "-m", "scorepad", *map(str, arguments)]
    said = subprocess.check_output(command, cwd=ROOT, stderr=subprocess.DEVNULL, text=True)
    require(saying in said, f"{saying!r} from {arguments[0]}")
    return perf_counter() - start


def _commands_once(data: Path, deals: int, folder: Path) -> dict[str, float]:
    backup, csv, own = folder / "backup", folder / "deals.csv", f"--data={data}"
    csv.write_bytes(weekly_evenings(deals))
    return {
        "list": _seconds_to_run("list", own, saying="Scoring link"),
        "backup": _seconds_to_run("backup", backup, own, saying="Saved 1 pad"),
        "restore": _seconds_to_run("restore", backup, f"--data={folder}", saying="Restored 1 pad"),
        "score": _seconds_to_run("score", csv, saying="Margaret"),
    }


def commands(run: Run) -> Iterator[Row]:
    for size, deals in _sizes(run).items():
        data, _link = run.data_with_pad(deals)
        rounds = [_commands_once(data, deals, run.new_folder()) for _ in range(run.size(3, 1))]
        times = (
            f"`{name}` {duration(median(each[name] for each in rounds))}" for name in rounds[0]
        )
        yield Row(f"The commands on {size}", ", ".join(times), "none", None)
