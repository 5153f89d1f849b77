"""While honours could still change the score, the screen asks for them and names no winner."""

import pytest

from tests.support.by_hand import start, taps, with_rules

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def link(phone):
    return start(phone)


def asks(page):
    return bool(page.html.select("main [name=honours][value=none]"))


@pytest.mark.parametrize("rules", ["short", "short deals=open", "short deals=1"])
def test_nothing_leads_past_the_question(phone, link, rules):
    page = taps(with_rules(phone.open(link), rules), "8")
    more = page.follow("More")
    assert [way for way in ("Finish for tonight", "Revoke") if way in page.text + more.text] == []
    assert "Answer the question about honours first" in more.text
    more = page.press("No honours").follow("More").text
    assert ("Finish for tonight" in more, "Revoke" in more) == (True, True)


@pytest.mark.parametrize("way", ["Revoke", "Leave this rubber"])
def test_an_old_pages_link_leads_to_the_question(clock, phone, other_phone, link, way):
    old = taps(phone.open(link), "7 none").follow("More" if way == "Revoke" else "Players")
    clock.advance(minutes=5)
    taps(other_phone.open(link), "8")
    assert asks(old.follow(way))


def test_an_earlier_rubber_is_not_played_on_past_the_question(phone, link):
    page = taps(phone.open(link), "7 none").follow("Players").follow("Leave this").press("Cy")
    taps(page, "8")
    assert asks(phone.open(f"{link}/rubbers/1/deals").press("Play on"))


def test_finish_from_a_page_that_saw_it_answered_leads_to_the_question(phone, other_phone, link):
    old = taps(phone.open(link), "13 13 next=same 8 none")
    other_phone.open(link).press("Undo")
    page = old.press("next=finish")
    assert (asks(page), "the evening" in page.text) == (True, False)


def test_the_question_outlasts_the_evening_and_its_answer_can_turn_it(clock, phone, link):
    taps(phone.open(link), "13 5 none 13 next=same 0 4")
    clock.advance(hours=7)
    page = phone.open(link)
    assert asks(page)
    assert " won" not in phone.open(link + "/history").text
    for path in ("", "/sheet"):
        assert "win the evening" not in phone.open(link + path).text, path
    assert "Bob and Dan win the evening" in page.press("honours=ew3").words(".won")
    assert "Bob and Dan win the evening" in phone.open(link + "/sheet").text
    assert "Bob and Dan won" in phone.open(link + "/history").text


def test_tricks_posted_after_six_hours_are_still_the_next_deal(clock, phone, link):
    taps(phone.open(link), "8")
    clock.advance(hours=7)
    assert "Deal 2: Did either" in phone.open(link).press("tricks=7").text
