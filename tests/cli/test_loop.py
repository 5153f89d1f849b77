"""The server's loop, with a small app in place of Scorepad."""

import socket
import sys
import threading
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from scorepad.cli import loop
from scorepad.cli.listening import prepare_waitress
from scorepad.cli.slow_readers import Connection

LARGE = 5_000_000


@pytest.fixture
def may_go_on():
    return threading.Event()


@pytest.fixture
def served(may_go_on, monkeypatch):
    # A connection that the loop loses sight of then hangs, instead of being a second late.
    monkeypatch.setattr(loop, "_SECONDS_BETWEEN_FULL_LOOKS", 3600)

    def app(environ, start_response):
        path = environ["PATH_INFO"]
        if path == "/instant/stop":
            sys.exit()
        if path == "/held":
            may_go_on.wait()
        if path == "/until-gone":
            while not environ["waitress.client_disconnected"]():
                time.sleep(0.01)
            may_go_on.set()
        body = b"x" * LARGE if path == "/large" else f"<{path}>".encode()
        start_response("200 OK", [("Content-Length", str(len(body)))])
        return [body]

    with socket.create_server(("127.0.0.1", 0)) as listening:
        served = loop.Loop(app, listening, lambda path: path.startswith("/instant"))
        thread = threading.Thread(target=served.run, daemon=True)
        thread.start()
        yield served
        may_go_on.set()
        with closing(asking(listening.getsockname()[1], "/instant/stop")):
            thread.join()


@pytest.fixture
def port(served):
    return served._server.socket.getsockname()[1]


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


@pytest.mark.parametrize("path", ["/instant", "/held"])
def test_a_program_that_ends_its_sending_still_gets_its_answer(port, may_go_on, path):
    with closing(asking(port, path)) as connection:
        connection.sock.shutdown(socket.SHUT_WR)
        for _ in range(3):  # By then the loop has had its chance to see that end.
            with closing(asking(port, "/instant")) as other:
                other.getresponse().read()
        may_go_on.set()
        assert connection.getresponse().read() == f"<{path}>".encode()


def test_work_that_asks_is_told_when_its_reader_has_gone(port, may_go_on):
    asking(port, "/until-gone").close()
    assert may_go_on.wait(30)


def test_a_request_that_is_not_http_is_refused(port):
    with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
        connection.sendall(b"nonsense\r\n\r\n")
        assert " 400 " in connection.makefile().readline()


def test_the_loop_never_waits_for_room_to_wake_itself(served, port, monkeypatch):
    """Waitress asks for it after every answer, and enough of those would fill its pipe."""
    trigger, wakers = served._server.trigger, []
    wake = trigger.pull_trigger
    monkeypatch.setattr(
        trigger, "pull_trigger", lambda: (wakers.append(threading.current_thread().name), wake())
    )
    request = "GET /instant HTTP/1.1\r\nHost: x\r\n"
    with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
        connection.sendall(("\r\n".join([request] * 200) + "Connection: close\r\n\r\n").encode())
        assert connection.makefile().read().count("</instant>") == 200
    assert wakers == []


def test_a_reader_that_never_wakes_is_closed_in_the_end(served, port):
    server = served._server
    with closing(asking(port, "/large")) as asleep:
        asleep.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        with closing(asleep.getresponse()):
            [connection] = server.active_channels.values()
            give_up = time.monotonic() + 30
            while connection.socket and time.monotonic() < give_up:
                server.maintenance(time.time() + 2 * server.adj.channel_timeout)
                server.pull_trigger()
                time.sleep(0.01)
            assert connection.socket is None


def test_an_instant_answer_that_cannot_be_kept_ends_only_its_own_connection(port, monkeypatch):
    def disk_is_full(_connection, _data):
        raise OSError

    with monkeypatch.context() as patch:
        patch.setattr(Connection, "write_soon", disk_is_full)
        with closing(asking(port, "/instant")) as failing, pytest.raises(ConnectionError):
            failing.getresponse()
    with closing(asking(port, "/instant")) as connection:
        assert connection.getresponse().read() == b"</instant>"


def test_a_new_connection_outlives_news_of_the_one_that_had_its_number(port, monkeypatch):
    """A process that is being started holds a copy of every socket, also of one just closed."""
    copies, close, is_closed = [], Connection.handle_close, threading.Event()

    def close_but_for_a_copy(connection):
        copies.append(connection.socket.dup())
        close(connection)
        is_closed.set()

    monkeypatch.setattr(Connection, "handle_close", close_but_for_a_copy)
    with ExitStack() as stack:
        second, third = (stack.enter_context(socket.socket()) for _ in range(2))
        first = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
        first.shutdown(socket.SHUT_WR)
        assert is_closed.wait(60)
        stack.enter_context(copies[0])
        monkeypatch.setattr(Connection, "handle_close", close)
        for each in (second, third):
            each.connect(("127.0.0.1", port))
        for each in (third, second):
            each.sendall(b"GET /page HTTP/1.0\r\n\r\n")
            assert stack.enter_context(each.makefile("rb")).read().endswith(b"</page>")
