"""The measures of one request at a time."""

import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.phone import Phone, Scorer, require
from benchmarks.report import Row, duration, ratio
from benchmarks.rubbers import DEALS_PER_RUBBER, LAST_WEEK, RUBBERS_PER_EVENING, weekly_evenings
from benchmarks.servers import ROOT, Run, Server
from benchmarks.workbook import workbook

Timed = Callable[[], float]
ALL_TIME_PDF = "/sheet.pdf?from=&to="
_IN_A_TURN = 20
_EVENING, _SEASON = f"evening={LAST_WEEK}", f"period={LAST_WEEK.year - 1}"
_SEASONS_DAYS = f"from={LAST_WEEK.year - 1}-01-01&to={LAST_WEEK.year - 1}-12-31"
_PAGES = {
    "The first history page": "/history",
    "An evening's page": f"/evenings/{LAST_WEEK}",
    "An evening's standings": f"/standings?{_EVENING}",
    "An evening's sheet": f"/sheet?{_EVENING}",
    "A season's standings": f"/standings?{_SEASON}",
    "A season's wall sheet": f"/season?{_SEASON}",
    "A season's sheet": f"/sheet?{_SEASONS_DAYS}",
}
_FILES = {
    "An evening's picture": f"/result.png?{_EVENING}",
    "An evening's PDF": f"/sheet.pdf?{_EVENING}",
    "A season's picture": f"/result.png?{_SEASON}",
    "A season's wall sheet as PDF": f"/season.pdf?{_SEASON}",
    "A season's sheet as PDF": f"/sheet.pdf?{_SEASONS_DAYS}",
}
_OF_ALL_TIME = {
    "All-time standings": "/standings?period=all",
    "The record book": "/records",
    "A player's page": "/players/1/record",
    "CSV export": "/deals.csv",
    "JSON export": "/pad.json",
}
# What an answer of each kind must hold. Any other must have a player's name.
_SIGNS = {".pdf": b"%PDF", ".png": b"\x89PNG"}


def _medians(*sides: Timed, samples: int) -> list[float]:
    """The sides take turns, after one request each to warm up.

    Turns of a single request would leave the processor's caches cold, and slow the baseline most.
    """
    for side in sides:
        side()
    times: list[list[float]] = [[] for _ in sides]
    for done in range(0, samples, _IN_A_TURN):
        for side, taken in zip(sides, times, strict=True):
            taken += [side() for _ in range(min(_IN_A_TURN, samples - done))]
    return [median(taken) for taken in times]


def opening(server: Server, path: str) -> Timed:
    """Times the answer at that path under the server's pad."""
    phone, sign = server.phone(), _SIGNS.get(Path(path.partition("?")[0]).suffix, b"Margaret")

    def timed() -> float:
        answer = phone.get(server.link + path)
        require(sign in answer.content, f"{sign!r} in {path}")
        return answer.seconds

    return timed


def importing(phone: Phone, content: bytes, deals: int) -> float:
    link, seconds = phone.import_file(content)
    # An earlier release sends its exports with no length, so the last rubber stands for them all.
    last = phone.get(f"{link}/rubbers/{deals // DEALS_PER_RUBBER}")
    require("in games" in last.text or "won" in last.text, f"{deals} deals to be stored")
    return seconds


def deal(run: Run) -> Iterator[Row]:
    with run.empty() as ours, run.baseline() as theirs:
        phone, plain = ours.phone(), theirs.phone()
        tap, write, page = _medians(
            Scorer(phone, phone.start_pad()).deal,
            lambda: plain.post("/", {"tricks": 8}, 200).seconds,
            lambda: plain.get("/").seconds,
            samples=run.size(500, 12),
        )
    yield ratio("A deal on the server, against bare Flask's write and page", tap, write + page, 4)


def pages(run: Run) -> Iterator[Row]:
    # Even the quick pad must reach back to last season.
    deals = run.size(run.ten_years, 3600)
    with run.with_pad(deals) as server:
        for name, path in _PAGES.items():
            sides = opening(server, path), opening(server, "")
            times = _medians(*sides, samples=run.size(40, 1))
            yield ratio(f"{name} at {deals:,} deals, against the table screen", *times, 3)
        for name, path in _FILES.items():
            [seconds] = _medians(opening(server, path), samples=run.size(3, 1))
            yield Row(f"{name} at {deals:,} deals", duration(seconds), "1 s", seconds <= 1)


def big_pad(run: Run) -> Iterator[Row]:
    # Eight evenings just fill the first page of the history.
    few, many = 8 * RUBBERS_PER_EVENING * DEALS_PER_RUBBER, 10 * run.ten_years
    with run.with_pad(many) as big, run.with_pad(few) as small:
        for name, path in (("The table screen", ""), ("The first history page", "/history")):
            times = _medians(opening(big, path), opening(small, path), samples=run.size(200, 2))
            yield ratio(f"{name} at {many:,} deals, against {few}", *times, 1.2)


def import_against_release(run: Run) -> Iterator[Row]:
    deals, content = run.ten_years, weekly_evenings(run.ten_years)
    name = f"Importing {deals:,} deals, against {run.release}"
    if not (source := _source_of_release(run)):
        yield Row(name, "not measured", "0.5×", None)
        return
    with run.empty() as ours, run.empty(source) as theirs:
        sides = (partial(importing, each.phone(), content, deals) for each in (ours, theirs))
        yield ratio(name, *_medians(*sides, samples=run.size(3, 1)), 0.5)


def _source_of_release(run: Run) -> Path | None:
    if Path(run.release, "scorepad").is_dir():
        return Path(run.release)
    try:
        archive = subprocess.check_output(
            ["git", "archive", run.release], cwd=ROOT, stderr=subprocess.DEVNULL
        )
    except (OSError, subprocess.CalledProcessError):
        return None
    subprocess.run(["tar", "-x"], input=archive, cwd=(source := run.new_folder()), check=True)
    return source


def growth(run: Run) -> Iterator[Row]:
    deals, samples = run.ten_years, run.size(3, 1)
    sizes = f"{10 * deals:,} deals against {deals:,}"
    with run.with_pad(10 * deals) as large, run.with_pad(deals) as small:
        for name, path in _OF_ALL_TIME.items():
            times = _medians(opening(large, path), opening(small, path), samples=samples)
            yield ratio(f"{name}: {sizes}", *times, 11)
        # A sheet cannot hold ten times ten years.
        with run.with_pad(deals // 10) as least:
            sides = opening(small, ALL_TIME_PDF), opening(least, ALL_TIME_PDF)
            times = _medians(*sides, samples=samples)
        yield ratio(f"PDF: {deals:,} deals against {deals // 10:,}", *times, 11)
        files = {
            kind: [each.phone().get(each.link + path).content for each in (large, small)]
            for kind, path in (("CSV", "/deals.csv"), ("JSON", "/pad.json"))
        }
        files["Workbook"] = [workbook({"Deals": csv.decode("utf-8-sig")}) for csv in files["CSV"]]
        for kind, (many, few) in files.items():
            with run.empty() as server:
                phone = server.phone()
                [short] = _medians(partial(importing, phone, few, deals), samples=samples)
                long = importing(phone, many, 10 * deals)
            yield ratio(f"{kind} import: {sizes}", long, short, 11)


def start(run: Run) -> Iterator[Row]:
    rounds = []
    for _ in range(1 + run.size(5, 1)):
        with run.with_pad(run.ten_years) as ours, run.baseline() as theirs:
            Scorer(phone := ours.phone(), phone.start_pad()).deal()
            opening(ours, "/history")()
            times = ours.seconds_to_start, theirs.seconds_to_start
            rounds.append((*times, ours.megabytes(), theirs.megabytes()))
    # The first round compiles the bytecode.
    our_time, their_time, our_memory, their_memory = map(median, zip(*rounds[1:], strict=True))
    yield ratio("Start-up to the table screen, against bare Flask", our_time, their_time, 5)
    name = "Idle memory, against bare Flask"
    yield ratio(name, our_memory, their_memory, 2.2, shown="{:.0f} MB".format)
