"""What the page's script does: it queues taps, shows their likely effect, and sends them."""

from dataclasses import replace
from functools import partial

from scorepad.pad.logic.records import EVENING_ENDS_AFTER
from scorepad.pad.logic.writes import Screen, Write, digest
from scorepad.table.logic.questions import Answer, Asking, Reply
from scorepad.table.logic.tap_kinds import HonoursHeld, Tap
from tests.support.memory import Memory


class Phone:
    def __init__(self, evening, name):
        self.evening, self.name = evening, name
        self.is_online, self.question = True, None
        self.queue = []
        self.not_saved = []
        """The ids of the taps that the page has said were refused."""
        self.show_table()

    def show_table(self, has_sent=True):
        """The phone learns the server's time only with a state, which it fetches after a change."""
        table = self.evening.transport.table()
        self._private, self._predicted = Memory(table), 0
        if has_sent or table.pad.revision != self._revision:
            self._clock_error, self._revision = self.evening.clock_error, table.pad.revision
        self._last_event = "".join(event.id for event in table.rubber.journal[-1:])

    @property
    def screen(self):
        """The last rubber that the phone was sent, with the waiting taps on top."""
        for tap in self.queue[self._predicted :]:
            answer = Answer.LAST if isinstance(tap.what, HonoursHeld) else Answer.ANOTHER
            self._private.now = tap.write.at + self._clock_error
            self._private.send([Tap(replace(tap.write, at=None), tap.what, Reply(answer))])
        self._predicted = len(self.queue)
        return self._private.table().rubber

    @property
    def is_behind_by_a_rubber(self):
        return self.screen.id != self.evening.rubbers[-1].id

    @property
    def can_open_forms(self):
        return self.is_online and not self.queue

    def write(self, rubber=None, **more):
        rubber = rubber or self.screen
        write_id = self.evening.new_id(self.name)
        return Write(write_id, self.name, rubber.id, rubber.last_entry_id, **more)

    def tap(self, what):
        rubber, now = self.screen, self.evening.now
        clocks_agree = abs(self._clock_error) < EVENING_ENDS_AFTER
        tonight = self._private.pad.evening_at(now + self._clock_error) if clocks_agree else None
        shown = (rubber.seat_ids, rubber.dealer, rubber.rules, tonight)
        screen = Screen(*shown, self._last_event, now + self._clock_error)
        saw = {"bid": rubber.bid or ""} if rubber.rules.contracts else {}
        tap = Tap(self.write(at=now, screen=screen, displayed=saw), what)
        self.queue.append(tap)
        self.evening.tell(self.name, "taps", tap)
        return tap.id

    def answer(self, reply):
        asked, self.question = self.question, None
        reply = self.evening.transport.answer(asked, reply)
        self.queue = [replace(t, reply=reply) if t.id == asked.write_id else t for t in self.queue]
        self.evening.tell(self.name, "answers", reply)
        # An old request may have used the tap's id already. The pad then makes one from it.
        tap = next(tap for tap in self.queue if tap.id == asked.write_id)
        self.evening.meant[digest(tap.id, tap.fingerprint)] = self.evening.meant[tap.id]

    def connect(self, *, loses_answer=False):
        """Send all that waits, or fetch the table if nothing does."""
        evening = self.evening
        if not self.is_online or self.question:
            return
        if not self.queue:
            self.show_table(has_sent=False)
            return
        ids = [tap.id for tap in self.queue]
        try:
            refused = evening.request(ids, partial(evening.transport.send, tuple(self.queue)))
        except Asking as question:
            if not loses_answer:
                self.question = question
                is_answered = self.queue[ids.index(question.write_id)].reply is not None
                evening.counts["asked again"] += is_answered
                evening.note(type(question).__name__, self.name, question)
            return
        if loses_answer:
            evening.note("answer lost", self.name)
            return
        if refused:
            evening.note("told not saved", self.name, refused)
        self.not_saved += refused
        self.queue = []
        self.show_table()
