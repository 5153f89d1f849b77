"""A table's own link, with JavaScript off."""

import pytest

from scorepad.drives.logic.records import Scoring
from tests.support.drives import StoredDrive
from tests.support.postgres import DATABASES


@pytest.fixture(params=DATABASES)
def location(location):
    return location


@pytest.fixture
def drive(club):
    return StoredDrive(club, 20)


def test_one_tap_enters_a_hand_and_says_who_goes_where(phone, drive):
    page = phone.open(drive.table(1))
    assert sorted(map(int, page.values("button[name=tricks]"))) == list(range(14))
    page = page.press("tricks=8")
    assert page.words(".moves") == "Anna goes to table 2. Calle goes to table 5. Bo and David stay."
    assert page.words(".keys .ns p") == "David & partner"
    drive.play(1, None, 8, None, None, 8)
    assert phone.open(drive.table(1)).words(".keys .ns p") == "David & Anna 2"
    assert "Hand 1 of 4" in page.press("Undo").words(".next")


def test_two_phones_at_one_table_store_one_result(phone, other_phone, drive):
    one, other = (each.open(drive.table(1)) for each in (phone, other_phone))
    one.press("tricks=8")
    refused = other.press("tricks=9")
    assert (refused.status, "already entered, with another" in refused.text) == (409, True)
    asked = other.press("tricks=8").press("tricks=8")
    assert "Hand 2 of 4" in asked.press("No, it is the same").words(".next")
    assert drive.state.furthest() == 1


def test_the_second_phone_can_say_that_it_is_a_new_hand(phone, other_phone, drive):
    phone.open(drive.table(1)).press("tricks=8")
    other_phone.open(drive.table(1)).press("tricks=8").press("Yes, enter it as hand 2")
    assert drive.state.furthest() == 2


def test_an_old_undo_does_not_take_back_a_result_entered_since(phone, other_phone, drive):
    old = phone.open(drive.table(1)).press("tricks=8")
    other_phone.open(drive.table(1)).press("Undo").press("tricks=8")
    assert old.press("Undo").status == 409
    assert drive.state.sitting(1, 1).outcome


def test_a_tap_wakes_only_its_own_table_and_the_two_beside_it(phone, drive):
    def revisions():
        return [phone.client.get(f"{drive.table(n)}/revision").text for n in range(1, 6)]

    before = revisions()
    page = phone.open(drive.table(1)).press("tricks=8")
    assert [was != now for was, now in zip(before, revisions(), strict=True)] == [1, 1, 0, 0, 1]
    assert page.html.select_one("[data-revision]")["data-revision"] == revisions()[0]


def test_a_replaced_link_is_dead_and_the_new_one_goes_on(phone, drive):
    old = drive.table(1)
    page = phone.open(old).press("tricks=8")
    phone.open(f"{drive.scoring}/tables/1").press("Replace the table’s link")
    assert {page.press("tricks=9").status, phone.open(f"{old}/revision").status} == {404}
    assert "Hand 2 of 4" in phone.open(drive.table(1)).words(".next")


def test_a_table_shows_the_cards_of_its_own_players_only(phone, drive):
    page = phone.open(drive.table(1)).press("tricks=8")
    assert page.follow("Anna").words(".own-card tbody") == "1 Table 1, with Calle 8 8"
    assert phone.open(f"{drive.table(1)}/cards/11").status == 404


def test_a_table_can_skip_a_hand_that_is_on_paper(phone, drive):
    phone.open(drive.table(1)).follow("Go to the next hand").press("tricks=8")
    assert [bool(drive.state.sitting(hand, 1).outcome) for hand in (1, 2)] == [False, True]


def test_after_its_last_hand_a_table_has_no_keys(phone, drive):
    page = phone.open(drive.play_through().table(1))
    assert (page.values("[name=tricks]"), "played its last hand" in page.text) == ([], True)


def test_a_drive_on_cards_takes_no_taps(phone, club):
    page = phone.open(StoredDrive(club, scoring=Scoring.CARDS).table(1))
    assert (page.values("[name=tricks]"), "scored on cards" in page.text) == ([], True)


@pytest.mark.parametrize("fields", [{"hand": "5"}, {"hand": "0"}, {"hand": "x"}, {"tricks": "14"}])
def test_a_tap_that_no_page_would_send_stores_nothing(phone, drive, fields):
    assert phone.open(drive.table(1)).press("tricks=8", **fields).status in (400, 404)
    assert drive.state.furthest() == 0
