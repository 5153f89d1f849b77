"""The one rule by which a file is compared with a pad, and a sheet with a workbook's other sheets.

A record that the pad has had is known. Of the rest, play on a date where its players have none is
new. Where they have some, the user chooses for the whole evening.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from scorepad.files.logic.copies import Copy, Pairs, play_of
from scorepad.files.logic.other_dates import same_play
from scorepad.pad.logic.records import AnyRecord
from scorepad.pad.logic.versions import RecordKind
from scorepad.pad.logic.writes import digest


class Keep(StrEnum):
    OURS = "pad"
    THEIRS = "file"
    BOTH = "both"


def choices_in(fields: Mapping[str, Sequence[str]]) -> dict[str, Keep]:
    """What a form says, by each evening's key. An answer that fits no evening is never used."""
    sent = {name.removeprefix("keep-"): fields[name] for name in fields if name.startswith("keep-")}
    return {key: Keep(values[0]) for key, values in sent.items() if values[0] in list(Keep)}


class Changes(NamedTuple):
    added: list[AnyRecord]
    replaced: list[tuple[AnyRecord, AnyRecord | None]]
    """Each of ours that goes, with any of theirs that takes its place in the evening's order."""


@dataclass
class Evening:
    """Play that the two sides have differently. It has two dates if they disagree on that."""

    ours: list[Copy] = field(default_factory=list)
    """What counts in the pad, and is not in the file."""
    theirs: list[Copy] = field(default_factory=list)
    common: list[Copy] = field(default_factory=list)
    """The pad's copies of the file's known records. These stay as they are, whatever is kept."""
    filled_in: Keep = Keep.OURS

    @property
    def key(self) -> str:
        """What a form calls it. A choice does not outlast a change in what is filled in."""
        sides = [[(c.version.kind, c.record.id) for c in side] for side in (self.ours, self.theirs)]
        return digest(sides, self.filled_in)

    @property
    def dates(self) -> list[date]:
        return sorted({copy.version.evening for copy in (*self.ours, *self.theirs)})

    def changes(self, keep: Keep) -> Changes:
        ours = self.ours if keep is Keep.THEIRS else []
        theirs = [] if keep is Keep.OURS else self.theirs
        pairs = _grown(ours, theirs)
        pairs.find(ours, theirs, lambda c: [play_of(c.version)], lambda c: play_of(c.version))
        pairs.find(ours, theirs, lambda c: [c.version.kind], lambda c: c.version.kind)
        replaced = [(copy.record, pairs[copy].record if copy in pairs else None) for copy in ours]
        return Changes([copy.record for copy in pairs.unpaired(theirs)], replaced)


@dataclass
class Comparison:
    new: list[AnyRecord] = field(default_factory=list)
    known: list[tuple[AnyRecord, AnyRecord]] = field(default_factory=list)
    """Each of the file's, with the pad's copy."""
    evenings: list[Evening] = field(default_factory=list)
    missing: list[AnyRecord] = field(default_factory=list)
    """What an earlier version of the file brought, and this one lacks. It stays."""
    changed_since: int = 0
    """How many of the known records the pad now has otherwise."""
    files: Collection[str] = ()
    """The marks of the earlier files that this one is a version of."""


def compare(
    ours: Sequence[Copy],
    theirs: Sequence[Copy],
    files: Iterable[str] = (),
    alike: Mapping[str, str] = {},
) -> Comparison:
    """`files` are known to be earlier versions of this one. Names that are `alike` may be one's."""
    known, outdated = _copies(ours, theirs)
    files = {*files, *_earlier_files(ours, theirs, known)}
    # What the file has struck out is known, but it is not play that the file has.
    common = [c for c in ours if c in known and (c.record.struck or not known[c].record.struck)]
    only_ours, only_theirs = _counting(ours, but=common), _counting(theirs, but=known)
    links = list(outdated.items())
    if (lacking := outdated.unpaired(only_ours)) and (rest := outdated.unpaired(only_theirs)):
        links += same_play(lacking, rest, common, files)
    asked = [
        replace(evening, filled_in=_filled_in(evening, files))
        for evening in _evenings(Evening(only_ours, only_theirs, common), links, alike)
        if outdated.unpaired(evening.theirs) and (evening.ours or _counting(evening.common))
    ]
    shown = {copy for evening in asked for copy in (*evening.ours, *evening.theirs)}
    pairs, settled = known | outdated, [copy for copy in theirs if copy not in shown]
    return Comparison(
        new=[copy.record for copy in settled if copy not in pairs],
        known=[(copy.record, pairs[copy].record) for copy in settled if copy in pairs],
        evenings=sorted(asked, key=lambda evening: evening.dates),
        missing=[copy.record for copy in lacking if copy.file in files and copy not in shown],
        changed_since=sum(_differs(copy, pairs[copy]) for copy in settled if copy in pairs),
        files=files,
    )


def _counting(copies: Iterable[Copy], but: Iterable[Copy] = ()) -> list[Copy]:
    others = set(but)
    return [copy for copy in copies if not (copy.record.struck or copy in others)]


def _differs(one: Copy, other: Copy) -> bool:
    return (one.version, one.record.struck) != (other.version, other.record.struck)


def _copies(ours: Sequence[Copy], theirs: Sequence[Copy]) -> tuple[Pairs, Pairs]:
    """The known records, and those that are as they were before a later file changed them.

    The latter are known too, but take part in an evening that differs for some other reason.
    """
    ours, theirs = (sorted(side, key=lambda copy: copy.record.struck) for side in (ours, theirs))
    current = [copy for copy in ours if not copy.source.is_replaced]
    known = Pairs().find(theirs, current, lambda copy: [copy.filed])
    known.find(theirs, current, lambda copy: [copy.version])
    dates = {copy.version.evening for copy in known.unpaired(theirs)}
    near = [copy for copy in known.unpaired(ours) if not dates.isdisjoint(copy.dates())]
    known.find(theirs, (c for c in near if not (c.filed or c.source.is_replaced)), Copy.history)
    return known, Pairs().find(known.unpaired(theirs), known.unpaired(near), Copy.history)


def _earlier_files(ours: Sequence[Copy], theirs: Sequence[Copy], known: Pairs) -> Iterator[str]:
    """Two files are versions of one if they share at least half of the shorter, but for names."""
    telling = (copy for copy in theirs if len(copy.version.facts) > 1)
    shared = Pairs(known).find(telling, ours, lambda copy: [_nameless(copy)], _nameless)
    brought = Counter(copy.file for copy in ours)
    for file, count in Counter(copy.file for copy in ours if copy in shared).items():
        if file is not None and 2 * count >= min(brought[file], len(theirs)):
            yield file


def _nameless(copy: Copy) -> Hashable:
    return copy.version._replace(names=())


def _evenings(
    every: Evening, links: Iterable[tuple[Copy, Copy]], alike: Mapping[str, str]
) -> Iterable[Evening]:
    """Two records are of one evening if they share a date and a player, or are linked."""
    ours, theirs, common = every.ours, every.theirs, every.common
    leaders: dict[Hashable, Hashable] = {}

    def leader(item: Hashable) -> Hashable:
        while (above := leaders.get(item, item)) != item:
            leaders[item] = leaders.get(above, above)
            item = above
        return item

    seats = [(copy, version) for copy in ours for version in copy.latest]
    seats += [(copy, copy.version) for copy in (*theirs, *common)]
    places = ((c, (its.evening, alike.get(name, name))) for c, its in seats for name in its.names)
    for one, other in (*links, *places) if theirs and (ours or common) else ():
        leaders[leader(one)] = leader(other)
    evenings = defaultdict[Hashable, Evening](Evening)
    for side, copies in (("ours", ours), ("theirs", theirs), ("common", common)):
        for copy in copies:
            getattr(evenings[leader(copy)], side).append(copy)
    return evenings.values()


def _filled_in(evening: Evening, files: Collection[str]) -> Keep:
    ours, theirs = evening.ours, evening.theirs
    if not _grown(ours, theirs).unpaired(ours):
        return Keep.THEIRS
    is_from_this_file = all(copy.file in files for copy in ours)
    is_corrected = any(copy.is_corrected for copy in (*ours, *evening.common))
    # A file that merely stops short is likelier to be the earlier version of the two.
    stops_short = not Pairs().find(theirs, ours, Copy.beginnings).unpaired(theirs)
    return Keep.THEIRS if is_from_this_file and not (is_corrected or stops_short) else Keep.OURS


def _grown(ours: Sequence[Copy], theirs: Sequence[Copy]) -> Pairs:
    """Those of ours to which one of theirs only adds: deals, players, or a pad's corrections."""
    ours = [copy for copy in ours if not copy.is_corrected]
    pairs = Pairs().find(ours, theirs, Copy.beginnings).find(ours, theirs, Copy.history)
    if len(ours) == 1 and ours[0].version.kind is RecordKind.TOTALS:
        pairs.find(ours, theirs, lambda copy: [_totals(copy) >= _totals(ours[0])], lambda _: True)
    return pairs


def _totals(copy: Copy) -> set[object]:
    kind, evening, rules, names, points = copy.version
    return {(kind, evening, rules), *zip(names, points, strict=False)}
