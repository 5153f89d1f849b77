"""The second of two clicks on the host's page gets the answer to the first."""

import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.laptop import HostsPages, daily_backup, deals, delete_pad, start_pad
from tests.support.phone import Page


@pytest.fixture
def host(prepared):
    with closing(HostsPages(prepared)) as host:
        yield host


@pytest.fixture
def scoring(host, location):
    """A pad with no deals, which is in a backup."""
    link = start_pad(host.phone())
    daily_backup(location)
    return link


def test_put_these_back_too_says_what_was_put_back_and_how_to_undo_it(host, location, scoring):
    phone = host.phone()
    phone.open(scoring).press("tricks=9")
    question = host.page().follow("Daily backup").press("Put back the backup")
    with ThreadPoolExecutor() as pool:
        pages = list(pool.map(question.press, ["Put these back too"] * 2))
    pages.append(question.press("Put these back too"))
    for page in pages:
        assert "1 pad has been put back. Thursday whist" in page.words("[role=status]")
        assert "To undo this" in page.words("[role=status]")
    assert (deals(phone, scoring), len(list(location.parent.glob("before-restore-*")))) == (0, 1)
    pages[-1].follow("Undo this").press("Put back the backup")
    assert deals(phone, scoring) == 1


@pytest.mark.parametrize("other_pad_is_newer", [False, True])
def test_so_do_the_other_buttons_that_put_back(host, location, other_pad_is_newer):
    phone = host.phone()
    deleted, other = start_pad(phone), start_pad(phone, "Friday club")
    daily_backup(location)
    delete_pad(phone, deleted)
    question, label = host.page().follow("Daily backup"), "Put back the backup"
    if other_pad_is_newer:
        phone.open(other).press("tricks=9")
        question, label = question.press(label), "Leave these as they are"
    for _click in range(2):
        assert "1 pad has been put back." in question.press(label).text


def test_the_same_backup_can_be_put_back_again_from_a_new_page(host, scoring):
    for _time in range(2):
        delete_pad(host.phone(), scoring)
        host.page().follow("Daily backup").press("Put back the backup")
        assert host.phone().open(scoring).status == 200


def test_a_file_is_brought_in_once_and_another_file_is_not_taken_for_it(host, location, scoring):
    page = host.page()
    fields = {each["name"]: each["value"] for each in page.html.select("form [type=hidden]")}

    def bring_in(content):
        sent = fields | {"file": (io.BytesIO(content), "whist.sqlite3")}
        answer = page.client.post(f"{host.address}/backups", data=sent, follow_redirects=True)
        return Page(page.client, answer)

    first = page.client.get(f"{host.address}/backup.sqlite3").data
    assert bring_in(first).path == bring_in(first).path
    assert len(list(location.parent.glob("backups/brought-in-*"))) == 1
    start_pad(host.phone(), "Friday club")
    assert "Friday club" in bring_in(page.client.get(f"{host.address}/backup.sqlite3").data).text
