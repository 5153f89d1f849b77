"""Finding, for each record in a file, the one in the pad that it is another copy of.

The surest likenesses are tried first, and each of the pad's records answers for one at most. A
record is only compared with a few others of its own date, so the work grows in line with the file.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

from scorepad.files.logic import versions
from scorepad.files.logic.sittings import Stretch, sittings, stretches
from scorepad.files.logic.versions import (
    REPLACED,
    AnyRecord,
    RecordKind,
    Version,
    align,
    as_version,
)
from scorepad.pad.logic.records import Player, Rubber

# More than an evening has.
_MOST_COMPARED = 50
# So many equal deals in a row on one evening are no accident.
_TELLING_DEALS = 3

_SAME = attrgetter("kind", "evening", "names", "facts", "rules")
_BUT_FOR_RULES = attrgetter("kind", "evening", "names", "facts")
_SITTING = attrgetter("kind", "evening", "names")
_PLAY = attrgetter("kind", "evening", "facts")
_EVENING = attrgetter("kind", "evening")


@dataclass(eq=False)
class StoredRecord:
    """A record in the pad, with the versions of it that a file may have."""

    record: AnyRecord
    players: Mapping[int, Player]
    aliases: Mapping[str, str]

    @cached_property
    def source(self) -> Version | None:
        source = versions.source_of(self.record)
        return source and source.read_as(self.aliases)

    @cached_property
    def now(self) -> Version:
        return as_version(self.record).read_as(self.aliases)

    @property
    def is_corrected(self) -> bool:
        """Its deals are no longer those that its file had."""
        if self.source:
            return self.source.facts != self.now.facts
        return isinstance(self.record, Rubber) and any(each.at for each in self.record.changes)

    def sources(self) -> list[Version]:
        return [self.source] if self.source else []

    def latest(self) -> list[Version]:
        return [*self.sources(), self.now]

    def corrected(self) -> Iterable[Version]:
        """As it stands, and as it stood before each correction in the pad."""
        if not isinstance(self.record, Rubber):
            return [self.now]
        earlier = versions.earlier_versions(self.record, self.players)
        return (version.read_as(self.aliases) for version in dict.fromkeys(earlier))

    def every(self) -> Iterable[Version]:
        """Also as it stood before each file that changed it."""
        earlier = versions.earlier_deals(self.record) if isinstance(self.record, Rubber) else ()
        base = self.latest()[0]
        return chain(self.sources(), self.corrected(), (base._replace(facts=f) for f in earlier))


@dataclass(eq=False, slots=True)
class FileRecord:
    """A record in the file."""

    record: AnyRecord
    version: Version


class Match(NamedTuple):
    held: StoredRecord
    base: Version
    """The version that the file's is compared with. Where the two agree, the pad's own stands."""
    is_recut: bool = False
    """The same deals are divided into rubbers in another way."""
    is_doubtful: bool = False
    """It may as well be another result of that evening, so it is new unless the user says not."""


class Recut(NamedTuple):
    """Deals that the file divides into rubbers in another way than the pad."""

    ours: list[StoredRecord]
    theirs: list[FileRecord]
    last_id: int
    """Of the sitting's last rubber in the pad that is not left over."""
    is_refused: bool
    """The pad's rubbers stay, since they were played at the table or go on for longer."""

    @property
    def left_over(self) -> list[StoredRecord]:
        return [] if self.is_refused else self.ours[len(self.theirs) :]


Likeness = Callable[[FileRecord, StoredRecord, Version], int]
"""0 for two different records. Of several candidates, the highest is taken."""


class Matcher:
    def __init__(
        self, held: Iterable[StoredRecord], sought: Sequence[FileRecord], new_names: set[str]
    ) -> None:
        self.sought, self.new_names = sought, new_names
        self.matches: dict[FileRecord, Match] = {}
        self.recuts: list[Recut] = []
        self._by_id = {(type(each.record), each.record.id): each for each in held}
        days = {each.version.evening for each in sought}
        self._near = [each for each in self._by_id.values() if not days.isdisjoint(_days(each))]
        self._near.sort(key=lambda each: (each.record.struck, each.record.id))
        self._taken: dict[StoredRecord, FileRecord | None] = {}
        self._settled: set[FileRecord] = set()
        self._names = {name for each in sought for name in each.version.names}

        # The same file again, whatever has been done in the pad since.
        self._pair(_SAME, StoredRecord.sources)
        # An export, made now or before a correction.
        self._pair(_SAME, StoredRecord.corrected)
        # A sitting whose deals mostly agree, wherever its rubbers end.
        self._pair_sittings()
        # The same play, read under other rules.
        self._pair(_BUT_FOR_RULES, StoredRecord.latest, _counts)
        # A rubber that has gone on in the file.
        self._pair(_SITTING, StoredRecord.latest, _played_on)
        # An older file, which has only the beginning of a rubber.
        self._pair(_SITTING, StoredRecord.every, _stops_short)
        # A rubber with corrected deals, in a sitting that does not line up as a whole.
        self._pair(_SITTING, StoredRecord.latest, _deals_alike)
        # An evening's totals, of which at least half agree.
        self._pair(_EVENING, StoredRecord.latest, _totals_agree)
        is_same_file = bool(self.matches)
        # The same play, with a name put right.
        self._pair(_PLAY, StoredRecord.latest, self._players_alike)
        if not is_same_file and len(self.matches) == 1:
            # With nothing else to go by, a new name in a past rubber may well be a guest's.
            [(only, match)] = self.matches.items()
            self._take(only, match._replace(is_doubtful=match.base.kind is RecordKind.RUBBER))
        is_same_file = any(not match.is_doubtful for match in self.matches.values())
        # A past result with other points. In another file, it is more likely another result.
        self._pair(_EVENING, StoredRecord.latest, _results_alike, is_doubtful=not is_same_file)
        # A corrected date or name, next to a record that has matched.
        if is_same_file:
            self._pair_neighbours()

    def _take(self, sought: FileRecord, match: Match) -> None:
        self.matches[sought] = match
        self._taken[match.held] = sought

    def _release(self, ours: Iterable[StoredRecord], theirs: Iterable[FileRecord]) -> None:
        """Undo their matches, which may be with a rubber just like it elsewhere in the sitting."""
        for sought in (*map(self._taken.get, ours), *theirs):
            if sought and (match := self.matches.pop(sought, None)):
                self._taken.pop(match.held, None)

    def _free(self) -> Iterator[StoredRecord]:
        return (held for held in self._near if held not in self._taken)

    def _open(self) -> list[FileRecord]:
        return [each for each in self.sought if self._is_open(each)]

    def _is_open(self, sought: FileRecord) -> bool:
        return sought not in self.matches and sought not in self._settled

    def _pair(
        self,
        key: Callable[[Version], Hashable],
        versions_of: Callable[[StoredRecord], Iterable[Version]],
        likeness: Likeness | None = None,
        is_doubtful: bool = False,
    ) -> None:
        """Match those with an equal key: the first in the pad, or else the most alike."""
        waiting = self._open()
        filed: dict[Hashable, list[Match]] = defaultdict(list)
        for held in self._free() if waiting else ():
            for version in versions_of(held):
                filed[key(version)].append(Match(held, version, is_doubtful=is_doubtful))
        for found in filed.values():
            found.reverse()  # The first is last, where it is cheap to take off.
        for sought in waiting:
            found = filed.get(key(sought.version), [])
            while found and found[-1].held in self._taken:
                found.pop()
            best, most = None, 0
            for match in islice(reversed(found), _MOST_COMPARED):
                if match.held in self._taken or _is_replaced(match.held, sought):
                    continue
                if likeness is None:
                    best = match
                    break
                if (alike := likeness(sought, match.held, match.base)) > most:
                    best, most = match, alike
            if best:
                self._take(sought, best)

    def _pair_sittings(self) -> None:
        ours: dict[Hashable, list[Match]] = defaultdict(list)
        theirs: dict[Hashable, list[FileRecord]] = defaultdict(list)
        for held in self._near if self._open() else ():
            if isinstance(held.record, Rubber) and not held.record.struck:
                copy = self._taken.get(held)
                match = self.matches[copy] if copy else Match(held, held.latest()[0])
                ours[match.base.names].append(match)
        for each in self.sought:
            own = self.matches[each].held.record if each in self.matches else each.record
            if isinstance(own, Rubber) and not (own.struck or each.record.struck):
                theirs[each.version.names].append(each)
        for seats, in_pad in ours.items():
            in_file = theirs[seats]
            bases, read = [one.base for one in in_pad], [each.version for each in in_file]
            for old, new in sittings(bases, read):
                self._pair_sitting([in_pad[at] for at in old], [in_file[at] for at in new])

    def _pair_sitting(self, ours: list[Match], theirs: list[FileRecord]) -> None:
        # An unfinished rubber may have gone on, though a later one in the file is just like it.
        are_done = all(one.held in self._taken and _is_over(one.held.record) for one in ours)
        if are_done or all(each in self.matches for each in theirs):
            return
        found = stretches([one.base.facts for one in ours], [each.version.facts for each in theirs])
        recut = _to_recut(found)
        for stretch in found:
            one, each = ours[stretch.ours[0]], theirs[stretch.theirs[0]]
            if stretch not in recut and not versions.was_played_at_table(one.held.record):
                self._release([one.held], [each])
                self._take(each, one)
        if not recut:
            return
        old = [ours[place] for stretch in recut for place in stretch.ours]
        new = [theirs[place] for stretch in recut for place in stretch.theirs]
        held = [one.held for one in old]
        self._release(held, new)
        self._taken |= dict.fromkeys(held)
        is_played = any(versions.was_played_at_table(one.record) for one in held)
        is_refused = is_played or recut[-1].is_cut_short
        for one, each in zip(old, new, strict=False):
            self._take(each, one._replace(is_recut=one.base.facts != each.version.facts))
        last = [one.held for one in ours if one.held not in held[len(new) :]][-1]
        self.recuts.append(Recut(held, new, last.record.id, is_refused))
        self._settled.update(new)

    def _players_alike(self, sought: FileRecord, held: StoredRecord, base: Version) -> int:
        """The same play on the same evening, with a name or a seat put right on either side."""
        names = set(sought.version.names)
        shared, deals = len(names & set(base.names)), len(base.facts)
        gone, come = set(base.names) - names, names - set(base.names)
        is_respelt = bool(come) and come <= self.new_names and gone.isdisjoint(self._names)
        if base.kind is RecordKind.DEALS and deals >= _TELLING_DEALS:
            least = 2 if is_respelt else 3
        elif is_respelt and (held.source or (base.kind is RecordKind.DEALS and deals > 1)):
            least = 3
        else:
            return 0
        return shared if shared >= least and not held.record.struck else 0

    def _pair_neighbours(self) -> None:
        """A record that lies just where a missing one lay may differ from it in more ways."""
        for step in (1, -1):
            last = None
            for sought in self.sought[::step]:
                if last and self._is_open(sought):
                    held = self._by_id.get((type(sought.record), last.held.record.id + step))
                    if held and held not in self._taken and _stands_in_for(sought, held):
                        self._take(sought, Match(held, held.latest()[0]))
                last = self.matches.get(sought)


def _days(held: StoredRecord) -> Iterator[date]:
    yield held.record.evening
    if held.source:
        yield held.source.evening
    if isinstance(held.record, Rubber):
        yield from map(date.fromisoformat, versions.earlier_values(held.record, "evening"))


def _is_replaced(held: StoredRecord, sought: FileRecord) -> bool:
    return held.record.source == REPLACED and not sought.record.struck


def _is_over(record: AnyRecord) -> bool:
    return not isinstance(record, Rubber) or record.score.is_over


def _is_from_a_file(record: AnyRecord) -> bool:
    return isinstance(record, Rubber) and record.changes[0].at is None


def _to_recut(found: list[Stretch]) -> list[Stretch]:
    """From the first whose ends have moved to the last.

    An added rubber comes last in the pad. So where there are more, all that follow move up.
    """
    moved = [place for place, stretch in enumerate(found) if stretch.is_recut]
    between = found[moved[0] : moved[-1] + 1] if moved else []
    are_more = sum(len(each.theirs) - len(each.ours) for each in between) > 0
    return found[moved[0] :] if are_more else between


def _begins(longer: tuple[str, ...], shorter: tuple[str, ...]) -> bool:
    return longer[: len(shorter)] == shorter


def _counts(_sought: FileRecord, held: StoredRecord, _base: Version) -> int:
    """One that is struck out answers only for itself. A better copy of it is new."""
    return not held.record.struck


def _played_on(sought: FileRecord, held: StoredRecord, base: Version) -> int:
    goes_on = base.kind is RecordKind.DEALS and _begins(sought.version.facts, base.facts)
    return len(base.facts) if goes_on and not held.record.struck else 0


def _stops_short(sought: FileRecord, held: StoredRecord, base: Version) -> int:
    deals = sought.version.facts
    is_shorter = len(deals) < max(len(version.facts) for version in held.latest())
    return base.kind is RecordKind.DEALS and is_shorter and _begins(base.facts, deals)


def _deals_alike(sought: FileRecord, held: StoredRecord, base: Version) -> int:
    """Most of the deals agree. It takes more where the pad's is not a file's, or is the longer."""
    if base.kind is not RecordKind.DEALS or held.record.struck:
        return 0
    old, new = base.facts, sought.version.facts
    places = align(old, new)
    same = sum(old[before] == new[after] for before, after in places.items())
    # Deals that follow the last old one are further play, and no difference.
    differing = max(len(old), max(places.values(), default=0) + 1) - same
    needed = 3 if len(new) < len(old) else 1 if held.source else 2
    return same if same >= needed * differing else 0


def _totals_agree(sought: FileRecord, held: StoredRecord, base: Version) -> int:
    if base.kind is not RecordKind.TOTALS or not _results_alike(sought, held, base):
        return 0
    old, new = (set(zip(each.names, each.facts, strict=True)) for each in (base, sought.version))
    return len(old & new) if 2 * len(old & new) >= max(len(old), len(new)) else 0


def _results_alike(sought: FileRecord, held: StoredRecord, base: Version) -> int:
    """Totals for most of the same players, or the same pairs with other points or winners."""
    theirs, ours = sought.version, held.record
    if ours.struck or ours.rules.league is not sought.record.rules.league:
        return 0
    if base.kind is RecordKind.TOTALS:
        shared = len(set(base.names) & set(theirs.names))
        return shared if 2 * shared > max(len(base.names), len(theirs.names)) else 0
    if base.kind is RecordKind.DEALS or not held.source:
        return 0
    is_reversed = theirs.names == base.names[2:] + base.names[:2] and theirs.facts == base.facts
    return 2 if theirs.names == base.names else int(is_reversed)


def _stands_in_for(sought: FileRecord, held: StoredRecord) -> bool:
    theirs, base = sought.version, held.latest()[0]
    if held.record.struck or not (held.source or _is_from_a_file(held.record)):
        return False
    if theirs.evening != base.evening:
        return _BUT_FOR_RULES(theirs._replace(evening=base.evening)) == _BUT_FOR_RULES(base)
    others = len(set(theirs.names) - set(base.names))
    if theirs.facts == base.facts:
        return theirs.kind is base.kind and others <= 1
    return theirs.kind is base.kind is RecordKind.RUBBER and not others
