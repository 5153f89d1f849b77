"""The seats that are offered for the next rubber."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from random import Random

from scorepad.pad.logic.records import Pad, Player, Rubber
from scorepad.whist.rotation import TABLE_HOLDS, pairings, rotate, times_partnered
from scorepad.whist.rules import Rules
from scorepad.whist.seats import BySeat, Seat


@dataclass(frozen=True)
class Suggestion:
    """The seats that are offered for the next rubber, and who goes out."""

    seats: BySeat[Player]
    dealer: Seat
    rules: Rules
    going_out: tuple[Player, ...]


def suggest(
    pad: Pad,
    rubber: Rubber,
    known: Mapping[int, Player],
    earlier: Sequence[tuple[date, BySeat[int]]],
    now: datetime,
) -> Suggestion:
    """Seats for the rubber after this one: the pairing that has played least, tonight first.

    `earlier` are the dates and seats of the other rubbers that count, newest first.
    """
    seated = rubber.seat_ids
    recent = [seated, *(seats for _evening, seats in earlier)]
    tonight = [seated, *(seats for evening, seats in earlier if evening == rubber.evening)]
    waiting = [p.id for p in known.values() if p.waiting and p.id not in seated]
    waiting = waiting[: TABLE_HOLDS - len(Seat)]
    leaving = gone_home(pad, rubber, known, now)
    rotation = rotate(tonight, waiting, chance_after(pad, rubber.id), leaving)
    seats = min(
        pairings(rotation.seats)[0 if waiting else 1 :],
        key=lambda pairing: (times_partnered(pairing, tonight), times_partnered(pairing, recent)),
    )
    return Suggestion(
        seats.map(known.__getitem__),
        seats.seat_of(rotation.seats[rubber.dealer]) or rubber.dealer,
        rubber.rules,
        going_out=tuple(known[who] for who in rotation.going_out),
    )


def gone_home(pad: Pad, rubber: Rubber, known: Mapping[int, Player], now: datetime) -> set[int]:
    """The ids of those who keep their seats in this rubber, but have left for tonight."""
    return set() if pad.is_idle(now) else {each for each in rubber.seat_ids if known[each].leaving}


def chance_after(pad: Pad, rubber_id: int) -> Random:
    """The chance for the cut after a rubber. It is seeded, so every phone sees the same cut."""
    return Random(pad.id + rubber_id)
