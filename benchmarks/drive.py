"""A whist drive at the tables, with a big screen open and the server killed along the way."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from random import Random
from statistics import median
from threading import Event, Thread, Timer

from benchmarks import pads, servers
from benchmarks.client import Client, WrongAnswer, require
from benchmarks.deal import timed_deals
from benchmarks.report import Row, duration, ratio
from benchmarks.scorer import token_in
from benchmarks.sizes import Sizes
from scorepad.cli.options import DATABASE_FILE
from scorepad.pad.drive.records import Scoring, Setup
from scorepad.pad.writes import new_id
from scorepad.storage import clock
from scorepad.storage.db.database import Database
from scorepad.storage.drive_tables import read_table_keys
from scorepad.storage.drives import start_pad_with_drive

_IN_A_TURN = 10
_KILLS = 3
_RANKING = 'class="listed"'


class _Drive:
    """The phones of one hall. They share a connection, and remember all that they have sent."""

    def __init__(self, folder: Path, tables: int, hands: int) -> None:
        setup = Setup(clock.now().date(), hands=hands, break_after=0, scoring=Scoring.TABLES)
        names = [f"Margaret Player {number}" for number in range(1, 4 * tables + 1)]
        with closing(Database(folder / DATABASE_FILE)) as database:
            pad = start_pad_with_drive(database, setup, names, "UTC", "")
            self.keys = read_table_keys(database, pad, 1)
        self.viewing, self.chance = f"/v/{pad.viewing_key}", Random(tables)
        self.sent: dict[tuple[int, int], int] = {}

    def turns(self) -> list[list[int]]:
        """The tables in the order in which they finish a hand, a few at a time."""
        order = self.chance.sample(list(self.keys), len(self.keys))
        return [order[at : at + _IN_A_TURN] for at in range(0, len(order), _IN_A_TURN)]

    def tap(self, hand: int, table: int) -> dict[str, object]:
        tricks = self.sent[hand, table] = self.chance.randint(3, 10)
        return {"hand": hand, "tricks": tricks, "write": new_id(), "waited": 2}

    def send(self, phone: Client, token: str, table: int, tap: dict[str, object]) -> float:
        request = phone.request(
            f"/t/{self.keys[table]}", tap | {"csrf_token": token}, fragment=True
        )
        answer, tricks = phone.send(request), int(str(tap["tricks"]))
        shown = rf"Hand {tap['hand']}: [^<]+ took {max(tricks, 13 - tricks)}\."
        require(re.search(shown, answer.text), "the hand to be shown as entered")
        return answer.seconds

    def count_kept(self, phone: Client) -> int:
        """How many results are stored as they were sent. The ranking must add them up."""
        told = json.loads(phone.get(f"{self.viewing}/drives/1/drive.json").text)
        stored, totals = {}, Counter[str]()
        for hand in told["hands"]:
            for table in hand["tables"]:
                tricks = stored[hand["hand"], table["table"]] = table["ns_tricks"]
                for seat, name in (table["seats"] or {}).items() if tricks is not None else ():
                    totals[name] += tricks if seat in ("north", "south") else 13 - tricks
        require({row["name"]: row["tricks"] for row in told["ranking"]} == totals, "the totals")
        return len(stored.items() & self.sent.items())


@contextmanager
def _big_screen(port: int, link: str) -> Iterator[list[float]]:
    """As the page does: ask once a second, and fetch it when the pad has changed."""
    fetched: list[float] = []
    stop, page = Event(), f"{link}/drives/1/screen"

    def watch() -> None:
        shown = ""
        while not stop.wait(1):
            # The server is killed now and then, and the screen then waits for it.
            with suppress(OSError, WrongAnswer), Client(port) as screen:
                if (revision := screen.get(f"{link}/revision").text) != shown:
                    answer = screen.get(page)
                    # It has no ranking to draw at first, and is not timed until it has.
                    if _RANKING in answer.text:
                        fetched.append(answer.seconds)
                    shown = revision

    thread = Thread(target=watch)
    thread.start()
    try:
        yield fetched
    finally:
        stop.set()
        thread.join()
    with Client(port) as screen:
        require(_RANKING in screen.get(page).text, "a ranking on the big screen")


def _kill_during(
    server: servers.Server, phone: Client, token: str, drive: _Drive, hand: int, tables: list[int]
) -> bool:
    """Kill the server a few taps in, and send what was not answered to the restarted one."""
    killer = Timer(drive.chance.uniform(0.002, 0.02), server.process.kill)
    taps = [(table, drive.tap(hand, table)) for table in tables]
    killer.start()
    with suppress(OSError, WrongAnswer):
        while taps:
            drive.send(phone, token, *taps[0])
            del taps[0]
    killer.join()
    server.process.wait()
    server.__enter__()
    phone.reconnect()
    for table, tap in taps:
        drive.send(phone, token, table, tap)
    return bool(taps)


def measure(folder: Path, sizes: Sizes) -> Iterator[Row]:
    tables, hands = sizes.drive
    [link] = pads.store(folder, pads.history(0))
    drive, *fresh = (_Drive(folder, tables, hands) for _ in range(3))
    # Each of the last two hands takes turns with the first hand of another drive.
    beside = dict(zip((hands - 1, hands), fresh, strict=True))
    killed_in = {1 + (hands - 3) * kill // _KILLS for kill in range(1, _KILLS + 1)}
    entries: dict[int, list[float]] = {hand: [] for hand in range(1, hands + 1)}
    firsts: dict[int, list[float]] = {hand: [] for hand in beside}
    deals, cut_off = [], 0
    with ExitStack() as stack:
        server = stack.enter_context(servers.scorepad(folder))
        phone = stack.enter_context(Client(server.port))
        screens = stack.enter_context(_big_screen(server.port, drive.viewing))
        token = token_in(phone.get(f"/t/{drive.keys[1]}").text)
        single = timed_deals(phone, link, script=True)
        for hand, times in entries.items():
            turns, other = drive.turns(), beside.get(hand)
            if hand in killed_in:
                cut_off += _kill_during(server, phone, token, drive, hand, turns.pop())
            for turn in turns:
                times += [drive.send(phone, token, t, drive.tap(hand, t)) for t in turn]
                if other:
                    firsts[hand] += [other.send(phone, token, t, other.tap(1, t)) for t in turn]
                deals += [next(single) for _ in turn]
        kept = drive.count_kept(phone)
    every = [seconds for times in entries.values() for seconds in times]
    hall = f"{tables} tables and {hands} hands"
    yield ratio(f"A hand at a drive of {hall}, against a deal", median(every), median(deals), 1.5)
    yield ratio(
        "Its last hand, against a first", median(entries[hands]), median(firsts[hands]), 1.2
    )
    last_but_one = median(entries[hands - 1]), median(firsts[hands - 1])
    yield ratio("The hand before, which also seats the next", *last_but_one)
    if screens:
        yield Row("Its big screen", f"{duration(median(screens))}, fetched {len(screens)} times")
    kills = f"{len(killed_in)} kills, {cut_off} with taps unanswered"
    figure = f"{kills}; {kept:,} of {len(drive.sent):,} results stored as sent"
    yield Row("Killing the server during it", figure, "nothing lost", kept == len(drive.sent))
