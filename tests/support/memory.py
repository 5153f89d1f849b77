"""A pad that is kept in memory, with a clock that stands still until it is moved."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.records import OnTable, Pad, Player, Rubber
from scorepad.table.logic.taps import receive
from scorepad.whist.rules import SHORT
from scorepad.whist.seats import BySeat, Seat

THURSDAY = datetime(2025, 4, 3, 17, 0, tzinfo=UTC)
NAMES = ("Anna", "Bo", "Calle", "David", "Eva", "Finn")


class Memory:
    """The `Stored` of its own drafts, which it saves as the database does."""

    def __init__(self, table, now=THURSDAY, waiting=()):
        self.pad, self.now = table.pad, now
        self._rubbers = {table.rubber.id: table.rubber}
        self._players = {player.id: player for player in (*table.rubber.seats, *waiting)}
        self._results = {}
        self._contents = {}
        self._rubber_ids = {}

    def rubber(self, rubber_id):
        if rubber_id not in self._rubbers:
            raise Refused(WhyRefused.NO_SUCH_RUBBER)
        return self._rubbers[rubber_id]

    def players(self):
        return self._players

    def past_results(self):
        return self._results

    def fingerprint_of(self, write_id):
        return self._contents.get(write_id)

    def rubber_id_of(self, write_id):
        return self._rubber_ids.get(write_id)

    def last_rubber_ids(self, most):
        return sorted(self._rubbers)[-most:]

    def rubber_ids(self, *player_ids):
        theirs = (r for r in self._rubbers.values() if set(player_ids) <= set(r.seat_ids))
        return [r.id for r in sorted(theirs, key=lambda r: (r.evening, r.id), reverse=True)]

    def table(self):
        return OnTable(self.pad, self.rubber(self.pad.current_rubber_id))

    def rubbers(self):
        return list(self._rubbers.values())

    @contextmanager
    def editing(self):
        """Save the block's draft. An exception stores nothing."""
        draft = Draft(self, self.pad, self.now)
        yield draft
        self.save(draft)

    def save(self, draft):
        changed = {*draft.changed_rubbers, *(self._rubbers if draft.changed_players else ())}
        self._rubbers |= {rubber_id: draft.rubber(rubber_id) for rubber_id in sorted(changed)}
        self._players = draft.players()
        self._results = draft.past_results()
        self._contents |= {key: fingerprint for key, (_write, fingerprint) in draft.writes.items()}
        self._rubber_ids |= {key: write.rubber_id for key, (write, _) in draft.writes.items()}
        self.pad = replace(draft.pad, revision=draft.pad.revision + bool(draft.writes))

    def send(self, taps):
        with self.editing() as draft:
            return receive(draft, taps)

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
