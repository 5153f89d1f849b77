"""The same play on another date.

Four who play every week will often win a rubber by the same points. So equal play is taken to be
the same only where chance does not explain it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from itertools import pairwise, product

from scorepad.files.logic.copies import Copy, Pairs, play_of
from scorepad.pad.logic.versions import Version

_TELLING = 3
"""Fewer deals, totals or rubbers than this say little by themselves."""
_Play = tuple[Version, ...]
Links = Iterator[tuple[Copy, Copy]]


def same_play(
    ours: Sequence[Copy], theirs: Sequence[Copy], known: Sequence[Copy], files: Collection[str]
) -> Links:
    """Among the records that only one side has. `files` are the earlier versions of this file."""
    by_file = defaultdict[str | None, list[Copy]](list)
    for copy in ours:
        by_file[copy.file].append(copy)
    for file in by_file.keys() - {None}:
        yield from _moved(by_file[file], theirs, is_this_file=file in files)
    in_pad, in_file = _by_play(ours), _by_play(theirs)
    every = (*_by_play([*ours, *known]).items(), *in_file.items())
    longest_repeat = max((_length(play) for play, days in every if len(days) > 1), default=0)
    for play in in_pad.keys() & in_file.keys():
        for one, other in product(in_pad[play].values(), in_file[play].values()):
            if _length(play) > max(2 * longest_repeat, _TELLING - 1 if one.file in files else 0):
                yield one, other
    yield from _run_together(ours, theirs)


def _moved(ours: Sequence[Copy], theirs: Sequence[Copy], *, is_this_file: bool) -> Links:
    """What one file brought, if this one has most of each of those evenings on some other date.

    A file that has dropped its old rows has not. Another file must also have little else.
    """
    pairs = Pairs().find(
        theirs, ours, lambda copy: map(play_of, copy.latest), lambda copy: play_of(copy.version)
    )
    routes = {c: (c.version.evening, pairs[c].version.evening) for c in ours if c in pairs}
    sizes, counts = Counter(copy.version.evening for copy in ours), Counter(routes.values())
    stay = {copy.version.evening for copy in theirs}
    gone = {c for c in ours if stay.isdisjoint(version.evening for version in c.latest)}
    moved = [c for c, way in routes.items() if c not in gone or 2 * counts[way] > sizes[way[0]]]
    lost = {copy.version.evening for copy in gone} - {copy.version.evening for copy in moved}
    if len(lost) <= 1 if is_this_file else not lost and 2 * len(moved) > len(theirs):
        yield from ((copy, pairs[copy]) for copy in moved)


def _by_play(copies: Iterable[Copy]) -> dict[_Play, dict[date, Copy]]:
    """The dates of each evening's play and each telling record's, with a record from each date."""
    found, evenings = defaultdict[_Play, dict[date, Copy]](dict), defaultdict(list)
    for copy in copies:
        evenings[copy.version.evening].append(copy)
        for version in (each for each in copy.latest if len(each.facts) >= _TELLING):
            found[play_of(version),][copy.version.evening] = copy
    for evening, its in evenings.items():
        found[tuple(sorted(play_of(copy.version) for copy in its))][evening] = its[0]
    return found


def _length(play: _Play) -> int:
    return sum(len(version.facts) for version in play)


def _run_together(ours: Sequence[Copy], theirs: Sequence[Copy]) -> Links:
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
