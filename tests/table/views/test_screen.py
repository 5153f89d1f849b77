"""The table screen with JavaScript off."""

import pytest

from scorepad.whist.rules import AMERICAN, LONG, SHORT_NO_HONOURS
from tests.support.phone import Phone, points
from tests.support.play import deals

pytestmark = pytest.mark.usefixtures("clock")


def test_one_tap_records_a_deal_and_a_second_its_honours(phone, scoring):
    page = phone.open(scoring)
    values = [int(button["value"]) for button in page.html.select("button[name=tricks]")]
    assert sorted(values) == list(range(14))
    assert page.button("tricks=4").get_text() == "9"
    page = page.press("tricks=0")
    assert "Game 1 to Bo & David a treble, 3" in page.text
    page = page.press("tricks=8").press("honours=ew3")
    assert points(page) == [2, 2]
    assert "Anna & Calle took 8 tricks: 2 points." in page.text
    assert "Bo & David held 3 honours: 2 points." in page.text
    assert "Calle deals" in page.words(".dealing")
    assert "David shuffles, Bo cuts, Calle deals and David leads." in page.follow("More").text


def test_a_side_at_four_is_told_so_and_why_its_honours_did_not_count(phone, scoring):
    page = phone.open(scoring).press("tricks=10")
    assert "At 4" not in page.text
    page = page.press("No honours")
    assert "At 4: no honours" in page.words(".pairs .ns")
    page = page.press("tricks=6")
    assert "At 4: no honours" in page.words(".pairs .ns")
    page = page.press("honours=ns4")
    assert points(page) == [4, 1]
    assert "4 honours do not count: Anna & Calle began at 4." in page.text


def test_a_double_tap_records_once_and_leaves_honours_on(phone, scoring):
    page = phone.open(scoring)
    page.press("tricks=7")
    page = page.press("tricks=7")
    page.press("honours=ns3")
    assert points(page.press("honours=ns3").press("honours=ns3")) == [3, 0]


@pytest.mark.parametrize(
    ("answer", "score"), [("same", [1, 0]), ("another", [3, 0]), ("instead", [2, 0])]
)
def test_back_and_a_different_tap_is_asked_about(phone, scoring, answer, score):
    page = phone.open(scoring)
    page.press("tricks=7")
    question = page.press("tricks=8")
    assert "Deal 1: Anna & Calle took 7 tricks. You entered Anna & Calle took 8" in question.text
    question.press(f"answer={answer}")
    assert points(question.press(f"answer={answer}")) == score


def as_an_old_page(page):
    """A page from before the screen asked for honours does not say which deal it means."""
    page.html.select_one("#tap [name=named]").decompose()
    return page


@pytest.mark.parametrize(
    ("answer", "expected"), [("last", "7+ew3 6"), ("next", "7 6+ew3"), ("same", "7 6")]
)
def test_honours_on_an_old_deal(clock, club, phone, scoring, answer, expected):
    phone.open(scoring).press("tricks=7")
    clock.advance(minutes=6)
    page = as_an_old_page(phone.open(scoring))
    page.press("honours=ew3").press(f"answer={answer}").press("tricks=6")
    assert club.standing() == deals(expected)


def test_the_trump_shows_beside_the_dealer_until_the_deal_is_recorded(phone, scoring):
    page = phone.open(scoring).press("trump=hearts")
    assert "Anna deals · Hearts" in page.words(".dealing")
    page = page.press("tricks=7").press("No honours")
    assert "Hearts" not in page.words(".dealing")
    assert "Anna ♥" in page.words(".ledger")


def test_a_won_rubber_shows_its_games_and_its_value(club, phone, scoring):
    club.play_rubber("3 11 6 0 11")
    page = phone.open(scoring)
    assert page.words(".won") == "Anna & Calle win, 2–1 in games: +3"
    assert "Games 1 + 3 − 3, and 2 for the rubber" in page.words(".ledger")


def test_after_six_idle_hours_the_screen_asks(clock, phone, scoring):
    phone.open(scoring).press("tricks=8").press("No honours")
    clock.advance(hours=6, minutes=1)
    page = phone.open(scoring)
    assert page.values("main [name=next]") == ["new", "same", "on"]
    assert page.values("[name=tricks]") == []
    assert points(page.press("Play on").press("tricks=7")) == [3, 0]


@pytest.mark.parametrize("tricks", ["14", "-1", "nine", "", "9" * 5000])
def test_impossible_tricks_get_a_message_and_store_nothing(club, phone, scoring, tricks):
    page = phone.open(scoring).press("tricks=7", tricks=tricks)
    assert page.status == 400
    assert "A deal has 13 tricks" in page.text
    assert club.rubber().changes == ()


def test_an_unknown_link_says_so(phone):
    page = phone.open("/p/" + "a" * 26)
    assert page.status == 404
    assert "This link opens no pad." in page.text


def test_a_browser_that_blocks_cookies_is_told_what_to_do(app, scoring):
    page = Phone(app, use_cookies=False).open(scoring).press("tricks=7").press("Save my entry")
    assert "Allow cookies" in page.text
    assert "token" not in page.text.lower()


@pytest.mark.parametrize("rules", [SHORT_NO_HONOURS, AMERICAN])
def test_rules_without_honours_offer_none(club, phone, scoring, rules):
    club.play_rubber("8", rules=rules)
    page = phone.open(scoring)
    assert not page.html.select("[name=honours]")
    assert "honours" not in page.text.lower()


def test_a_side_at_eight_may_call_in_long_whist(clock, club, phone, scoring):
    club.play_rubber("13 7", rules=LONG)
    clock.advance(minutes=5)
    page = phone.open(scoring).press("No honours")
    assert page.values("[name=call]") == ["ns3", "ns4"]
    assert "Game 1 to Anna & Calle a double, 2" in page.press("call=ns3").text


def test_names_stay_text(club, phone, scoring):
    club.play_rubber("13 13", "</script> <i>Bo {ns} %(n)s")
    page = phone.open(scoring)
    assert "</script> & {ns} win, 2–0" in page.text
    assert not page.html.select("main i")


def test_the_viewing_link_shows_the_score_and_no_button(club, phone, viewing):
    club.play("8")
    page = phone.open(viewing)
    assert points(page) == [2, 0]
    assert not page.html.select("form, button")


def test_honours_noted_ahead_can_be_changed_and_taken_back(clock, phone, scoring):
    page = phone.open(scoring).press("tricks=7").press("No honours")
    clock.advance(minutes=6)
    page = as_an_old_page(page).press("honours=ew3").press("answer=next")
    page = as_an_old_page(page).press("honours=ns4", had="ew3")
    assert "Noted for the next deal: Anna & Calle held 4 honours." in page.text
    page = page.press("Undo")
    assert "Took back: Anna & Calle held 4 honours." in page.text
    assert points(page.press("Undo").press("tricks=6")) == [1, 1]
