"""One deal at a time: its tricks, and then its honours if they could change the score."""

import pytest

from scorepad.whist.rules import LONG, SHORT_NO_HONOURS
from tests.support.files import upload
from tests.support.phone import points
from tests.support.play import deals

pytestmark = pytest.mark.usefixtures("clock")
QUESTION = "Did either side hold honours?"
HONOURS = ["ns3", "ns4", "ew3", "ew4", "none"]


def test_the_tricks_are_stored_at_once_and_then_the_honours_are_asked_for(club, phone, scoring):
    page = phone.open(scoring).press("tricks=8")
    assert (points(page), club.standing()) == ([2, 0], deals("8"))
    assert f"Deal 1: {QUESTION}" in page.text
    assert page.values("main [name=honours]") == HONOURS
    assert len(page.values("details:not([open]) [name=tricks]")) == 14


@pytest.mark.parametrize(
    ("answer", "score", "told"),
    [("none", [2, 0], ""), ("ew3", [2, 2], "Bo & David held 3 honours: 2 points.")],
)
def test_the_answer_turns_to_the_next_deal(phone, scoring, answer, score, told):
    page = phone.open(scoring).press("tricks=8").press(f"honours={answer}")
    assert points(page) == score
    assert page.words(".dealing") == "Rubber 1 · Deal 2 · Bo deals"
    assert page.words(".told") == f"Anna & Calle took 8 tricks: 2 points. {told}".strip()
    assert page.values("main [name=honours]") == []
    assert page.values(".more [name=honours]") == HONOURS


def test_a_game_won_by_tricks_asks_nothing(phone, scoring):
    page = phone.open(scoring).press("tricks=11")
    assert QUESTION not in page.text


def test_a_side_at_four_does_not_spare_the_other_the_question(phone, scoring):
    page = phone.open(scoring).press("tricks=10").press("No honours")
    assert QUESTION in page.press("tricks=6").text


def test_a_misdeal_has_no_honours(phone, scoring):
    page = phone.open(scoring).press("misdeal=passes")
    assert "Deal 1 · Bo deals" in page.text
    assert page.values("[name=honours]") == []


def test_another_phone_sees_the_question_and_its_answer(phone, other_phone, scoring, viewing):
    page = phone.open(scoring).press("tricks=8")
    assert QUESTION in other_phone.open(scoring).text
    assert "honours" not in other_phone.open(viewing).text
    revision = other_phone.client.get(f"{scoring}/revision").text
    page.press("No honours")
    assert other_phone.client.get(f"{scoring}/revision").text != revision
    for link in (scoring, viewing):
        assert QUESTION not in other_phone.open(link).text


def test_undo_takes_back_no_honours_and_leaves_the_tricks(club, phone, scoring):
    page = phone.open(scoring).press("tricks=8").press("No honours").press("Undo")
    assert (QUESTION in page.text, club.standing()) == (True, deals("8"))
    assert QUESTION not in page.press("Redo").text


@pytest.mark.parametrize("is_answered", [True, False])
def test_the_answer_survives_export_and_import(phone, scoring, is_answered):
    page = phone.open(scoring).press("tricks=8")
    if is_answered:
        page.press("No honours")
    file = upload(phone.client.get(f"{scoring}/pad.json").data)
    preview = phone.open("/import").press("Show a preview", file=file)
    moved = preview.press("Start the pad").path
    page = phone.open(moved)
    assert (moved != scoring, points(page)) == (True, [2, 0])
    assert (QUESTION in page.text) != is_answered


def test_tricks_posted_while_the_question_is_open_are_the_next_deal(club, phone, scoring):
    page = phone.open(scoring).press("tricks=8").press("tricks=6")
    assert club.standing() == deals("8 6")
    assert f"Deal 2: {QUESTION}" in page.text
    page.press("honours=ew3")
    assert club.standing() == deals("8 6+ew3")


def test_honours_called_first_cannot_land_on_the_deal_before(club, phone, scoring):
    page = phone.open(scoring).press("tricks=7").press("No honours")
    # The table calls "four by honours" for East–West, but the screen has only tricks to offer.
    assert page.values("main [name=honours]") == []
    page = page.press("tricks=10")
    assert (points(page), club.standing()) == ([5, 0], deals("7 10"))


def test_a_late_answer_is_for_the_deal_that_the_question_names(clock, club, phone, scoring):
    phone.open(scoring).press("tricks=7")
    clock.advance(minutes=6)
    page = phone.open(scoring)
    assert f"Deal 1: {QUESTION}" in page.text
    assert (page.press("honours=ew3").status, club.standing()) == (200, deals("7+ew3"))


def test_honours_are_changed_afterwards_under_more(club, phone, scoring):
    page = phone.open(scoring).press("tricks=7").press("honours=ns3").follow("More")
    assert "Honours in deal 1" in page.text
    assert page.values(".honours [aria-pressed]") == ["ns3"]
    page = page.press("honours=ew4")
    assert club.standing() == deals("7+ew4")
    page.press("No honours")
    assert club.standing() == deals("7")


@pytest.mark.parametrize("answer", ["none", "ns3"])
def test_two_phones_that_answer_alike_leave_one_answer(phone, other_phone, scoring, answer):
    first, second = phone.open(scoring).press("tricks=7"), other_phone.open(scoring)
    first.press(f"honours={answer}")
    page = second.press(f"honours={answer}")
    assert (page.status, QUESTION in page.text) == (200, False)
    assert QUESTION in page.press("Undo").text


@pytest.mark.parametrize(
    ("theirs", "mine", "answer", "expected"),
    [
        ("ns3", "ew4", "same", "7+ns3"),
        ("ns3", "ew4", "instead", "7+ew4"),
        ("ns3", "none", "same", "7+ns3"),
        ("ns3", "none", "instead", "7"),
    ],
)
def test_the_second_phone_to_answer_differently_is_asked(
    club, phone, other_phone, scoring, theirs, mine, answer, expected
):
    first, second = phone.open(scoring).press("tricks=7"), other_phone.open(scoring)
    first.press(f"honours={theirs}")
    before, question = club.standing(), second.press(f"honours={mine}")
    assert (question.status, club.standing()) == (409, before)
    assert "Which honours are right?" in question.text
    page = question.press(f"answer={answer}")
    assert (QUESTION in page.text, club.standing()) == (False, deals(expected))


def test_honours_do_not_silently_replace_another_phones_no_honours(
    club, phone, other_phone, scoring
):
    first, second = phone.open(scoring).press("tricks=7"), other_phone.open(scoring)
    first.press("No honours")
    question = second.press("honours=ew4")
    assert "took 7 tricks. No honours. You entered Bo & David held 4" in question.text
    page = question.press("answer=instead")
    assert (page.status, club.standing()) == (200, deals("7+ew4"))
    assert (QUESTION in page.press("Undo").text, club.standing()) == (False, deals("7"))


@pytest.mark.parametrize(("tricks", "is_told"), [("7", True), ("10", False)])
def test_a_correction_that_makes_unasked_honours_matter_says_so(phone, scoring, tricks, is_told):
    page = phone.open(scoring).press("tricks=9").press("No honours").press("tricks=8")
    effect = page.follow("Correct 1").press("Show the effect", tricks=tricks)
    assert ("Nobody was asked for the honours in deal 2" in effect.text) == is_told
    assert "honours in deal 1" not in effect.text
    assert (QUESTION in effect.press("Confirm").text) == is_told


def test_an_earlier_releases_waiting_tap_still_drops_the_honours(club):
    club.play("7")
    assert club.tap(without="honours").rules is SHORT_NO_HONOURS


def test_a_call_comes_into_view_once_the_last_deal_is_answered(club, phone, scoring):
    club.play_rubber("", rules=LONG)
    page = phone.open(scoring).press("tricks=0").press("No honours")
    assert page.values("[name=call]") == []
    page = page.press("tricks=6")
    assert (QUESTION in page.text, page.values("[name=call]")) == (True, [])
    page = page.press("No honours")
    assert "A call by Bo & David Call 3 Call 4" in page.text
    assert page.values("main [name=call]") == ["ew3", "ew4"]
