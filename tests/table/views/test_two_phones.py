"""Two phones that answer truthfully end with what was really played."""

from urllib.parse import urlencode

import pytest

from scorepad.whist.seats import Seat
from tests.support.play import deals

pytestmark = pytest.mark.usefixtures("clock")


def reconnect(page, *taps):
    """Send the deals that have waited behind this page: each as tricks and minutes ago."""
    hidden = {field["name"]: field["value"] for field in page.html.select("#tap input")}
    fields, seen = [], hidden["seen"]
    for number, (tricks, minutes) in enumerate(taps):
        own = {"tricks": tricks, "waited": minutes * 60_000, "write": f"waiting-{number}"}
        fields.append({**own, "rubber": hidden["rubber"], "seen": seen})
        seen = own["write"]
    later = [urlencode(each) for each in fields[1:]]
    return page.press(f"tricks={taps[0][0]}", **fields[0], later=later), later


def test_an_answer_is_asked_for_again_if_the_deal_was_entered_meanwhile(
    club, phone, other_phone, scoring
):
    page = phone.open(scoring).press("tricks=7")
    question = other_phone.open(scoring).press("tricks=9")
    page.press("tricks=9")
    again = question.press("answer=another")
    assert (again.status, club.standing()) == (409, deals("7 9"))
    assert "The same as: Deal 2" in again.words("[value=same]")
    again.press("answer=same")
    assert club.standing() == deals("7 9")


def test_the_same_deal_is_asked_for_again_if_its_twin_was_undone(club, phone, other_phone, scoring):
    page = phone.open(scoring).press("tricks=9")
    question = other_phone.open(scoring).press("tricks=9")
    page.press("Undo")
    again = question.press("answer=same")
    assert "like yours has been taken back" in again.text
    again.press("answer=another")
    assert club.standing() == deals("9")


def test_an_answer_holds_for_two_taps_in_one_millisecond(clock, club, phone, other_phone, scoring):
    page, stale = phone.open(scoring), other_phone.open(scoring)
    clock.advance(microseconds=500)
    page.press("tricks=9")
    question = stale.press("tricks=8")
    for microseconds in (999_700, 600):
        clock.advance(microseconds=microseconds)
        question = question.press("answer=another") if question.status == 409 else question
    assert (question.status, len(club.standing())) == (200, 2)


def test_an_answer_holds_however_long_it_takes(clock, club, phone, other_phone, scoring):
    page = phone.open(scoring).press("tricks=9")
    question = other_phone.open(scoring).press("tricks=8")
    page.press("honours=ew3")
    clock.advance(minutes=10)
    assert question.press("answer=instead").status == 200
    assert club.standing() == deals("8+ew3")


@pytest.mark.parametrize("has_refreshed", [False, True])
def test_the_winning_deal_does_not_also_open_the_next_rubber(
    clock, club, phone, other_phone, scoring, has_refreshed
):
    club.play("13")
    clock.advance(minutes=5)
    old = other_phone.open(scoring)
    phone.open(scoring).press("tricks=12").press("next=same")
    clock.advance(seconds=2)
    question = (other_phone.open(scoring) if has_refreshed else old).press("tricks=12")
    assert "eal 2: Anna & Calle took 12 tricks." in question.text
    question.press("answer=same")
    assert [len(rubber.entries) for rubber in club.rubbers()] == [2]


def test_waiting_deals_complete_the_rubber_that_they_were_made_for(
    clock, club, phone, other_phone, scoring
):
    offline = phone.open(scoring)
    clock.advance(minutes=15)
    form = other_phone.open(f"{scoring}/next")
    form.press("Start the rubber", east="3", south="2").press("tricks=8")
    clock.advance(minutes=1)
    assert reconnect(offline, (13, 11), (12, 6))[0].status == 200
    first, second = club.rubbers()
    assert (first.score.value, first.seats.south.name) == (8, "Calle")
    assert (second.id, club.standing()) == (club.rubber().id, deals("8"))


def test_waiting_deals_go_to_their_places_in_time(clock, club, phone, other_phone, scoring):
    offline = phone.open(scoring).press("tricks=7")
    clock.advance(minutes=15)
    other_phone.open(scoring).press("tricks=4")
    question, later = reconnect(offline, (8, 10), (5, 5))
    cells = [bool(cell.get_text().strip()) for cell in question.html.select("tbody td")]
    assert cells == [False, True, False, True, True, False]
    page = question.press("answer=another", later=later)
    rubber = club.rubber()
    assert club.standing() == deals("7 8 5 4")
    assert [*(entry.dealer for entry in rubber.entries), rubber.dealer] == [*Seat, Seat.NORTH]
    for left, dealer in (("7 8 5", Seat.WEST), ("7 8", Seat.SOUTH), ("7", Seat.EAST)):
        page = page.press("Undo")
        assert (club.standing(), club.rubber().dealer) == (deals(left), dealer)
    page.press("Redo").press("Redo").press("Redo")
    assert (club.rubber().entries, club.rubber().dealer) == (
        rubber.entries,
        rubber.dealer,
    )


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("same", "8 5 7"), ("instead", "8 6 7"), ("another", "8 8 5 6 7"), ("chosen", "8 5 6 7")],
)
def test_overlapping_lists_are_settled_by_one_answer(
    clock, club, phone, other_phone, scoring, answer, expected
):
    offline = phone.open(scoring)
    for tricks in (8, 5):
        other_phone.open(scoring).press(f"tricks={tricks}")
        clock.advance(minutes=5)
    question, later = reconnect(offline, (8, 9), (6, 4), (7, 1))
    assert len(question.html.select(".twins")) == 2
    another = question.html.find("option", string="Another deal")["value"]
    page = question.press(f"answer={answer}", later=later, **{"verdict-waiting-1": another})
    assert (page.status, club.standing()) == (200, deals(expected))


def test_a_revoke_is_for_the_deal_that_was_in_hand_when_its_form_was_opened(
    clock, club, phone, other_phone, scoring
):
    form = other_phone.open(scoring).follow("Revoke")
    phone.open(scoring).press("tricks=7")
    clock.advance(minutes=3)
    effect = form.press("Show the penalties", tricks="7", ew_revokes="1").press("Add 3 points")
    effect.press("Confirm").press("answer=instead")
    assert club.standing() == deals("7+ew:add")


def test_a_deal_tapped_after_another_phone_left_its_rubber_stays_in_it(
    clock, club, phone, other_phone, scoring
):
    offline = phone.open(scoring).press("tricks=13")
    clock.advance(minutes=5)
    other_phone.open(f"{scoring}/next").press("Start the rubber", east="3", south="2")
    clock.advance(minutes=5)
    question, later = reconnect(offline, (8, 6), (9, 1))
    assert "goes into an earlier rubber" in question.text
    assert question.text.count("Tapped after the next rubber had begun.") == 1
    assert question.press("answer=another", later=later).status == 200
    assert [rubber.score.value for rubber in club.rubbers()] == [8]


def test_the_second_to_add_a_forgotten_deal_is_told_of_the_first(phone, other_phone, scoring):
    forms = (each.open(f"{scoring}/rubbers/1/forgotten") for each in (phone, other_phone))
    first, second = (form.press("Show the effect", tricks="5") for form in forms)
    first.press("Confirm")
    assert "Added deal 1: Bo & David took 8 tricks." in second.press("Confirm").text


def test_a_revoke_keeps_its_own_rubbers_penalty(club, phone, other_phone, scoring):
    form = phone.open(scoring).press("tricks=7").press("No honours").follow("Revoke")
    effect = form.press("Show the penalties", tricks="7", ns_revokes="1").press("claim=add-")
    other_phone.open(f"{scoring}/next").press("Start the rubber", rules="american")
    effect.press("Confirm").press("answer=another")
    (rubber,) = club.rubbers()
    assert [entry.deal for entry in rubber.entries] == deals("7 7+ns:add")


def test_a_form_opened_before_a_forgotten_deal_was_added_says_so(phone, other_phone, scoring):
    first, second = (each.open(f"{scoring}/rubbers/1/forgotten") for each in (phone, other_phone))
    first.press("Show the effect", tricks="5").press("Confirm")
    effect = second.press("Show the effect", tricks="5")
    assert "since you opened this form. Added deal 1: Bo & David took 8 tricks." in effect.text


def test_another_deal_leads_when_nothing_recorded_is_like_it(clock, phone, other_phone, scoring):
    old = other_phone.open(scoring)
    phone.open(scoring).press("tricks=7")
    clock.advance(minutes=10)
    assert old.press("tricks=4").values(".answers .primary") == ["another"]


def test_a_late_choice_to_play_without_honours_takes_none_away(club, phone, other_phone, scoring):
    page, old = phone.open(scoring).press("tricks=7"), other_phone.open(scoring)
    page.press("honours=ns4")
    assert old.press("No honours", without="honours", honours=[]).status == 409
    assert club.rubber().rules.name == "short"
