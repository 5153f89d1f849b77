"""The server's loop, with a small app in place of Scorepad."""

import socket
import sys
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from scorepad.cli import loop
from scorepad.cli.listening import prepare_waitress

LARGE = 5_000_000


@pytest.fixture
def may_go_on():
    return threading.Event()


@pytest.fixture
def port(may_go_on, monkeypatch):
    # A connection that the loop loses sight of then hangs, instead of being a second late.
    monkeypatch.setattr(loop, "_SECONDS_BETWEEN_FULL_LOOKS", 3600)

    def app(environ, start_response):
        path = environ["PATH_INFO"]
        if path == "/instant/stop":
            sys.exit()
        if path == "/held":
            may_go_on.wait()
        body = b"x" * LARGE if path == "/large" else f"<{path}>".encode()
        start_response("200 OK", [("Content-Length", str(len(body)))])
        return [body]

    with socket.create_server(("127.0.0.1", 0)) as listening:
        served = loop.Loop(app, listening, lambda path: path.startswith("/instant"))
        thread = threading.Thread(target=served.run, daemon=True)
        thread.start()
        yield listening.getsockname()[1]
        may_go_on.set()
        with closing(asking(listening.getsockname()[1], "/instant/stop")):
            thread.join()


def asking(port, path):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("GET", path)
    return connection


def test_an_instant_answer_needs_no_free_thread(port, may_go_on):
    with ExitStack() as stack:
        threads = range(prepare_waitress()["threads"] + 2)
        held = [stack.enter_context(closing(asking(port, "/held"))) for _ in threads]
        check = stack.enter_context(closing(asking(port, "/instant")))
        assert check.getresponse().read() == b"</instant>"
        may_go_on.set()
        assert {each.getresponse().read() for each in held} == {b"</held>"}


def test_a_connection_is_heard_again_after_every_kind_of_answer(port):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        for path in ("/instant", "/page", "/large", "/instant", "/large", "/page") * 5:
            connection.request("GET", path)
            assert len(connection.getresponse().read()) == (
                LARGE if path == "/large" else len(path) + 2
            )


def test_a_new_connection_may_take_the_number_of_a_closed_one(port):
    for number in range(200):
        asking(port, ("/large", "/instant", "/page")[number % 3]).close()
        with closing(asking(port, f"/{number}")) as connection:
            assert connection.getresponse().read() == f"</{number}>".encode()


@pytest.mark.parametrize("last", ["/instant", "/page"])
def test_requests_sent_together_are_answered_in_order_and_the_last_may_close(port, last):
    paths = ["/instant/1", "/2", "/instant/3", "/instant/4", "/5", last]
    requests = "\r\n".join(f"GET {path} HTTP/1.1\r\nHost: x\r\n" for path in paths)
    with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
        connection.sendall(f"{requests}Connection: close\r\n\r\n".encode())
        answers = connection.makefile().read()
    assert [each.partition(">")[0] for each in answers.split("<")[1:]] == paths


def test_a_request_that_is_not_http_is_refused(port):
    with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
        connection.sendall(b"nonsense\r\n\r\n")
        assert " 400 " in connection.makefile().readline()
