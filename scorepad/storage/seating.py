"""Storing starts, seats and the end of an evening. `pad/seating.py` decides what each does."""

from collections.abc import Mapping
from dataclasses import replace

from scorepad.pad import seating as actions
from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.names import name_key
from scorepad.pad.records import OnTable, Pad, Player, Rubber
from scorepad.pad.seating import Seating
from scorepad.pad.suggestion import Suggestion, suggest
from scorepad.pad.tap_kinds import Choice, DealerChosen
from scorepad.pad.writes import Write, digest
from scorepad.storage import clock
from scorepad.storage.at_table import read_tonight
from scorepad.storage.db.database import Database
from scorepad.storage.taps import send_tap
from scorepad.storage.writing import carry_out, drafting
from scorepad.whist.seats import Seat


def suggest_seating(database: Database, pad: Pad, rubber: Rubber) -> Suggestion:
    """Seats for the rubber after this one: the pairing that has played least, tonight first."""
    tonight = read_tonight(database, pad, rubber)
    return suggest(pad, rubber, tonight.players, tonight.recent, clock.now())


def start_rubber(database: Database, pad: Pad, write: Write, seating: Seating) -> None:
    """Start a rubber after the write's, which may be left unfinished."""
    content = f"start {list(seating.seats)} {seating.dealer} {seating.rules.name}"
    carry_out(database, pad, write, content, actions.start_rubber, seating)


def reseat(
    database: Database,
    pad: Pad,
    rubber_id: int,
    seating: Seating,
    names: Mapping[int, str],
    dealer_shown: Seat,
    write: Write | None = None,
) -> None:
    """Set a rubber's seats, dealer and players' names right. Its deals stay with their seats."""
    write = write or Write()
    write = replace(write, saw={**write.saw, "dealer": dealer_shown})
    content = f"reseat {rubber_id} {digest(seating, names)}"
    carry_out(database, pad, write, content, actions.reseat, rubber_id, seating, names)


def set_dealer(database: Database, pad: Pad, write: Write, dealer: Seat) -> OnTable:
    return send_tap(database, pad, write, DealerChosen(dealer))


def add_guest(
    database: Database, pad: Pad, rubber_id: int, name: str, write: Write | None = None
) -> Player:
    """The player of that name, new or not. At a table with room, they wait for a seat at once."""
    with drafting(database, pad) as draft:
        content = f"add guest {digest(name)}"
        draft.once(write or Write(), content, lambda: actions.add_guest(draft, rubber_id, name))
        known = {name_key(player.name): player for player in draft.players().values()}
    if name_key(name) not in known:
        raise Refused(WhyRefused.NO_SUCH_PLAYER)
    return known[name_key(name)]


def play_on(database: Database, pad: Pad, rubber_id: int, write: Write | None = None) -> None:
    """Put a rubber back on the table. On the same evening, whoever holds the cards deals."""
    carry_out(database, pad, write, f"play on {rubber_id}", actions.play_on, rubber_id)


def finish_evening(database: Database, pad: Pad) -> None:
    send_tap(database, pad, Write(), Choice.FINISH)
