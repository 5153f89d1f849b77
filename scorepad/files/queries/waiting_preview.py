"""A phone's waiting taps in words, beside the pad that they were made for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from scorepad.files.queries.imports import looking_at
from scorepad.pad.db.database import Database
from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.errors import Refused
from scorepad.pad.logic.records import EventKind, Pad, Player, local_time
from scorepad.table.logic.last_entry import TakeBack
from scorepad.table.logic.tap_kinds import (
    Choice,
    DealerChosen,
    HonoursHeld,
    RubberStarted,
    Tap,
    Tapped,
    TrumpTurned,
)
from scorepad.table.logic.taps import taken_back_among
from scorepad.web.language import _
from scorepad.web.words import events, words
from scorepad.whist.deal import Deal, Honours, with_honours
from scorepad.whist.nordic import Bid
from scorepad.whist.seats import BySeat


@dataclass(frozen=True, slots=True)
class TapRow:
    day: str
    time: str
    what: str
    is_stored: bool


@dataclass
class WaitingPreview:
    taps: dict[str, TapRow] = field(default_factory=dict)
    """Every tap, by its id."""
    rubbers: list[tuple[words.Sides, list[TapRow]]] = field(default_factory=list)
    """The deals that no later tap undoes, each with its honours."""

    @property
    def deals(self) -> list[TapRow]:
        return [row for _sides, rows in self.rubbers for row in rows]


def preview_waiting(database: Database, pad: Pad, taps: Sequence[Tap]) -> WaitingPreview:
    preview = WaitingPreview()
    seats: dict[object, BySeat[int]] = {}
    rubbers: dict[object, tuple[words.Sides, list[TapRow]]] = {}
    with looking_at(database, pad) as draft:
        taken_back, names = taken_back_among(taps), draft.players()
        honours = _honours_by_deal([tap for tap in taps if tap.id not in taken_back])
        for tap in taps:
            key, what = tap.write.start_write_id or tap.write.rubber_id, tap.what
            seated = tap.write.screen.seats or seats.get(key) or _stored_seats(draft, tap)
            sides = words.partnerships(seated.map(partial(_name_of, names, tap)))
            if isinstance(what, RubberStarted):
                seats[tap.id] = what.seats or seated
            elif tap.deal:
                what = with_honours(tap.deal, honours.get(tap.id))
            at = local_time(tap.write.at or draft.now, pad.time_zone)
            is_stored = draft.fingerprint_of(tap.id) is not None
            row = TapRow(words.long_date(at.date()), f"{at:%H:%M}", _said(what, sides), is_stored)
            preview.taps[tap.id] = row
            if tap.deal and tap.id not in taken_back:
                rubbers.setdefault(key, (sides, []))[1].append(row)
    preview.rubbers = list(rubbers.values())
    return preview


def _name_of(known: Mapping[int, Player], tap: Tap, player_id: int) -> str:
    player = known.get(player_id)
    return player.name if player else tap.write.displayed.get(f"name-{player_id}", "?")


def _honours_by_deal(taps: Sequence[Tap]) -> dict[str, Honours | None]:
    return {
        tap.write.last_entry_id: tap.what.honours if isinstance(tap.what, HonoursHeld) else None
        for tap in taps
        if isinstance(tap.what, HonoursHeld) or tap.what is TakeBack.HONOURS
    }


def _stored_seats(draft: Draft, tap: Tap) -> BySeat[int]:
    try:
        return draft.rubber(
            draft.rubber_id_of(tap.write.start_write_id) or tap.write.rubber_id
        ).seat_ids
    except Refused:
        return draft.rubber().seat_ids


def _said(what: Tapped, sides: words.Sides) -> str:
    kinds = {
        Choice.FINISH: EventKind.FINISH,
        Choice.PLAY_ON: EventKind.PLAY_ON,
        Choice.WITHOUT_HONOURS: EventKind.RULES,
    }
    if isinstance(what, Deal):
        return words.describe(what, sides)
    match what:
        case HonoursHeld(honours):
            return words.describe_honours(honours, sides)
        case TrumpTurned():
            kind = EventKind.TRUMP
        case Bid():
            kind = EventKind.BID
        case DealerChosen():
            kind = EventKind.DEALER
        case RubberStarted():
            kind = EventKind.START
        case Choice():
            kind = kinds[what]
        case _:
            return _("A tap on Undo or Redo.")
    return _("A tap for %(what)s.", what=events.kind_name(kind))
