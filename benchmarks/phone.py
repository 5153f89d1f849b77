"""A phone's side of HTTP, on one kept connection. A wrong answer never passes for a fast one.

`http.client` spends about as long on an answer's headers as the baseline does on its page,
which would pull every ratio towards one. Here the clock stops before anything is parsed.
"""

import gzip
import json
import re
import socket
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from time import perf_counter
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

from bs4 import BeautifulSoup
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from benchmarks.rubbers import DEALS_PER_RUBBER, rubber_of_ten
from tests.support.phone import fields_of

_END_OF_HEAD = b"\r\n\r\n"
AS_THE_SCRIPT = {"Scorepad-Fragment": "state"}


class WrongAnswer(Exception):
    """The server did not do what was being timed."""


def require(condition: object, expected: str) -> None:
    if not condition:
        raise WrongAnswer(f"Expected {expected}.")


@dataclass(frozen=True)
class Answer:
    head: str
    body: bytes
    seconds: float

    @property
    def content(self) -> bytes:
        return gzip.decompress(self.body) if "Content-Encoding: gzip" in self.head else self.body

    @property
    def text(self) -> str:
        return self.content.decode()

    @property
    def location(self) -> str:
        return urlsplit(re.findall(r"\r\nLocation: (\S+)", self.head)[0]).path

    def form(self, selector: str) -> dict[str, object]:
        """The fields of the form that this element belongs to."""
        page = BeautifulSoup(self.text, "html.parser")
        part = page.select(selector)[0]
        form = page.find(id=part["form"]) if part.get("form") else part.find_parent("form")
        return fields_of(form).to_dict()


class Phone:
    def __init__(self, port: int) -> None:
        self.connection = socket.create_connection(("127.0.0.1", port), timeout=600)
        self._host, self._cookies = f"127.0.0.1:{port}", {}
        self.slowest = 0.0
        """The longest that it has waited for an answer."""

    def get(
        self, path: str, headers: Mapping[str, str] = {}, *, or_redirect: bool = False
    ) -> Answer:
        return self._exchange(self.request(path, headers), 200, 303 if or_redirect else 200)

    def post(
        self, path: str, form: Mapping[str, object], status: int, headers: Mapping[str, str] = {}
    ) -> Answer:
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        request = self.request(path, {**headers, **kind}, urlencode(form).encode())
        return self._exchange(request, status)

    def start_pad(self) -> str:
        """Returns its scoring link."""
        seats = {"north": "Anna", "east": "Bo", "south": "Calle", "west": "David"}
        return self.post("/", self.get("/").form("[name=north]") | seats, 303).location

    def import_file(self, content: bytes) -> tuple[str, float]:
        """Start a pad from a file. Returns its link, and the time to preview and to confirm."""
        file = FileStorage(BytesIO(content), "whist")
        preview = self._upload(self.get("/import").form("[name=file]") | {"file": file}, 200)
        confirmed = self._upload(preview.form("[name=confirm]") | {"confirm": "new"}, 303)
        return re.findall(r"/p/\w+", confirmed.location)[0], preview.seconds + confirmed.seconds

    def _upload(self, form: Mapping[str, object], status: int) -> Answer:
        boundary, body = encode_multipart(form)
        kind = {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
        return self._exchange(self.request("/import", kind, body), status)

    def request(self, path: str, headers: Mapping[str, str] = {}, body: bytes = b"") -> bytes:
        headers = {
            "Host": self._host,
            "Accept-Encoding": "gzip, deflate",
            "Accept-Language": "en-GB,en;q=0.9",
            "Cookie": "; ".join(map("=".join, self._cookies.items())),
            "Content-Length": str(len(body)),
            **headers,
        }
        lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", *map(": ".join, headers.items())]
        return "\r\n".join(lines).encode() + _END_OF_HEAD + body

    def _exchange(self, request: bytes, *statuses: int) -> Answer:
        start, received = perf_counter(), bytearray()
        self.connection.sendall(request)
        while _END_OF_HEAD not in received:
            received += self._receive()
        head, _, body = received.partition(_END_OF_HEAD)
        length = re.search(rb"\r\nContent-Length: (\d+)", head)
        require(length, "an answer with a length")
        while len(body) < int(length[1]):
            body += self._receive()
        seconds = perf_counter() - start
        answer = Answer(head.decode(), bytes(body), seconds)
        require(int(head[9:12]) in statuses, f"{statuses[0]}, not {answer.head[9:12]}")
        self._cookies.update(re.findall(r"\r\nSet-Cookie: ([^=]+)=([^;\r]*)", answer.head))
        self.slowest = max(self.slowest, seconds)
        return answer

    def _receive(self) -> bytes:
        chunk = self.connection.recv(65536)
        require(chunk, "the connection to stay open")
        return chunk


class Scorer:
    """Plays the same rubber again and again at a table, with the taps that its script sends."""

    def __init__(self, phone: Phone, link: str) -> None:
        self._phone, self._link = phone, link
        self._token = re.findall(r'name="csrf_token" value="([^"]+)"', phone.get(link).text)[0]
        self._state = json.loads(phone.get(link, AS_THE_SCRIPT).text)

    def deal(self) -> float:
        """Record a deal that had no honours, and return the time of the tap on its tricks."""
        if len(self._state["lines"]) == DEALS_PER_RUBBER:
            self._tap({"next": "same", "saw-won": True})
        tricks = [deal.ns_tricks for deal in rubber_of_ten(0)[: len(self._state["lines"]) + 1]]
        seconds = self._tap({"tricks": tricks[-1]})
        require([line["tricks"] for line in self._state["lines"]] == tricks, f"tricks {tricks}")
        self._tap({"honours": "none", "had": "", "named": 1})
        return seconds

    def _tap(self, fields: Mapping[str, object]) -> float:
        before = self._state
        seen = before["lines"][-1]["id"] if before["lines"] else ""
        sender = {"rubber": before["rubber"], "seen": seen, "write": uuid4().hex[:16], "waited": 2}
        form = {**fields, **sender, "csrf_token": self._token}
        answer = self._phone.post(self._link, form, 200, AS_THE_SCRIPT)
        self._state = json.loads(answer.text)
        is_new = self._state["revision"] != before["revision"]
        require(is_new and not self._state["problem"], f"the tap {fields} to be stored")
        return answer.seconds
