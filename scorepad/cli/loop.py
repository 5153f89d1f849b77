"""The loop that drives waitress's connections, made for many phones that mostly wait.

Waitress's own loop asks every connection what it waits for, before every event, and hands every
request to a thread. With a thousand phones that each check once a second, that is most of its work.
"""

import time
from collections import deque
from collections.abc import Callable
from selectors import EVENT_READ, EVENT_WRITE, DefaultSelector
from socket import socket
from typing import Any, cast
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.server import create_server

from scorepad.cli.listening import prepare_waitress
from scorepad.cli.slow_readers import Connection

# Waitress marks a connection that has been silent for long, and a look at them all finds that.
_SECONDS_BETWEEN_FULL_LOOKS = 1


class Loop:
    """A request for a path that `is_instant` is answered in the loop, so it must never wait."""

    def __init__(
        self, app: WSGIApplication, listening: socket, is_instant: Callable[[str], object]
    ) -> None:
        self._open: dict[int, Any] = {}
        # Under this name, the pages know whether other devices can reach the server.
        name = listening.getsockname()[0]
        server = create_server(
            app, self._open, sockets=[listening], server_name=name, **prepare_waitress()
        )
        self._server = cast(Any, server)
        self._server.channel_class, self._server.add_task = Connection, self._hand_out
        self._server.pull_trigger, self._needs_waking = self._wake, False
        self._is_instant = is_instant
        self._instant: deque[Any] = deque()
        self._selector = DefaultSelector()
        self._watched: dict[Any, tuple[int, int]] = {}
        """Each socket's number, and the events that the selector waits for on it."""
        self._stirring: set[Any] = set()
        """The sockets that may come to wait for something else."""

    def run(self) -> None:
        """Serve until Ctrl-C or `sys.exit`, and then finish the requests in hand."""
        try:
            while True:
                self._stirring.update(self._open.values())
                until = time.monotonic() + _SECONDS_BETWEEN_FULL_LOOKS
                while (seconds := until - time.monotonic()) > 0:
                    # Set first, so that a thread's change is either seen below or wakes the loop.
                    self._needs_waking = True
                    self._watch_stirring()
                    self._handle_events(0 if self._instant else seconds)
                    self._answer_instant()
        except (SystemExit, KeyboardInterrupt):
            self._server.task_dispatcher.shutdown()

    def _hand_out(self, connection: Any) -> None:
        if self._is_instant(getattr(connection.requests[0], "path", "")):
            self._instant.append(connection)
        else:
            self._server.task_dispatcher.add_task(connection)

    def _wake(self) -> None:
        """Waitress wakes the loop through a pipe. If that filled up, the loop would wait on it."""
        if self._needs_waking:
            self._needs_waking = False
            self._server.trigger.pull_trigger()

    def _handle_events(self, seconds: float) -> None:
        ready = self._selector.select(seconds)
        self._needs_waking = False
        for key, events in ready:
            self._stirring.add(each := key.data)
            if events & EVENT_READ and each.socket:
                wasyncore.read(each)
            if events & EVENT_WRITE and each.socket:
                wasyncore.write(each)
            if each is self._server:
                self._stirring.add(next(reversed(self._open.values())))  # It has just connected.

    def _answer_instant(self) -> None:
        """Answer one request of each connection, so that one with many holds up no other."""
        for _ in range(len(self._instant)):
            connection = self._instant.popleft()
            try:
                connection.service()
            except Exception:  # Not even an error page could be sent.
                connection.handle_error()

    def _watch_stirring(self) -> None:
        stirring, self._stirring = self._stirring, {self._server}
        # The closed ones go first, since a new connection may have been given the same number.
        for each in sorted(stirring, key=lambda each: each.socket is not None):
            # Waitress would close it only once it can be written to, and so never if it sleeps.
            if each.socket and getattr(each, "will_close", False):
                each.handle_close()
            # Read this first: a thread's last step is to take the request away.
            is_in_use = bool(getattr(each, "requests", ()))
            events = _awaited(each) if each.socket else 0
            self._watch(each, events)
            if each.socket and (is_in_use or events != EVENT_READ):
                self._stirring.add(each)

    def _watch(self, each: Any, events: int) -> None:
        number, watched = self._watched.get(each, (0, 0))
        if watched and events != watched:
            self._selector.unregister(number)
            del self._watched[each]
        if events and events != watched:
            key = self._selector.register(each.socket.fileno(), events, each)
            self._watched[each] = key.fd, events


def _awaited(each: Any) -> int:
    return (EVENT_READ if each.readable() else 0) | (EVENT_WRITE if each.writable() else 0)
