"""Who is here tonight affects only rubbers to come. Who sat in a played one is a correction."""

import pytest

from tests.support.by_hand import start, taps, with_guests

pytestmark = pytest.mark.usefixtures("clock")
ANN, BOB, CY, DAN, EVE, FAY = "123456"
ANNS_WIN = "Tonight Ann +8 · Cy +8 · Bob −8 · Dan −8"


@pytest.fixture
def link(phone):
    return start(phone)


@pytest.fixture
def won(phone, link):
    """Ann & Cy have won a rubber, and Eve waits."""
    return taps(with_guests(phone.open(link), "Eve"), "13 13")


def without_ann(page, *more):
    return page.follow("Players and seats").press("Save", present=[BOB, CY, DAN, EVE, *more])


def ticked(page):
    return page.follow("Players and seats").values("[name=present][checked]")


def test_a_winner_who_goes_home_keeps_her_points(won):
    page = without_ann(won)
    assert page.words(".tonight") == ANNS_WIN
    assert page.follow("Players and seats").press("Save").words(".tonight") == ANNS_WIN
    assert ticked(page) == [BOB, CY, DAN, EVE]


@pytest.mark.parametrize("gone", [ANN, BOB, CY, DAN])
def test_the_next_rubber_gives_her_seat_to_one_who_waits(won, gone):
    here = [each for each in (ANN, BOB, CY, DAN, EVE) if each != gone]
    page = won.follow("Players and seats").press("Save", present=here)
    assert (
        sorted(
            page.follow("Other partners").values(
                "[name=north], [name=east], [name=south], [name=west]"
            )
        )
        == here
    )
    page = page.press("next=new")
    assert ticked(page) == here
    assert "Sitting out:" not in taps(page, "13 13").text


def test_with_two_waiting_one_more_goes_out_and_waits(won):
    page = without_ann(with_guests(won, "Fay"), FAY)
    assert "Sitting out: Ann, " in page.text
    assert ticked(page.press("next=new")) == [BOB, CY, DAN, EVE, FAY]


def test_she_keeps_her_seat_in_mid_rubber_but_not_in_the_next(phone, link):
    page = without_ann(taps(with_guests(phone.open(link), "Eve"), "13"))
    assert page.words(".ns b") == "Ann & Cy"
    form = phone.open(f"{link}/rubbers/1/seats").follow("Leave this rubber unfinished")
    assert form.words("h1") == "Who partners Eve?"
    assert form.press("Start the rubber").words(".ns b") == "Eve & Cy"


def test_the_same_partners_can_still_play_on(won):
    page = without_ann(won).press("next=same")
    assert (page.words(".ns b"), ticked(page)) == ("Ann & Cy", [ANN, BOB, CY, DAN, EVE])


def test_she_is_here_again_when_ticked_or_after_undo(won):
    everyone, page = [ANN, BOB, CY, DAN, EVE], without_ann(won)
    assert ticked(page.press("Undo")) == everyone
    page = without_ann(page).follow("Players and seats").press("Save", present=everyone)
    assert ticked(page) == everyone


def test_she_is_here_again_on_a_new_evening(clock, phone, link):
    without_ann(taps(with_guests(phone.open(link), "Eve"), "13"))
    clock.advance(days=7)
    page = phone.open(link)
    assert ANN in ticked(page)
    assert ANN in ticked(page.press("Play on"))


def test_changing_who_sat_shows_whose_points_move_before_it_is_stored(phone, link, won):
    preview = won.follow("Players and seats").press("Save", north=EVE, **{"name-2": "Rob"})
    assert "Ann & Cy win the rubber" in preview.text
    assert "Eve & Cy win the rubber" in preview.text
    assert preview.words("tbody") == "Ann +8 0 Eve 0 +8"
    assert phone.open(link).words(".tonight") == ANNS_WIN
    assert preview.press("Go back and change").values("#north [selected]") == [EVE]
    for _ in range(2):
        page = preview.press("Confirm")
        assert page.words(".tonight") == "Tonight Cy +8 · Eve +8 · Rob −8 · Dan −8"
    assert page.press("Undo").words(".tonight") == ANNS_WIN


def test_an_earlier_rubbers_seats_have_the_preview_too(phone, link, won):
    won.press("next=same")
    preview = phone.open(f"{link}/rubbers/1/seats").press("Save", north=BOB, east=ANN)
    assert preview.words("tbody") == "Ann +8 −8 Bob −8 +8"
    assert "Bob & Cy" in preview.press("Confirm").text


def test_a_preview_that_is_out_of_date_is_shown_afresh(clock, phone, other_phone, link):
    page = taps(with_guests(phone.open(link), "Eve"), "13")
    preview = page.follow("Players and seats").press("Save", north=EVE)
    clock.advance(minutes=5)
    taps(other_phone.open(link), "13")
    again = preview.press("Confirm")
    assert (again.status, again.words("tbody")) == (409, "Ann +8 0 Eve 0 +8")
    assert phone.open(link).words(".tonight") == ANNS_WIN
    assert "Eve & Cy win" in again.press("Confirm").words(".won")


def test_a_form_opened_before_the_first_deal_does_not_move_it_unseen(phone, other_phone, link):
    form = phone.open(link).follow("Players and seats")
    taps(other_phone.open(link), "13")
    assert "Bob & Cy against Ann & Dan: 5–0" in form.press("Save", north=BOB, east=ANN).text
    assert phone.open(link).words(".ns b") == "Ann & Cy"
