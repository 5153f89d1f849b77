import socket
import tracemalloc
from http.client import HTTPConnection, IncompleteRead
from threading import Semaphore, Thread

import pytest
from waitress import create_server

from scorepad.cli import slow_readers
from scorepad.cli.listening import prepare_waitress

MEGABYTE = b"x" * 2**20


def so_many_megabytes(environ, start_response):
    start_response("200 OK", [])
    yield from [MEGABYTE] * int(environ["QUERY_STRING"])


@pytest.fixture
def server():
    """It has one thread, and so makes its answers one after another."""
    settings = prepare_waitress() | {"threads": 1, "asyncore_loop_timeout": 0.05}
    channels = {}
    server = create_server(so_many_megabytes, channels, host="127.0.0.1", port=0, **settings)
    server.channel_class = slow_readers.Connection
    (loop := Thread(target=server.run)).start()
    yield server
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(lambda: server.asyncore.close_all(channels))
    loop.join()


@pytest.fixture
def ask(server):
    """Begins a download."""
    phones = []

    def begin(megabytes):
        phones.append(phone := HTTPConnection("127.0.0.1", server.effective_port, timeout=120))
        phone.request("GET", f"/?{megabytes}")
        phone.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 256 * 1024)
        phones.append(answer := phone.getresponse())
        return answer

    yield begin
    for phone in phones:
        phone.close()


def test_a_reader_that_stops_holds_no_thread_and_can_read_on_later(ask):
    asleep = ask(24)
    assert ask(1).read() == MEGABYTE
    assert asleep.read() == 24 * MEGABYTE


def test_when_too_much_is_unread_the_reader_that_is_silent_longest_is_cut_off(ask, monkeypatch):
    monkeypatch.setattr(slow_readers, "MOST_UNREAD", 30 * len(MEGABYTE))
    first, second = ask(24), ask(24)
    assert ask(1).read() == MEGABYTE
    assert second.read() == 24 * MEGABYTE
    with pytest.raises((IncompleteRead, ConnectionError)):
        first.read()


def test_what_a_reader_has_taken_is_not_kept_in_memory(server, ask):
    piece, pieces, taken = b"x" * 32_000, 60, Semaphore(0)

    def in_step_with_the_reader(environ, start_response):
        start_response("200 OK", [])
        for _ in range(pieces):
            yield piece
            taken.acquire(timeout=120)

    server.application = in_step_with_the_reader
    answer = ask(0)
    tracemalloc.start()
    try:
        for _ in range(pieces):
            assert answer.read(len(piece)) == piece
            taken.release()
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < pieces * len(piece) / 3
