"""A page that was open before a restore cannot act on what is added after it."""

import re

import pytest

from tests.support.files import CLEAN, upload
from tests.support.laptop import command, deals, delete_pad, start_drive, start_pad
from tests.support.phone import Page
from tests.support.postgres import DATABASES

FOUR = {"winner_1": "Anna", "winner_2": "Bo", "loser_1": "Calle", "loser_2": "David"}


@pytest.fixture
def scoring(phone):
    link = start_pad(phone)
    phone.open(link).press("tricks=13").press("tricks=13")
    return link


@pytest.fixture(params=["over the pad", "after a deletion"])
def restore(request, phone, location, scoring, tmp_path):
    """Put back a backup from before the test began."""
    command(location, "backup", tmp_path / "earlier")

    def restore():
        if request.param == "after a deletion":
            delete_pad(phone, scoring)
        command(location, "restore", tmp_path / "earlier", "--overwrite-newer")

    return restore


def add_player(phone, scoring, name):
    return phone.open(f"{scoring}/players").press("Add the player", name=name).follow(name).path


def play_a_rubber(phone, scoring):
    phone.open(scoring).press("next=same").press("tricks=8")
    [rubber] = set(phone.open(scoring).values("[name=rubber]"))
    return f"{scoring}/rubbers/{rubber}"


def add_result(phone, scoring):
    form = phone.open(f"{scoring}/results/new")
    form.press("Add the result", evening="2019-03-07", points="7", **FOUR)
    evening = phone.open(f"{scoring}/evenings/2019-03-07")
    return re.search(rf"{scoring}/results/\d+", str(evening.html))[0]


def add_drive(phone, scoring):
    return scoring + start_drive(phone, scoring)


def import_file(phone, path, content=CLEAN, confirm="confirm=new"):
    sent = {"csrf_token": phone.open("/").values("[name=csrf_token]")[0], "file": upload(content)}
    preview = Page(phone.client, phone.client.post(path, data=sent, follow_redirects=True))
    return preview.press(confirm)


def add_import(phone, scoring):
    return import_file(phone, f"{scoring}/files").follow("Take this import back").path


def test_an_old_page_does_not_merge_a_new_player(phone, scoring, restore):
    old_page = phone.open(add_player(phone, scoring, "Ana") + "/merge?into=1")
    restore()
    eli = add_player(phone, scoring, "Eli")
    assert old_page.press("Yes, merge").status == 404
    assert "Eli" in phone.open(eli).words("h1")


@pytest.mark.parametrize("location", DATABASES, indirect=True)
def test_an_old_page_does_not_strike_a_new_rubber(phone, scoring, restore):
    old_page = phone.open(play_a_rubber(phone, scoring))
    restore()
    play_a_rubber(phone, scoring)
    assert old_page.press("Strike out this").status == 404
    assert deals(phone, scoring) == 3


@pytest.mark.parametrize("add", [add_result, add_drive, add_import])
def test_no_address_is_given_twice_through_restores(phone, scoring, restore, add):
    addresses = set()
    for _ in range(2):
        addresses.add(add(phone, scoring))
        restore()
    assert len(addresses | {add(phone, scoring)}) == 3


def test_the_id_of_a_removed_player_is_not_given_again(phone, scoring, restore):
    ana = add_player(phone, scoring, "Ana")
    phone.open(ana).press("Remove Ana")
    restore()
    assert add_player(phone, scoring, "Eli") != ana


def test_no_reader_sees_the_gap_in_the_ids(phone, scoring, restore):
    add_player(phone, scoring, "Ana")
    restore()
    made = [add(phone, scoring) for add in (play_a_rubber, add_result, add_import)]
    assert "Rubber 2" in phone.open(scoring).text
    made += [add_drive(phone, scoring), add_player(phone, scoring, "Eli")]
    lists = [f"{scoring}/{page}" for page in ("history", "sheet", "standings", "imports", "drives")]
    for address in (*made, *lists):
        page = phone.open(address)
        assert (page.status, re.findall(r"\b\d{6,}\b", page.text)) == (200, [])
    exported = phone.client.get(f"{scoring}/pad.json").text
    copy = import_file(phone, "/import", exported, "Start the pad").path[: len(scoring)]
    assert deals(phone, copy) == deals(phone, scoring) > 3
