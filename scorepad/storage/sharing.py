"""Who can open a pad: replacing its links, and deleting it."""

from functools import partial

from sqlalchemy import delete

from scorepad.pad.records import Pad
from scorepad.pad.writes import Write
from scorepad.storage.db.database import Database
from scorepad.storage.db.tables import PAD_TABLES, pad_id_in
from scorepad.storage.keys import new_key
from scorepad.storage.writing import drafting, writing


def replace_scoring_key(database: Database, pad: Pad, key: str) -> Pad:
    """End the scoring link. The caller brings the new key, so a lost answer cannot lose it."""
    with writing(database, pad, "replace scoring link") as opened:
        opened.update_pad(scoring_key=key)
    return opened.pad


def replace_viewing_key(database: Database, pad: Pad, old_key: str) -> Pad:
    """End that viewing link. Asking again does not end the one that took its place."""
    with drafting(database, pad) as draft:
        if draft.pad.viewing_key == old_key:
            renew = partial(draft.update_pad, viewing_key=new_key())
            draft.once(Write(), "replace viewing link", renew)
    return draft.pad


def delete_pad(database: Database, pad: Pad) -> None:
    """Remove the pad's rows from every table, those that refer to others first."""
    with writing(database, pad, "delete pad") as opened:
        for table in reversed(PAD_TABLES):
            opened.connection.execute(delete(table).where(pad_id_in(table) == pad.id))
