"""Planning the hands: how many tables play, who sits out, and who takes whose seat."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import TypeVar

from scorepad.drives.rules.rounds import Renaming, Round

T = TypeVar("T")
Group = tuple[int, ...]
"""Those who sit out together: one player, or fixed partners."""


@dataclass(frozen=True, slots=True)
class Attendance:
    card: int
    away: frozenset[int] = frozenset()
    """The hands for which the player has no place in the drive."""
    stays: bool = False
    """Keeps one table, and so neither moves nor sits out."""
    replaces: int = 0
    """The card of the leaver whose place this latecomer takes."""


@dataclass(frozen=True, slots=True)
class Field:
    """All who take part."""

    players: Sequence[Attendance]
    listed: int
    """So many were there at the start, and are seated in the order of their cards."""
    keeps_partners: bool

    @property
    def group_size(self) -> int:
        return 2 if self.keeps_partners else 1


def groups_in(field: Field, hands: int) -> Iterator[tuple[list[Group], Renaming]]:
    """For each hand, who is there, and which latecomers take a leaver's place.

    With fixed partners, two who are left alone become a pair. One may remain, in a group of one.
    """
    size, listed = field.group_size, range(1, field.listed + 1)
    groups = in_groups(turned(listed) if field.keeps_partners else listed, size)
    for hand in range(1, hands + 1):
        here = {each.card for each in field.players if hand not in each.away}
        before = set(chain(*groups))
        new = [each for each in field.players if each.card in here and each.card not in before]
        places = {each.replaces: each.card for each in new if each.replaces in before - here}
        filled = ([places.get(card, card) for card in group] for group in groups)
        groups = [tuple(card for card in group if card in here) for group in filled]
        alone = [card for group in groups if len(group) < size for card in group]
        alone += [each.card for each in new if each.card not in places.values()]
        formed = in_groups(alone, size)
        odd = [formed.pop()] if len(alone) % size else []
        lineup = [*(group if len(group) == size else () for group in groups), *formed]
        groups = [*(_gaps_filled(lineup) if hand == 1 else filter(None, lineup)), *odd]
        yield groups, places


def turned(listed: Sequence[T]) -> list[T]:
    """Turn a list in which partners are adjacent into North, East, South, West, or back again."""
    found, seated = list(listed), len(listed) - len(listed) % 4
    found[1:seated:4], found[2:seated:4] = listed[2:seated:4], listed[1:seated:4]
    return found


def in_groups(listed: Sequence[T], size: int) -> list[tuple[T, ...]]:
    return [tuple(listed[at : at + size]) for at in range(0, len(listed), size)]


def _gaps_filled(lineup: list[Group]) -> list[Group]:
    """Move the last on the list into the places of those who did not come.

    Everyone else then starts where the printed cards say.
    """
    while () in lineup:
        last = lineup.pop()
        if last:
            lineup[lineup.index(())] = last
    return lineup


class _Turns:
    """Whose turn it is to sit out. Nobody does so twice before everyone has once."""

    def __init__(self, field: Field) -> None:
        self.size = field.group_size
        self.staying = {each.card for each in field.players if each.stays}
        self.times: Counter[int] = Counter()
        self.last: Counter[int] = Counter()
        self.here: set[int] = set()

    def arrive(self, groups: list[Group], places: Renaming) -> None:
        """Note who is there. A latecomer is next in turn, but makes up for no missed turns."""
        cards = set(chain(*groups))
        fewest = min((self.times[c] for c in (cards & self.here) - self.staying), default=0)
        for card in cards - self.here:
            self.times[card] = max(self.times[card], fewest)
        for leaver, card in places.items():
            self.times[card], self.last[card] = self.times[leaver], self.last[leaver]
        self.here = cards

    def next_out(self, groups: list[Group]) -> list[Group]:
        def turn(group: Group) -> tuple[bool, int, int]:
            times, last = (max(count[card] for card in group) for count in (self.times, self.last))
            return not self.staying.isdisjoint(group), times, last

        last_first = [group for group in reversed(groups) if len(group) == self.size]
        chosen = sorted(last_first, key=turn)[: len(last_first) % (4 // self.size)]
        return [group for group in groups if group in chosen or len(group) < self.size]

    def sit_out(self, cards: Iterable[int], hand: int) -> None:
        for card in cards:
            self.times[card] += 1
            self.last[card] = hand


def plan_rounds(
    field: Field, hands: int, planned: Sequence[Round] = (), first: int = 1
) -> tuple[Round, ...]:
    """Plan the hands from `first` on afresh, and keep the earlier ones as they were."""
    rounds, turns = list(planned[: min(first - 1, hands)]), _Turns(field)
    played: list[Group] = []
    for hand, (groups, places) in enumerate(groups_in(field, hands), 1):
        turns.arrive(groups, places)
        if hand > len(rounds):
            old = planned[hand - 1] if hand <= len(planned) else Round(0)
            back = old.swaps_back if hand == first else {}
            new = _plan(groups, turns.next_out(groups), played, places, back)
            rounds.append(replace(new, swaps=old.swaps) if turns.here >= set(old.swaps) else new)
        out = rounds[hand - 1].sitting_out
        turns.sit_out(out, hand)
        played = [kept for group in groups if (kept := tuple(c for c in group if c not in out))]
    return tuple(rounds)


def _plan(
    groups: list[Group], out: list[Group], played: list[Group], places: Renaming, back: Renaming
) -> Round:
    """One hand's round, from who is there, who sits out, and who `played` the hand before."""

    def due(card: int) -> int:
        card = back.get(card, card)
        return places.get(card, card)

    had_seats = [tuple(map(due, group)) for group in played]
    playing = [group for group in groups if group not in out]
    keep_seats = set(map(frozenset, had_seats)) & set(map(frozenset, playing))
    going, coming = (
        [card for group in those if frozenset(group) not in keep_seats for card in group]
        for those in (had_seats, playing)
    )
    if not played and all(len(group) == 1 for group in playing):
        # The first hand is seated from the list, in which partners are not adjacent.
        coming = turned(coming)
    tables = sum(map(len, playing)) // 4
    return Round(tables, tuple(chain(*out)), tuple(going), tuple(coming), places, swaps_back=back)
