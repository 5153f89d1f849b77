"""A phone's page of a pad in memory. It shows what it last loaded, however old that is."""

from dataclasses import replace

import pytest

from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.writes import Write
from scorepad.table.logic.overlap import AnotherDeal
from scorepad.table.logic.questions import Reply
from scorepad.table.logic.seating import Seating, start_rubber
from scorepad.table.logic.tap_kinds import Reversal, Tap
from tests.support.play import deals


class Page:
    def __init__(self, memory, phone="A"):
        self.memory, self.phone = memory, phone
        self.reload()

    def reload(self):
        self.rubber = self.memory.table().rubber
        return self

    def write(self, **other):
        rubber = self.rubber
        seen = {
            "rubber_id": rubber.id,
            "last_entry_id": rubber.last_entry_id,
            "at": self.memory.now,
        }
        return Write(phone=self.phone, **seen | other)

    def held(self, what, after=None):
        """A tap that is not sent yet. `after` is the waiting deal that the screen shows last."""
        return Tap(self.write(last_entry_id=after.id) if after else self.write(), what)

    def send(self, *taps):
        """Return the reason for each tap that is refused."""
        refusals = self.memory.send(taps)
        self.reload()
        return [why for _tap, why in refusals]

    def asked(self, *taps, kind=AnotherDeal):
        with pytest.raises(kind) as raised:
            self.memory.send(taps)
        return raised.value

    def tap(self, what, answer=None):
        tap = Tap(self.write(), what, answer and Reply(answer))
        for refusal in self.send(tap):
            raise refusal
        return tap

    def play(self, words):
        """Tap these deals, each five minutes after the last."""
        for deal in deals(words):
            self.memory.wait(minutes=5)
            self.reload().tap(deal)

    def undo(self):
        return self.tap(Reversal(Journal(self.rubber).to_undo.id))

    def redo(self):
        return self.tap(Reversal(Journal(self.rubber).to_redo.id))

    def post(self, action, *arguments):
        self.memory.carry_out(self.write(at=None), action, *arguments)
        self.reload()

    def start_rubber(self):
        self.post(start_rubber, Seating.of(self.reload().rubber))


def answered(tap, question, answer, verdicts=None):
    return replace(tap, reply=Reply(answer, question.state, verdicts or {}))
