"""A drive with its sittings, which are read only as they are asked for.

So a table's tap costs the same in the last hand as in the first.
"""

from collections.abc import Iterable, Iterator

from scorepad.drives.logic.records import Drive, Sitting
from scorepad.drives.rules.movement import Seating, above, after_moving, below
from scorepad.drives.rules.rounds import seating_in
from scorepad.pad.logic import limits


class Sittings:
    """A drive's stored sittings. These are in memory, and a subclass reads them on demand."""

    def __init__(self, sittings: Iterable[Sitting] = ()) -> None:
        self.by_place = {(each.hand, each.table): each for each in sittings}
        self.top_hand = max((hand for hand, _table in self.by_place), default=0)
        """The last hand that has any, or 0."""

    def one(self, hand: int, table: int) -> Sitting | None:
        return self.by_place.get((hand, table))

    def every(self) -> Iterable[Sitting]:
        return self.by_place.values()


class DriveState:
    """One drive while it is read or changed. It keeps its own changes until they are saved."""

    def __init__(self, drive: Drive, stored: Sittings | None = None) -> None:
        """With no stored sittings, the drive is a new one."""
        self.drive = drive
        self.stored = stored or Sittings()
        self.stored_drive = drive if stored else None
        self.changed: dict[tuple[int, int], Sitting] = {}

    @property
    def has_changed(self) -> bool:
        return bool(self.changed) or self.drive is not self.stored_drive

    def copy(self) -> "DriveState":
        other = DriveState(self.drive, self.stored)
        other.changed = dict(self.changed)
        return other

    def sitting(self, hand: int, table: int) -> Sitting:
        found = self.changed.get((hand, table)) or self.stored.one(hand, table)
        return found or Sitting(hand, table)

    def put(self, sitting: Sitting) -> None:
        """Change a sitting. One that becomes blank is deleted when the drive is saved."""
        if sitting != self.sitting(sitting.hand, sitting.table):
            self.changed[sitting.hand, sitting.table] = sitting

    def in_hand(self, hand: int) -> Iterator[Sitting]:
        return (self.sitting(hand, table) for table in range(1, self.drive.tables_in(hand) + 1))

    def every(self) -> list[Sitting]:
        """All the sittings that are not blank, by hand and table."""
        known = Sittings(self.stored.every()).by_place | self.changed
        return [sitting for _place, sitting in sorted(known.items()) if not sitting.is_blank]

    def hands_down(self) -> range:
        """The hands that can have a sitting, the latest first."""
        return range(max([self.stored.top_hand, *(hand for hand, _ in self.changed)]), 0, -1)

    def furthest(self, until: int = limits.DRIVE_HANDS) -> int:
        """The last hand up to that one for which any table has a result, or 0."""
        hands = (hand for hand in self.hands_down() if hand <= until)
        return next((hand for hand in hands if any(s.outcome for s in self.in_hand(hand))), 0)

    def seating(self, hand: int, table: int) -> Seating:
        """Who sits there, as far as that is known."""
        seated = self.sitting(hand, table).seating
        return seated if seated.is_whole else self.due(hand, table)

    def due(self, hand: int, table: int) -> Seating:
        """Whom the plan and the last hand's results send there."""
        drive, before = self.drive, self.drive.tables_in(hand - 1)

        def moved(number: int) -> Seating:
            ring = (number, below(number, before), above(number, before))
            finished = (self.sitting(hand - 1, each).finished for each in ring)
            return after_moving(drive.setup.movement, *finished)

        return seating_in(drive.rounds[hand - 1], table, before, moved)

    def fed_by(self, hand: int, table: int) -> list[int]:
        """The tables whose next four can depend on this table's result."""
        tables, next_tables = self.drive.tables_in(hand), self.drive.tables_in(hand + 1)
        if next_tables != tables:
            return list(range(1, next_tables + 1))
        down = table if self.drive.setup.movement.keeps_partners else below(table, tables)
        return sorted({down, table, above(table, tables)})

    def tables_affected(self) -> list[int] | None:
        """The tables, three at most, whose pages the changes alter. None if it may be any."""
        hand, table = min(self.changed, default=(0, 0))
        if self.drive is not self.stored_drive or not hand:
            return None
        fed = self.fed_by(hand, table)
        is_local = self.changed.keys() <= {(hand, table), *((hand + 1, each) for each in fed)}
        following = self.drive.rounds[hand : hand + 1]
        is_plain = all(
            plan.tables == self.drive.tables_in(hand)
            and not (plan.swaps or plan.swaps_back or set(plan.going) & set(plan.coming))
            for plan in following
        )
        has_moved = any(each.movers for (later, _), each in self.changed.items() if later > hand)
        return (fed or [table]) if is_local and is_plain and not has_moved else None
