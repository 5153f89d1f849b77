"""The sheet for the door: who starts where, and who sits out when."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorepad.drives.paper import common
from scorepad.drives.paper.common import Head
from scorepad.drives.words import words
from scorepad.drives.words.view import DriveView
from scorepad.paper.logic.sheet import Code
from scorepad.web.language import _, alphabetical
from scorepad.web.words.words import seat_name


class Arrival(NamedTuple):
    name: str
    card: int
    start: str


@dataclass(frozen=True, slots=True)
class Door:
    head: Head
    facts: str
    arrivals: Sequence[Arrival]
    """They are sorted by name, and cards without a name come last."""
    rota: Sequence[tuple[int, str]]
    """Each hand that anyone sits out, with their names."""
    credit: str
    code: Code | None


def door(view: DriveView, code: Code | None = None) -> Door:
    drive, starts = view.drive, common.starts(view)
    arrivals = []
    for entrant in common.taking_part(drive):
        where = common.without_a_seat(drive, entrant)
        if start := starts.get(entrant.card):
            where = _("Table %(table)s, %(seat)s", table=start.table, seat=seat_name(start.seat))
        arrivals.append(Arrival(view.name(entrant.card), entrant.card, where))

    def by_name(arrival: Arrival) -> tuple[bool, tuple[str, str]]:
        name = view.own_name(arrival.card)
        return not name, alphabetical(name)

    rota = [
        (hand, view.names(out))
        for hand, plan in enumerate(drive.rounds[: drive.last_hand], 1)
        if (out := [card for card in plan.sitting_out if not drive.entrant(card).misses(hand)])
    ]
    movement = common.movement_in(drive.setup.movement, drive.most_tables)
    credit = _(
        "A hand sat out counts as %(credit)s tricks.", credit=words.tricks(drive.setup.credit)
    )
    facts = f"{words.length(drive.setup)}. {movement}"
    return Door(common.head_of(view), facts, sorted(arrivals, key=by_name), rota, credit, code)
