"""Correcting, adding and removing earlier deals.

A correction is planned first, so that the scorer can see its effect, and then stored. It
re-scores its own rubber only, and never changes who holds the cards.
"""

from dataclasses import replace

from scorepad.pad import facts
from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.records import Action, Change, Entry, Line, Pad, Rubber
from scorepad.storage.db.database import Database
from scorepad.storage.writing import Write, writing
from scorepad.whist.deal import next_dealer
from scorepad.whist.seats import Seat


def find_line(rubber: Rubber, entry_id: str) -> Line:
    line = rubber.line(entry_id)
    if line is None:
        raise Refused(WhyRefused.NO_SUCH_DEAL)
    return line


def gap_before(rubber: Rubber, entry_id: str | None) -> tuple[float, Seat]:
    """The place and the likely dealer of a deal forgotten before that entry, or after the last."""
    following = find_line(rubber, entry_id).entry if entry_id else None
    end = following.place if following else rubber.next_place + 1
    earlier = [entry for entry in rubber.entries if entry.place < end]
    # Removed entries keep their places, since they may be put back.
    start = max((c.entry.place for c in rubber.changes if c.entry.place < end), default=end - 2)
    place = (start + end) / 2
    if not start < place < end:
        raise Refused(WhyRefused.TOO_MANY_CHANGES)
    if not earlier:
        return place, rubber.first_dealer
    return place, next_dealer(earlier[-1].dealer, earlier[-1].deal)


def plan(action: Action, entry: Entry) -> Change:
    return Change("", action, entry, removed=action is Action.REMOVE)


def correct_rubber(
    database: Database, pad: Pad, write: Write, change: Change, version: int
) -> None:
    """Store a planned change, if the rubber is still at the version whose effect was shown."""
    content = f"{'remove' if change.removed else 'correct'} {facts.encode(change.entry.deal)}"
    with writing(database, pad, content, write) as opened:
        rubber = opened.rubber(write.rubber_id)
        if opened.known_as == content:
            return
        if opened.known_as or rubber.version != version:
            raise Refused(WhyRefused.CHANGED_MEANWHILE)
        if not rubber.entries and rubber.id == opened.pad.current_rubber_id:
            rubber = opened.play_in(rubber)
        if change.removed or change.entry not in rubber.entries:
            opened.append(rubber, change.action, change.entry, removed=change.removed)


def move_uncounted(database: Database, pad: Pad, rubber_id: int) -> None:
    """Move the deals played after a rubber was won to a new rubber with the same seats."""
    with writing(database, pad, f"move from {rubber_id}") as opened:
        old = opened.rubber(rubber_id)
        moving = [line.entry for line in old.uncounted]
        if not moving:
            return
        new = opened.add_rubber(old.seats, moving[0].dealer, old.rules, old.evening)
        for entry in moving:
            made = old.origin(entry.id) or old.changes[-1]
            as_first_sent = replace(opened, write=Write(entry.id, made.phone, at=made.at))
            new = as_first_sent.append(new, Action.RECORD, entry)
            old = opened.append(old, Action.MOVE, entry, removed=True)
        opened.update(new, dealer=old.dealer, trump=old.trump, honours=old.honours)
        if old.id == opened.pad.current_rubber_id:
            opened.update_pad(current_rubber_id=new.id)
