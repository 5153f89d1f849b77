"""Which links a pad has after a restore: the latest that are known, and never a replaced one.

Each replacement is in the pad's log of writes, and a restore keeps those rows with the links. So
of a pad and its backup, it is always plain which has seen a replacement that the other has not.
"""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from scorepad.pad import clock
from scorepad.pad.db import rows
from scorepad.pad.db.tables import drive_tables, pads, writes
from scorepad.pad.keys import new_key
from scorepad.pad.logic.writes import Write
from scorepad.pad.queries.sharing import REPLACE_SCORING_LINK, REPLACE_VIEWING_LINK

REPLACES_A_LINK = writes.c.content.in_([REPLACE_SCORING_LINK, REPLACE_VIEWING_LINK]) | (
    writes.c.content.like("drive % replace link %")
)


@dataclass(frozen=True)
class Links:
    scoring_key: str
    viewing_key: str
    table_keys: dict[tuple[int, int], str]
    """By the drive's id and the table's number."""
    replacements: dict[str, dict[str, Any]]
    """The rows of the log, by their ids."""

    def has_replaced_more_than(self, other: "Links") -> bool:
        """Has it seen a replacement that the other has not? That can be so of both."""
        return bool(self.replacements.keys() - other.replacements.keys())

    def renewed(self, pad_id: int) -> "Links":
        """New links in place of all these, for when none of them can be trusted."""
        row = rows.from_write(pad_id, write := Write(), REPLACE_SCORING_LINK, clock.now())
        table_keys = {table: new_key() for table in self.table_keys}
        return Links(new_key(), new_key(), table_keys, self.replacements | {write.id: row})


def read_links(connection: Connection, pad_id: int) -> Links:
    keys = select(pads.c.scoring_key, pads.c.viewing_key).where(pads.c.id == pad_id)
    scoring_key, viewing_key = connection.execute(keys).one()
    tables = connection.execute(select(drive_tables).where(drive_tables.c.pad_id == pad_id))
    table_keys = {(row.drive_id, row.number): row.key for row in tables}
    logged = connection.execute(select(writes).where(writes.c.pad_id == pad_id, REPLACES_A_LINK))
    return Links(scoring_key, viewing_key, table_keys, {row.id: row._asdict() for row in logged})


def links_to_keep(pad_id: int, stored: Links, saved: Links) -> Links:
    """The pad's own, unless the backup is from after they were replaced, as on another laptop."""
    is_outdated = stored.has_replaced_more_than(saved)
    if saved.has_replaced_more_than(stored):
        both = replace(saved, replacements=stored.replacements | saved.replacements)
        return both.renewed(pad_id) if is_outdated else saved
    # A table that only the backup has may be the very one whose link was replaced since.
    table_keys = {
        table: stored.table_keys.get(table) or (new_key() if is_outdated else key)
        for table, key in saved.table_keys.items()
    }
    return replace(stored, table_keys=table_keys)


def write_links(connection: Connection, pad_id: int, links: Links) -> None:
    keys = {"scoring_key": links.scoring_key, "viewing_key": links.viewing_key}
    connection.execute(update(pads).where(pads.c.id == pad_id).values(keys))
    for (drive_id, number), key in links.table_keys.items():
        table = update(drive_tables).filter_by(pad_id=pad_id, drive_id=drive_id, number=number)
        connection.execute(table.values(key=key))
    connection.execute(delete(writes).where(writes.c.pad_id == pad_id, REPLACES_A_LINK))
    if links.replacements:
        connection.execute(insert(writes), list(links.replacements.values()))
