"""Long jobs take turns, so that they leave threads, time and memory for the taps."""

import threading

from flask import Flask, g

AT_ONCE = 2
SECONDS_TO_WAIT = 5

_turns = threading.BoundedSemaphore(AT_ONCE)


class Busy(Exception):
    """Other long jobs are running. Nothing was done, and the same request may be sent again."""


def begin_long_job() -> None:
    """Wait for a turn, which this request then keeps until it ends, or raise `Busy`."""
    if "has_turn" not in g:
        if not _turns.acquire(timeout=SECONDS_TO_WAIT):
            raise Busy
        g.has_turn = True


def init_app(app: Flask) -> None:
    @app.teardown_request
    def end_long_job(_error: BaseException | None) -> None:
        if g.pop("has_turn", False):
            _turns.release()
