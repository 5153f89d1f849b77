"""Who can open a pad: replacing its links, and deleting it."""

from functools import partial

from sqlalchemy import delete, select, update

from scorepad.pad.records import Pad
from scorepad.pad.writes import Write
from scorepad.storage.db.database import Database
from scorepad.storage.db.deleted_pads import note_deletion
from scorepad.storage.db.tables import PAD_TABLES, drive_tables, pad_id_in
from scorepad.storage.keys import new_key
from scorepad.storage.writing import drafting, open_pad, writing


def replace_scoring_key(
    database: Database, pad: Pad, key: str, *, keeps_printed: bool = False
) -> Pad:
    """End the scoring link, and the viewing and table links too, since its holder has seen them.

    The caller brings the new key, so a lost answer cannot lose it.
    """
    with writing(database, pad, "replace scoring link") as opened:
        opened.update_pad(scoring_key=key)
        if not keeps_printed:
            opened.update_pad(viewing_key=new_key())
            table_keys = select(drive_tables.c.key).filter_by(pad_id=pad.id)
            for old in opened.connection.scalars(table_keys).all():
                renewed = update(drive_tables).filter_by(key=old).values(key=new_key())
                opened.connection.execute(renewed)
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
    with database.transaction() as connection:
        note_deletion(connection, open_pad(connection, pad).pad)
        for table in reversed(PAD_TABLES):
            connection.execute(delete(table).where(pad_id_in(table) == pad.id))
