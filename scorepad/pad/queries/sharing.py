"""Replacing a pad's links."""

from sqlalchemy import select

from scorepad.pad.db.database import Database
from scorepad.pad.db.tables import drive_tables
from scorepad.pad.editing import StoredDraft, editing
from scorepad.pad.keys import new_key
from scorepad.pad.logic.records import Pad
from scorepad.pad.logic.writes import Write

# These fingerprints are stored, and a restore finds the replacements in the log by them.
REPLACE_SCORING_LINK = "replace scoring link"
REPLACE_VIEWING_LINK = "replace viewing link"


def replace_scoring_key(
    database: Database, pad: Pad, key: str, *, keeps_printed: bool = False
) -> Pad:
    """End the scoring link, and the viewing and table links too, since its holder has seen them.

    The caller brings the new key, so a lost answer cannot lose it.
    """

    def renew(draft: StoredDraft) -> None:
        draft.update_pad(scoring_key=key)
        if not keeps_printed:
            replace_viewing_key(draft)
            tables = select(drive_tables.c.drive_id, drive_tables.c.number).filter_by(pad_id=pad.id)
            for drive_id, number in draft.connection.execute(tables).all():
                draft.stored.update(
                    drive_tables, {"key": new_key()}, drive_id=drive_id, number=number
                )

    with editing(database, pad) as draft:
        draft.apply_unless_duplicate(Write(), REPLACE_SCORING_LINK, renew)
    return draft.pad


def replace_viewing_key(draft: StoredDraft) -> None:
    draft.update_pad(viewing_key=new_key())
