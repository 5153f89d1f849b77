import socket
from http.client import HTTPConnection, IncompleteRead
from threading import Thread

import pytest
from waitress import create_server

from scorepad.cli import slow_readers
from scorepad.cli.listening import prepare_waitress

MEGABYTE = b"x" * 2**20


def so_many_megabytes(environ, start_response):
    start_response("200 OK", [])
    yield from [MEGABYTE] * int(environ["QUERY_STRING"])


@pytest.fixture
def ask():
    """Begins a download from a server with one thread, which so makes them one after another."""
    settings = prepare_waitress() | {"threads": 1, "asyncore_loop_timeout": 0.05}
    channels, phones = {}, []
    server = create_server(so_many_megabytes, channels, host="127.0.0.1", port=0, **settings)
    server.channel_class = slow_readers.Connection
    (loop := Thread(target=server.run)).start()

    def begin(megabytes):
        phones.append(phone := HTTPConnection("127.0.0.1", server.effective_port, timeout=120))
        phone.request("GET", f"/?{megabytes}")
        phone.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 256 * 1024)
        phones.append(answer := phone.getresponse())
        return answer

    yield begin
    for phone in phones:
        phone.close()
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(lambda: server.asyncore.close_all(channels))
    loop.join()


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
