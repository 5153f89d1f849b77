"""The socket, and waitress set up for many phones that each keep a connection open."""

import errno
import logging
import select
import socket
import sys
import threading
from typing import Any

import click

from scorepad.cli.slow_readers import IN_MEMORY
from scorepad.exchange.limits import FILE_SIZE

MOST_CONNECTIONS = 4000
# Windows has no poll(), and its select() fails beyond 512 sockets.
MOST_CONNECTIONS_WITHOUT_POLL = 500
# Above the file limit, so that a file a little too large gets our own page saying so.
BODY_SIZE = FILE_SIZE * 2
THREADS_FOR_TAPS = 6
_STACK_SIZE = 2 * 1024 * 1024
_M_ARENA_MAX = -8


def listen(host: str, port: int) -> socket.socket:
    """Open the listening socket. On Windows, waitress's own would share a port that is taken."""
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda choice: choice[0] != socket.AF_INET)
        is_every_address = address[0] == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, dualstack_ipv6=is_every_address)
    except (OSError, UnicodeError) as error:
        raise click.ClickException(_cause(error, host, port)) from error


def _cause(error: Exception, host: str, port: int) -> str:
    if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
        return (
            f"Port {port} is taken. Scorepad may be running already, in another window. "
            "If it is not, choose another port with --port."
        )
    if isinstance(error, PermissionError):
        return f"This user may not listen on port {port}. Choose one above 1023 with --port."
    return f"{host!r} is not an address of this computer. Leave out --host to listen on them all."


def _connection_limit() -> int:
    if sys.platform == "win32":
        return MOST_CONNECTIONS_WITHOUT_POLL
    import resource

    # A connection may also need a file for its buffer. A Mac starts with 256 files in all.
    wanted = 2 * MOST_CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    most = MOST_CONNECTIONS if hasattr(select, "poll") else MOST_CONNECTIONS_WITHOUT_POLL
    return min(most, files // 2)


def _make_threads_cheap() -> None:
    """Linux sets aside 72 MB for each thread, which would use up a limit on memory by itself.

    Most of that is a heap of its own. With one heap for all, what one heavy job has freed also
    serves the next.
    """
    if sys.platform == "linux":
        import ctypes

        threading.stack_size(_STACK_SIZE)
        if set_option := getattr(ctypes.CDLL(None), "mallopt", None):
            set_option(_M_ARENA_MAX, 1)


def prepare_waitress() -> dict[str, Any]:
    """Prepare the process for many threads and open files, and return waitress's settings."""
    _make_threads_cheap()
    # It would warn whenever a request waits for a thread, which is no fault.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return {
        "connection_limit": _connection_limit(),
        "asyncore_use_poll": hasattr(select, "poll"),
        "threads": THREADS_FOR_TAPS + 10,
        # It may read on during a request, and so see that the reader has gone.
        "channel_request_lookahead": 1,
        "outbuf_overflow": IN_MEMORY,
        # A long answer is kept in parts of this size, and each is let go once it is read.
        "outbuf_high_watermark": 2 * 1024 * 1024,
        "max_request_body_size": BODY_SIZE,
        # web/core/proxy.py decides whose forwarded headers to believe.
        "clear_untrusted_proxy_headers": False,
    }
