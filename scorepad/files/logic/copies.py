"""Records as they are compared, and pairing those that are copies of one another."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from datetime import date

from scorepad.pad.logic import versions
from scorepad.pad.logic.records import AnyRecord, Player, Rubber
from scorepad.pad.logic.versions import RecordKind, Source, Version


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
