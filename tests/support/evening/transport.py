"""The way from the phones to the pad. Another class with these methods can take its place."""

from dataclasses import replace
from datetime import timedelta

from scorepad.table.logic import corrections, seating
from tests.support.memory import Memory


class Direct:
    """Calls the pure core. A form that is not accepted raises `Refused`."""

    def __init__(self, rules, dealer, now):
        """Start a pad for four, on the day of `memory.THURSDAY`."""
        self.memory = Memory.started(rules, dealer)
        self.memory.pad = replace(self.memory.pad, played_at=now)
        self.set_time(now, timedelta(0))

    def set_time(self, now, error):
        """`now` is the true time, and the server's clock is ahead of that by `error`."""
        self._now, self.memory.now = now, now + error

    def table(self):
        return self.memory.table()

    def rubbers(self):
        """All of them, even empty ones, in the order of their ids."""
        return self.memory.rubbers()

    def everything(self):
        """A value that changes whenever anything that is stored does."""
        return self.memory.everything()

    def send(self, taps):
        """Return the ids of the taps that were refused, or raise `Asking`."""
        return [tap.id for tap, _why in self.memory.send(list(map(self._as_it_arrives, taps)))]

    def _as_it_arrives(self, tap):
        """The server is told only how long a tap has waited."""
        waited = self._now - tap.write.at
        return replace(
            tap, write=replace(tap.write, at=self.memory.now - waited if waited else None)
        )

    def answer(self, question, reply):
        """Return the reply as it is to be sent with its tap."""
        return replace(reply, asked=question.state)

    def preview(self, write, change):
        """A correction's effect is shown some time before it is confirmed. Nothing is stored."""

    def correct(self, write, change):
        self.memory.carry_out(write, corrections.correct, change)

    def start_rubber(self, write, chosen):
        self.memory.carry_out(write, seating.start_rubber, chosen)

    def reseat(self, write, chosen):
        self.memory.carry_out(write, seating.reseat, write.rubber_id, chosen, {})

    def play_on(self, write, rubber_id):
        self.memory.carry_out(write, seating.play_on, rubber_id)
