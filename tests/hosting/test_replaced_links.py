"""A replaced link stays dead, whatever is restored afterwards."""

import pytest

from tests.support.laptop import (
    command,
    delete_pad,
    listed_links,
    replace_link,
    start_drive,
    start_pad,
    table_link,
    viewing_link,
)
from tests.support.postgres import DATABASES

CANNOT_KNOW = "cannot know whether one was replaced"


@pytest.fixture
def scoring(phone):
    return start_pad(phone)


@pytest.fixture
def back_up(location, tmp_path):
    def back_up(name="earlier"):
        command(location, "backup", tmp_path / name)
        return tmp_path / name

    return back_up


def statuses(phone, *links):
    return [phone.open(link).status for link in links]


def test_the_viewing_and_table_links_end_with_the_scoring_link(phone, other_phone, scoring):
    drive, other_pad = start_drive(phone, scoring), start_pad(phone)
    others_table = table_link(phone, other_pad, start_drive(phone, other_pad))
    old = [viewing_link(phone, scoring), *(table_link(phone, scoring, drive, n) for n in (1, 2))]
    left_open = other_phone.open(old[1])
    new = replace_link(phone, scoring)
    assert statuses(other_phone, scoring, *old) == [404] * 4
    assert left_open.press("tricks=8").status == 404
    assert statuses(other_phone, viewing_link(phone, new), others_table) == [200, 200]
    assert "Hand 1 of" in other_phone.open(table_link(phone, new, drive)).text


def test_the_box_keeps_the_printed_links(phone, scoring):
    drive = start_drive(phone, scoring)
    printed = viewing_link(phone, scoring), table_link(phone, scoring, drive)
    question = phone.open(f"{scoring}/share/scoring")
    [ticked] = question.values("[type=checkbox][name=keep_printed]")
    page = question.press("Replace the scoring link", keep_printed=ticked)
    assert "The printed codes still work" in page.text
    assert statuses(phone, scoring, *printed) == [404, 200, 200]


@pytest.mark.parametrize("location", DATABASES, indirect=True)
def test_a_restore_keeps_the_links_that_the_pad_has_now(phone, location, scoring, back_up):
    drive = start_drive(phone, scoring)
    old = scoring, viewing_link(phone, scoring), table_link(phone, scoring, drive)
    backup = back_up()
    new = replace_link(phone, scoring)
    now = new, viewing_link(phone, new), table_link(phone, new, drive)
    phone.open(now[2]).press("tricks=8")
    said = command(location, "restore", backup, "--overwrite-newer")
    assert statuses(phone, *old, *now) == [404] * 3 + [200] * 3
    assert "Hand 1 of" in phone.open(now[2]).text
    assert "link" not in said.replace(str(backup.parent), "")
    assert "Already as in the backup: 1 pad" in command(location, "restore", backup)


def test_new_links_alone_do_not_make_a_pad_newer(phone, location, scoring, back_up):
    drive, backup = start_drive(phone, scoring), back_up()
    phone.open(f"{scoring}{drive}/tables/1").press("Replace the table")
    phone.open(f"{scoring}/share/viewing").press("Replace the viewing link")
    new = replace_link(phone, scoring)
    assert "Already as in the backup: 1 pad" in command(location, "restore", backup)
    assert statuses(phone, scoring, new) == [404, 200]


def test_no_row_of_restores_brings_a_replaced_link_back(phone, location, scoring, back_up):
    first = back_up("first")
    second_link = replace_link(phone, scoring)
    phone.open(second_link).press("tricks=9")
    second = back_up("second")
    command(location, "restore", first, "--overwrite-newer")
    third_link = replace_link(phone, second_link)
    for backup in (first, second, first):
        command(location, "restore", backup, "--overwrite-newer")
        assert statuses(phone, scoring, second_link, third_link) == [404, 404, 200]


@pytest.mark.parametrize("is_replaced", [True, False])
def test_a_table_that_only_the_backup_has_keeps_its_link_unless_it_was_replaced(
    phone, location, scoring, back_up, is_replaced
):
    without_drive = back_up("without")
    drive = start_drive(phone, scoring)
    printed, with_drive = table_link(phone, scoring, drive), back_up("with")
    if is_replaced:
        phone.open(f"{scoring}{drive}/tables/1").press("Replace the table")
    command(location, "restore", without_drive, "--overwrite-newer")
    said = command(location, "restore", with_drive)
    assert phone.open(printed).status == (404 if is_replaced else 200)
    assert ("print the tables' codes again" in said) == is_replaced
    assert phone.open(table_link(phone, scoring, drive)).status == 200


def test_a_link_that_was_replaced_on_another_laptop_ends_here_too(
    phone, location, scoring, back_up, tmp_path
):
    other = tmp_path / "other" / "scorepad.sqlite3"
    command(other, "restore", back_up("first"))
    new = replace_link(phone, scoring)
    assert "Some links have changed" in command(other, "restore", back_up("second"))
    assert listed_links(other) == [new, viewing_link(phone, new)]


def test_links_that_were_replaced_on_both_laptops_all_end(
    phone, location, scoring, back_up, tmp_path
):
    other = tmp_path / "other" / "scorepad.sqlite3"
    command(other, "restore", back_up("first"), "--new-links")
    theirs = listed_links(other)
    command(other, "backup", tmp_path / "theirs")
    phone.open(f"{scoring}/share/viewing").press("Replace the viewing link")
    assert "Some links have changed" in command(location, "restore", tmp_path / "theirs")
    assert statuses(phone, scoring, *theirs, *listed_links(location)) == [404, 404, 404, 200, 200]


def test_a_restore_that_cannot_know_says_so_and_offers_new_links(scoring, back_up, tmp_path):
    other, backup = tmp_path / "other" / "scorepad.sqlite3", back_up()
    said = command(other, "restore", backup)
    assert (CANNOT_KNOW in said, "--new-links" in said) == (True, True)
    old = listed_links(other)
    assert scoring in old
    assert "Made new links for 1 pad" in command(other, "restore", backup, "--new-links")
    assert len({*old, *listed_links(other)}) == 4


def test_new_links_are_only_for_the_pads_in_the_backup(phone, location, scoring, back_up):
    backup, outside_backup = back_up(), start_pad(phone, "Friday club")
    command(location, "restore", backup, "--new-links")
    assert statuses(phone, scoring, outside_backup) == [404, 200]


@pytest.mark.parametrize("location", DATABASES, indirect=True)
def test_a_deleted_pad_comes_back_with_no_link_that_was_replaced(phone, location, scoring, back_up):
    backup = back_up()
    phone.open(scoring).press("tricks=9")
    delete_pad(phone, scoring)
    assert CANNOT_KNOW not in command(location, "restore", backup)
    delete_pad(phone, replace_link(phone, scoring))
    for _again in range(2):
        assert "Some links have changed" in command(location, "restore", backup)
        new, _viewing = listed_links(location)
        assert statuses(phone, scoring, new) == [404, 200]
        delete_pad(phone, new)
