"""The way from the phones to the pad. Another class with these methods can take its place."""

from dataclasses import replace

from scorepad.pad import corrections, seating
from tests.support.memory import Memory


class Direct:
    """Calls the pure core. A form that is not accepted raises `Refused`."""

    def __init__(self, rules, dealer):
        """Start a pad for four at `memory.THURSDAY`."""
        self.memory = Memory.started(rules, dealer)

    def set_time(self, now):
        self.memory.now = now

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
        return [tap.id for tap, _why in self.memory.send(taps)]

    def answer(self, question, reply):
        """Return the reply as it is to be sent with its tap."""
        return replace(reply, asked=question.state)

    def preview(self, write, change):
        """A correction's effect is shown some time before it is confirmed. Nothing is stored."""

    def correct(self, write, change):
        self.memory.carry_out(write, corrections.correct, change)

    def start_rubber(self, write, chosen):
        self.memory.carry_out(write, seating.start_rubber, chosen)

    def play_on(self, write, rubber_id):
        self.memory.carry_out(write, seating.play_on, rubber_id)
