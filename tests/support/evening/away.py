"""An evening that one phone scores with no connection, and sends days later."""

from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import count

from scorepad.pad.logic.writes import Screen, Write
from scorepad.table.logic.overlap import AnotherDeal
from scorepad.table.logic.questions import Answer, Reply
from scorepad.table.logic.tap_kinds import HonoursHeld, Reversal, RubberStarted, Tap
from scorepad.whist.deal import Played, honours_in, is_bare, with_honours
from tests.support.evening.truth import TrueRubber, deal_cards, next_seating


class Away:
    """The pad is new, and nobody else taps until the next evening.

    The connection may last for the first deals. The next evening then plays on from those.
    """

    def __init__(self, evening, seating):
        self.evening, self.day, self.taps = evening, evening.now.date(), []
        self.rubbers = [TrueRubber(seating, 1, self.day)]
        self.sent_at_once = []
        self._seen = self._began = ""
        self._dealer = seating.dealer

    def _tap(self, what):
        rubber = self.rubbers[-1]
        screen = Screen(rubber.seating.seats, self._dealer, rubber.seating.rules, self.day)
        write = Write(self.evening.new_id("W"), "W", 1, self._seen, self.evening.now)
        self.taps.append(Tap(replace(write, start_write_id=self._began, screen=screen), what))
        self.evening.tell("W", "taps", self.taps[-1])
        return write.id

    def play(self):
        chance, numbers = self.evening.chance, count(-1000)
        for later in reversed(range(chance.randint(1, 3))):
            rubber = self.rubbers[-1]
            while not rubber.is_won:
                yield chance.randint(180, 480)
                self._score(deal_cards(chance, rubber, next(numbers), self.evening.now, plain=True))
                is_connected = len(self.rubbers) == 1 and self.sent_at_once == rubber.deals[:-1]
                if is_connected and not rubber.is_won and chance.random() < 0.5:
                    self._send(self.taps)
                    self.taps, self.sent_at_once = [], list(rubber.deals)
            if later:
                yield chance.uniform(1, 150)
                seating = replace(next_seating(chance, rubber), rules=rubber.seating.rules)
                self._began = self._tap(RubberStarted(seating.seats, seating.dealer))
                self._seen = ""
                self.rubbers.append(TrueRubber(seating, None, self.day))

    def _score(self, true):
        self._dealer = true.dealer
        if is_bare(true["tricks"]) and self.evening.chance.random() < 0.1:
            before = self._seen
            self._seen = self._tap(replace(true["tricks"], ns_tricks=6))
            self.evening.meant[self._seen] = true
            self._tap(Reversal(self._seen))
            self._seen = before
        self._seen = self._tap(with_honours(true.deal, None))
        self.evening.meant[self._seen] = true
        if isinstance(true.deal, Played) and honours_in(true.deal):
            self._tap(HonoursHeld(honours_in(true.deal)))

    def reconnect(self):
        """Send all, a rubber at a time if there are many. Every question is about other deals."""
        evening, taps, self.taps = self.evening, self.taps, []
        while taps:
            starts = [n for n, tap in enumerate(taps) if isinstance(tap.what, RubberStarted)]
            cut = next((n for n in starts if n), len(taps)) if len(taps) > 100 else len(taps)
            self._send(taps[:cut])
            taps = taps[cut:]
        evening.note("an earlier evening arrives", "W")

    def _send(self, taps):
        evening = self.evening
        for _attempt in range(2):
            try:
                send = partial(evening.transport.send, tuple(taps))
                assert evening.request([tap.id for tap in taps], send) == [], "W is refused"
                return
            except AnotherDeal as question:
                assert not question.overlap.pairs, "Deals of two evenings are shown as twins."
                reply = evening.transport.answer(question, Reply(Answer.ANOTHER))
                taps = [replace(t, reply=reply) if t.id == question.write_id else t for t in taps]
        raise AssertionError("W is asked twice")


def days_later(evening, starts):
    """The seconds until a later day's evening, which may begin just before midnight."""
    day = evening.now.replace(hour=0, minute=0) + timedelta(days=evening.chance.randint(2, 8))
    return (day + evening.chance.choice(starts) - evening.now).total_seconds()


STARTS = (timedelta(hours=17), timedelta(hours=23, minutes=20), timedelta(hours=23, minutes=55))
