"""Starting, seating, resuming and leaving rubbers."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.entries import with_rules
from scorepad.pad.logic.errors import Refused, Stale, WhyRefused
from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.players import bring_back, one_of, respell
from scorepad.pad.logic.records import Event, EventKind, Pad, Player, Rubber
from scorepad.pad.logic.writes import (
    digest,
    merge_edits,
    merge_ticks,
    require_last_deal_seen,
    require_seen,
)
from scorepad.table.logic.in_hand import rubber_in_hand
from scorepad.table.logic.suggestion import Suggestion, gone_home
from scorepad.table.logic.undo import reverse
from scorepad.whist.house import read_rules
from scorepad.whist.rotation import TABLE_HOLDS, pairings
from scorepad.whist.rules import Rules
from scorepad.whist.seats import BySeat, Seat


@dataclass(frozen=True)
class Seating:
    """Who sits where and who deals, by the players' ids."""

    seats: BySeat[int]
    dealer: Seat
    rules: Rules
    present: Collection[int] | None = None
    """All at tonight's table. None keeps those who are there."""

    @classmethod
    def of(cls, table: Rubber | Suggestion) -> Self:
        return cls(table.seats.map(lambda player: player.id), table.dealer, table.rules)

    def paired(self, way: int) -> Self:
        """The same four in one of their three pairings. The same player deals."""
        seats = pairings(self.seats)[way]
        dealer = seats.seat_of(self.seats[self.dealer]) or self.dealer
        return replace(self, seats=seats, dealer=dealer)

    def sitting_out(self, going: Sequence[int], staying_out: Collection[int]) -> Self:
        """Those who wait take the seats of those `going`. Any `staying_out` are asked last."""
        in_turn = sorted(self.present or (), key=lambda player: player in staying_out)
        waiting = sum(player not in self.seats for player in in_turn)
        going = [player for player in going if player in self.seats][:waiting]
        return replace(self, seats=replace(self, present=in_turn).without(going).seats)

    def without(self, absent: Collection[int]) -> Self:
        """The same seating, with these players' seats given to others who are present."""
        free = [player for player in self.present or () if player not in self.seats]
        if sum(player in absent for player in self.seats) > len(free):
            raise Refused(WhyRefused.TOO_FEW_AT_TABLE)
        return replace(self, seats=self.seats.map(lambda p: free.pop(0) if p in absent else p))


def at_table(known: Mapping[int, Player], rubber: Rubber) -> set[int]:
    """The ids of those who are seated in this rubber or wait for a seat."""
    return {player.id for player in known.values() if player.waiting} | set(rubber.seat_ids)


def still_here(pad: Pad, rubber: Rubber, known: Mapping[int, Player], now: datetime) -> set[int]:
    return at_table(known, rubber) - gone_home(pad, rubber, known, now)


def shown_in_form(rubber: Rubber, present: set[int]) -> dict[str, object]:
    """What the seats form shows of a rubber. Its sender changes only what differs from this."""
    return {
        "seats": rubber.seat_ids,
        "rules": rubber.rules.name,
        "present": present,
        "won": rubber.score.is_over,
        **{f"name-{player.id}": player.name for player in rubber.seats},
    }


def shown_in_effect(rubber: Rubber, seats: BySeat[int]) -> dict[str, object]:
    """What the preview of other seats for a played rubber rests on."""
    return {"effect": digest(list(rubber.seat_ids), list(seats), rubber.version, rubber.rules.name)}


def start_rubber(draft: Draft, seating: Seating) -> None:
    """Start a rubber after the write's, which may be left unfinished."""
    last = draft.rubber()
    if last.id != draft.write.rubber_id:
        # Two phones that both start the same rubber have done the one thing.
        if last.entries or Seating.of(last) != replace(seating, present=None):
            raise Refused(WhyRefused.RUBBER_ALREADY_STARTED)
        return
    require_last_deal_seen(draft.write, last)
    require_seen(draft.write, {"won": last.score.is_over})
    begin(draft, seating)


def begin(draft: Draft, seating: Seating, *, on_table: bool = True) -> Rubber:
    """Add a rubber with these seats, and put it on the table unless told not to."""
    known = draft.players()
    with draft.recording(EventKind.START):
        seats = seating.seats.map(lambda player_id: one_of(known, player_id))
        rubber = draft.add_rubber(seats, seating.dealer, seating.rules, draft.evening)
        if on_table:
            bring_to_table(draft, rubber, seating.present)
    return rubber


def bring_to_table(draft: Draft, rubber: Rubber, present: Collection[int] | None = None) -> None:
    """Put a new rubber on the table. Unless told who is `present`, those who are there stay."""
    _take_seats(draft, draft.rubber(), replace(Seating.of(rubber), present=present), is_new=True)
    draft.note_play()
    draft.update_pad(current_rubber_id=rubber.id)
    draft.remember_rules(rubber)


def reseat(draft: Draft, rubber_id: int, seating: Seating, names: Mapping[int, str]) -> None:
    """Set a rubber's seats, dealer and players' names right.

    Its deals stay with their seats, so other seats need a sender who has seen their effect.
    """
    rubber, write = draft.rubber(rubber_id), draft.write
    sent = {"seats": seating.seats, "rules": seating.rules.name}
    edited = merge_edits(write, shown_in_form(rubber, _present(draft, rubber)), sent)
    seats, rules = edited["seats"], read_rules(edited["rules"])
    if rubber.entries and rules is not rubber.rules:
        raise Refused(WhyRefused.RULES_ARE_FIXED)
    with draft.recording(EventKind.SEATS):
        for player_id, name in names.items():
            respell(draft, player_id, name)
        seated = _take_seats(draft, rubber, replace(seating, seats=seats))
        if rubber.entries and seats != rubber.seat_ids:
            require_seen(write, shown_in_effect(rubber, seats))
        rubber = draft.put(with_rules(draft.update(rubber, seats=seated), rules))
        draft.remember_rules(rubber)
        # The deal passes while the form is open, so a dealer left as shown is not stored.
        if seating.dealer != write.displayed.get("dealer", rubber.dealer):
            chosen = seats.seat_of(seating.seats[seating.dealer])
            hand_cards_to(draft, rubber, chosen or seating.dealer)


def choose_dealer(draft: Draft, dealer: Seat) -> None:
    rubber = rubber_in_hand(draft, "dealer")
    if rubber is None:
        raise Stale({})
    with draft.recording(EventKind.DEALER):
        hand_cards_to(draft, rubber, dealer)


def hand_cards_to(draft: Draft, rubber: Rubber, dealer: Seat) -> None:
    first = rubber.first_dealer if rubber.entries else dealer
    draft.update(rubber, dealer=dealer, first_dealer=first)


def _present(draft: Draft, rubber: Rubber) -> set[int]:
    return still_here(draft.pad, rubber, draft.players(), draft.tapped_at)


def _take_seats(
    draft: Draft, rubber: Rubber, seating: Seating, *, is_new: bool = False
) -> BySeat[Player]:
    """The players for the seats. If the rubber is on the table, all others who are there wait.

    One who keeps a seat and is no longer there is leaving. All who begin a new rubber are there.
    """
    known, seated = draft.players(), set(seating.seats)
    seats = seating.seats.map(lambda player_id: one_of(known, player_id))
    if len(seated) < len(Seat):
        raise Refused(WhyRefused.SEATED_TWICE)
    if rubber.id == draft.pad.current_rubber_id:
        present = _present(draft, rubber)
        if seating.present is not None:
            present = merge_ticks(draft.write, "present", present, set(seating.present))
        waiting = (known.keys() & present) - seated
        if is_new and seating.present is None:
            staying = sorted(each for each in waiting if not known[each].leaving)
            # A rubber that has waited may seat players whose room others have taken meanwhile.
            waiting = set(staying[: TABLE_HOLDS - len(Seat)])
        if len(waiting | seated) > TABLE_HOLDS:
            raise Refused(WhyRefused.TOO_MANY_AT_TABLE)
        leaving = set() if is_new else seated.intersection(rubber.seat_ids) - present
        now = (replace(p, waiting=p.id in waiting, leaving=p.id in leaving) for p in known.values())
        draft.put_players({player.id: player for player in now if player != known[player.id]})
        bring_back(draft, waiting | seated)
    return seats


def add_guest(draft: Draft, rubber_id: int, name: str) -> None:
    """Add a player, or bring back one of that name. At a table with room, they wait for a seat."""
    rubber = draft.rubber(rubber_id)
    with draft.recording(EventKind.SEATS):
        (guest,) = draft.players_named([name])
        has_room = len({guest.id, *at_table(draft.players(), rubber)}) <= TABLE_HOLDS
        is_on_table = rubber.id == draft.pad.current_rubber_id
        if has_room and is_on_table and guest.id not in rubber.seat_ids:
            draft.put_players({guest.id: replace(guest, waiting=True)})
        bring_back(draft, [guest.id])


def _start_to_undo(journal: Journal, left: Rubber) -> Event | None:
    """The journal's last event, if it is the start that took the table from the rubber `left`.

    None also if undoing it would end the evening again while that rubber is unfinished.
    """
    start = journal.to_undo
    if not start or journal.original(start).kind is not EventKind.START:
        return None
    came_from_it = (start.altered or {}).get("table") == (str(left.id), str(journal.rubber.id))
    would_finish = start.alters("finished") and not left.score.is_over
    return start if came_from_it and not would_finish else None


def play_on(draft: Draft, rubber_id: int) -> None:
    """Put a rubber back on the table. On the same evening, whoever holds the cards deals."""
    last, rubber = draft.rubber(), draft.rubber(rubber_id)
    if rubber.struck:
        raise Refused(WhyRefused.NO_SUCH_RUBBER)
    if rubber.id != last.id and draft.write.rubber_id:
        require_last_deal_seen(draft.write, last)
    journal = Journal(last)
    if start := _start_to_undo(journal, rubber):
        # Nothing has been done since, so this is an Undo, and the same players wait as before.
        reverse(draft, journal, start)
        return
    with draft.recording(EventKind.PLAY_ON):
        if rubber.evening == last.evening and not rubber.score.is_over:
            holder = rubber.seat_ids.seat_of(last.seats[last.dealer].id)
            hand_cards_to(draft, rubber, holder or rubber.dealer)
        # Where it seats players who were waiting, those whom it unseats wait instead.
        if all(player.waiting or player.id in last.seat_ids for player in rubber.seats):
            _take_seats(draft, last, Seating.of(rubber))
        bring_back(draft, rubber.seat_ids)
        draft.note_play()
        draft.update_pad(current_rubber_id=rubber.id)
