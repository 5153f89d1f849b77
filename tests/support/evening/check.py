"""Comparing the pad with what was really played."""

from dataclasses import replace


def stored_is_what_was_played(evening):
    stored = [rubber for rubber in evening.transport.rubbers() if rubber.entries]
    assert [rubber.id for rubber in stored] == [true.id for true in evening.rubbers], "rubbers"
    for rubber, true in zip(stored, evening.rubbers, strict=True):
        assert (rubber.seat_ids, rubber.rules) == (true.seating.seats, true.seating.rules), "seats"
        assert [evening.meant[entry.id] for entry in rubber.entries] == true.deals, "order"
        assert [e.deal for e in rubber.entries] == [d.deal for d in true.deals], "deals"
        assert [e.dealer for e in rubber.entries] == [d.dealer for d in true.deals], "dealers"
        assert (rubber.first_dealer, rubber.dealer) == (true.seating.dealer, true.dealer), "in hand"
        for entry, deal in zip(rubber.entries, true.deals, strict=True):
            _check_trump(evening, rubber, entry, deal)
    assert evening.transport.table().rubber.id == stored[-1].id, "table"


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
        allowed = [true.trump] if true.trump_is_promised else [true.trump, None]
        assert entry.trump in allowed, f"the trump of #{true.number}"
        evening.counts["trump kept"] += bool(entry.trump)
