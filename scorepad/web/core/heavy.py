"""Heavy work takes turns, so that it leaves threads, time and memory for the taps.

A process runs one long job and one short job at a time, so an evening's PDF never waits for an
import. Work that costs no more than an ordinary page takes no turn.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import ParamSpec, TypeVar

from scorepad.stopping import Unwanted, reader_has_gone
from scorepad.web.core import reader

P = ParamSpec("P")
T = TypeVar("T")

_ORDINARY_SECONDS, _SHORT_SECONDS = 0.1, 1
# A tap lets go of the interpreter at each row that it reads. While another thread is busy, it
# then waits this long to get it back, and Python's own 5 ms would add up to seconds.
SWITCH_INTERVAL = 0.0002
_USUAL_SWITCH_INTERVAL = sys.getswitchinterval()
_SETTING = threading.Lock()
# Each send lets go of the interpreter and takes it straight back. If that happens more often than
# the switch interval, a waiting tap is passed over again and again.
LEAST_SENT = 32_000

_in_turn = ContextVar("in_turn", default=False)


class Busy(Exception):
    """Other heavy work has the turn. Nothing was done, and the same request may be sent again."""


class TooManyResults(Exception):
    """A page would have to add up more results than a small server has room for."""

    def __init__(self, most: int) -> None:
        super().__init__(most)
        self.most = most


class Queue:
    """One job runs, a few wait for a while, and any more are refused at once."""

    def __init__(self, waiting: int, seconds: float) -> None:
        self.threads, self.seconds = 1 + waiting, seconds
        self._places, self._turn = threading.Semaphore(self.threads), threading.Lock()

    @property
    def is_running(self) -> bool:
        return self._turn.locked()

    @contextmanager
    def _held(self, has_gone: Callable[[], bool]) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise Busy
        try:
            give_up = time.monotonic() + self.seconds
            while not self._turn.acquire(timeout=reader.SECONDS_BETWEEN_LOOKS):
                if has_gone():
                    raise Unwanted
                if time.monotonic() > give_up:
                    raise Busy
            try:
                _set_switch_interval()
                yield
            finally:
                self._turn.release()
                _set_switch_interval()
        finally:
            self._places.release()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Run a block, or as a decorator a view, in its turn. One turn covers all that it calls."""
        if _in_turn.get():
            yield
            return
        has_gone = reader.watch()
        with self._held(has_gone), _working_until(has_gone):
            yield

    def stream(self, begin: Callable[[], Iterable[str]]) -> Iterator[str]:
        """Take the turn now, and keep it until the last piece is made or the answer is closed."""

        def in_turn() -> Iterator[str]:
            with self._held(has_gone := reader.watch()):
                with _working_until(has_gone):
                    pieces = begin()
                # From here on, the server closes the answer when its reader has gone.
                yield ""
                yield from _joined(pieces)

        reader.give_up_on_silence()
        next(begun := in_turn())
        return begun


SHORT_JOBS = Queue(waiting=7, seconds=15)
"""For such as an evening's PDF or picture, which two tables of phones may ask for together."""
LONG_JOBS = Queue(waiting=1, seconds=2)
"""For work whose time or memory grows with the size of a pad or a file."""
THREADS = SHORT_JOBS.threads + LONG_JOBS.threads
"""The most that heavy work holds. A server needs more than these, for the taps."""


def heavy(view: Callable[P, T]) -> Callable[P, T]:
    """Run a view as a long job, whatever it is asked for."""
    return LONG_JOBS.turn()(view)


def turn_for(seconds: float) -> AbstractContextManager[None]:
    """The turn that work needs if it takes about this long on a laptop."""
    queue = _queue_for(seconds)
    return queue.turn() if queue else nullcontext()


def streamed(begin: Callable[[], Iterable[str]], seconds: float) -> Iterable[str]:
    """The same for an answer whose pieces are made while it is sent. `begin` returns them."""
    queue = _queue_for(seconds)
    return queue.stream(begin) if queue else begin()


def _joined(pieces: Iterable[str]) -> Iterator[str]:
    """The same text, in pieces of at least `LEAST_SENT` characters but for the last."""
    text = ""
    for piece in pieces:
        text += piece
        if len(text) >= LEAST_SENT:
            yield text
            text = ""
    yield text


def _queue_for(seconds: float) -> Queue | None:
    if seconds < _ORDINARY_SECONDS:
        return None
    return SHORT_JOBS if seconds < _SHORT_SECONDS else LONG_JOBS


@contextmanager
def _working_until(has_gone: Callable[[], bool]) -> Iterator[None]:
    taken, watched = _in_turn.set(True), reader_has_gone.set(has_gone)
    try:
        yield
    finally:
        reader_has_gone.reset(watched)
        _in_turn.reset(taken)


def _set_switch_interval() -> None:
    with _SETTING:
        is_working = SHORT_JOBS.is_running or LONG_JOBS.is_running
        sys.setswitchinterval(SWITCH_INTERVAL if is_working else _USUAL_SWITCH_INTERVAL)
