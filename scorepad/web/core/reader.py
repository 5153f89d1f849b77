"""What each server can tell of the phone at the other end of a request."""

import select
import socket
import sys
import time
from collections.abc import Callable

from flask import request

SECONDS_BETWEEN_LOOKS = 0.05
_SECONDS_OF_SILENCE = 10


def give_up_on_silence() -> None:
    """Waitress keeps what a reader has not taken, but gunicorn's thread would wait for ever."""
    if connection := request.environ.get("gunicorn.socket"):
        connection.settimeout(_SECONDS_OF_SILENCE)


def watch() -> Callable[[], bool]:
    """Return a function that says whether this request's connection has been closed."""
    told: Callable[[], bool] | None = request.environ.get("waitress.client_disconnected")
    connection: socket.socket | None = request.environ.get("gunicorn.socket")
    if told or not connection:
        return told or (lambda: False)
    next_look = 0.0

    def has_gone() -> bool:
        nonlocal next_look
        if time.monotonic() < next_look:
            return False
        next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
        return _is_closed(connection)

    return has_gone


def _is_closed(connection: socket.socket) -> bool:
    if sys.platform == "win32":  # It has neither gunicorn nor poll().
        return False
    waiting = select.poll()
    waiting.register(connection, select.POLLIN)
    try:
        # The plain socket's method, since one that speaks TLS cannot peek.
        return bool(waiting.poll(0)) and not socket.socket.recv(connection, 1, socket.MSG_PEEK)
    except OSError:
        return True
