"""Reading all of a pad's drives for a file."""

from collections.abc import Iterator

from scorepad.pad.records import Pad
from scorepad.storage.db.database import Database
from scorepad.storage.drives import NamedHall, read_drive, read_summaries


def read_named_halls(database: Database, pad: Pad) -> Iterator[NamedHall]:
    """Each drive in the order begun, read with the names of that same moment."""
    for drive_id in sorted(each.id for each in read_summaries(database, pad)):
        yield read_drive(database, pad, drive_id)
