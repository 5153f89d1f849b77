"""A phone scores rubber after rubber with no connection, while others may play on."""

from dataclasses import replace
from datetime import date

import pytest

from scorepad.pad.logic.errors import WhyRefused
from scorepad.table.logic.questions import AnotherRubber, Answer
from scorepad.table.logic.seating import Seating, start_rubber
from scorepad.table.logic.tap_kinds import Choice, HonoursHeld, Reversal, RubberStarted, Tap
from scorepad.whist.deal import Deal, Honours
from scorepad.whist.rules import SWEDISH
from scorepad.whist.seats import BySeat, Seat
from tests.support.page import answered
from tests.support.play import deals

SAME_SEATS, NEW_SEATS = BySeat(1, 2, 3, 4), BySeat(1, 3, 2, 4)
SAME_PARTNERS, NEW_PARTNERS = RubberStarted(), RubberStarted(NEW_SEATS, Seat.WEST)


class Offline:
    """A page whose taps wait. It knows a rubber of its own by the tap that began it."""

    def __init__(self, page):
        self.page, self.taps = page.reload(), []
        self.seen, self.began = page.rubber.last_entry_id, ""

    def tap(self, what):
        tap = Tap(self.page.write(last_entry_id=self.seen, start_write_id=self.began), what)
        self.taps.append(tap)
        if isinstance(what, RubberStarted):
            self.seen, self.began = "", tap.id
        elif isinstance(what, Deal):
            self.seen = tap.id
        return tap

    def play(self, words, also_on=None):
        """Tap these deals five minutes apart. Another phone may record each at the same time."""
        for deal in deals(words):
            self.page.memory.wait(minutes=5)
            self.tap(deal)
            if also_on:
                also_on.reload().tap(deal)

    def undo_start(self, start):
        self.tap(Reversal(start.id))
        self.seen, self.began = start.write.last_entry_id, start.write.start_write_id

    def send(self):
        return self.page.send(*self.taps)

    def send_as_the_same_deals(self):
        question = self.page.asked(*self.taps)
        self.answer(question, Answer.SAME)
        return self.send()

    def answer(self, question, answer):
        self.taps = [
            answered(tap, question, answer) if tap.id == question.write_id else tap
            for tap in self.taps
        ]


@pytest.fixture
def offline(anna):
    """Anna's phone, which lost its connection as the first rubber was won."""
    anna.play("13 13")
    return Offline(anna)


def rubbers(*played):
    return [deals(words) for words in played]


def seats(memory):
    return [rubber.seat_ids for rubber in memory.rubbers() if rubber.entries]


def test_several_rubbers_arrive_at_once_and_in_order(memory, offline):
    offline.tap(NEW_PARTNERS)
    offline.play("0 4")
    offline.tap(HonoursHeld(Honours.EW3))
    offline.tap(SAME_PARTNERS)
    offline.play("misdeal 8")
    assert offline.send() == []
    assert memory.deals() == rubbers("13 13", "0 4+ew3", "misdeal 8")
    assert seats(memory) == [SAME_SEATS, NEW_SEATS, NEW_SEATS]
    assert [rubber.first_dealer for rubber in memory.rubbers()] == ["north", "west", "east"]
    assert memory.table().rubber.id == 3


def test_rubbers_that_waited_across_a_night_keep_their_own_evenings(memory, offline):
    offline.tap(SAME_PARTNERS)
    offline.play("0 0")
    offline.tap(Choice.FINISH)
    memory.wait(hours=20)
    offline.tap(NEW_PARTNERS)
    offline.play("12 12")
    memory.wait(days=2)
    assert offline.send() == []
    assert memory.deals() == rubbers("13 13", "0 0", "12 12")
    thursday, friday = date(2025, 4, 3), date(2025, 4, 4)
    assert [rubber.evening for rubber in memory.rubbers()] == [thursday, thursday, friday]
    assert (memory.pad.evening, memory.pad.finished) == (friday, False)


@pytest.mark.parametrize("arrived", range(1, 7))
def test_taps_whose_answer_was_lost_are_sent_again_with_the_rest(memory, anna, offline, arrived):
    offline.tap(NEW_PARTNERS)
    offline.play("0 0")
    offline.tap(SAME_PARTNERS)
    offline.play("8 5")
    assert anna.send(*offline.taps[:arrived]) == offline.send() == []
    assert (memory.deals(), len(memory.rubbers())) == (rubbers("13 13", "0 0", "8 5"), 3)
    before = memory.everything()
    assert (offline.send(), memory.everything()) == ([], before)


def test_a_deal_sent_after_its_rubbers_start_finds_that_rubber(memory, anna, offline):
    offline.tap(NEW_PARTNERS)
    offline.play("8 5")
    for tap in offline.taps:
        assert anna.send(tap) == []
    assert memory.deals() == rubbers("13 13", "8 5")


def test_a_rubber_that_another_phone_only_started_takes_my_deals(memory, bo, offline):
    offline.tap(NEW_PARTNERS)
    bo.reload().tap(NEW_PARTNERS)
    offline.play("8 5")
    assert offline.send() == []
    assert (memory.deals(), len(memory.rubbers())) == (rubbers("13 13", "8 5"), 2)


def test_a_rubber_that_both_phones_scored_is_stored_once(memory, bo, offline):
    offline.tap(NEW_PARTNERS)
    bo.reload().tap(NEW_PARTNERS)
    offline.play("8 5", also_on=bo)
    offline.play("7")
    assert offline.send_as_the_same_deals() == []
    assert (memory.deals(), len(memory.rubbers())) == (rubbers("13 13", "8 5 7"), 2)


@pytest.fixture
def other_seats(memory, anna, bo, offline):
    """The question, after both phones have scored the second rubber, each with its own seats."""
    offline.tap(NEW_PARTNERS)
    bo.reload().tap(SAME_PARTNERS)
    offline.play("8 5", also_on=bo)
    before = memory.everything()
    question = anna.asked(*offline.taps, kind=AnotherRubber)
    assert memory.everything() == before
    return question


def test_other_seats_are_shown_beside_mine(other_seats):
    assert [player.name for player in other_seats.rubber.seats] == ["Anna", "Bo", "Calle", "David"]
    assert [player.name for player in other_seats.seats] == ["Anna", "Calle", "Bo", "David"]


@pytest.mark.parametrize(
    ("answer", "seated"), [(Answer.SAME, SAME_SEATS), (Answer.INSTEAD, NEW_SEATS)]
)
def test_the_same_rubber_has_the_seats_that_were_chosen(
    memory, offline, other_seats, answer, seated
):
    offline.answer(other_seats, answer)
    assert offline.send_as_the_same_deals() == []
    assert (memory.deals(), seats(memory)) == (rubbers("13 13", "8 5"), [SAME_SEATS, seated])


def test_another_rubber_is_added_beside_the_other_phones(memory, offline, other_seats):
    offline.answer(other_seats, Answer.ANOTHER)
    assert offline.send() == []
    assert memory.deals() == rubbers("13 13", "8 5", "8 5")
    assert seats(memory) == [SAME_SEATS, SAME_SEATS, NEW_SEATS]


def test_an_answer_about_other_seats_than_those_stored_is_asked_for_again(
    anna, offline, other_seats
):
    outdated = replace(other_seats)
    outdated.state, outdated.write_id = "earlier seats", other_seats.write_id
    offline.answer(outdated, Answer.INSTEAD)
    assert anna.asked(*offline.taps, kind=AnotherRubber).state == other_seats.state


@pytest.mark.parametrize("theirs", [SAME_PARTNERS, NEW_PARTNERS])
def test_a_rubber_that_was_over_before_mine_began_is_another(memory, bo, offline, theirs):
    bo.reload().tap(theirs)
    bo.play("0 0")
    offline.tap(SAME_PARTNERS)
    offline.play("8 5")
    assert offline.send() == []
    assert memory.deals() == rubbers("13 13", "0 0", "8 5")
    assert (memory.table().rubber.id, seats(memory)[-1]) == (3, SAME_SEATS)


@pytest.mark.parametrize("theirs", [SAME_PARTNERS, NEW_PARTNERS])
def test_a_rubber_that_began_after_mine_was_over_stays_on_the_table(memory, bo, offline, theirs):
    offline.tap(SAME_PARTNERS)
    offline.play("0 0")
    bo.reload().tap(theirs)
    bo.play("8 5")
    assert offline.send() == []
    assert memory.deals() == rubbers("13 13", "8 5", "0 0")
    assert memory.table().rubber.id == 2


def test_a_start_with_no_deal_is_refused_if_another_phone_chose_other_seats(memory, bo, offline):
    offline.tap(NEW_PARTNERS)
    bo.reload().tap(SAME_PARTNERS)
    assert [refusal.why for refusal in offline.send()] == [WhyRefused.RUBBER_ALREADY_STARTED]
    assert [rubber.seat_ids for rubber in memory.rubbers()] == [SAME_SEATS, SAME_SEATS]


def test_a_start_that_is_undone_leaves_the_won_rubber_on_the_table(memory, offline):
    offline.undo_start(offline.tap(NEW_PARTNERS))
    assert offline.send() == []
    assert (memory.table().rubber.id, memory.deals()) == (1, rubbers("13 13"))


def test_the_start_after_an_undone_one_takes_the_deals(memory, offline):
    offline.undo_start(offline.tap(NEW_PARTNERS))
    offline.tap(SAME_PARTNERS)
    offline.play("8")
    assert offline.send() == []
    assert (memory.deals(), seats(memory)) == (rubbers("13 13", "8"), [SAME_SEATS, SAME_SEATS])
    assert memory.table().rubber.seat_ids == SAME_SEATS


def test_an_undone_start_leaves_another_phones_rubber_alone(memory, bo, offline):
    bo.reload().tap(SAME_PARTNERS)
    offline.undo_start(offline.tap(SAME_PARTNERS))
    bo.play("8")
    assert offline.send() == []
    assert (memory.table().rubber.id, memory.deals()) == (2, rubbers("13 13", "8"))


def test_a_late_finish_ends_the_evening_if_nobody_has_played_since(memory, offline):
    offline.tap(Choice.FINISH)
    memory.wait(hours=1)
    assert (offline.send(), memory.pad.finished) == ([], True)


def test_a_late_finish_does_not_end_play_that_has_gone_on(memory, bo, offline):
    offline.tap(Choice.FINISH)
    bo.reload().tap(SAME_PARTNERS)
    bo.play("8")
    assert (offline.send(), memory.pad.finished) == ([], False)
    assert memory.table().rubber.id == 2


def test_deals_that_another_phones_game_cannot_hold_get_a_rubber_of_their_own(memory, offline, bo):
    offline.tap(SAME_PARTNERS)
    bo.reload().post(start_rubber, Seating(SAME_SEATS, Seat.NORTH, SWEDISH))
    offline.play("9 4 8")
    assert offline.send() == []
    assert memory.deals() == rubbers("13 13", "9 4 8")
