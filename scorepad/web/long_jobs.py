"""Long jobs take turns, so that they leave threads, time and memory for the taps."""

from contextlib import ExitStack
from threading import BoundedSemaphore

from flask import Flask, g

AT_ONCE = 2
"""More than one, so that an evening's picture need not wait for an import."""
MOST_THREADS = AT_ONCE + 8
"""Two tables of phones may wait for a turn. A server needs more threads, for the taps."""
SECONDS_TO_WAIT = 15

_threads, _turns = BoundedSemaphore(MOST_THREADS), BoundedSemaphore(AT_ONCE)


class Busy(Exception):
    """Other long jobs are running. Nothing was done, and the same request may be sent again."""


def begin_long_job() -> None:
    """Wait for a turn, which this request then keeps until it ends, or raise `Busy`.

    A request holds a thread while it waits, so it is refused at once if too many do.
    """
    if "long_job" in g:
        return
    with ExitStack() as held:
        for semaphore, seconds in ((_threads, 0), (_turns, SECONDS_TO_WAIT)):
            if not semaphore.acquire(timeout=seconds):
                raise Busy
            held.callback(semaphore.release)
        g.long_job = held.pop_all()


def init_app(app: Flask) -> None:
    @app.teardown_request
    def end_long_job(_error: BaseException | None) -> None:
        if held := g.pop("long_job", None):
            held.close()
