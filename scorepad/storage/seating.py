"""Starting, seating, resuming and leaving rubbers."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from sqlalchemy import bindparam, exists, select, update

from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.records import OnTable, Pad, Player, Rubber
from scorepad.storage import clock
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import changes, players, rubbers
from scorepad.storage.players import rename
from scorepad.storage.reading import select_players
from scorepad.storage.writing import OpenPad, Write, writing
from scorepad.whist.rotation import TABLE_HOLDS, pairings, rotate, times_partnered
from scorepad.whist.rules import Rules
from scorepad.whist.seats import BySeat, Seat

# Enough to even out the partners over the last months, at the same cost after ten years.
_RECENT_RUBBERS = 36
_RECENT_SEATS = (
    select(rubbers.c.evening, *(rubbers.c[seat] for seat in Seat))
    .where(rubbers.c.pad_id == bindparam("pad"), rubbers.c.id != bindparam("rubber"))
    .where(~rubbers.c.struck)
    .where(
        exists().where(changes.c.pad_id == rubbers.c.pad_id, changes.c.rubber_id == rubbers.c.id)
    )
    .order_by(rubbers.c.evening.desc(), rubbers.c.id.desc())
    .limit(_RECENT_RUBBERS)
)


@dataclass(frozen=True)
class Seating:
    """Who sits where and who deals, by the players' ids."""

    seats: BySeat[int]
    dealer: Seat
    rules: Rules
    present: Collection[int] | None = None
    """All at tonight's table. None keeps those who are there."""

    @classmethod
    def of(cls, table: "Rubber | Suggestion") -> Self:
        return cls(table.seats.map(lambda player: player.id), table.dealer, table.rules)


@dataclass(frozen=True)
class Suggestion:
    seats: BySeat[Player]
    dealer: Seat
    rules: Rules
    going_out: tuple[Player, ...]
    coming_in: tuple[Player, ...]
    by_cut: bool


def suggest_seating(database: Database, pad: Pad, rubber: Rubber) -> Suggestion:
    """Seats for the rubber after this one: the pairing that has played least, tonight first."""
    with database.reading() as connection:
        known = select_players(connection, pad.id)
        earlier = connection.execute(_RECENT_SEATS, {"pad": pad.id, "rubber": rubber.id}).all()
    seated = rubber.seats.map(lambda player: player.id)
    recent = [seated, *(BySeat(*row[1:]) for row in earlier)]
    tonight = [seated, *(BySeat(*row[1:]) for row in earlier if row.evening == rubber.evening)]
    waiting = [p.id for p in known.values() if p.waiting and p.id not in seated]
    waiting = [] if pad.is_idle(clock.now()) else waiting[: TABLE_HOLDS - len(Seat)]
    # Seeded, so that every phone sees the same cut and a reload does not cut again.
    rotation = rotate(tonight, waiting, Random(pad.id + rubber.id))
    seats = min(
        pairings(rotation.seats)[0 if waiting else 1 :],
        key=lambda pairing: (times_partnered(pairing, tonight), times_partnered(pairing, recent)),
    )
    dealer = next(seat for seat, who in seats.items() if who == rotation.seats[rubber.dealer])
    return Suggestion(
        seats.map(known.__getitem__),
        dealer,
        rubber.rules,
        going_out=tuple(known[who] for who in rotation.going_out),
        coming_in=tuple(known[who] for who in waiting),
        by_cut=rotation.by_cut,
    )


def start_rubber(database: Database, pad: Pad, write: Write, seating: Seating) -> None:
    """Start a rubber after the write's, which may be left unfinished."""
    content = f"start {list(seating.seats)} {seating.dealer} {seating.rules.name}"
    with writing(database, pad, content, write) as opened:
        if opened.known_as == content:
            return
        last = opened.rubber()
        if opened.known_as or last.id != write.rubber_id:
            # Two phones that both start the same rubber have done the one thing.
            if last.entries or Seating.of(last) != replace(seating, present=None):
                raise Refused(WhyRefused.RUBBER_ALREADY_STARTED)
            return
        if last.last_entry_id != write.seen:
            raise Refused(WhyRefused.CHANGED_MEANWHILE)
        if seating.present is None and opened.pad.is_idle(opened.now):
            seating = replace(seating, present=())  # Those who waited last time have gone home.
        opened.note_play()
        seats = _take_seats(opened, last, seating)
        rubber = opened.add_rubber(seats, seating.dealer, seating.rules, opened.pad.evening)
        opened.update_pad(current_rubber_id=rubber.id)


def reseat(
    database: Database,
    pad: Pad,
    rubber_id: int,
    seating: Seating,
    names: Mapping[int, str],
    dealer_shown: Seat,
) -> None:
    """Set a rubber's seats, dealer and players' names right. Its deals stay with their seats.

    The deal may have passed while the form was open, so a dealer left as shown is not stored.
    """
    with writing(database, pad, f"reseat {rubber_id}") as opened:
        for player_id, name in names.items():
            rename(opened, player_id, name)
        rubber = opened.rubber(rubber_id)
        if rubber.entries and seating.rules != rubber.rules:
            raise Refused(WhyRefused.RULES_ARE_FIXED)
        seats = _take_seats(opened, rubber, seating)
        rubber = opened.update(rubber, seats=seats, rules=seating.rules)
        if seating.dealer is not dealer_shown:
            _hand_cards_to(opened, rubber, seating.dealer)


def set_dealer(database: Database, pad: Pad, write: Write, dealer: Seat) -> OnTable:
    with writing(database, pad, f"dealer {dealer}") as opened:
        rubber = opened.rubber(write.rubber_id)
        if rubber.last_entry_id != write.seen:
            raise Refused(WhyRefused.CHANGED_MEANWHILE)
        return opened.table(_hand_cards_to(opened, rubber, dealer))


def _hand_cards_to(opened: OpenPad, rubber: Rubber, dealer: Seat) -> Rubber:
    first = rubber.first_dealer if rubber.entries else dealer
    return opened.update(rubber, dealer=dealer, first_dealer=first)


def _at_table(known: Mapping[int, Player], rubber: Rubber) -> set[int]:
    return {p.id for p in known.values() if p.waiting or p in rubber.seats}


def _take_seats(opened: OpenPad, rubber: Rubber, seating: Seating) -> BySeat[Player]:
    """The players for the seats. Everyone else at the table waits."""
    known, seated = opened.players(), set(seating.seats)
    if not seated <= known.keys():
        raise Refused(WhyRefused.NO_SUCH_PLAYER)
    if len(seated) < len(Seat):
        raise Refused(WhyRefused.SEATED_TWICE)
    if rubber.id == opened.pad.current_rubber_id:
        ticked = _at_table(known, rubber) if seating.present is None else seating.present
        present = known.keys() & set(ticked)
        if len(present | seated) > TABLE_HOLDS:
            raise Refused(WhyRefused.TOO_MANY_AT_TABLE)
        of_pad = update(players).where(players.c.pad_id == opened.pad.id)
        opened.connection.execute(of_pad.values(waiting=players.c.id.in_(present - seated)))
    return seating.seats.map(known.__getitem__)


def add_guest(database: Database, pad: Pad, rubber_id: int, name: str) -> Player:
    """The player of that name, new or not. At a table with room, they wait for a seat at once."""
    with writing(database, pad, "add guest") as opened:
        (guest,), rubber = opened.players_named([name]), opened.rubber(rubber_id)
        present = {guest.id, *_at_table(opened.players(), rubber)}
        if len(present) <= TABLE_HOLDS:
            _take_seats(opened, rubber, replace(Seating.of(rubber), present=present))
        return opened.players()[guest.id]


def play_on(database: Database, pad: Pad, rubber_id: int) -> None:
    """Put a rubber back on the table. On the same evening, whoever holds the cards deals."""
    with writing(database, pad, f"play on {rubber_id}") as opened:
        last, rubber = opened.rubber(), opened.rubber(rubber_id)
        if rubber.struck:
            raise Refused(WhyRefused.NO_SUCH_RUBBER)
        if rubber.evening == last.evening and not rubber.score.winner:
            holder = last.seats[last.dealer]
            seats = (seat for seat, player in rubber.seats.items() if player == holder)
            _hand_cards_to(opened, rubber, next(seats, rubber.dealer))
        if rubber.id != last.id:
            _swap_waiting(opened, last, rubber)
        opened.note_play()
        opened.update_pad(current_rubber_id=rubber.id)


def _swap_waiting(opened: OpenPad, last: Rubber, resumed: Rubber) -> None:
    """Where the resumed rubber seats players who were waiting, those it unseats wait instead."""
    seated, unseated = set(resumed.seats), set(last.seats)
    if all(player.waiting for player in seated - unseated):
        _take_seats(opened, last, Seating.of(resumed))


def finish_evening(database: Database, pad: Pad) -> None:
    with writing(database, pad, "finish evening") as opened:
        opened.update_pad(finished=True)
