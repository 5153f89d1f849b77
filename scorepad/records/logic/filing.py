"""Keeping the records straight: a rubber's note and date, and striking it out."""

from datetime import date

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.records import EventKind, Rubber
from scorepad.pad.logic.writes import merge_edits


def note_and_date(rubber: Rubber) -> dict[str, object]:
    return {"note": rubber.note, "evening": rubber.evening}


def file_rubber(draft: Draft, rubber_id: int, evening: date, note: str) -> bool:
    """Set a rubber's date and note. Returns whether it left the table to a later rubber."""
    old = draft.rubber(rubber_id)
    edited = merge_edits(draft.write, note_and_date(old), {"note": note, "evening": evening})
    with draft.recording(EventKind.NOTE_OR_DATE):
        rubber = draft.update(old, **edited)
        is_redated = rubber.id == draft.pad.current_rubber_id and rubber.evening != old.evening
        latest = _latest_played(draft, besides=rubber) if is_redated else None
        if latest and latest.evening > rubber.evening:
            draft.update_pad(current_rubber_id=latest.id)
    return is_redated and rubber.id != draft.pad.current_rubber_id


def strike_rubber(draft: Draft, rubber_id: int) -> None:
    """Strike a rubber out. It stays in the history, but counts nowhere and leaves the table."""
    with draft.recording(EventKind.STRIKE):
        rubber = draft.update(draft.rubber(rubber_id), struck=True)
        if rubber.id == draft.pad.current_rubber_id:
            draft.follow_with_same_seats(rubber)


def restore_rubber(draft: Draft, rubber_id: int) -> None:
    """Make a struck rubber count again.

    One that was struck in mid-play returns to the table, unless play there has gone on.
    """
    rubber, on_table = draft.rubber(rubber_id), draft.rubber()
    with draft.recording(EventKind.RESTORE):
        draft.update(rubber, struck=False)
        untouched = not on_table.changes and on_table.seats == rubber.seats
        if rubber.struck and _was_in_play(rubber) and untouched:
            latest = _latest_played(draft, besides=rubber)
            if not latest or (latest.evening, latest.id) < (rubber.evening, rubber.id):
                draft.update_pad(current_rubber_id=rubber.id)


def _was_in_play(rubber: Rubber) -> bool:
    """Was it struck out in mid-play? An open game is in play for as long as it is on the table."""
    if not rubber.entries or rubber.score.is_over:
        return False
    journal = Journal(rubber)
    moves = [journal.original(event).kind for event in rubber.journal if event.alters("table")]
    was_struck_off_table = bool(moves) and moves[-1] in (EventKind.STRIKE, EventKind.RESTORE)
    return rubber.score.value is None or was_struck_off_table


def _latest_played(draft: Draft, besides: Rubber) -> Rubber | None:
    others = (draft.rubber(each) for each in draft.stored.rubber_ids() if each != besides.id)
    return next((rubber for rubber in others if rubber.entries and not rubber.struck), None)
