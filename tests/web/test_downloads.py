"""A file comes whole and with its length, or else with the reason why not."""

import json
import socket
import sys
from contextlib import ExitStack, closing
from datetime import date, timedelta
from http.client import HTTPConnection

import pytest

from tests.support.hosts import hosting
from tests.support.phone import Phone
from tests.support.remote import Remote, Server

FILES = "deals.csv results.csv evenings.csv drives.csv pad.json sheet.pdf season.pdf result.png"


@pytest.mark.parametrize("file", FILES.split())
def test_a_file_comes_with_its_length_and_is_kept_by_no_cache(club, phone, file):
    club.play("13 13")
    with phone.client.get(f"{club.viewing}/{file}", headers={"Accept-Encoding": "gzip"}) as answer:
        assert (answer.status_code, answer.content_length) == (200, len(answer.data))
    assert answer.headers["Cache-Control"] == "no-store"
    assert answer.headers["Content-Disposition"].endswith(file[file.index(".") :])


def with_deals(club, rubbers):
    """The viewing link of another pad, with so many rubbers of ten deals."""
    rows = (
        f"{date(2025, 3, 6) - timedelta(days=n)},{n + 1},Anna,Bo,Calle,David,7\n" * 10
        for n in range(rubbers)
    )
    return club.another_from(
        "date,rubber,north,east,south,west,ns_tricks\n" + "".join(rows)
    ).viewing


def begin_download(stack, port, path):
    """Returns the answer, of which the system has taken only a little."""
    connection = stack.enter_context(closing(HTTPConnection("127.0.0.1", port, timeout=120)))
    connection.sock = socket.socket()
    connection.sock.settimeout(120)
    connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.sock.connect(("127.0.0.1", port))
    connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
    return stack.enter_context(connection.getresponse())


@pytest.mark.slow
@pytest.mark.parametrize(("server", "readers"), [("waitress", 20), ("gunicorn", 1)])
def test_downloads_that_stop_reading_hold_up_nobody_and_can_read_on(
    club, location, tmp_path, server, readers
):
    """Waitress has fewer threads than these. Gunicorn leaves slow readers to its proxy."""
    path = f"{with_deals(club, 200)}/pad.json"
    with hosting(server, tmp_path, workers=2, data=location.parent) as port, ExitStack() as stack:
        asleep = [begin_download(stack, port, path) for _ in range(readers)]
        assert {each.status for each in asleep} == {200}
        assert asleep[0].length and not asleep[0].headers["Content-Encoding"]
        whole = json.load(begin_download(stack, port, path))
        assert len([rubber for rubber in whole["rubbers"] if rubber["changes"]]) == 200
        assert json.load(asleep[0])["rubbers"] == whole["rubbers"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It limits the files of a running server.")
def test_a_full_disk_gives_its_message_for_a_large_file_and_still_sends_a_small_one(club, location):
    import resource

    viewing = with_deals(club, 400)
    with Server(location.parent, "--backup-days", "0") as server:
        phone = Phone(Remote(server))
        phone.open(viewing)
        _, hard = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (40_000, hard))
        for large in ("pad.json", "sheet.pdf?from=&to="):
            page = phone.open(f"{viewing}/{large}")
            assert page.status == 503
            assert "The disk that Scorepad saves to is full." in page.text
        assert phone.client.get(f"{viewing}/sheet.pdf").data.startswith(b"%PDF")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (hard, hard))
        assert phone.client.get(f"{viewing}/pad.json").json["rubbers"]
    assert "Traceback" not in server.log.read_text()
