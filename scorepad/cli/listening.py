"""The socket, and waitress set up for many phones that each keep a connection open."""

import errno
import logging
import select
import socket
import sys
from collections.abc import Callable

import click
from flask import Flask
from waitress.server import create_server

from scorepad.files.formats.limits import FILE_SIZE
from scorepad.web import long_jobs

if sys.platform != "win32":
    import resource

MOST_CONNECTIONS = 4000
# Windows has no poll(), and its select() fails beyond 512 sockets.
MOST_CONNECTIONS_WITHOUT_POLL = 500
# Above the file limit, so that a file a little too large gets our own page saying so.
BODY_SIZE = FILE_SIZE * 2
# The host's page says what to do with a backup that is too large, if waitress lets it through.
BODY_SIZE_WITH_HOSTS_PAGE = FILE_SIZE * 64
THREADS_FOR_TAPS = 6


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


def _allow_many_connections() -> int:
    """Raise the limit on open files, and return how many connections there is then room for."""
    # A connection may also need a file for its buffer. A Mac starts with 256 files in all.
    files = 2 * MOST_CONNECTIONS
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        files = files if hard == resource.RLIM_INFINITY else min(files, hard)
        if soft != resource.RLIM_INFINITY and soft < files:
            resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    most = MOST_CONNECTIONS if hasattr(select, "poll") else MOST_CONNECTIONS_WITHOUT_POLL
    return min(most, files // 2)


def prepare_waitress(app: Flask, listening: socket.socket) -> Callable[[], None]:
    """Return a function that serves until Ctrl-C or `sys.exit`, and ends the requests in hand."""
    # It would warn whenever a request waits for a thread, which is no fault.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listening],
        # Under this name, the pages know whether other devices can reach the server.
        server_name=listening.getsockname()[0],
        threads=long_jobs.MOST_THREADS + THREADS_FOR_TAPS,
        connection_limit=_allow_many_connections(),
        asyncore_use_poll=hasattr(select, "poll"),
        max_request_body_size=BODY_SIZE_WITH_HOSTS_PAGE if "host" in app.extensions else BODY_SIZE,
        # web/proxy.py decides whose forwarded headers to believe.
        clear_untrusted_proxy_headers=False,
    )
    return server.run
