"""Finding, for each record in a file, the one in the pad that it is another copy of.

The surest likenesses are tried first, and each of the pad's records answers for one at most. A
record is only compared with a few others of its own date, so the work grows in line with the file.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import chain, islice, zip_longest
from operator import attrgetter
from typing import NamedTuple

from scorepad.pad.importing import versions
from scorepad.pad.importing.versions import REPLACED, Record, Shape, Version, align, version_of
from scorepad.pad.records import Player, Rubber

# More than an evening has.
_MOST_COMPARED = 50
# So many equal deals in a row on one evening are no accident.
_TELLING_DEALS = 3

_SAME = attrgetter("shape", "evening", "names", "facts", "rules")
_BUT_FOR_RULES = attrgetter("shape", "evening", "names", "facts")
_SITTING = attrgetter("shape", "evening", "names")
_PLAY = attrgetter("shape", "evening", "facts")
_EVENING = attrgetter("shape", "evening")


@dataclass(eq=False)
class Held:
    """A record in the pad, with the versions of it that a file may have."""

    record: Record
    players: Mapping[int, Player]
    aliases: Mapping[str, str]

    @cached_property
    def source(self) -> Version | None:
        source = versions.source_of(self.record)
        return source and source.read_as(self.aliases)

    @cached_property
    def now(self) -> Version:
        return version_of(self.record).read_as(self.aliases)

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


@dataclass(eq=False)
class Sought:
    """A record in the file."""

    record: Record
    version: Version


class Match(NamedTuple):
    held: Held
    base: Version
    """The version that the file's is compared with. Where the two agree, the pad's own stands."""
    is_recut: bool = False
    """The same deals are divided into rubbers in another way."""


Likeness = Callable[[Sought, Held, Version], int]
"""0 for two different records. Of several candidates, the highest is taken."""


class Matcher:
    def __init__(self, held: Iterable[Held], sought: Sequence[Sought], new_names: set[str]) -> None:
        self.sought, self.new_names = sought, new_names
        self.matches: dict[Sought, Match] = {}
        self.left_over: list[Rubber] = []
        """The pad's rubbers whose deals the file has put in other rubbers."""
        self._by_id = {(type(each.record), each.record.id): each for each in held}
        days = {each.version.evening for each in sought}
        self._near = [each for each in self._by_id.values() if not days.isdisjoint(_days(each))]
        self._near.sort(key=lambda each: (each.record.struck, each.record.id))
        self._taken: set[Held] = set()
        self._names = {name for each in sought for name in each.version.names}

        self._pair(_SAME, Held.sources)
        self._pair(_SAME, Held.corrected)
        self._pair_recut()
        self._pair(_BUT_FOR_RULES, Held.latest, _counts)
        self._pair(_SITTING, Held.latest, _played_on)
        self._pair(_SITTING, Held.every, _stops_short)
        self._pair(_SITTING, Held.latest, _deals_alike)
        self._pair(_EVENING, Held.latest, _results_alike)
        self._pair(_PLAY, Held.latest, self._players_alike)
        self._pair_neighbours()

    def _take(self, sought: Sought, match: Match) -> None:
        self.matches[sought] = match
        self._taken.add(match.held)

    def _free(self) -> Iterator[Held]:
        return (held for held in self._near if held not in self._taken)

    def _open(self) -> list[Sought]:
        return [sought for sought in self.sought if sought not in self.matches]

    def _pair(
        self,
        key: Callable[[Version], Hashable],
        versions_of: Callable[[Held], Iterable[Version]],
        likeness: Likeness | None = None,
    ) -> None:
        """Match those with an equal key: the first in the pad, or else the most alike."""
        waiting = self._open()
        filed: dict[Hashable, deque[Match]] = defaultdict(deque)
        for held in self._free() if waiting else ():
            for version in versions_of(held):
                filed[key(version)].append(Match(held, version))
        for sought in waiting:
            found = filed.get(key(sought.version), deque())
            while found and found[0].held in self._taken:
                found.popleft()
            best, most = None, 0
            for match in islice(found, _MOST_COMPARED):
                if match.held in self._taken or _is_replaced(match.held, sought):
                    continue
                if likeness is None:
                    best = match
                    break
                if (alike := likeness(sought, match.held, match.base)) > most:
                    best, most = match, alike
            if best:
                self._take(sought, best)

    def _pair_recut(self) -> None:
        """With no rubber numbers, other rules end the rubbers at other deals."""
        theirs: dict[Hashable, list[Sought]] = defaultdict(list)
        ours: dict[Hashable, list[Held]] = defaultdict(list)
        for each in self._open():
            theirs[_SITTING(each.version)].append(each)
        for one in filter(_is_as_imported, self._free()):
            ours[_SITTING(one.latest()[0])].append(one)
        for sitting, held in ours.items():
            sought = theirs[sitting]
            if _is_recut([one.now.facts for one in held], [each.version.facts for each in sought]):
                for each, one in zip(sought, held, strict=False):
                    self._take(each, Match(one, one.latest()[0], is_recut=True))
                self._taken.update(held)
                surplus = (one.record for one in held[len(sought) :])
                self.left_over += [rubber for rubber in surplus if isinstance(rubber, Rubber)]

    def _players_alike(self, sought: Sought, held: Held, base: Version) -> int:
        """The same play on the same evening, with a name or a seat put right on either side."""
        names = set(sought.version.names)
        shared, deals = len(names & set(base.names)), len(base.facts)
        gone, come = set(base.names) - names, names - set(base.names)
        is_respelt = bool(come) and come <= self.new_names and gone.isdisjoint(self._names)
        if base.shape is Shape.DEALS and deals >= _TELLING_DEALS:
            least = 2 if is_respelt else 3
        elif is_respelt and (held.source or (base.shape is Shape.DEALS and deals > 1)):
            least = 3
        else:
            return 0
        return shared if shared >= least and not held.record.struck else 0

    def _pair_neighbours(self) -> None:
        """A record that lies just where a missing one lay may differ from it in more ways."""
        for step in (1, -1):
            last = None
            for sought in self.sought[::step]:
                if last and sought not in self.matches:
                    held = self._by_id.get((type(sought.record), last.held.record.id + step))
                    if held and held not in self._taken and _stands_in_for(sought, held):
                        self._take(sought, Match(held, held.latest()[0]))
                last = self.matches.get(sought)


def _days(held: Held) -> Iterator[date]:
    yield held.record.evening
    if held.source:
        yield held.source.evening
    if isinstance(held.record, Rubber):
        yield from map(date.fromisoformat, versions.earlier_values(held.record, "evening"))


def _is_replaced(held: Held, sought: Sought) -> bool:
    return held.record.source == REPLACED and not sought.record.struck


def _is_from_a_file(record: Record) -> bool:
    return isinstance(record, Rubber) and record.changes[0].at is None


def _is_as_imported(held: Held) -> bool:
    record = held.record
    is_untouched = isinstance(record, Rubber) and not any(change.at for change in record.changes)
    return is_untouched and not record.struck and held.now.facts == held.latest()[0].facts


def _begins(longer: tuple[str, ...], shorter: tuple[str, ...]) -> bool:
    return longer[: len(shorter)] == shorter


def _is_recut(ours: list[tuple[str, ...]], theirs: list[tuple[str, ...]]) -> bool:
    pairs = islice(zip_longest(theirs, ours, fillvalue=()), len(ours))
    is_cut_alike = all(_begins(new, old) for new, old in pairs)
    return not is_cut_alike and _begins(tuple(chain(*theirs)), tuple(chain(*ours)))


def _counts(_sought: Sought, held: Held, _base: Version) -> int:
    """One that is struck out answers only for itself. A better copy of it is new."""
    return not held.record.struck


def _played_on(sought: Sought, held: Held, base: Version) -> int:
    goes_on = base.shape is Shape.DEALS and _begins(sought.version.facts, base.facts)
    return len(base.facts) if goes_on and not held.record.struck else 0


def _stops_short(sought: Sought, held: Held, base: Version) -> int:
    deals = sought.version.facts
    is_shorter = len(deals) < max(len(version.facts) for version in held.latest())
    return base.shape is Shape.DEALS and is_shorter and _begins(base.facts, deals)


def _deals_alike(sought: Sought, held: Held, base: Version) -> int:
    """Most of the deals agree. It takes more where the pad's is not a file's, or is the longer."""
    if base.shape is not Shape.DEALS or held.record.struck:
        return 0
    old, new = base.facts, sought.version.facts
    places = align(old, new)
    same = sum(old[before] == new[after] for before, after in places.items())
    # Deals that follow the last old one are further play, and no difference.
    differing = max(len(old), max(places.values(), default=0) + 1) - same
    needed = 3 if len(new) < len(old) else 1 if held.source else 2
    return same if same >= needed * differing else 0


def _results_alike(sought: Sought, held: Held, base: Version) -> int:
    """An evening has one set of totals. A rubber may have its points or winners put right."""
    theirs, ours = sought.version, held.record
    if ours.struck or ours.rules.league is not sought.record.rules.league:
        return 0
    if base.shape is Shape.TOTALS:
        shared = len(set(base.names) & set(theirs.names))
        return shared if 2 * shared >= max(len(base.names), len(theirs.names)) else 0
    if base.shape is Shape.DEALS or not held.source:
        return 0
    is_reversed = theirs.names == base.names[2:] + base.names[:2] and theirs.facts == base.facts
    return 2 if theirs.names == base.names else int(is_reversed)


def _stands_in_for(sought: Sought, held: Held) -> bool:
    theirs, base = sought.version, held.latest()[0]
    if held.record.struck or not (held.source or _is_from_a_file(held.record)):
        return False
    if theirs.evening != base.evening:
        return _BUT_FOR_RULES(theirs._replace(evening=base.evening)) == _BUT_FOR_RULES(base)
    others = len(set(theirs.names) - set(base.names))
    if theirs.facts == base.facts:
        return theirs.shape is base.shape and others <= 1
    return theirs.shape is base.shape is Shape.RUBBER and not others
