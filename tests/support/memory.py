"""A pad that is kept in memory, with a clock that stands still until it is moved."""

from datetime import UTC, datetime, timedelta

from scorepad.files.logic import memory
from scorepad.pad.logic.records import OnTable, Pad, Player, Rubber
from scorepad.whist.rules import SHORT
from scorepad.whist.seats import BySeat, Seat

THURSDAY = datetime(2025, 4, 3, 17, 0, tzinfo=UTC)
NAMES = ("Anna", "Bo", "Calle", "David", "Eva", "Finn")


class Memory(memory.Memory):
    def __init__(self, table, now=THURSDAY, waiting=()):
        super().__init__(table, now, waiting)

    @classmethod
    def started(cls, rules=SHORT, dealer=Seat.NORTH, players=4):
        """A new pad. The players have the ids from 1, and the first four are seated."""
        known = [Player(n, name, waiting=n > 4) for n, name in enumerate(NAMES[:players], 1)]
        pad = Pad(1, "scoring", "viewing", "", "UTC", None, 0, 1, THURSDAY.date(), THURSDAY, False)
        rubber = Rubber(1, BySeat(*known[:4]), dealer, rules, pad.evening, dealer)
        return cls(OnTable(pad, rubber), waiting=known[4:])

    def deals(self):
        """A list for each rubber that has any."""
        return [[entry.deal for entry in r.entries] for r in self.rubbers() if r.entries]

    def wait(self, **time):
        self.now += timedelta(**time)

    def everything(self):
        """A value that changes whenever anything that is stored does."""
        rubbers = [(rubber, rubber.journal) for rubber in self.rubbers()]
        return self.pad, rubbers, dict(self._players), len(self._contents)

    def carry_out(self, write, action, *arguments, **options):
        """Run one of `pad`'s actions as a form would. A repeated write returns None."""
        with self.editing() as draft:
            return draft.apply_unless_duplicate(
                write, action.__name__, action, *arguments, **options
            )
