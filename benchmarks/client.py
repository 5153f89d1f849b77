"""A phone's side of HTTP, on one kept connection.

`http.client` spends about as long on an answer's headers as the baseline does on its page,
which would pull every ratio towards one. Here the clock stops before anything is parsed.
"""

import gzip
import re
import socket
from collections.abc import Mapping
from dataclasses import dataclass
from time import perf_counter
from typing import Self
from urllib.parse import urlencode

from werkzeug.test import encode_multipart

END_OF_HEAD = b"\r\n\r\n"
_LENGTH = re.compile(rb"\r\nContent-Length: (\d+)")
_COOKIE = re.compile(rb"\r\nSet-Cookie: ([^=]+)=([^;\r]*)")


class WrongAnswer(Exception):
    """An error must never pass for a fast answer."""


def require(condition: object, expected: str) -> None:
    if not condition:
        raise WrongAnswer(f"Expected {expected}.")


def body_length(head: bytes) -> int:
    if found := _LENGTH.search(head):
        return int(found[1])
    raise WrongAnswer(f"Expected an answer with a length, not {head[:40]!r}.")


@dataclass(frozen=True)
class Answer:
    head: bytes
    body: bytes
    seconds: float

    @property
    def status(self) -> int:
        return int(self.head[9:12])

    @property
    def text(self) -> str:
        is_packed = b"Content-Encoding: gzip" in self.head
        return (gzip.decompress(self.body) if is_packed else self.body).decode()


class Browser:
    """Words the requests and keeps the cookies, whatever carries them."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.cookies: dict[bytes, bytes] = {}

    def request(
        self, path: str, form: Mapping[str, object] | None = None, *, fragment: bool = False
    ) -> bytes:
        body = urlencode(form or {}).encode()
        kind = "application/x-www-form-urlencoded"
        return self._request(path, body, kind, fragment=fragment)

    def upload(self, path: str, form: Mapping[str, object]) -> bytes:
        boundary, body = encode_multipart(form)
        return self._request(path, body, f'multipart/form-data; boundary="{boundary}"')

    def _request(self, path: str, body: bytes, kind: str, *, fragment: bool = False) -> bytes:
        lines = [
            f"{'POST' if body else 'GET'} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            "Accept: */*",
            "Accept-Encoding: gzip, deflate",
            "Accept-Language: en-GB,en;q=0.9",
        ]
        if self.cookies:
            lines.append("Cookie: " + b"; ".join(map(b"=".join, self.cookies.items())).decode())
        if fragment:
            lines.append("Scorepad-Fragment: state")
        if body:
            lines += [f"Content-Type: {kind}", f"Content-Length: {len(body)}"]
        return "\r\n".join(lines).encode() + END_OF_HEAD + body

    def take(self, answer: Answer, status: int | None) -> Answer:
        """With no status, any will do."""
        require(status in (answer.status, None), f"{status}, not {answer.status}")
        self.cookies.update(_COOKIE.findall(answer.head))
        return answer


class Client(Browser):
    slowest = 0.0
    """The longest that it has waited for an answer."""

    def __enter__(self) -> Self:
        self._socket = socket.create_connection(("127.0.0.1", self.port), timeout=600)
        return self

    def reconnect(self) -> None:
        self.__exit__()
        self.__enter__()

    def __exit__(self, *error: object) -> None:
        self._socket.close()

    def get(self, path: str, *, fragment: bool = False) -> Answer:
        return self.send(self.request(path, fragment=fragment))

    def send(self, request: bytes, status: int | None = 200) -> Answer:
        start = perf_counter()
        self._socket.sendall(request)
        received = bytearray()
        while (end := received.find(END_OF_HEAD)) < 0:
            received += self._receive()
        head, body = bytes(received[:end]), received[end + len(END_OF_HEAD) :]
        length = body_length(head)
        while len(body) < length:
            body += self._receive()
        seconds = perf_counter() - start
        self.slowest = max(self.slowest, seconds)
        return self.take(Answer(head, bytes(body), seconds), status)

    def _receive(self) -> bytes:
        chunk = self._socket.recv(65536)
        require(chunk, "the connection to stay open")
        return chunk
