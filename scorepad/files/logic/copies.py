"""Records as they are compared, and finding those that are copies of one another."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import pairwise, product

from scorepad.pad.logic import versions
from scorepad.pad.logic.records import AnyRecord, Player, Rubber
from scorepad.pad.logic.versions import RecordKind, Source, Version

# One or two equal deals say too little to follow a rubber to another date.
_TELLING_DEALS = 3
# A file that lacks more records than this has left out a part, such as a year, and not moved them.
_MOST_MOVED = 30


class Copy:
    """A record in the pad or in a file, with each name read as the player whom it means."""

    def __init__(
        self, record: AnyRecord, aliases: Mapping[str, str], players: Mapping[int, Player]
    ) -> None:
        self.record, self._aliases, self._players = record, aliases, players
        self.source = Source.read(record.source)
        self.version = versions.version_of(record).read_as(aliases)
        self.filed = self.source.filed and self.source.filed.read_as(aliases)
        self.file = self.source.file if self.filed else None

    @property
    def is_corrected(self) -> bool:
        """Whether it is no longer as its file had it."""
        return bool(self.filed) and (self.record.struck or self.filed != self.version)

    @property
    def latest(self) -> list[Version]:
        """As it is, and as its file has had it since it last changed it."""
        declined = [version.read_as(self._aliases) for version in self.source.declined]
        return [self.version, self.filed, *declined] if self.filed else [self.version]

    def dates(self) -> Iterator[date]:
        """Those of all its versions, which are quicker to find than the versions."""
        yield from (version.evening for version in (*self.latest, *self.source.earlier))
        yield from map(date.fromisoformat, versions.earlier_values(self.record, "evening"))

    def history(self) -> Iterator[Version]:
        yield self.version
        yield from (version.read_as(self._aliases) for version in self.source.earlier)
        if isinstance(self.record, Rubber):
            for version in versions.earlier_versions(self.record, self._players):
                yield version.read_as(self._aliases)

    def beginnings(self) -> Iterator[Version]:
        """A rubber as it stood after each deal but the last."""
        deals = self.version.facts if self.version.kind is RecordKind.DEALS else ()
        return (self.version._replace(facts=deals[:count]) for count in range(1, len(deals)))


class Pairs(dict[Copy, Copy]):
    """Each record's copy on the other side. One answers for only one, so two alike stay two."""

    def find(
        self,
        seeking: Iterable[Copy],
        offered: Iterable[Copy],
        keys: Callable[[Copy], Iterable[Hashable]],
        key: Callable[[Copy], Hashable] = lambda copy: copy.version,
    ) -> "Pairs":
        """Give each of `seeking` the first free one that is offered under its key."""
        free, waiting = defaultdict[Hashable, list[Copy]](list), self.unpaired(seeking)
        for copy in reversed(self.unpaired(offered) if waiting else ()):
            for each in keys(copy):
                free[each].append(copy)
        for copy in waiting:
            found = free.get(key(copy))
            while found and copy not in self:
                if (other := found.pop()) not in self:
                    self[copy], self[other] = other, copy
        return self

    def unpaired(self, copies: Iterable[Copy]) -> list[Copy]:
        return [copy for copy in copies if copy not in self]


def play_of(version: Version) -> Version:
    """What was played, whenever it was."""
    return version._replace(evening=date.min)


def on_other_dates(
    ours: Sequence[Copy], theirs: Sequence[Copy], *, from_one_file: bool
) -> Iterator[tuple[Copy, Copy]]:
    """Pairs that are the same play, unless it could well be so by chance.

    Four who play every week will often win a rubber by the same points. So play that is the same
    must be over twice as long as any that repeats itself among the evenings of one side. That does
    not hold for a few records that a file has lost on one date and gained on another.
    """
    in_pad, in_file = _by_play(ours, from_one_file), _by_play(theirs, from_one_file)
    every = (
        [] if from_one_file and len(ours) <= _MOST_MOVED else [*in_pad.items(), *in_file.items()]
    )
    chance = max((_length(play) for play, evenings in every if len(evenings) > 1), default=0)
    for play in in_pad.keys() & in_file.keys():
        if _length(play) > 2 * chance:
            yield from product(in_pad[play].values(), in_file[play].values())


_Play = tuple[Version, ...]


def _by_play(copies: Sequence[Copy], singly: bool) -> dict[_Play, dict[date, Copy]]:
    """The dates of each evening's play and each telling rubber's, with a record from each date."""
    found, evenings = defaultdict[_Play, dict[date, Copy]](dict), defaultdict(list)
    for copy in copies:
        evenings[copy.version.evening].append(copy)
        for version in copy.latest:
            if singly or (
                version.kind is RecordKind.DEALS and len(version.facts) >= _TELLING_DEALS
            ):
                found[play_of(version),][copy.version.evening] = copy
    for evening, its in evenings.items():
        found[tuple(sorted(play_of(copy.version) for copy in its))][evening] = its[0]
    return found


def _length(play: _Play) -> int:
    return sum(len(version.facts) for version in play)


def run_together(ours: Sequence[Copy], theirs: Sequence[Copy]) -> Iterator[tuple[Copy, Copy]]:
    """Each of our rubbers, with those of theirs whose deals it holds after its own.

    A rubber that is taken up on another evening has one date, where a file may give it two.
    Release 1.0 read every unfinished rubber so.
    """
    begun = Pairs().find(theirs, ours, Copy.beginnings)
    holder, rest = None, tuple[str, ...]()
    for before, copy in pairwise(theirs):
        if before in begun:
            holder, rest = begun[before], begun[before].version.facts[len(before.version.facts) :]
        deals = copy.version.facts
        goes_on = rest and deals[: len(rest)] == rest[: len(deals)]
        if holder and goes_on and copy.version.names == holder.version.names:
            yield holder, copy
        rest = rest[len(deals) :] if goes_on else ()
