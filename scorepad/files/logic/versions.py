"""A rubber or a past result, cut down to what tells it from others.

A record's `source` is the version that its file had. Sources are stored and exported, so the way
in which a version is written must never change.
"""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from enum import StrEnum, auto
from functools import lru_cache
from hashlib import sha256
from itertools import product
from typing import NamedTuple

from scorepad.files.logic.contents import WholeDrive
from scorepad.pad.logic import facts
from scorepad.pad.logic.names import name_key
from scorepad.pad.logic.records import Action, Entry, PastResult, Player, Rubber
from scorepad.whist.deal import Deal

AnyRecord = Rubber | PastResult
REPLACED = "replaced"
"""The source of a rubber that an import struck out, having put its deals in other rubbers."""
# How far back a rubber's corrections, and its changes of date, rules or seats, are followed.
_CORRECTIONS, _EDITS = 20, 2


class RecordKind(StrEnum):
    DEALS = auto()
    RUBBER = auto()
    """A rubber without deals."""
    TOTALS = auto()


class Version(NamedTuple):
    kind: RecordKind
    evening: date
    rules: str
    names: tuple[str, ...]
    """Each player's `name_mark`."""
    facts: tuple[str, ...]
    """A mark for each deal, or a past rubber's points, or each player's total."""
    note: str

    def read_as(self, aliases: Mapping[str, str]) -> "Version":
        """With each name for the player that it means, and in one order where order is nothing."""
        names = tuple(aliases.get(name, name) for name in self.names)
        if self.kind is RecordKind.RUBBER:
            return self._replace(names=(*sorted(names[:2]), *sorted(names[2:])))
        if self.kind is RecordKind.TOTALS:
            names, totals = zip(*sorted(zip(names, self.facts, strict=True)), strict=True)
            return self._replace(names=names, facts=totals)
        return self._replace(names=names)


def _mark(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:8] if text else ""


@lru_cache(maxsize=4096)
def name_mark(name: str) -> str:
    """Equal for two spellings of one name, and plain enough to be stored or sent in a form."""
    return _mark(name_key(name) or name)


@lru_cache(maxsize=4096)
def _deal_mark(deal: Deal) -> str:
    return _mark(facts.encode(deal))


def deal_marks(entries: Iterable[Entry]) -> tuple[str, ...]:
    return tuple(_deal_mark(entry.deal) for entry in entries)


def players_of(record: AnyRecord | WholeDrive) -> tuple[Player, ...]:
    return tuple(record.seats) if isinstance(record, Rubber) else record.players


def was_played_at_table(record: AnyRecord) -> bool:
    changes = record.changes if isinstance(record, Rubber) else ()
    return any(change.at and change.action is Action.RECORD for change in changes)


def as_version(record: AnyRecord) -> Version:
    """Dealers and trumps are no part of it, since they change no score."""
    if isinstance(record, Rubber):
        kind, told = RecordKind.DEALS, deal_marks(record.entries)
    else:
        points = tuple(str(won) for _player, won in record.scores)
        kind, told = (
            (RecordKind.RUBBER, points[:1]) if record.is_rubber else (RecordKind.TOTALS, points)
        )
    names = tuple(name_mark(player.name) for player in players_of(record))
    return Version(kind, record.evening, record.rules.name, names, told, _mark(record.note))


def as_source(version: Version) -> str:
    kind, evening, rules, names, told, note = version
    return ";".join((kind, evening.isoformat(), rules, ",".join(names), ",".join(told), note))


def source_of(record: AnyRecord) -> Version | None:
    """None if it came from no file, or from a JSON file that gave nonsense for its source."""
    try:
        kind, evening, rules, who, what, note = record.source.split(";")
        names, told = tuple(who.split(",")), tuple(what.split(","))
        source = Version(RecordKind(kind), date.fromisoformat(evening), rules, names, told, note)
    except ValueError:
        return None
    is_whole = len(names) == (len(told) if source.kind is RecordKind.TOTALS else 4)
    return source if is_whole and source.kind is as_version(record).kind else None


def earlier_values(rubber: Rubber, name: str) -> list[str]:
    """The first and the last few values that this one of `undo_values` has had."""
    was = [
        event.altered[name][0] for event in rubber.journal if event.altered and event.alters(name)
    ]
    return was[:1] + was[1:][-_EDITS:]


def earlier_versions(rubber: Rubber, players: Mapping[int, Player]) -> Iterator[Version]:
    """How the rubber stood before it was corrected in the pad. An old export has it so."""
    now = as_version(rubber)
    from_files = (number for number, change in enumerate(rubber.changes) if change.at is None)
    seatings = (list(map(int, ids.split())) for ids in earlier_values(rubber, "seats"))
    still_here = (ids for ids in seatings if players.keys() >= set(ids))
    for evening, rules, names, told in product(
        [now.evening, *map(date.fromisoformat, earlier_values(rubber, "evening"))],
        [now.rules, *earlier_values(rubber, "rules")],
        [now.names, *(tuple(name_mark(players[key].name) for key in ids) for ids in still_here)],
        [now.facts, *earlier_deals(rubber, after=max(from_files, default=0))],
    ):
        yield Version(now.kind, evening, rules, names, told, now.note)


def earlier_deals(rubber: Rubber, after: int = 0) -> Iterator[tuple[str, ...]]:
    """The deals as they stood before each correction that came after that change."""
    later = enumerate(rubber.changes[after + 1 :], after + 1)
    corrections = [number for number, change in later if change.action is not Action.RECORD]
    chosen = {*corrections[:1], *corrections[-_CORRECTIONS:]}
    standing: dict[str, Entry] = {}
    for number, change in enumerate(rubber.changes if chosen else ()):
        if number in chosen and standing:
            yield deal_marks(sorted(standing.values(), key=lambda entry: entry.place))
        standing[change.entry.id] = change.entry
        if change.removed:
            del standing[change.entry.id]


def align(old: tuple[str, ...], new: tuple[str, ...]) -> dict[int, int]:
    """Where each of the old deals stands among the new, whether altered or not.

    Deals that were added or removed are taken to lie together, wherever that alters fewest others.
    """
    shared = min(len(old), len(new))
    old_shift, new_shift = len(old) - shared, len(new) - shared
    gap, altered, fewest = 0, 0, 0
    for index in range(shared):
        altered += (old[index] != new[index]) - (old[index + old_shift] != new[index + new_shift])
        if altered <= fewest:
            gap, fewest = index + 1, altered
    before_gap = {index: index for index in range(gap)}
    return before_gap | {index + old_shift: index + new_shift for index in range(gap, shared)}
