"""Undo takes back the last thing done, whatever it was, and Redo mirrors it."""

from dataclasses import replace

import pytest

from scorepad.pad.logic import limits
from scorepad.whist.seats import Seat
from tests.support.files import read
from tests.support.phone import points
from tests.support.play import deals

pytestmark = pytest.mark.usefixtures("clock")


def test_a_slip_on_the_honours_gives_back_those_before(phone, scoring):
    page = phone.open(scoring).press("tricks=7").press("honours=ns3").press("honours=ew4")
    assert page.words(".undo") == "Undo the honours"
    page = page.press("Undo")
    assert "Took back: Bo & David held 4 honours." in page.text
    assert points(page) == [3, 0]
    page = page.press("Undo")
    assert page.words(".undo") == "Redo the honours Undo deal 1"
    page = page.press("Undo")
    assert "Took back: Anna & Calle took 7 tricks." in page.text
    assert page.words(".undo") == "Redo deal 1"
    assert points(page.press("Redo").press("Redo").press("Redo")) == [1, 4]


def test_a_wrong_trump_goes_and_the_last_deal_stays(club, phone, scoring):
    page = phone.open(scoring).press("tricks=7").press("No honours")
    page = page.press("trump=hearts").press("Undo")
    assert "Took back: Hearts were trumps." in page.text
    assert (club.standing(), club.rubber().trump) == (deals("7"), None)


def test_a_correction_goes_again_after_undo_and_redo(club, phone, scoring):
    club.play("7 6 7 6 7")
    page = phone.open(scoring).follow("Correct 3").press("Show the effect", tricks="5")
    page = page.press("Confirm").press("Undo").press("Redo")
    assert club.standing() == deals("7 6 5 6 7")
    assert "Take this back" in phone.open(f"{scoring}/rubbers/1").words(".amendments")
    page.press("Undo")
    assert club.standing() == deals("7 6 7 6 7")


def correct(page):
    return page.follow("Correct 1").press("Show the effect", kind="again").press("Confirm")


@pytest.mark.parametrize(
    ("name", "act"),
    [
        ("deal 3", lambda page: page.press("misdeal=passes")),
        ("the correction", correct),
        (
            "the seats",
            lambda page: (
                page.follow("Players and seats").press("Save", east="3", south="2").press("Confirm")
            ),
        ),
        ("the dealer", lambda page: page.follow("Players and seats").press("Save", dealer="north")),
        (
            "the name",
            lambda page: page.follow("Players and seats").press("Save", **{"name-2": "Bodil"}),
        ),
        (
            "the rules",
            lambda page: page.follow("Rules").press("Show the", rules="long").press("Confirm"),
        ),
        (
            "the new rubber",
            lambda page: page.follow("Players and").follow("Leave this").press("Calle"),
        ),
        ("“Finish”", lambda page: page.press("next=finish")),
    ],
)
def test_undo_names_the_last_thing_done_and_takes_back_just_that(club, phone, scoring, name, act):
    def state():
        rubber = club.rubber()
        bare, players = replace(rubber, changes=()), club.players()
        return bare, rubber.entries, players, club.pad.finished

    # The second deal wins a game, so no question about its honours stands in the way.
    phone.open(scoring).press("tricks=7").press("tricks=1")
    before = state()
    act(phone.open(scoring))
    after, page = state(), phone.open(scoring)
    assert (page.words(".undo"), after != before) == (f"Undo {name}", True)
    page = page.press("Undo")
    assert (page.words(".undo"), state()) == (f"Redo {name} Undo deal 2", before)
    page.press("Redo")
    assert state() == after


def test_a_dealer_set_by_hand_outlives_undo_and_redo(club, phone, scoring):
    club.play("7")
    page = phone.open(scoring).follow("Players and seats").press("Save", dealer="west")
    page.press("Undo").press("Undo").press("Redo").press("Redo")
    assert club.rubber().dealer is Seat.WEST


@pytest.mark.parametrize(("answer", "expected"), [("same", "7"), ("another", "")])
def test_the_second_scorer_to_undo_one_slip_is_asked(
    clock, club, phone, other_phone, scoring, answer, expected
):
    club.play("7 8")
    phone.open(scoring).press("Undo")
    clock.advance(seconds=2)
    question = other_phone.open(scoring).press("Undo")
    assert (question.status, club.standing()) == (409, deals("7"))
    assert "just taken back: Anna & Calle took 8 tricks." in question.text
    assert "also take back: Anna & Calle took 7 tricks." in question.text
    question.press(f"answer={answer}")
    assert club.standing() == deals(expected)


def test_an_undo_for_a_slip_that_is_gone_takes_back_nothing(club, phone, other_phone, scoring):
    club.play("7 8")
    old = other_phone.open(scoring)
    phone.open(scoring).press("Undo")
    assert "Another phone has already taken that back" in old.press("Undo").text
    assert club.standing() == deals("7")


def test_an_undo_for_honours_that_were_changed_since_is_refused(club, phone, other_phone, scoring):
    page = phone.open(scoring).press("tricks=7").press("honours=ns3")
    old = other_phone.open(scoring)
    page.press("honours=ew4")
    told = old.press("Undo")
    assert (told.status, club.standing()) == (409, deals("7+ew4"))
    assert "The score changed before your tap arrived" in told.text
    assert "Last entered: Bo & David held 4 honours." in told.text


def test_a_full_rubber_can_be_undone_and_its_file_still_opens(club, phone, scoring, monkeypatch):
    monkeypatch.setattr(limits, "CHANGES_PER_RUBBER", 3)
    page = (
        phone.open(scoring).press("tricks=7").press("tricks=6").press("tricks=7").press("tricks=6")
    )
    assert "cannot hold more" in page.text
    page.press("Undo").press("Undo").press("Redo")
    assert club.standing() == deals("7 6")
    (rubber,) = read(phone.client.get(f"{scoring}/pad.json").text).rubbers
    assert [entry.deal for entry in rubber.entries] == deals("7 6")


def test_undo_of_a_move_out_of_an_earlier_rubber_leaves_each_deal_once(club, phone, scoring):
    entries = club.play("11 7 7 11").entries
    phone.open(scoring).press("next=same")
    form = phone.open(f"{scoring}/rubbers/1/deals/{entries[1].id}")
    form.press("Show the effect", tricks="11").press("Confirm")
    phone.open(f"{scoring}/rubbers/1/deals").press("Move the")
    phone.open(scoring).press("Undo").press("Undo")
    assert [len(rubber.entries) for rubber in club.rubbers()] == [4]


def test_undo_puts_no_struck_rubber_on_the_table(club, phone, scoring):
    club.play("13 13")
    phone.open(scoring).press("next=same")
    phone.open(f"{scoring}/rubbers/1").press("Strike out this")
    assert "That rubber is struck out" in phone.open(scoring).press("Undo").text
    assert club.rubber().id == 2


def test_seats_go_back_also_after_one_of_their_players_is_merged(club, phone, scoring):
    club.play("7")
    phone.open(scoring).follow("Players and seats").press("Save", east="3", south="2")
    phone.open(f"{scoring}/players").press("Add the player", name="Bodil")
    phone.open(f"{scoring}/players/2/merge?into=5").press("Yes, merge")
    phone.open(scoring).press("Undo")
    assert [p.name for p in club.rubber().seats] == ["Anna", "Bodil", "Calle", "David"]
