"""Reading and storing a pad's drives. `pad/drive/` decides what each action does."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlalchemy import select

from scorepad.language import _
from scorepad.pad.draft import Draft
from scorepad.pad.drive import organising
from scorepad.pad.drive.hall import Hall, HeldSittings
from scorepad.pad.drive.records import Setup
from scorepad.pad.drive.scores import Final
from scorepad.pad.records import Pad, Player
from scorepad.pad.writes import Write, digest
from scorepad.storage.db import drive_rows, plain
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import drives
from scorepad.storage.pads import make_pad
from scorepad.storage.stored_drive import select_hall
from scorepad.storage.writing import OpenPad, carry_out, drafting
from scorepad.whist.rules import SHORT
from scorepad.whist.seats import BySeat, Seat

T = TypeVar("T")
P = ParamSpec("P")
_EVERY_NAME = "SELECT id, name FROM players WHERE pad_id = :pad"


class NamedHall(NamedTuple):
    """A whole drive as it stood at one moment, with its pad's players' names by their ids."""

    hall: Hall
    names: Mapping[int, str]


@dataclass(frozen=True, slots=True)
class DriveSummary:
    id: int
    evening: date
    name: str
    struck: bool
    finals: tuple[Final, ...]
    """Empty while the drive goes on."""


def select_names(
    connection: plain.AnyConnection, pad_id: int, ids: Collection[int]
) -> dict[int, str]:
    among, values = plain.listed(ids)
    return dict(plain.ask(connection, f"{_EVERY_NAME} AND id IN {among}", values | {"pad": pad_id}))


def read_drive(database: Database, pad: Pad, drive_id: int) -> NamedHall:
    with database.snapshot() as connection:
        names = dict(plain.ask(connection, _EVERY_NAME, {"pad": pad.id}))
        hall = select_hall(connection, pad.id, drive_id)
        return NamedHall(Hall(hall.drive, HeldSittings.of(hall.stored.every())), names)


def read_summaries(
    database: Database, pad: Pad, first: date | None = None, last: date | None = None
) -> list[DriveSummary]:
    """The drives between those dates, struck out or not. The oldest is first."""
    if not pad.last_drive_id:
        return []
    own = drives.c
    chosen = select(own.id, own.evening, own.name, own.struck, own.finals).where(
        own.pad_id == pad.id, own.evening.between(first or date.min, last or date.max)
    )
    with database.reading() as connection:
        found = connection.execute(chosen.order_by(own.evening, own.id)).all()
    return [DriveSummary(*row[:4], finals=drive_rows.to_finals(row.finals)) for row in found]


def organise(
    database: Database,
    pad: Pad,
    write: Write,
    action: Callable[Concatenate[Draft, int, P], T],
    drive_id: int,
    *arguments: P.args,
    **options: P.kwargs,
) -> T | None:
    """Run one of `pad/drive`'s actions and store it. Returns None for a repeated write.

    The action's name goes into the log of writes, so an action must keep its name.
    """
    content = f"drive {drive_id} {action.__name__} {digest(arguments, options)}"
    return carry_out(database, pad, write, content, action, drive_id, *arguments, **options)


def start_drive(
    database: Database, pad: Pad, write: Write, setup: Setup, names: Sequence[str]
) -> int:
    """Start a drive and return its id. A repeated write starts none, and gets the latest id."""
    content = f"start drive {digest(replace(setup, evening=date.min), names)}"
    with drafting(database, pad) as draft:
        started = draft.once(write, content, lambda: organising.start(draft, setup, names))
    return started or draft.pad.last_drive_id


def start_pad_with_drive(
    database: Database, setup: Setup, names: Sequence[str], time_zone: str | None, key: str
) -> Pad:
    """Start a pad with a drive that is dated today.

    Every pad has a rubber, so the drive's first four players get its seats.
    """

    def fill(opened: OpenPad) -> None:
        organising.start(opened, replace(setup, evening=opened.pad.evening), names)
        four = list(opened.players().values())[: len(Seat)]
        while len(four) < len(Seat):
            number = len(opened.players()) + 1
            four.append(Player(number, _stand_in_name(opened, number), retired=True))
            opened.put_players({number: four[-1]})
        opened.add_rubber(BySeat(*four), Seat.NORTH, SHORT, opened.pad.evening)

    return make_pad(database, setup.name, time_zone, key, fill)


def _stand_in_name(draft: Draft, number: int) -> str:
    """A name for a stand-in, where the drive has fewer than four names."""
    taken = {player.name.casefold() for player in draft.players().values()}
    names = (_("Player %(number)s", number=each) for each in range(number, number + 5))
    return next(name for name in names if name.casefold() not in taken)
