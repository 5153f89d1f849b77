"""Readers that are slow to take an answer, as a sleeping phone is, and readers that have gone."""

import socket
import threading
from contextlib import suppress
from typing import cast

from waitress.channel import HTTPChannel

MOST_UNREAD = 128 * 1024 * 1024
"""In bytes, for all readers together. It lies in temporary files."""
IN_MEMORY = 128 * 1024
"""A reader that is further behind than this has the rest in a file, and is counted."""


class Connection(HTTPChannel):
    """Keeps what its reader has not taken yet, where waitress's own would hold the thread.

    When too much is kept, the readers that have been silent for longest are cut off.
    """

    _behind: set["Connection"] = set()  # noqa: RUF012
    _counting = threading.Lock()
    _is_watched = False

    def check_client_disconnected(self) -> bool:  # type: ignore[override]
        """Heavy work asks this. From then on, the loop looks for the connection's end."""
        if not self._is_watched:
            self._is_watched = True
            self.server.pull_trigger()
        return not self.connected

    def readable(self) -> bool:
        """Other work is always answered, since some programs end their sending before they read."""
        return (self._is_watched or not self.requests) and super().readable()

    def handle_read(self) -> None:
        """Ignore a false call to read, for which waitress would close the connection.

        A process that is being started holds a copy of every socket. Until it lets go, the end of
        a closed connection is reported under its number, which this one may have been given.
        """
        with suppress(BlockingIOError):
            with suppress(ConnectionError, TimeoutError):
                cast(socket.socket, self.socket).recv(1, socket.MSG_PEEK)
            super().handle_read()

    def service(self) -> None:
        super().service()
        self._is_watched = False

    def _flush_outbufs_below_high_watermark(self) -> None:
        """Never wait for the reader."""

    def write_soon(self, data: bytes) -> int:
        if self.current_outbuf_count > IN_MEMORY and not self.total_outbufs_len:
            # Waitress keeps what it has sent until its buffer is full, so we call it full.
            self.current_outbuf_count = self.adj.outbuf_high_watermark
        written = super().write_soon(data)
        if self.total_outbufs_len > IN_MEMORY:
            with self._counting:
                self._make_room()
        return written

    def _make_room(self) -> None:
        behind = self._behind
        behind.add(self)
        behind -= {each for each in behind if not each.total_outbufs_len}
        while sum(each.total_outbufs_len for each in behind) > MOST_UNREAD:
            silent = min(behind, key=lambda each: each.last_activity)
            behind.remove(silent)
            # Waitress's loop then finds it closed, and deletes its files.
            if connection := silent.socket:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)
