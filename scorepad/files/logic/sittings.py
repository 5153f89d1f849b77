"""The deals that four players had in one sitting, lined up in a file and in the pad.

A file without rubber numbers ends each rubber where it is won. Other rules, or one corrected
cell, can move every later end. So the deals are compared as one chain, whatever their rubbers.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import chain

from scorepad.files.logic.versions import Version, align

Deals = tuple[str, ...]
# A corrected deal is likelier than one that is added or removed.
_ALTERED, _ADDED = 2, 3
# The work grows with the square of this. It is more than an evening has.
_MOST_DEALS_COMPARED = 150


@dataclass
class Stretch:
    """Rubbers, by their places in the sitting, that hold the same deals on both sides."""

    ours: list[int]
    theirs: list[int]
    same: int = 0
    is_cut_short: bool = False
    """The file ends before the pad's last rubber here does."""

    @property
    def is_recut(self) -> bool:
        return len(self.ours) > 1 or len(self.theirs) > 1


def sittings(
    ours: Sequence[Version], theirs: Sequence[Version]
) -> Iterator[tuple[list[int], list[int]]]:
    """The places on each side of every sitting's rubbers. All these have the same seats.

    A sitting is one date, and also the next if a rubber runs on into it. The file's may run past
    midnight. The pad's may run on for weeks, since release 1.0 read an unfinished rubber so.
    """
    days: dict[date, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, versions in enumerate((ours, theirs)):
        for place, version in enumerate(versions):
            days[version.evening][side].append(place)
    old: list[int] = []
    new: list[int] = []
    ahead = 0  # How many more deals the pad has had than the file.
    for day, (next_old, next_new) in sorted(days.items()):
        more_old = tuple(chain.from_iterable(ours[place].facts for place in next_old))
        more_new = tuple(chain.from_iterable(theirs[place].facts for place in next_new))
        is_next_day = bool(new) and day - theirs[new[-1]].evening == timedelta(days=1)
        if not (
            (old and _runs_on(ours[old[-1]].facts, ahead, more_new))
            or (is_next_day and _runs_on(theirs[new[-1]].facts, -ahead, more_old))
        ):
            yield old, new
            old, new, ahead = [], [], 0
        old += next_old
        new += next_new
        ahead += len(more_old) - len(more_new)
    yield old, new


def _runs_on(rubber: Deals, surplus: int, next_day: Deals) -> bool:
    """Are the last deals of this rubber those with which the other side begins its next day?"""
    if not 0 < surplus < len(rubber):
        return False
    agree = [one == other for one, other in zip(rubber[-surplus:], next_day, strict=False)]
    return 2 * sum(agree) > len(agree)


def stretches(ours: Sequence[Deals], theirs: Sequence[Deals]) -> list[Stretch]:
    """In order. There are none unless two thirds of the deals agree."""
    old, new = tuple(chain(*ours)), tuple(chain(*theirs))
    old_in = [place for place, deals in enumerate(ours) for _deal in deals]
    new_in = [place for place, deals in enumerate(theirs) for _deal in deals]
    found: list[Stretch] = []
    pairs = _line_up(old, new)
    for before, after in pairs:
        one, other = old_in[before], new_in[after]
        if not found or (one != found[-1].ours[-1] and other != found[-1].theirs[-1]):
            found.append(Stretch([one], [other]))
        for places, place in ((found[-1].ours, one), (found[-1].theirs, other)):
            places += range(places[-1] + 1, place + 1)
        found[-1].same += old[before] == new[after]
    if not found:
        return []
    before, after = pairs[-1]
    old_rest, new_rest = old_in[before + 1 :].count(one), new_in[after + 1 :].count(other)
    found[-1].is_cut_short = old_rest > new_rest
    differing = []
    for each in found:
        # What follows the last pair is further play, and no difference.
        is_last = each is found[-1]
        in_pad = sum(len(ours[place]) for place in each.ours) - old_rest * is_last
        in_file = sum(len(theirs[place]) for place in each.theirs) - new_rest * is_last
        differing.append(max(in_pad, in_file) - each.same)
    if sum(each.same for each in found) < 2 * sum(differing):
        return []
    told = zip(found, differing, strict=True)
    return [each for each, others in told if others <= max(1, each.same)]


def _line_up(old: Deals, new: Deals) -> list[tuple[int, int]]:
    """Pair the deals with the fewest corrections. The longer chain may go on at no cost."""
    shared = min(len(old), len(new))
    start = next((index for index in range(shared) if old[index] != new[index]), shared)
    old, new = old[start:], new[start : len(old) + _MOST_DEALS_COMPARED]
    is_long = len(old) > _MOST_DEALS_COMPARED
    rest = align(old, new).items() if is_long else _cheapest_pairs(old, new)
    equal = [(index, index) for index in range(start)]
    return equal + [(start + before, start + after) for before, after in rest]


def _cheapest_pairs(old: Deals, new: Deals) -> list[tuple[int, int]]:
    """`costs[i][j]` is the least that turns the first i old deals into the first j new ones."""
    costs = [[_ADDED * j for j in range(len(new) + 1)]]
    for deal in old:
        above, row = costs[-1], [costs[-1][0] + _ADDED]
        for j, other in enumerate(new):
            paired = above[j] + _ALTERED * (deal != other)
            row.append(min(paired, above[j + 1] + _ADDED, row[j] + _ADDED))
        costs.append(row)
    ends = [(len(old), j) for j in range(len(new) + 1)]
    ends += [(i, len(new)) for i in range(len(old)) if len(old) > len(new)]
    i, j = min(ends, key=lambda end: (costs[end[0]][end[1]], abs(end[0] - end[1])))
    pairs = []
    while i and j:
        if costs[i][j] == costs[i - 1][j - 1] + _ALTERED * (old[i - 1] != new[j - 1]):
            i, j = i - 1, j - 1
            pairs.append((i, j))
        elif costs[i][j] == costs[i - 1][j] + _ADDED:
            i -= 1
        else:
            j -= 1
    return pairs[::-1]
