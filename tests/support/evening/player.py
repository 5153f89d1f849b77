"""A person with a phone, who looks at it, answers it and sends its forms.

A job that takes time is a generator, which yields the seconds until its next step.
"""

from functools import partial

from scorepad.pad.logic.errors import Refused
from scorepad.pad.logic.writes import A_DEAL_TAKES, as_text
from scorepad.table.logic.seating import Seating
from scorepad.table.logic.tap_kinds import Reversal
from tests.support.evening.answers import truthful_reply
from tests.support.evening.phone import Phone
from tests.support.evening.repairs import ANYTHING, Repair, correction_for, entry_for
from tests.support.evening.sides import retold, turned


class Player:
    def __init__(self, evening, name):
        self.evening, self.name, self.chance = evening, name, evening.chance
        self.phone = Phone(evening, name)
        self.repairs = []
        self.if_not_saved = {}
        """By a tap's id, the repairs that are allowed if the page says that it was refused."""
        self.started = set()

    def may(self, mishap):
        return self.evening.may(mishap)

    def glance(self):
        """The connection may come or go, the screen may catch up, and a question be answered."""
        phone = self.phone
        if self.may("go offline" if phone.is_online else "reconnect"):
            phone.is_online = not phone.is_online
            self.evening.note("reconnects" if phone.is_online else "goes offline", self.name)
            if phone.is_online and phone.queue and phone.screen.id < self.evening.rubbers[-1].id:
                self.evening.counts["reconnects after its rubber was left"] += 1
        if phone.question and not self.may("leave open"):
            self.answer()
        if not self.may("lag"):
            phone.connect(loses_answer=self.may("lose answer"))

    def answer(self):
        reply = truthful_reply(self.evening, self.phone.question)
        self.evening.counts[f"{type(self.phone.question).__name__}: {reply.answer}"] += 1
        self.phone.answer(reply)

    def catch_up(self):
        """Find a connection, and answer until nothing waits."""
        self.phone.is_online = True
        for _attempt in range(20):
            self.phone.connect()
            if not self.phone.question:
                return
            self.answer()
        raise AssertionError(f"{self.name} is asked again and again")

    def pause(self):
        yield self.chance.uniform(1, 12)
        self.glance()

    def tap(self, what, true, *parts):
        """`parts` are what the player may enter again if told that this tap was not saved."""
        tap_id = self.phone.tap(what)
        self.evening.meant[tap_id] = true
        self.if_not_saved[tap_id] = [Repair("not saved", true, part, ANYTHING) for part in parts]
        true.tapped.update(parts)
        return tap_id

    def tap_and_send(self, what, true, *parts):
        tap_id = self.tap(what, true, *parts)
        self.phone.connect(loses_answer=self.may("lose answer"))
        return tap_id

    def reverse(self, event, meant_id, *parts):
        """Tap Undo or Redo, which names this event, meaning to take back that one."""
        tap_id = self.tap(Reversal(event.id), self.evening.meant[event.id], *parts)
        self.evening.meant_to_reverse[tap_id] = meant_id
        self.phone.connect(loses_answer=self.may("lose answer"))
        return tap_id

    def send_form(self, method, write, *arguments):
        self.evening.tell(self.name, method.__name__, write.id, *arguments)
        try:
            self.evening.request([write.id], partial(method, write, *arguments))
        except Refused:
            self.evening.note("form refused", self.name)
            return False
        finally:
            self.phone.connect()
        return True

    def start_rubber(self, seating):
        """Return the new rubber's id."""
        self.catch_up()
        self.send_form(self.evening.transport.start_rubber, self.phone.write(), seating)
        self.started.add(self.phone.screen.id)
        return self.phone.screen.id

    def start_too_soon(self, rubber):
        self.evening.note("starts a rubber too soon", self.name)
        self.catch_up()
        self.start_rubber(Seating.of(self.phone.screen))
        yield self.chance.uniform(1, 20)
        self.catch_up()
        self.send_form(self.evening.transport.play_on, self.phone.write(), rubber.id)

    def swap_sides(self, true):
        """Put the pairs on the other sides, in a rubber that has no deal on the pad yet."""
        yield 0
        self.phone.connect()
        rubber = self.phone.screen
        is_empty = rubber.id == true.id and not rubber.entries
        if self.phone.can_open_forms and is_empty and rubber.seat_ids == true.seating.seats:
            seats = turned(rubber.seat_ids)
            seating = Seating(seats, retold(rubber.dealer, rubber.seat_ids, seats), rubber.rules)
            self.send_form(self.evening.transport.reseat, self.phone.write(), seating)
            self.evening.counts["swaps the sides"] += 1

    def make_repairs(self):
        evening, phone = self.evening, self.phone
        while phone.not_saved:
            self.repairs += self.if_not_saved[phone.not_saved.pop()]
        for repair in list(self.repairs):
            true = repair.deal
            if not phone.can_open_forms or evening.now - true.ends_at < A_DEAL_TAKES:
                continue
            rubber = evening.stored(true.rubber)
            shown = {"version": rubber.version, "seats": rubber.seat_ids}
            write = phone.write(rubber, displayed={name: as_text(shown[name]) for name in shown})
            if change := correction_for(evening.meant, rubber, repair, write.id):
                evening.meant[write.id] = true
                evening.transport.preview(write, change)
                yield self.chance.uniform(1, 20)
                if not phone.can_open_forms:
                    return
                if not self.send_form(evening.transport.correct, write, change):
                    return
                # The route for a forgotten deal gives its entry an id of its own.
                changes = evening.stored(true.rubber).changes
                evening.meant |= {c.entry.id: true for c in changes if c.write_id == write.id}
                evening.counts[f"repaired: {repair.why}"] += 1
            # A slip that is not there now may be on its way back, in another phone's Redo.
            is_needless = repair.why != "own slip" and entry_for(evening.meant, rubber, true)
            if (change or is_needless) and repair in self.repairs:
                self.repairs.remove(repair)
