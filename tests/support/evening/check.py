"""Comparing the pad with what was really played."""

from dataclasses import replace

from scorepad.pad.logic.records import Action
from tests.support.evening.sides import turned


def stored_is_what_was_played(evening):
    stored = {rubber.id: rubber for rubber in evening.transport.rubbers() if rubber.entries}
    apart = sorted(stored.keys() - {true.id for true in evening.rubbers})
    earlier = evening.away.rubbers if evening.away and not evening.away.taps else []
    assert len(stored) - len(apart) == len(evening.rubbers), "rubbers"
    assert len(apart) == len(earlier), "the earlier evening's rubbers"
    for rubber_id, true in zip(apart, earlier, strict=True):
        _check_rubber(evening, stored[rubber_id], true)
    for true in evening.rubbers:
        rubber = stored[true.id]
        _check_rubber(evening, rubber, true)
        for entry, deal in zip(rubber.entries, true.deals, strict=True):
            _check_trump(evening, rubber, entry, deal)
    assert evening.transport.table().rubber.id == evening.rubbers[-1].id, "table"


def _check_rubber(evening, rubber, true):
    seats, seating = rubber.seat_ids, true.seating
    assert seats == seating.seats or (true.may_be_turned and seats == turned(seating.seats)), (
        "seats"
    )
    assert rubber.rules == seating.rules, "rules"
    _check_date(evening, rubber, true)
    entries = [true.as_played(entry, seats) for entry in rubber.entries]
    assert [evening.meant[entry.id] for entry in entries] == true.deals, "order"
    assert [entry.deal for entry in entries] == [each.deal for each in true.deals], "deals"
    assert [entry.dealer for entry in entries] == [each.dealer for each in true.deals], "dealers"
    in_hand = [true.as_played(seat, seats) for seat in (rubber.first_dealer, rubber.dealer)]
    assert in_hand == [seating.dealer, true.dealer], "in hand"


def _check_date(evening, rubber, true):
    """Only a tap dates a rubber anew, and after a year's jump it knows no more than the day."""
    made = (change for change in rubber.changes if change.action is Action.RECORD)
    made = (change for change in made if rubber.line(change.entry.id))
    tapped = [change.at.date() for change in made if evening.meant[change.entry.id].rubber is true]
    if not evening.was_a_year_ahead:
        assert rubber.evening == true.evening or (rubber.id == 1 and not tapped), "evening"
    elif tapped and (tapped[-1] - true.evening).days < 300:
        assert (rubber.evening - true.evening).days in (0, 1), "evening"


def has_trump_in_hand(evening, true):
    rubber = evening.stored(true.rubber)
    return evening.meant.get(rubber.last_entry_id) is true.previous and rubber.trump is true.trump


def _check_trump(evening, rubber, entry, true):
    """A trump that comes late may be missing. One noted for a missing deal may go to the next.

    So a trump is checked if its deal was tapped once, straight after the deal before it.
    """
    earlier = rubber.changes[: rubber.changes.index(rubber.origin(entry.id))]
    standing = replace(rubber, changes=earlier).entries
    before = true.rubber.deals[: true.rubber.deals.index(true)]
    if (
        entry.id in evening.tapped_in_step
        and [evening.meant[each.id] for each in standing] == before
        and all(rubber.tapped_at(each.id) for each in standing[-1:])
        and all(evening.meant[change.entry.id] is not true for change in earlier)
    ):
        # Only the clocks tell whether another phone's trump, unseen by the sender, came first.
        is_promised = true.trump_is_promised and not evening.counts["the clock jumps"]
        allowed = [true.trump] if is_promised else [true.trump, None]
        assert entry.trump in allowed, f"the trump of #{true.number}"
        evening.counts["trump kept"] += bool(entry.trump)
