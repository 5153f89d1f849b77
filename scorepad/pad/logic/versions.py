"""A rubber or a past result cut down to what tells it from others, and the versions it has had.

By these an import knows a record again. They are stored and exported as the record's `source`, so
the way in which a version is written must never change.
"""

from collections.abc import Iterator, Mapping
from datetime import date
from enum import StrEnum, auto
from functools import lru_cache
from hashlib import sha256
from itertools import product
from typing import NamedTuple

from scorepad.pad.logic import facts
from scorepad.pad.logic.names import name_key
from scorepad.pad.logic.records import Action, AnyRecord, Entry, Player, Rubber
from scorepad.whist.deal import Deal

_REPLACED = "replaced"
_VERSIONS_KEPT = 10
# How far back a rubber's taps and corrections, and its changes of date, rules or seats, are read.
_CHANGES, _EDITS = 60, 2


class RecordKind(StrEnum):
    """The most detailed comes first."""

    DEALS = auto()
    RUBBER = auto()
    """A rubber without deals."""
    TOTALS = auto()


class Version(NamedTuple):
    """Dealers, trumps and notes are no part of it, since they change no score."""

    kind: RecordKind
    evening: date
    rules: str
    names: tuple[str, ...]
    """Each player's `name_mark`."""
    facts: tuple[str, ...]
    """A mark for each deal, or a past rubber's points, or each player's total."""

    def read_as(self, aliases: Mapping[str, str]) -> "Version":
        """With each name for the player that it means, and in one order where order is nothing."""
        kind, evening, rules, names, told = self
        names = tuple(map(aliases.get, names, names))
        if kind is RecordKind.RUBBER:
            names = (*sorted(names[:2]), *sorted(names[2:]))
        elif kind is RecordKind.TOTALS:
            names, told = zip(*sorted(zip(names, told, strict=True)), strict=True)
        return Version(kind, evening, rules, names, told)


class Source(NamedTuple):
    """What a record remembers for imports.

    If a file brings a 5 and a later one a 6, `filed` is the 6 and `earlier` has the 5. If the pad
    then makes it 7, and the user keeps that against a third file's 8, `declined` has the 8.

    As text, a version has five fields. The sixth is empty, since earlier releases had the note
    there, and the seventh is `file`. The other versions follow, with "|" between them.
    """

    filed: Version | None = None
    """As the last file that brought or changed it had it."""
    file: str = ""
    """A mark that all versions of that file share. An earlier release gave none."""
    earlier: tuple[Version, ...] = ()
    """What it was before a file changed it, or before a past result was corrected."""
    is_replaced: bool = False
    """An import has struck it out, in favour of the file's version of its evening."""
    declined: tuple[Version, ...] = ()
    """What its file had in its place, when the user kept the pad's. The file goes on from there."""

    def remembering(self, *versions: Version | None) -> "Source":
        return self._replace(earlier=_first_and_last(*self.earlier, *versions))

    def declining(self, version: Version) -> "Source":
        return self._replace(declined=_first_and_last(*self.declined, version))

    @property
    def text(self) -> str:
        head = f"{_write(self.filed)};;{self.file}" if self.filed else _REPLACED * self.is_replaced
        declined = (f"?{_write(version)}" for version in self.declined)
        return "|".join([head, *map(_write, self.earlier), *declined])

    @classmethod
    def read(cls, text: str) -> "Source":
        """What makes no sense is passed over, since a JSON file may give any text."""
        head, *rest = text.split("|")
        earlier = _first_and_last(*map(_read, rest))
        declined = _first_and_last(*(_read(each[1:]) for each in rest if each[:1] == "?"))
        return cls(_read(head), "".join(head.split(";")[6:]), earlier, head == _REPLACED, declined)


def _first_and_last(*versions: Version | None) -> tuple[Version, ...]:
    every = list(dict.fromkeys(filter(None, versions)))
    return *every[:1], *every[1:][-_VERSIONS_KEPT:]


def _write(version: Version) -> str:
    kind, evening, rules, names, told = version
    return ";".join((kind, evening.isoformat(), rules, ",".join(names), ",".join(told)))


def _read(text: str) -> Version | None:
    try:
        kind, evening, rules, who, what = text.split(";")[:5]
        names, told = tuple(who.split(",")), tuple(what.split(","))
        version = Version(RecordKind(kind), date.fromisoformat(evening), rules, names, told)
    except ValueError:
        return None
    return version if len(names) == (len(told) if kind == RecordKind.TOTALS else 4) else None


def _mark(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:8] if text else ""


@lru_cache(maxsize=4096)
def name_mark(name: str) -> str:
    """Equal for two spellings of one name, and plain enough to be stored or sent in a form."""
    return _mark(name_key(name) or name)


@lru_cache(maxsize=4096)
def _deal_mark(deal: Deal) -> str:
    return _mark(facts.encode(deal))


def kind_of(record: AnyRecord) -> RecordKind:
    if isinstance(record, Rubber):
        return RecordKind.DEALS
    return RecordKind.RUBBER if record.is_rubber else RecordKind.TOTALS


def version_of(record: AnyRecord) -> Version:
    if isinstance(record, Rubber):
        told = [_deal_mark(entry.deal) for entry in record.entries]
    else:
        told = [str(won) for _player, won in record.scores[: 1 if record.is_rubber else None]]
    names = tuple(name_mark(player.name) for player in record.players)
    return Version(kind_of(record), record.evening, record.rules.name, names, tuple(told))


def earlier_values(record: AnyRecord, name: str) -> list[str]:
    """The first and the last few values that this one of `undo_values` has had."""
    journal = record.journal if isinstance(record, Rubber) else ()
    was = [event.altered[name][0] for event in journal if event.altered and event.alters(name)]
    return was[:1] + was[1:][-_EDITS:]


def earlier_versions(rubber: Rubber, players: Mapping[int, Player]) -> Iterator[Version]:
    """How the rubber stood before each tap and correction. An old export has it so."""
    now = version_of(rubber)
    seatings = (list(map(int, ids.split())) for ids in earlier_values(rubber, "seats"))
    still_here = (ids for ids in seatings if players.keys() >= set(ids))
    for told in product(
        [now.evening, *map(date.fromisoformat, earlier_values(rubber, "evening"))],
        [now.rules, *earlier_values(rubber, "rules")],
        [now.names, *(tuple(name_mark(players[key].name) for key in ids) for ids in still_here)],
        [now.facts, *_earlier_deals(rubber)],
    ):
        yield Version(now.kind, *told)


def _earlier_deals(rubber: Rubber) -> Iterator[tuple[str, ...]]:
    """The deals that one spreadsheet brought came all at once."""
    changes = list(enumerate(rubber.changes))
    later = [number for number, each in changes if each.at or each.action is not Action.RECORD]
    chosen = {*later[:1], *later[-_CHANGES:]}
    standing: dict[str, Entry] = {}
    for number, change in changes:
        if number in chosen and standing:
            in_order = sorted(standing.values(), key=lambda entry: entry.place)
            yield tuple(_deal_mark(entry.deal) for entry in in_order)
        standing[change.entry.id] = change.entry
        if change.removed:
            del standing[change.entry.id]
