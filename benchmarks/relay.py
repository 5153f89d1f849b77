"""A relay on loopback that counts the bytes of each request and its answer, as they are sent."""

import select
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from socketserver import BaseRequestHandler, ThreadingTCPServer


@dataclass
class Exchange:
    method: str
    path: str
    asked: int = 0
    answered: int = 0
    status: int = 0


@contextmanager
def relay(port: int, log: list[Exchange]) -> Iterator[int]:
    """Yields the port that stands in for the server's."""

    class Handler(BaseRequestHandler):
        def handle(self) -> None:
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)) as server:
                _carry(self.request, server, log)

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as listener:
        listener.daemon_threads = True
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        try:
            yield listener.server_address[1]
        finally:
            listener.shutdown()


def _carry(browser: socket.socket, server: socket.socket, log: list[Exchange]) -> None:
    """A browser waits for each answer, so what it sends after one begins a new request."""
    exchange = None
    while True:
        source = select.select([browser, server], [], [])[0][0]
        if not (chunk := source.recv(65536)):
            return
        if source is browser:
            if exchange is None or exchange.answered:
                method, path = chunk.decode().split()[:2]
                log.append(exchange := Exchange(method, path))
            exchange.asked += len(chunk)
            server.sendall(chunk)
        elif exchange:
            exchange.status = exchange.status or int(chunk[9:12])
            exchange.answered += len(chunk)
            browser.sendall(chunk)
