"""The manual's nginx file, and the order of the containers' steps."""

import socket
import ssl
from contextlib import closing
from http.client import HTTPSConnection, IncompleteRead

import pytest

from tests.support.hosts import ROOT, nginx
from tests.support.server import free_port


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    """nginx's port, and the socket that stands in Scorepad's place behind it."""
    port = free_port()
    with (
        socket.create_server(("127.0.0.1", 0)) as upstream,
        nginx(tmp_path_factory.mktemp("nginx"), port, upstream.getsockname()[1]),
    ):
        yield port, upstream


@pytest.fixture
def browser(proxied):
    trusting = ssl.create_default_context()
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    with closing(HTTPSConnection("127.0.0.1", proxied[0], context=trusting)) as connection:
        yield connection


def test_an_answer_that_is_cut_off_does_not_arrive_as_if_whole(proxied, browser):
    browser.request("GET", "/deals.csv")
    with proxied[1].accept()[0] as scorepad:
        # Only HTTP/1.1 can mark the end of an answer that has no length.
        assert scorepad.recv(4096).startswith(b"GET /deals.csv HTTP/1.1")
        scorepad.sendall(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n4\r\n1,9\n\r\n")
    with pytest.raises((IncompleteRead, ConnectionError)):
        browser.getresponse().read()


def test_a_file_that_nginx_refuses_is_told_what_to_do(browser):
    browser.request("POST", "/import", headers={"Content-Length": str(200 * 1024 * 1024)})
    answer = browser.getresponse()
    assert (answer.status, answer.headers["Content-Type"]) == (413, "text/plain")
    assert b"scorepad restore" in answer.read()


def test_the_code_for_new_pads_is_set_before_the_containers_first_start():
    manual = (ROOT / "docs" / "servers.md").read_text(encoding="utf-8")
    assert manual.index("SCOREPAD_NEW_PAD_CODE=") < manual.index("docker compose up")
