"""How one hand differs from the last, besides the movement, and the seating that results."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from scorepad.drives.rules.movement import NOT_KNOWN, Seating
from scorepad.whist.seats import BySeat

Renaming = Mapping[int, int]


@dataclass(frozen=True, slots=True)
class Round:
    """The plan for one hand. It does not depend on any result."""

    tables: int
    out: tuple[int, ...] = ()
    """Who is due to sit out. `sitting_out` allows for swaps."""
    going: tuple[int, ...] = ()
    """Those who give up the seats to which they would have moved."""
    coming: tuple[int, ...] = ()
    """Those who take those seats, in order. The rest open new tables, with partners adjacent."""
    places: Renaming = field(default_factory=dict)
    """Each leaver whose place a latecomer takes from this hand."""
    swaps: Renaming = field(default_factory=dict)
    """Who really took the place of whom, where that differs from the plan."""
    swaps_back: Renaming = field(default_factory=dict)
    """Undoes the last hand's swaps before anyone moves, if they were for that hand alone."""

    @property
    def sitting_out(self) -> tuple[int, ...]:
        return tuple(self.swaps.get(card, card) for card in self.out)

    def with_swap(self, swap: Renaming) -> "Round":
        return replace(self, swaps=_one_after_other(self.swaps, swap))

    def with_swap_back(self, swap: Renaming) -> "Round":
        return replace(self, swaps_back=_one_after_other(swap, self.swaps_back))


def swap_of(couples: Iterable[tuple[int, int]]) -> Renaming:
    """The two of each couple change places."""
    return {a: b for one, other in couples for a, b in ((one, other), (other, one))}


def _one_after_other(first: Renaming, then: Renaming) -> Renaming:
    both = {**then, **{card: then.get(other, other) for card, other in first.items()}}
    return {card: other for card, other in sorted(both.items()) if card != other}


def seating_in(
    plan: Round, table: int, tables_before: int, moved: Callable[[int], Seating]
) -> Seating:
    """Who sits at a table. `moved` gives the four whom the movement alone brings to any table."""

    def due_at(number: int) -> Seating:
        return moved(number).renamed(plan.swaps_back).renamed(plan.places)

    if table > tables_before:
        first = len(plan.going) + 4 * (table - tables_before - 1)
        north, south, east, west = plan.coming[first : first + 4]
        return Seating(BySeat(north, east, south, west)).renamed(plan.swaps)
    closed = (due_at(number) for number in range(plan.tables + 1, tables_before + 1))
    displaced = [card for seating in closed for pair in seating.cards.partners for card in pair]
    if NOT_KNOWN in displaced:
        takers = dict.fromkeys(plan.going, NOT_KNOWN)
    else:
        going = [card for card in plan.going if card not in displaced]
        coming = [*plan.coming, *(card for card in displaced if card not in plan.going)]
        takers = dict(zip(going, coming, strict=False))
    return due_at(table).renamed(takers).renamed(plan.swaps)
