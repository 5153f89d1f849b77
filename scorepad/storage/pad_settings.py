"""What a group chooses for its pad."""

from decimal import Decimal

from scorepad.pad.records import Pad
from scorepad.storage.db.database import Database
from scorepad.storage.writing import writing


def change_settings(
    database: Database, pad: Pad, *, name: str, time_zone: str | None, stake: Decimal | None
) -> None:
    """Rubbers keep the dates they have: a new time zone files only later evenings."""
    with writing(database, pad, "change settings") as opened:
        opened.update_pad(name=name, time_zone=time_zone, stake=str(stake) if stake else None)
